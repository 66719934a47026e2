"""The `make` variables and the PARAMS file, checked."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.corpus.names import MAIN
from paper_repro.paper.parameters import PAPER
from paper_repro.parsing.parsers import PARSERS
from paper_repro.tool.systems import systems_on

_Count = Annotated[int, Field(ge=1, lt=2**32)]
_CountOrZero = Annotated[int, Field(ge=0, lt=2**32)]
_Share = Annotated[float, Field(gt=0, le=1)]
_RATEABLE = ("reference", *systems_on(MAIN), *systems_on(MAIN, ours=True))


class _Params(BaseModel, strict=True):
    max_highlights: _Count = PAPER.max_highlights
    total_tokens: _Count = PAPER.total_tokens
    min_tokens: _CountOrZero = PAPER.min_tokens
    max_tokens: _Count = PAPER.max_tokens
    topic_words: _CountOrZero = PAPER.topic_words
    baseline_sentences: _Count = PAPER.baseline_sentences
    offset: Annotated[float, Field(ge=-100, le=100)] = PAPER.offset
    must_overlap: _Share = 0.5
    could_overlap: _Share = 0.3
    seed: _CountOrZero = 2010
    table7_documents: str = ""
    rated_systems: list[str] = ["reference", "sentence", "phrase"]
    rated_stories: _Count = 9
    raters: _Count = 34


DEFAULTS = _Params().model_dump()
ILP_DEFAULTS = {name: value for name, value in asdict(PAPER).items() if name in DEFAULTS}


@dataclass(frozen=True)
class Variables:
    data: Path | None
    sample: bool
    corpus: Path | None
    parser: str
    parser_given: bool
    parameters: dict[str, Any]
    """Those that PARAMS gives."""
    limit: int | None
    jobs: int
    results: Path | None
    labels: Path | None
    ratings: Path | None
    systems: Path | None
    reparse: bool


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
    if (reparse := given.get("REPARSE", "").strip()) not in ("", "0", "1"):
        raise HighlightsError(f"REPARSE={reparse}: give 1 to parse everything here, or 0.")
    sample, file = given.get("DATA", "").lower() == "sample", path("PARAMS", "file")
    return Variables(
        data=None if sample else path("DATA", "folder"),
        sample=sample,
        corpus=path("CORPUS", "file"),
        parser=parser,
        parser_given=bool(given.get("PARSER", "").strip()),
        parameters=_read_parameters(file) if file else {},
        limit=number("LIMIT", 2),
        jobs=number("JOBS", 1) or min(os.cpu_count() or 1, 4),
        results=path("RESULTS"),
        labels=path("LABELS", "folder"),
        ratings=path("RATINGS", "folder"),
        systems=path("SYSTEMS", "folder"),
        reparse=reparse == "1",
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
        values[name] = int(value) if isinstance(value, float) and value.is_integer() else value
    try:
        checked = _Params(**values)
    except ValidationError as error:
        fault = "`{loc[0]}` = {input!r}. {msg}".format(**error.errors()[0])
        raise HighlightsError(f"{path}: {fault}.") from None
    if checked.min_tokens > min(checked.max_tokens, checked.total_tokens):
        raise HighlightsError(f"{path}: `min_tokens` exceeds `max_tokens` or `total_tokens`.")
    if not len({*checked.rated_systems} & {*_RATEABLE}) == len(checked.rated_systems) > 1:
        raise HighlightsError(
            f"{path}: `rated_systems` takes two or more of {', '.join(_RATEABLE)}."
        )
    if checked.table7_documents:
        checked.table7_documents = str(path.parent / Path(checked.table7_documents).expanduser())
    return checked.model_dump(exclude_unset=True)
