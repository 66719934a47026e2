"""Stage 9: our own systems trained, cross-validated, and set beside the others."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from paper_repro.core.files import WEIGHTS
from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.corpus.names import DUC, MAIN, MODERN
from paper_repro.ours.coverage.ilp import Style
from paper_repro.ours.coverage.system import cover
from paper_repro.ours.coverage.training import train_concepts
from paper_repro.ours.guards.rule import NO_GUARDS, Guards
from paper_repro.paper.lead import lead
from paper_repro.study.duc import score_on_duc
from paper_repro.study.evaluation.results import read_frame
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.evaluation.significance import estimate
from paper_repro.study.peers import score_peers
from paper_repro.study.preferences import current_preferences
from paper_repro.study.run import SPLITS, Run
from paper_repro.study.stages import stage
from paper_repro.study.trial import Outputs, Writer, score_all, texts, tune, write_all, writer
from paper_repro.study.workers import map_in_parallel, parse_ahead
from paper_repro.tool.model_file import BRIEFING, Model, load_model, save_model
from paper_repro.tool.systems import Resources, systems_on

_FOLDS = 5
_GUARDS = {
    "coverage": Guards(),
    "without the meaning guard": Guards(meaning=False),
    "without the standing-alone guard": Guards(alone=False),
    "without the grammar guard": Guards(grammar=False),
    "without rewrites": Guards(rewrites=False),
    "without guards or rewrites": NO_GUARDS,
}


def cross_validate(run: Run) -> pd.DataFrame:
    """Each variant against the lead, on stories that its weights did not see."""
    _cross_validate(run)
    return run.data("guards")


@stage("guards")
def _cross_validate(run: Run) -> None:
    if not run.has_stories(MODERN):
        return
    stories, parser = _training(run), run.parser(modern=True)
    if parser.name == "stanford":
        parse_ahead(parser, [story for split in SPLITS for story in run.stories(MODERN, split)])
    folds = map_in_parallel(
        lambda n: _fold(stories, parser, n), range(_FOLDS), run.jobs, "Cross-validating"
    )
    scores = pd.concat(folds).set_index(["system", "metric", "story"]).sort_index()
    rows = []
    for name in ("lead", *_GUARDS):
        own = scores.loc[name].loc["rouge1"]
        row = {"system": name, "words_a_line": own.words.sum() / own.lines.sum()}
        row |= {"words": own.words.mean(), "three_or_four": own.lines.between(3, 4).mean()}
        for metric in METRICS:
            gap = estimate(scores.f[name][metric] - scores.f["lead"][metric], run.about["seed"])
            row |= {metric: scores.f[name][metric].mean()}
            row |= {f"{metric}_{part}": value for part, value in gap._asdict().items()}
        rows.append(row)
    run.save_data("guards", pd.DataFrame(rows))


@stage("beyond")
def compare(run: Run) -> None:
    if not run.has_stories(MODERN):
        return
    model, development = train_concepts(_training(run)), run.stories(MODERN, "development")
    save_model(Model(coverage=model), run.folder / "work" / "model-coverage.json")
    weights = run.paper_model(modern=True), model, load_model(BRIEFING).briefing
    resources = Resources(run.parser(modern=True), *weights, run.parameters())

    def writers(corpus: str) -> dict[str, Writer]:
        names = systems_on(corpus, ours=True) + systems_on(corpus) * (corpus == MODERN)
        return {
            n: writer(n, replace(resources, setting=tune(n, resources, development))) for n in names
        }

    if run.has_stories(DUC):
        run.save_scores(DUC, score_on_duc(writers(DUC), run.stories(DUC, "test"), run.jobs))
    for corpus in (MAIN, MODERN):
        stories = run.stories(corpus, "test")
        outputs = {n: texts(o) for n, o in write_all(writers(corpus), stories, run.jobs).items()}
        run.save_scores(corpus, score_all(stories, outputs, run.jobs, stemmed=corpus == MODERN))
        run.save_outputs(corpus, outputs)
    if peers := run.settings("09_beyond")["peers"]:
        for corpus, scores in score_peers(Path(peers["path"]), stories, outputs).items():
            run.save_scores(corpus, scores)
    if len(ratings := _current_ratings(stories, outputs)):
        run.save_data("model-ratings", ratings)
    if len(preferences := current_preferences(stories, outputs)):
        run.save_data("preferences", preferences)


def _training(run: Run) -> list[Story]:
    return run.stories(MODERN, "train") + run.stories(MODERN, "development")


def _fold(stories: Sequence[Story], parser: Parser, fold: int) -> pd.DataFrame:
    model = train_concepts([story for i, story in enumerate(stories) if i % _FOLDS != fold])
    held = stories[fold::_FOLDS]
    predicted = [(story, model.predict(story)) for story in held]
    outputs = {"lead": texts([lead(story) for story in held])}
    for name, guards in _GUARDS.items():
        outputs[name] = texts([cover(*each, parser, Style(guards=guards)) for each in predicted])
    return pd.concat(f.assign(system=n) for n, f in score_all(held, outputs, stemmed=True).items())


def _current_ratings(stories: Sequence[Story], outputs: dict[str, Outputs]) -> pd.DataFrame:
    """A stored label counts only if this run wrote the very line that was rated."""
    ratings = read_frame(WEIGHTS.parents[1] / "results/data" / "model-ratings.csv")
    written = {
        (story.id, name, "h" + hashlib.sha256(line.encode()).hexdigest()[:10])
        for name, each in outputs.items()
        for story, lines in zip(stories, each, strict=True)
        for line in lines
    }
    return ratings[ratings.set_index(["story", "system", "line"]).index.isin(written)]
