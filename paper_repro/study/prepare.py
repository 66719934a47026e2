"""From the variables to a run folder with a settings file for each stage.

Make does not notice a changed variable, so a file is rewritten only when its content changes.
"""

import hashlib
import sys
from pathlib import Path
from typing import Any

from paper_repro.corpus.cnn import hub_sources, local_sources
from paper_repro.errors import HighlightsError, SetupError
from paper_repro.files import read_json, write_json
from paper_repro.study.execute import forget_if_outputs_changed
from paper_repro.study.run import ROOT, Run
from paper_repro.study.variables import DEFAULTS, ILP_DEFAULTS, Variables, read_variables
from paper_repro.syntax.java import find_program
from paper_repro.syntax.parsers import make_parser

_RUNS = Path("runs")


def prepare(variables: Variables) -> Path:
    """The run's folder, relative to the project, under a name that Make can hold."""
    sources = _sources(variables)
    kind = "own" if variables.corpus else "cnn" if sources else "sample"
    make_parser(variables.parser)
    if variables.parser == "stanford":
        find_program("java")
    folder = _folder(variables, kind)
    for stage, settings in _settings(variables, kind, sources).items():
        path = ROOT / folder / "settings" / f"{stage}.json"
        if not path.exists() or read_json(path, "settings") != settings:
            write_json(path, "settings", settings)
    forget_if_outputs_changed(ROOT / folder)
    _link(ROOT / _RUNS / "latest", Path(folder.name))
    return folder


def open_run(folder: str | None = None) -> Run:
    """For notebooks: the named run, else the latest, else a new one on the sample."""
    if folder is None and not (ROOT / _RUNS / "latest").exists():
        prepare(read_variables({"DATA": "sample"}))
    return Run((ROOT / (folder or _RUNS / "latest")).resolve())


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _sources(variables: Variables) -> list[Path]:
    if variables.corpus or variables.sample:
        return [variables.corpus] if variables.corpus else []
    if variables.data:
        return local_sources(variables.data)
    say(
        "Fetching abisee/cnn_dailymail (0.8 GB) from huggingface.co. DATA=sample needs no download."
    )
    if (found := hub_sources()) is None:
        say("The hub cannot be reached, so this run uses the model-written SAMPLE stories.")
    return found or []


def _folder(variables: Variables, kind: str) -> Path:
    def short(path: Path) -> str:
        return hashlib.sha256(bytes(path.resolve())).hexdigest()[:8]

    if not variables.results:
        corpus = f"own-{short(variables.corpus)}" if variables.corpus else kind
        return _RUNS / f"{corpus}-{variables.parser}{f'-{variables.limit}' * bool(variables.limit)}"
    chosen = variables.results.resolve()
    if chosen.is_relative_to(ROOT / "results"):
        raise HighlightsError("RESULTS cannot be results/, which only a full default run may fill.")
    taken = [
        name for name in ("notebooks", "data", "scores", "README.md") if (chosen / name).exists()
    ]
    if taken and not (chosen / "settings" / "machine.json").exists():
        raise HighlightsError(f"RESULTS={chosen}: it holds a `{taken[0]}` that no run made.")
    chosen.mkdir(parents=True, exist_ok=True)
    if not any(chosen.iterdir()):  # It will hold corpus text.
        (chosen / ".gitignore").write_text("*\n")
    _link(ROOT / _RUNS / f"to-{short(chosen)}", chosen)
    return _RUNS / f"to-{short(chosen)}"


def _link(link: Path, target: Path) -> None:
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(target)


def _settings(variables: Variables, kind: str, sources: list[Path]) -> dict[str, dict[str, Any]]:
    given = variables.parameters

    def inside(name: str) -> Path | None:
        return (
            variables.data / name if variables.data and (variables.data / name).exists() else None
        )

    def pick(*names: str) -> dict[str, Any]:
        return {name: given[name] for name in names}

    modern = _modern_parser(variables.parser)
    others = (variables.limit, variables.results, variables.labels, variables.ratings)
    default = (kind, variables.parser, modern, given) == ("cnn", "stanford", "spacy", DEFAULTS)
    return {
        "machine": {"jobs": variables.jobs, "publish": default and not any(others)},
        "01_corpus": {
            "kind": kind,
            "sources": [_input(p) for p in sources],
            "limit": variables.limit,
        },
        "02_phrases": {"parser": variables.parser, "modern_parser": modern},
        "03_annotations": {
            "parameters": pick("must_overlap", "could_overlap"),
            "labels": _input(variables.labels),
            "alignments": _input(inside("human/alignments.jsonl")),
        },
        "04_salience": {},
        "05_decoding": {"parameters": pick(*ILP_DEFAULTS)},
        "06_cnn_rouge": pick("seed"),
        "07_duc": {
            "duc": _input(inside("duc2002")),
            "partition": _input(
                Path(given["table7_documents"]) if given["table7_documents"] else None
            ),
        },
        "08_ratings": {"ratings": _input(variables.ratings)},
        "09_beyond": {"peers": _input(inside("peers"))},
        "10_verdict": {},
        "study": pick("rated_systems", "rated_stories", "raters", "seed"),
    }


def _modern_parser(own: str) -> str:
    try:
        return make_parser("spacy").name
    except SetupError as error:
        say(f"{error} Until then, {own} stands in for it.")
        return own


def _input(path: Path | None) -> dict[str, str] | None:
    """The path, and a stamp that changes when a file in it does."""
    if path is None:
        return None
    if not path.exists():
        raise HighlightsError(f"{path}: no such file.")
    files = sorted(each for each in (path, *path.rglob("*")) if each.is_file())
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return {"path": str(path), "stamp": hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]}
