"""The `make` variables and the PARAMS file, checked."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from paper_repro.decoding.parameters import PAPER
from paper_repro.errors import HighlightsError
from paper_repro.files import read_text
from paper_repro.syntax.parsers import PARSERS

ILP_DEFAULTS = {name: value for name, value in asdict(PAPER).items() if type(value) is not bool}
DEFAULTS: dict[str, Any] = {
    **ILP_DEFAULTS,
    "must_overlap": 0.5,
    "could_overlap": 0.3,
    "seed": 2010,
    "table7_documents": "",
    "rated_systems": ["reference", "sentence", "phrase"],
    "rated_stories": 9,
    "raters": 34,
}
RATEABLE = ("reference", "lead", "sentence", "phrase", "phrase-calibrated", "coverage")
_MAY_BE_ZERO = ("min_tokens", "topic_words", "seed")
_KINDS = {int: "a whole number", float: "a number", str: "text in quotes", list: "a list"}


@dataclass(frozen=True)
class Variables:
    data: Path | None
    sample: bool
    corpus: Path | None
    parser: str
    parameters: dict[str, Any]
    limit: int | None
    jobs: int
    results: Path | None
    labels: Path | None
    ratings: Path | None


def read_variables(given: Mapping[str, str]) -> Variables:
    def path(name: str, must_be: str = "") -> Path | None:
        if not given.get(name):
            return None
        found = Path(given[name]).expanduser().absolute()
        if must_be and not (found.is_dir() if must_be == "folder" else found.exists()):
            raise HighlightsError(f"{name}={given[name]}: no such {must_be}.")
        return found

    def number(name: str, least: int) -> int | None:
        text = given.get(name, "").strip()
        if text and not (text.isdecimal() and int(text) >= least):
            raise HighlightsError(f"{name}={text}: give a whole number, at least {least}.")
        return int(text) if text else None

    if given.get("DATA") and given.get("CORPUS"):
        raise HighlightsError("Give DATA or CORPUS, not both.")
    parser = given.get("PARSER", "").strip().lower() or "stanford"
    if parser not in PARSERS:
        raise HighlightsError(f"PARSER={given['PARSER']}: choose from {', '.join(PARSERS)}.")
    sample, file = given.get("DATA", "").lower() == "sample", path("PARAMS", "file")
    return Variables(
        data=None if sample else path("DATA", "folder"),
        sample=sample,
        corpus=path("CORPUS", "file"),
        parser=parser,
        parameters=DEFAULTS | (_read_parameters(file) if file else {}),
        limit=number("LIMIT", 2),
        jobs=number("JOBS", 1) or min(os.cpu_count() or 1, 4),
        results=path("RESULTS"),
        labels=path("LABELS", "folder"),
        ratings=path("RATINGS", "folder"),
    )


def _read_parameters(path: Path) -> dict[str, Any]:
    try:
        given = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise HighlightsError(f"{path}: not TOML. {error}.") from None
    values: dict[str, Any] = {}
    for written, value in given.items():
        name = written.lower().replace("-", "_")
        if name not in DEFAULTS or name in values:
            fault = "is given twice" if name in values else "is not a parameter"
            raise HighlightsError(f"{path}: `{written}` {fault}. There are: {', '.join(DEFAULTS)}.")
        kind = type(DEFAULTS[name])
        if {kind, type(value)} == {int, float} and (kind is float or value.is_integer()):
            value = kind(value)
        if type(value) is not kind:
            raise HighlightsError(f"{path}: `{written}` must be {_KINDS[kind]}, not {value!r}.")
        values[name] = value
    if broken := _fault(DEFAULTS | values):
        raise HighlightsError(f"{path}: {broken}.")
    if values.get("table7_documents"):
        values["table7_documents"] = str(
            path.parent / Path(values["table7_documents"]).expanduser()
        )
    return values


def _fault(values: dict[str, Any]) -> str | None:
    for name, value in values.items():
        least = int(name not in _MAY_BE_ZERO)
        if type(value) is int and not least <= value < 2**32:
            return f"`{name}` must be at least {least}, and not {value}"
    systems = values["rated_systems"]
    known = all(system in RATEABLE for system in systems)
    rules = {
        "`offset` must lie between -100 and 100": abs(values["offset"]) <= 100,
        "`min_tokens` must not exceed `max_tokens` or `total_tokens`": values["min_tokens"]
        <= min(values["max_tokens"], values["total_tokens"]),
        "`must_overlap` and `could_overlap` must lie above 0, up to 1": all(
            0 < values[name] <= 1 for name in ("must_overlap", "could_overlap")
        ),
        f"`rated_systems` must be two or more of {', '.join(RATEABLE)}": known
        and len(set(systems)) == len(systems) > 1,
    }
    return next((fault for fault, met in rules.items() if not met), None)
