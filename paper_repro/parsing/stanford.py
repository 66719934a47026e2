"""The paper's parser: Stanford's English PCFG, run as a Java process over files."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from paper_repro.core.errors import HighlightsError
from paper_repro.core.parse import ROOT, Parse, Token, read_tree, unparsed
from paper_repro.parsing.java import CORENLP_VERSION, class_path, find_program
from paper_repro.parsing.relations import name_infinitives_and_measures

_SENTENCES_A_FILE = 8
# The tokeniser reads on past a line's end to place the stop of a last "p.m.". With the same line
# after every sentence, a parse does not depend on which sentence came next.
_AFTER_EACH = "\nThe end\n"
_OPTIONS = [
    *("-ssplit.eolonly", "true"),
    *("-parse.originalDependencies", "true", "-parse.maxlen", "70"),
    *("-tokenize.codepoint", "true", "-encoding", "UTF-8", "-outputFormat", "json"),
]


class StanfordParser:
    name = "stanford"
    version = CORENLP_VERSION
    _annotators = "tokenize,ssplit,pos,lemma,parse"

    def __init__(self, jobs: int = 1) -> None:
        self._jobs = jobs

    def analyse(self, sentences: Sequence[str]) -> Iterator[tuple[str, Parse]]:
        # Files, because CoreNLP's server listens on every interface.
        with tempfile.TemporaryDirectory(prefix="story-highlights-") as name:
            folder = Path(name)
            waiting = _write_batches(folder, sentences)
            with (folder / "log").open("wb") as log:
                java = subprocess.Popen(
                    self._command(), cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
                )
            try:
                while waiting:
                    ended = java.poll() is not None
                    yield from _collect(folder, waiting)
                    if waiting and ended:
                        said = (folder / "log").read_text(errors="replace").strip()[-300:]
                        raise HighlightsError(
                            f"The Stanford parser stopped with status {java.returncode}. Finished "
                            f"parses are kept: run again to carry on. Its last words: {said}"
                        )
                    time.sleep(0.2)
            finally:
                java.kill()
                java.wait()

    def relabel(self, parse: Parse) -> Parse:
        return replace(parse, tokens=name_infinitives_and_measures(parse))

    def _command(self) -> list[str]:
        return [
            *(find_program("java"), f"-Xmx{1 + 2 * self._jobs}g", "-XX:+UseParallelGC"),
            *("-cp", class_path(), "edu.stanford.nlp.pipeline.StanfordCoreNLP", *_OPTIONS),
            *("-annotators", self._annotators),
            *("-fileList", "list", "-outputDirectory", "out", "-threads", str(self._jobs)),
        ]


class OwnTagsParser(StanfordParser):
    """The PCFG with no tagger before it, as in 2010. The study measures the difference."""

    name = "pcfg"
    _annotators = "tokenize,ssplit,parse"


def _write_batches(folder: Path, sentences: Sequence[str]) -> dict[str, Sequence[str]]:
    starts = range(0, len(sentences), _SENTENCES_A_FILE)
    batches = {f"{i}.txt": sentences[i : i + _SENTENCES_A_FILE] for i in starts}
    for name, batch in batches.items():
        (folder / name).write_bytes("".join(s + _AFTER_EACH for s in batch).encode())
    (folder / "list").write_text("\n".join(batches))
    (folder / "out").mkdir()
    return batches


def _collect(folder: Path, waiting: dict[str, Sequence[str]]) -> Iterator[tuple[str, Parse]]:
    for path in sorted((folder / "out").glob("*.json")):
        try:
            document = json.loads(path.read_bytes())
        except ValueError:
            continue  # Java is still writing it.
        path.unlink()
        # Match by offset: a line with no tokens gives no sentence.
        found = {s["tokens"][0]["codepointOffsetBegin"]: s for s in document["sentences"]}
        offset = 0
        for sentence in waiting.pop(path.stem):
            inside = [s for start, s in found.items() if offset <= start < offset + len(sentence)]
            whole = len(inside) == 1
            yield sentence, _read(sentence, inside[0], offset) if whole else unparsed(sentence)
            offset += len(sentence) + len(_AFTER_EACH)


def _read(sentence: str, record: dict[str, Any], offset: int) -> Parse:
    tree = read_tree(record.get("parse", "(X)"))
    # A failed or over-long parse comes back as a flat X, with no error.
    failed = tree.label == "X" or len(tree.leaves()) != len(record["tokens"])
    arcs = {
        arc["dependent"] - 1: (arc["governor"] - 1, arc["dep"].lower())
        for arc in record.get("basicDependencies", ())
    }
    root = next((index for index, (head, _) in arcs.items() if head == ROOT), 0)
    tokens = []
    for index, token in enumerate(record["tokens"]):
        start, end = token["codepointOffsetBegin"] - offset, token["codepointOffsetEnd"] - offset
        arc = arcs.get(index, (ROOT, "root") if index == root else (root, "punct"))
        tokens.append(Token(sentence[start:end], start, end, token["pos"], *arc))
    return Parse(tuple(tokens), None if failed else tree, failed)
