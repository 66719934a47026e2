"""What the user asked for, checked and with the defaults filled in."""

import threading
from dataclasses import dataclass
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from paper_repro.core.errors import HighlightsError, Notice
from paper_repro.core.files import WEIGHTS
from paper_repro.core.highlight import Limits
from paper_repro.parsing.parsers import PARSERS, make_parser
from paper_repro.tool.model_file import Model, load_model
from paper_repro.tool.systems import DEFAULT_SYSTEM, SYSTEMS, WITHOUT_ITS_WEIGHTS, is_ours

OFFERED = tuple(name for name, system in SYSTEMS.items() if system.in_tool)
_lock = threading.Lock()


@dataclass(frozen=True)
class Settings:
    """Small and picklable: each worker loads the model that it names."""

    system: str
    parser: str | None
    model: Path | None
    limits: Limits
    explain: bool = False

    @property
    def model_file(self) -> Path | None:
        if not (name := SYSTEMS[self.system].weights) or self.model:
            return self.model
        if name == "paper":
            name = "spacy" if self.parser == "spacy" else "stanford"
        return WEIGHTS / f"{name}.json"


def choose(
    system: str | None, parser: str | None, model: str | PathLike[str] | None, limits: Limits
) -> tuple[Settings, list[Notice]]:
    """The settings, and what the user should know about them."""
    path = None if model is None else Path(model).absolute()
    if system is None:
        system = DEFAULT_SYSTEM if not path or read_model(path).briefing else WITHOUT_ITS_WEIGHTS
    for kind, name, names in (("system", system, OFFERED), ("parser", parser, PARSERS)):
        if name is not None and name not in names:
            raise HighlightsError(f"There is no {kind} {name!r}. Choose from {', '.join(names)}.")
    for wish in ("focus", "pin", "ban", "alternatives"):
        if getattr(limits, wish) and not is_ours(system):
            raise HighlightsError(f"The {system} system takes no {wish}. Use briefing or coverage.")
    if not SYSTEMS[system].weights:
        return Settings(system, None, path, limits), []
    with _lock:
        parser, notice = (parser, None) if parser else _default_parser()
    return Settings(system, parser, path, limits), [notice] if notice else []


def read_model(path: Path) -> Model:
    """Once, until the file changes."""
    try:
        changed = path.stat().st_mtime_ns
    except OSError as error:
        raise HighlightsError(f"{path}: {error.strerror}.") from None
    with _lock:
        return _read_model(path, changed)


@lru_cache(maxsize=8)
def _read_model(path: Path, _changed: int) -> Model:
    return load_model(path)


@cache
def _default_parser() -> tuple[str, Notice | None]:
    try:
        return make_parser("spacy").name, None
    except HighlightsError as no_spacy:
        from paper_repro.parsing.java import find_program

        try:
            find_program("java"), find_program("mvn")
        except HighlightsError as no_java:
            raise HighlightsError(f"{no_spacy} Or use the other parser. {no_java}") from None
        said = f"{no_spacy} Going on with the Stanford parser, which is slower."
        return "stanford", Notice("other-parser", said)
