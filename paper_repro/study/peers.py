"""Other systems' published output, made fit for our scorer."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.core.story import Story
from paper_repro.corpus.names import MODERN
from paper_repro.study.trial import Outputs, score_all

_ESCAPES = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}


def score_peers(
    folder: Path, stories: Sequence[Story], ours: dict[str, Outputs]
) -> dict[str, dict[str, pd.DataFrame]]:
    """By score file. A peer that lacks stories gets its own, with ours on the same stories."""
    scores: dict[str, dict[str, pd.DataFrame]] = {}
    for path in sorted(folder.glob("*.jsonl")):
        given = read_peer(path)
        kept = [index for index, story in enumerate(stories) if story.id in given]
        shared, whole = [stories[index] for index in kept], len(kept) == len(stories)
        outputs = {} if whole else {n: [lines[i] for i in kept] for n, lines in ours.items()}
        outputs[path.stem] = [given[story.id] for story in shared]
        if kept:
            file = scores.setdefault(MODERN if whole else f"{MODERN}-{path.stem}", {})
            file |= score_all(shared, outputs, stemmed=True)
    return scores


def read_peer(path: Path) -> dict[str, list[str]]:
    return {name: list(map(_undo_treebank, lines)) for name, lines in read_outputs(path).items()}


def read_outputs(path: Path) -> dict[str, list[str]]:
    """JSON Lines with `id` and `highlights`: a list, or one a line."""
    outputs = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), 1):
        if not line.strip():
            continue
        try:
            row = {key.strip().lower(): value for key, value in json.loads(line).items()}
            name, given = str(row["id"]).strip(), row["highlights"]
            lines = given if isinstance(given, list) else given.splitlines()
            lines = [" ".join((x["text"] if isinstance(x, dict) else x).split()) for x in lines]
        except (ValueError, KeyError, AttributeError):
            wanted = "expected JSON with `id`, and `highlights` as text or a list of texts"
            raise HighlightsError(f"{path}, line {number}: {wanted}.") from None
        if name in outputs:
            raise HighlightsError(f"{path}, line {number}: the id {name} is there twice.")
        outputs[name] = list(filter(None, lines))
    return outputs


def _undo_treebank(text: str) -> str:
    text = re.sub(r"(?i)-([lr][rsc]b)-", lambda match: _ESCAPES[match[1].lower()], text)
    text = re.sub(r"\\([/*])", r"\1", text).replace("``", '"').replace("''", '"')
    return re.sub(r" (n't|'(?:s|re|ve|ll|d|m))\b", r"\1", text)
