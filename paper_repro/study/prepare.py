"""From the variables to a run's folder, with a file of parameters for each notebook."""

import hashlib
import json
import sys
from pathlib import Path
from typing import Any

import yaml

from paper_repro.core.errors import HighlightsError, SetupError
from paper_repro.core.files import read_json, read_text, write_json, write_text
from paper_repro.corpus.cnn import local_sources
from paper_repro.corpus.hub import NoNetwork, hub_sources
from paper_repro.parsing.parsers import make_parser
from paper_repro.study.evaluation.results import COMMITTED, ROOT
from paper_repro.study.outside import find_systems
from paper_repro.study.variables import Params, Variables, read_params
from paper_repro.tool.systems import is_ours

SAMPLE_NOTICE = "This run uses the model-written SAMPLE stories. Its scores are not results."
_RUNS = ROOT / "runs"
_LIMITS = ("max_highlights", "total_tokens", "min_tokens", "max_tokens", "topic_words")


def prepare(goal: str, variables: Variables, *, dry: bool = False) -> list[str]:
    """The arguments with which Make reaches `goal`. None of them holds a user's value.

    A `dry` run fetches nothing and changes no run, but tells Make which files would change.
    """
    variables, notices = (variables, []) if dry else with_data(variables)
    make_parser(variables.parser or "stanford")
    modern, stand_in = _modern_parser(variables)
    notices += stand_in
    folder = _folder(variables)
    if goal in ("annotate", "study"):
        variables = _as_before(variables, folder)
    if variables.systems:
        peers = variables.data.glob("peers/*.jsonl") if variables.data else ()
        find_systems(variables.systems, [path.stem.lower() for path in peers])
    alias = _alias(folder) if variables.results else folder.relative_to(ROOT)
    plan = [f"RUN_FOLDER={alias}", f"run-{goal}"]
    if goal == "study" and any(map(is_ours, variables.params.rated_systems)):
        plan.append("RATED=09_beyond")
    for name, text in _parameter_files(variables, modern).items():
        path = folder / "settings" / f"{name}.yaml"
        if path.exists() and read_text(path) == text:
            continue
        if dry:
            plan.append(f"--what-if={alias}/settings/{name}.yaml")
        else:
            write_text(path, text)
    if not dry:
        _save_variables(variables, folder, notices, modern)
        say(*notices, f"Building in {folder}")
    if not dry and not goal.startswith("notebook-"):
        (_RUNS / "latest").unlink(missing_ok=True)
        (_RUNS / "latest").symlink_to(folder if variables.results else folder.name)
    return plan


def with_data(variables: Variables) -> tuple[Variables, list[str]]:
    """With no DATA the stories are fetched, and with no connection the sample stands in."""
    notices = []
    if variables.data:
        local_sources(variables.data)
    elif not variables.sample and not variables.corpus:
        say(
            "Fetching abisee/cnn_dailymail (0.8 GB) from huggingface.co. DATA=sample needs nothing."
        )
        try:
            hub_sources()
        except NoNetwork as error:
            variables = variables.model_copy(update={"sample": True})
            notices.append(f"No DATA was given, and {error}.")
    return variables, [*notices, SAMPLE_NOTICE] if variables.sample else notices


def data_of(variables: Variables) -> str:
    """As `read_corpora` takes it."""
    return "sample" if variables.sample else str(variables.data or "hub")


def saved_variables(folder: Path) -> dict[str, str]:
    """The variables that make this run again."""
    path = folder / "settings" / "variables.json"
    return read_json(path, "settings") if path.exists() else {}


def saved_params(folder: Path) -> Params:
    path = folder / "settings" / "params.toml"
    return read_params(path) if path.exists() else Params()


def say(*messages: str) -> None:
    print(*messages, sep="\n", file=sys.stderr, flush=True)


def _modern_parser(variables: Variables) -> tuple[str, list[str]]:
    try:
        return make_parser("spacy").name, []
    except SetupError as error:
        if not variables.sample and not variables.parser:
            raise SetupError(f"{error} Or give PARSER=stanford to use it throughout.") from None
        parser = variables.parser or "stanford"
        return parser, [f"{error} In this run, {parser} stands in for it."]


def _folder(variables: Variables) -> Path:
    if not variables.results:
        kind = "sample" if variables.sample else "cnn"
        if variables.corpus:
            kind = f"own-{_digest(bytes(variables.corpus.resolve()))}"
        limit = f"-{variables.limit}" if variables.limit else ""
        return _RUNS / f"{kind}-{variables.parser or 'stanford'}{limit}"
    chosen = variables.results.resolve()
    if chosen.is_relative_to(COMMITTED):
        raise HighlightsError("RESULTS cannot be results/, which only a full default run may fill.")
    ours = ["notebooks", "data", "scores", "work", "records", "tables", "figures", "annotate"]
    ours += ["study", "claims.csv", "model.json", "README.md"]
    taken = [name for name in ours if (chosen / name).exists()]
    if taken and not any(chosen.glob("settings/01_corpus.*")):
        raise HighlightsError(f"RESULTS={chosen}: it holds a `{taken[0]}` that no run made.")
    return chosen


def _alias(folder: Path) -> Path:
    """A plain name for a folder whose own may hold a space or a dollar."""
    link = _RUNS / ".links" / _digest(bytes(folder))
    link.parent.mkdir(parents=True, exist_ok=True)
    if not link.is_symlink():
        link.symlink_to(folder)
    return link.relative_to(ROOT)


def _as_before(variables: Variables, folder: Path) -> Variables:
    """Forms are for the model that is there, so what is not given stays as the run has it."""
    saved = saved_variables(folder)
    kept: dict[str, Any] = {
        name: getattr(variables, name) or Path(saved[name.upper()])
        for name in ("labels", "ratings", "systems")
        if name.upper() in saved
    }
    kept["reparse"] = variables.reparse or "REPARSE" in saved
    kept["params"] = Params(**saved_params(folder).given() | variables.params.given())
    return variables.model_copy(update=kept)


def _save_variables(variables: Variables, folder: Path, notices: list[str], modern: str) -> None:
    file, given = folder / "settings" / "params.toml", variables.params.given()
    write_text(
        file, "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in given.items())
    )
    values = {name.upper(): value for name, value in variables if name not in ("sample", "jobs")}
    values |= {"PARAMS": file if given else None, "REPARSE": int(variables.reparse)}
    values["DATA"] = "sample" if variables.sample else variables.data
    saved = {name: str(value) for name, value in values.items() if value}
    write_json(folder / "settings" / "variables.json", "settings", saved)
    may_publish = saved.keys() <= {"DATA", "PARSER", "PARAMS", "REPARSE"} and not variables.sample
    may_publish &= variables.params.model_dump() == Params().model_dump()
    may_publish &= (variables.parser or "stanford", modern) == ("stanford", "spacy")
    write_json(
        folder / "settings" / "machine.json",
        "settings",
        {"publish": may_publish, "notices": notices},
    )


def _parameter_files(variables: Variables, modern: str) -> dict[str, str]:
    """Only what the user gave, so that the notebook's own cell decides the rest."""

    def pick(*names: str) -> dict[str, Any]:
        return {name: value for name, value in variables.params.given().items() if name in names}

    def inside(name: str) -> Path | None:
        return (
            variables.data / name if variables.data and (variables.data / name).exists() else None
        )

    listed = variables.params.table7_documents
    stories = local_sources(variables.data) if variables.data else []
    parameters: dict[str, dict[str, Any]] = {
        "01_corpus": {
            "data": data_of(variables),
            "corpus": variables.corpus,
            "limit": variables.limit,
        },
        "02_phrases": {"parser": variables.parser, "reparse": variables.reparse or None},
        "03_annotations": {"people": variables.labels, "links": inside("human/alignments.jsonl")},
        "04_salience": pick("loss", "paragraphs"),
        "05_decoding": pick(*_LIMITS, "baseline_sentences", "offset"),
        "06_cnn_rouge": pick("seed"),
        "07_duc": {"duc": inside("duc2002"), "table7_documents": Path(listed) if listed else None},
        "08_ratings": {"ratings": variables.ratings},
        "09_beyond": {"parser": None if modern == "spacy" else modern, "peers": inside("peers")},
        "10_verdict": {},
        "11_readings": {"other_parser": None if modern == "spacy" else modern},
        "12_your_idea": {"data": "sample"},  # It shows text, and its copy may be committed.
        "report": {"systems": variables.systems},
    }
    parameters["02_phrases"] |= pick("merge")
    parameters["03_annotations"] |= pick("labelled_by", "must_overlap", "could_overlap")
    parameters["07_duc"]["limit"] = variables.limit
    files = {}
    for name, values in parameters.items():
        read = [value for value in values.values() if isinstance(value, Path)]
        stamp = _stamp([*read, *stories] if name == "01_corpus" else read)
        plain = {
            k: str(v) if isinstance(v, Path) else v for k, v in values.items() if v is not None
        }
        files[name] = f"# Parameters, version 1. Inputs: {stamp}\n{yaml.safe_dump(plain)}"
    return files


def _stamp(paths: list[Path]) -> str:
    """It changes when a file in one of the paths does."""
    if missing := [path for path in paths if not path.exists()]:
        raise HighlightsError(f"{missing[0]}: no such file.")
    files = sorted(each for path in paths for each in (path, *path.rglob("*")) if each.is_file())
    return _digest(repr([(f, f.stat().st_size, f.stat().st_mtime_ns) for f in files]).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]
