"""Other systems' published output, made fit for our scorer."""

import json
import re
from pathlib import Path

from paper_repro.errors import HighlightsError
from paper_repro.files import read_text

_ESCAPES = {"lrb": "(", "rrb": ")", "lsb": "[", "rsb": "]", "lcb": "{", "rcb": "}"}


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
