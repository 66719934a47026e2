"""The stages, and the one rule for what is stale.

Every result has a record of its settings, arguments, inputs and code, and of the files that it
made. It is made again when any of these differs. An executed notebook is such a result too.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_json, write_json
from paper_repro.study.digests import code_digest, digest, file_digests
from paper_repro.study.run import Run
from paper_repro.study.workers import stop_workers

_P = ParamSpec("_P")
_PLACES = (
    "work",
    "data",
    "inputs",
    "tables",
    "figures",
    "notebooks",
    "claims.csv",
    "README.md",
    "model.json",
)


class _Stage(NamedTuple):
    """Its settings file has its notebook's name, unless it names another."""

    notebook: str
    module: str
    reads: tuple[str, ...] = ()
    settings: str = ""


STAGES = {
    "stories": _Stage("01_corpus", "corpus"),
    "parses": _Stage("02_phrases", "phrases", ("stories",)),
    "labels": _Stage("03_annotations", "annotations", ("parses",)),
    "models": _Stage("04_salience", "salience", ("labels",)),
    "highlights": _Stage("05_decoding", "decoding", ("models",)),
    "scores": _Stage("06_cnn_rouge", "scoring", ("highlights",)),
    "outside": _Stage("06_cnn_rouge", "outside", ("stories",), "systems"),
    "duc": _Stage("07_duc", "duc", ("highlights",)),
    "outside-duc": _Stage("07_duc", "outside", ("duc",), "systems"),
    "ratings": _Stage("08_ratings", "forms", ("stories",)),
    "model-raters": _Stage("08_ratings", "model_raters", ("highlights",)),
    "guards": _Stage("09_beyond", "beyond", ("parses",)),
    "beyond": _Stage("09_beyond", "beyond", ("duc",)),
    "ablations": _Stage("10_verdict", "ablations", ("highlights",)),
    "readings": _Stage("10_verdict", "readings", ("scores", "duc")),
}
STAGES["report"] = _Stage("10_verdict", "verdict", tuple(STAGES))


def stage(name: str) -> Callable[[Callable[_P, None]], Callable[_P, None]]:
    """For the layer that loads and saves. It runs only if stale, and only on inputs that agree."""

    def decorate(work: Callable[_P, None]) -> Callable[_P, None]:
        @wraps(work)
        def checked(*given: _P.args, **named: _P.kwargs) -> None:
            run, *arguments = signature(work).bind(*given, **named).args
            require_agreement(run, _earlier([name]))
            origin = _origin(run, name) | {"arguments": repr(arguments)}
            if not is_current(run, name, origin):
                with recording(run, name, origin):
                    work(*given, **named)

        return checked

    return decorate


def stale_stages(run: Run, names: Iterable[str]) -> list[str]:
    return [name for name in names if not is_current(run, name, _origin(run, name))]


def require_agreement(run: Run, names: Iterable[str] = STAGES) -> None:
    """Results of different settings must not meet. A stage that never ran has none."""
    for name in names:
        if not _record(run, name):
            continue
        origin = {part: value for part, value in _origin(run, name).items() if part != "code"}
        if not is_current(run, name, origin):
            raise HighlightsError(
                f"{run.folder}: the result of {STAGES[name].notebook} is unfinished, or no longer "
                "follows from the settings and results before it. Run that notebook again, or "
                "`make reproduce`."
            )


def inputs(run: Run, names: Iterable[str]) -> dict[str, str]:
    """What these stages made, and all that they read."""
    every = {*names, *_earlier(names)}
    return {name: digest(_record(run, name).get("files")) for name in sorted(every)}


def provenance(run: Run) -> dict[str, Any]:
    """The part of the records that is the same on every machine."""
    records = {name: _record(run, name) for name in _earlier(["report"])}
    return {n: {part: r.get(part) for part in ("code", "arguments")} for n, r in records.items()}


def is_current(run: Run, name: str, origin: dict[str, Any]) -> bool:
    record = _record(run, name)
    same = all(record.get(part) == value for part, value in origin.items())
    return same and file_digests(run.folder, record["files"]) == record["files"]


def discard(run: Run, name: str) -> None:
    files = list(_record(run, name).get("files", ()))
    # The first release listed a notebook's files here.
    if name in STAGES and (old := run.folder / f"settings/{STAGES[name].notebook}.made").exists():
        files += read_json(old, "made")["own"]
        old.unlink()
    for file in files:
        (run.folder / file).unlink(missing_ok=True)
    if any(file.startswith("work/scores/") for file in files):
        run.gather_scores()
    _record_file(run, name).unlink(missing_ok=True)


@contextmanager
def recording(run: Run, name: str, origin: dict[str, Any]) -> Iterator[None]:
    """Records the files that the block writes. If it fails, they are recorded with no origin."""
    discard(run, name)
    before, finished = _stamps(run.folder), {}
    write_json(_record_file(run, name), "record", {"files": {}})
    try:
        yield
        finished = origin
    finally:
        stop_workers()
        made = [file for file, stamp in _stamps(run.folder).items() if before.get(file) != stamp]
        record = finished | {"files": file_digests(run.folder, made)}
        write_json(_record_file(run, name), "record", record)


def _origin(run: Run, name: str) -> dict[str, Any]:
    notebook, module, reads, settings = STAGES[name]
    return {
        "settings": digest(run.settings(settings or notebook)),
        "inputs": inputs(run, reads),
        "code": code_digest(f"import paper_repro.study.{module}"),
    }


def _earlier(names: Iterable[str]) -> list[str]:
    found = [read for name in names for read in STAGES[name].reads]
    for name in found:
        found += STAGES[name].reads
    return [name for name in STAGES if name in found]


def _record(run: Run, name: str) -> dict[str, Any]:
    path = _record_file(run, name)
    return read_json(path, "record") if path.exists() else {}


def _record_file(run: Run, name: str) -> Path:
    return run.folder / "records" / f"{name}.json"


def _stamps(folder: Path) -> dict[str, int]:
    paths = (path for name in _PLACES for path in (folder / name, *(folder / name).rglob("*")))
    # Lengths are gathered anew by several stages, as `scores/` is, so they belong to none.
    files = (path for path in paths if path.is_file() and not path.name.startswith("lengths-"))
    return {str(path.relative_to(folder)): path.stat().st_mtime_ns for path in files}
