"""From the variables to a run's folder, with a settings file for each notebook."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from paper_repro.core.errors import HighlightsError, SetupError
from paper_repro.core.files import private_folder, write_json, write_text
from paper_repro.corpus.cnn import local_sources
from paper_repro.corpus.hub import NoNetwork, hub_sources
from paper_repro.parsing.parsers import make_parser
from paper_repro.study.digests import digest
from paper_repro.study.outside import find_systems
from paper_repro.study.run import ROOT, Run
from paper_repro.study.variables import DEFAULTS, ILP_DEFAULTS, Variables, read_variables

_RUNS = ROOT / "runs"
_SAMPLE = "This run uses the model-written SAMPLE stories. Its scores are not results."


def prepare(variables: Variables, *, keep: bool = False) -> tuple[Run, list[str]]:
    """The run, and how it differs from the study. The user must see that first and last.

    With `keep`, what is not given stays as the run has it: forms are for the model that is there.
    """
    notices = []
    try:
        sources = _sources(variables)
    except NoNetwork as error:
        sources, notices = [], [f"No DATA was given, and {error}."]
    kind = "own" if variables.corpus else "cnn" if sources else "sample"
    notices += [_SAMPLE] * (kind == "sample")
    make_parser(variables.parser)
    if variables.systems:
        peers = variables.data.glob("peers/*.jsonl") if variables.data else ()
        find_systems(variables.systems, [path.stem.lower() for path in peers])
    try:
        modern = make_parser("spacy").name
    except SetupError as error:
        if kind != "sample" and not variables.parser_given:
            raise SetupError(f"{error} Or give PARSER=stanford to use it throughout.") from None
        modern = variables.parser
        notices.append(f"{error} In this run, {modern} stands in for it.")
    folder = _folder(variables, kind)
    if keep and (folder / "settings" / "study.json").exists():
        variables = _as_before(variables, Run(folder))
    for name in ("work", "inputs", "annotate", "study"):
        private_folder(folder / name)
    for name, settings in _settings(variables, kind, sources, modern).items():
        write_json(folder / "settings" / f"{name}.json", "settings", settings)
    write_json(folder / "settings" / "variables.json", "settings", _repeat(variables, kind, folder))
    _RUNS.mkdir(exist_ok=True)
    (_RUNS / "latest").unlink(missing_ok=True)
    (_RUNS / "latest").symlink_to(folder if variables.results else folder.name)
    return Run(folder), notices


def open_run(folder: str | None = None) -> Run:
    """For notebooks: the named run, else the latest, else a new one on the sample."""
    if folder is None and not (_RUNS / "latest").exists():
        prepare(read_variables({"DATA": "sample"}))
    return Run((ROOT / (folder or _RUNS / "latest")).resolve())


def say(*messages: str) -> None:
    print(*messages, sep="\n", file=sys.stderr, flush=True)


def _sources(variables: Variables) -> list[Path]:
    if variables.corpus or variables.sample:
        return [variables.corpus] if variables.corpus else []
    if variables.data:
        return local_sources(variables.data)
    say("Fetching abisee/cnn_dailymail (0.8 GB) from huggingface.co. DATA=sample needs nothing.")
    return hub_sources()


def _folder(variables: Variables, kind: str) -> Path:
    if not variables.results:
        corpus = (
            f"own-{digest(bytes(variables.corpus.resolve()))[:8]}" if variables.corpus else kind
        )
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
    return chosen


def _as_before(variables: Variables, run: Run) -> Variables:
    def path(notebook: str, key: str) -> Path | None:
        exists = (run.folder / "settings" / f"{notebook}.json").exists()
        return Path(given["path"]) if exists and (given := run.settings(notebook)[key]) else None

    parameters = run.settings("study") | {
        "table7_documents": str(path("07_duc", "partition") or "")
    }
    for notebook in ("03_annotations", "05_decoding"):
        parameters |= run.settings(notebook)["parameters"]
    return replace(
        variables,
        parameters=parameters | variables.parameters,
        labels=variables.labels or path("03_annotations", "labels"),
        ratings=variables.ratings or path("08_ratings", "ratings"),
        systems=variables.systems or path("systems", "folder"),
        reparse=variables.reparse or run.settings("02_phrases").get("reparse", False),
    )


def _repeat(variables: Variables, kind: str, folder: Path) -> dict[str, str]:
    """The variables that make this run again."""
    changed = {key: value for key, value in variables.parameters.items() if value != DEFAULTS[key]}
    file = folder / "settings" / "params.toml"
    write_text(
        file, "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in changed.items())
    )
    names = ("data", "corpus", "limit", "results", "labels", "systems")
    values = {name.upper(): getattr(variables, name) for name in names}
    values |= {"DATA": "sample"} if kind == "sample" else {}
    values |= {"PARSER": variables.parser_given and variables.parser, "PARAMS": changed and file}
    values["REPARSE"] = int(variables.reparse)
    return {name: str(value) for name, value in values.items() if value}


def _settings(
    variables: Variables, kind: str, sources: list[Path], modern: str
) -> dict[str, dict[str, Any]]:
    given = DEFAULTS | variables.parameters

    def inside(name: str) -> Path | None:
        return (
            variables.data / name if variables.data and (variables.data / name).exists() else None
        )

    def pick(*names: str) -> dict[str, Any]:
        return {name: given[name] for name in names}

    versions = [make_parser(name).version for name in (variables.parser, modern)]
    others = (variables.limit, variables.results, variables.labels, variables.ratings)
    default = (kind, variables.parser, modern, given) == ("cnn", "stanford", "spacy", DEFAULTS)
    return {
        "machine": {
            "jobs": variables.jobs,
            "publish": default and not any([*others, variables.systems]),
        },
        "01_corpus": {
            "kind": kind,
            "sources": [_input(p) for p in sources],
            "limit": variables.limit,
        },
        "02_phrases": {
            "parser": variables.parser,
            "modern_parser": modern,
            "versions": versions,
            "reparse": variables.reparse,
        },
        "03_annotations": {
            "parameters": pick("must_overlap", "could_overlap"),
            "labels": _input(variables.labels),
            "seed": variables.labels and given["seed"],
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
        "09_beyond": {"peers": _input(inside("peers")), **pick("seed")},
        "10_verdict": pick("seed"),
        "systems": {"folder": _input(variables.systems)},
        "study": pick("rated_systems", "rated_stories", "raters", "seed"),
    }


def _input(path: Path | None) -> dict[str, str] | None:
    """The path, and a stamp that changes when a file in it does."""
    if path is None:
        return None
    if not path.exists():
        raise HighlightsError(f"{path}: no such file.")
    files = sorted(each for each in (path, *path.rglob("*")) if each.is_file())
    stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return {"path": str(path), "stamp": digest(stamps)}
