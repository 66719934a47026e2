"""The paper's own numbers and claims."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from paper_repro.core.files import read_text

_TABLES = {"duc2002": "table6", "table7": "table7"}
_METRICS = ("rouge1", "rouge2", "rougeL")
_QUESTIONS = ("grammaticality", "informativeness", "verbosity")


@cache
def paper() -> dict[str, Any]:
    return tomllib.loads(read_text(Path(__file__).with_name("paper.toml")))


def stated_effect(data: str, measure: str, first: str, second: str) -> float | None:
    """The difference between two systems in the paper's tables. Figure 3 prints no numbers."""
    kind, what = measure.split()
    if kind == "length":
        rows = {
            name: {"tokens": r[0] * r[1], "tokens_a_line": r[1]}
            for name, r in paper()["table3"].items()
        }
    elif kind == "rating":
        rows = {
            name: dict(zip(_QUESTIONS, r, strict=True)) for name, r in paper()["table4"].items()
        }
    elif data in _TABLES and what == "f":
        given, what = paper()[_TABLES[data]]["rows"], kind
        rows = {name: dict(zip(_METRICS, r, strict=False)) for name, r in given.items()}
    else:
        return None
    return (
        round(rows[first][what] - rows[second][what], 6) if {first, second} <= set(rows) else None
    )
