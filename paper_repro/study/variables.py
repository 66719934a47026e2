"""The `make` variables and the PARAMS file, checked."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    DirectoryPath,
    Field,
    ValidationError,
    model_validator,
)

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.corpus.names import MAIN
from paper_repro.paper.parameters import PAPER
from paper_repro.parsing.parsers import PARSERS
from paper_repro.study.evaluation.significance import SEED
from paper_repro.tool.systems import systems_on

_Count = Annotated[int, Field(ge=1, lt=2**32)]
_CountOrZero = Annotated[int, Field(ge=0, lt=2**32)]
_Share = Annotated[float, Field(gt=0, le=1)]
_Absolute = BeforeValidator(lambda path: Path(path).expanduser().absolute())
_Folder = Annotated[DirectoryPath, _Absolute]
_RATEABLE = ("reference", *systems_on(MAIN), *systems_on(MAIN, ours=True))


class Params(BaseModel, strict=True):
    """The defaults are those of the notebooks' first cells. Only what is given is passed on."""

    merge: Literal["own tokens", "subtree"] = "own tokens"
    labelled_by: Literal["overlap", "models"] = "overlap"
    must_overlap: _Share = 0.5
    could_overlap: _Share = 0.3
    loss: Literal["squared_hinge", "hinge"] = "squared_hinge"
    paragraphs: bool = True
    max_highlights: _Count = PAPER.max_highlights
    total_tokens: _Count = PAPER.total_tokens
    min_tokens: _CountOrZero = PAPER.min_tokens
    max_tokens: _Count = PAPER.max_tokens
    topic_words: _CountOrZero = PAPER.topic_words
    baseline_sentences: _Count = PAPER.baseline_sentences
    offset: Annotated[float, Field(ge=-100, le=100)] = PAPER.offset
    seed: _CountOrZero = SEED
    table7_documents: str = ""
    rated_systems: list[str] = ["reference", "sentence", "phrase"]
    rated_stories: _Count = 9
    raters: _Count = 34

    @model_validator(mode="after")
    def _agree(self) -> Self:
        if self.min_tokens > min(self.max_tokens, self.total_tokens):
            raise ValueError("`min_tokens` exceeds `max_tokens` or `total_tokens`")
        known = set(self.rated_systems) & set(_RATEABLE)
        if len(known) < max(2, len(self.rated_systems)):
            raise ValueError(f"`rated_systems` takes two or more of {', '.join(_RATEABLE)}")
        return self

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


class Variables(BaseModel):
    """`sample` stands for DATA=sample."""

    data: _Folder | None = None
    sample: bool = False
    corpus: Annotated[Path, _Absolute] | None = None
    parser: Annotated[Literal[PARSERS], BeforeValidator(str.lower)] | None = None  # type: ignore[valid-type]
    params: Params = Params()
    limit: Annotated[int, Field(ge=2)] | None = None
    jobs: _Count | None = None
    results: Annotated[Path, _Absolute] | None = None
    labels: _Folder | None = None
    ratings: _Folder | None = None
    systems: _Folder | None = None
    reparse: bool = False


def read_variables(environment: Mapping[str, str]) -> Variables:
    names = [name for name in Variables.model_fields if name != "sample"]
    given: dict[str, Any] = {n: value for n in names if (value := environment.get(n.upper()))}
    if "data" in given and "corpus" in given:
        raise HighlightsError("Give DATA or CORPUS, not both.")
    if given.get("data", "").lower() == "sample":
        given["sample"] = bool(given.pop("data"))
    if "params" in given:
        given["params"] = read_params(Path(given["params"]).expanduser().absolute())
    try:
        variables = Variables(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        raise HighlightsError(f"{name.upper()}={given[name]}: {fault['msg']}.") from None
    if variables.corpus and not variables.corpus.exists():
        raise HighlightsError(f"CORPUS={given['corpus']}: no such file.")
    return variables


def read_params(path: Path) -> Params:
    try:
        written = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise HighlightsError(f"{path}: not TOML. {error}.") from None
    values: dict[str, Any] = {}
    for key, value in written.items():
        name = key.lower().replace("-", "_")
        if name not in Params.model_fields or name in values:
            fault = "is given twice" if name in values else "is not a parameter"
            names = ", ".join(Params.model_fields)
            raise HighlightsError(f"{path}: `{key}` {fault}. There are: {names}.")
        values[name] = int(value) if isinstance(value, float) and value.is_integer() else value
    try:
        params = Params(**values)
    except ValidationError as error:
        found = error.errors()[0]
        where = f"`{found['loc'][0]}` = {found['input']!r}. " if found["loc"] else ""
        message = found["msg"].removeprefix("Value error, ")
        raise HighlightsError(f"{path}: {where}{message}.") from None
    if params.table7_documents:
        params.table7_documents = str(path.parent / Path(params.table7_documents).expanduser())
    return params
