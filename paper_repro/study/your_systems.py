"""`make inputs` and `make score`: other people's systems, with no parser and no training."""

import shutil
from pathlib import Path

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Story
from paper_repro.corpus.names import DUC, MODERN
from paper_repro.study.comparison import compare
from paper_repro.study.corpus import CORPORA, load_stories, read_corpora, write_inputs
from paper_repro.study.evaluation.results import ROOT, load_results, read_frame
from paper_repro.study.evaluation.significance import SEED
from paper_repro.study.outside import find_systems, score_outside
from paper_repro.study.prepare import data_of
from paper_repro.study.run import Run
from paper_repro.study.variables import Variables

_BASELINES = ("lead", "sentence", "phrase")


def make_inputs(variables: Variables) -> Path:
    folder = (variables.results or ROOT / "runs") / "inputs"
    stories = _test_stories(variables, CORPORA)
    for corpus in CORPORA:
        write_inputs(folder, corpus, stories.get(corpus, []))
    return folder


def make_scores(variables: Variables) -> Path:
    """A folder with their scores beside the committed ones. The sample's are made on the spot."""
    if not variables.systems:
        raise HighlightsError("Give SYSTEMS=dir, which holds CORPUS/NAME.jsonl.")
    if variables.corpus or variables.limit or variables.params.given():
        raise HighlightsError(
            "The committed scores are of the whole study, as it is. With CORPUS, LIMIT or PARAMS, "
            "use `make reproduce SYSTEMS=dir`."
        )
    run = Run(variables.results or ROOT / "runs" / "score")
    if any(run.folder.glob("*")) and not (run.has("run") and "yours" in run.about):
        raise HighlightsError(f"{run.folder}: it holds files that `make score` did not write.")
    stories = _test_stories(variables, list(find_systems(variables.systems)))
    theirs = score_outside(variables.systems, lambda corpus: stories.get(corpus, []))
    ours = {name: _baselines(name, stories[name], variables.sample) for name in theirs}
    about = load_results().about
    if variables.sample:
        about = about | {"sample": True, "corpora": read_corpora("sample").names(), "seed": SEED}
    run.clear()
    run.describe(**about, yours=True)
    run.save_scores("yours", {name: ours[name] | dict(theirs[name]) for name in theirs})
    shutil.rmtree(run.folder / "work")
    return run.folder


def _test_stories(
    variables: Variables, corpora: list[str] | tuple[str, ...]
) -> dict[str, list[Story]]:
    wanted, stories = [(corpus, "test") for corpus in corpora if corpus != DUC], {}
    if wanted:
        found = read_corpora(data_of(variables), variables.corpus, variables.limit, wanted)
        stories = {key[0]: found.cleaned(*key) for key in wanted if key in found.stories}
    if DUC in corpora and variables.data and (variables.data / DUC).exists():
        stories[DUC] = load_stories(DUC, "test", variables.data)
    return stories


def _baselines(corpus: str, stories: list[Story], sample: bool) -> dict[str, pd.DataFrame]:
    if sample:
        found = compare(stories, {name: name for name in _BASELINES}, stemmed=corpus == MODERN)
        scores, lengths = found.scores, found.lengths
    else:
        committed = load_results()
        scores = read_frame(committed.folder / "scores" / f"{corpus}.csv")
        lengths = committed.data(f"lengths-{corpus}")
    return {str(name): rows for name, rows in scores.merge(lengths).groupby("system")}
