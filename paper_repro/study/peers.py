"""Other systems' published output, made fit for our scorer."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from paper_repro.corpus.names import MODERN
from paper_repro.corpus.story import Story
from paper_repro.errors import HighlightsError
from paper_repro.files import read_text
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
    outputs = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                outputs[row["id"]] = [_undo_treebank(text) for text in row["highlights"]]
        except (ValueError, KeyError, TypeError) as error:
            raise HighlightsError(
                f"{path}, line {number}: not a peer's output ({error!r})."
            ) from None
    return outputs


def _undo_treebank(text: str) -> str:
    text = re.sub(r"(?i)-([lr][rsc]b)-", lambda match: _ESCAPES[match[1].lower()], text)
    text = re.sub(r"\\([/*])", r"\1", text).replace("``", '"').replace("''", '"')
    return re.sub(r" (n't|'(?:s|re|ve|ll|d|m))\b", r"\1", text)
