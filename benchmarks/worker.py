"""Times one system in a process of its own. For a peer it runs in the peers' environment.

Usage: worker.py SYSTEM STORIES RESULT STARTED
"""

import json
import re
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Summariser = Callable[[dict[str, Any]], list[str]]


def ours(system: str) -> Summariser:
    from paper_repro import highlight

    return lambda story: [line.text for line in highlight(story["article"], system=system)]


def lexrank() -> Summariser:
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.lex_rank import LexRankSummarizer
    from sumy.utils import get_stop_words

    class Tokenizer:
        """sumy's own needs a download. With this one it gets our sentences, at no cost."""

        language = "english"

        def to_sentences(self, paragraph: str) -> list[str]:
            return paragraph.split("\t")

        def to_words(self, sentence: str) -> list[str]:
            return re.findall(r"[^\W\d_][\w'-]*", sentence)

    summariser = LexRankSummarizer(Stemmer("english"))
    summariser.stop_words = get_stop_words("english")

    def summarise(story: dict[str, Any]) -> list[str]:
        parser = PlaintextParser.from_string("\t".join(story["sentences"]), Tokenizer())
        return [str(sentence) for sentence in summariser(parser.document, 3)]

    return summarise


def bart() -> Summariser:
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    name = "facebook/bart-large-cnn"
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSeq2SeqLM.from_pretrained(name)

    def summarise(story: dict[str, Any]) -> list[str]:
        text = " ".join(story["sentences"])
        given = tokenizer(text, max_length=1024, truncation=True, return_tensors="pt")
        summary = tokenizer.decode(model.generate(**given)[0], skip_special_tokens=True)
        return re.split(r"(?<=[a-z][.!?]) +", summary)

    return summarise


def main(system: str, stories_file: str, result_file: str, started: str) -> None:
    stories = [json.loads(line) for line in Path(stories_file).read_bytes().splitlines()]
    peers = {"lexrank": lexrank, "bart": bart}
    summarise = peers[system]() if system in peers else ours(system)
    outputs = [summarise(stories[0])]
    cold, warm = time.time() - float(started), time.perf_counter()
    seconds = []
    for story in stories[1:]:
        outputs.append(summarise(story))
        seconds.append(time.perf_counter() - warm)
        warm += seconds[-1]
    status = Path("/proc/self/status")
    # On Linux the usual figure is inherited from the parent, and macOS gives it in bytes.
    own = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text())
    peak = int(own[1]) * 1024 if own else resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = {"cold": cold, "seconds": seconds, "megabytes": peak / 1e6, "outputs": outputs}
    Path(result_file).write_text(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
