"""Why the claims hold or not: the phrase ILP again, with one thing changed at a time."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from paper_repro.core.highlight import Limits, Outcome
from paper_repro.core.story import Story
from paper_repro.core.words import count_words
from paper_repro.corpus.names import MAIN
from paper_repro.paper.document import analyse
from paper_repro.paper.generation import print_phrases, score_phrases
from paper_repro.paper.labels import label_sentences
from paper_repro.paper.lead import first_words
from paper_repro.paper.salience import PaperModel
from paper_repro.study.evaluation.quantities import ABLATED
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.evaluation.significance import estimate
from paper_repro.study.oracle import best_choice
from paper_repro.study.run import Run
from paper_repro.study.salience import train
from paper_repro.study.stages import stage
from paper_repro.study.trial import Writer, score, score_all, texts, write_all, writer
from paper_repro.study.workers import map_in_parallel
from paper_repro.tool.systems import Resources


class _Ablation(NamedTuple):
    group: str
    setting: Any = ""


_AS_WRITTEN, _STEMMED, _CAPTIONS = map(
    _Ablation, ("as written", "stemmed ROUGE", "captions left in")
)
_LEAD = _Ablation("lead")


@dataclass(frozen=True)
class _Experiment:
    """The model as written, and all that it was made from."""

    resources: Resources
    modern: Resources
    training: list[Story]
    captioned: list[Story]
    development: list[Story]
    labels: list[list[int]]
    thresholds: tuple[float, float]
    seed: int


def ablate(run: Run) -> pd.DataFrame:
    _ablate(run)
    return run.data("ablations")


@stage("ablations")
def _ablate(run: Run) -> None:
    facts, seed = run.facts("labels"), run.about["seed"]
    resources, modern = (
        Resources(run.parser(m), run.paper_model(m), parameters=run.parameters())
        for m in (False, True)
    )
    training, captioned = (run.stories(MAIN, "train", captions=c) for c in (False, True))
    made_from = training, captioned, run.stories(MAIN, "development"), run.work("labels")["labels"]
    base = _Experiment(
        resources, modern, *made_from, (facts["must_overlap"], facts["could_overlap"]), seed
    )
    ablations = list(_ablations(base))
    writers = dict(
        zip(
            ablations,
            map_in_parallel(partial(_writer, base), ablations, run.jobs, "Ablating"),
            strict=True,
        )
    )
    stories, rows = run.stories(MAIN, "test")[:ABLATED], dict[_Ablation, dict[str, float]]()
    written = score(stories, run.output(MAIN, "phrase")[:ABLATED])
    for keys, given in (
        ([each for each in ablations if each not in (_STEMMED, _CAPTIONS)], stories),
        ([_STEMMED], stories),
        ([_CAPTIONS], run.stories(MAIN, "test", captions=True)[:ABLATED]),
    ):
        outcomes = write_all(
            {k: writers[k] for k in keys} | {_LEAD: writer("lead", resources)}, given, run.jobs
        )
        outputs = {key: texts(each) for key, each in outcomes.items()}
        scores = score_all(given, outputs, run.jobs, stemmed=keys == [_STEMMED])
        rows |= {
            k: _measure(scores[k], {"phrase": written, "lead": scores[_LEAD]}, seed) for k in keys
        }
    run.save_data("ablations", pd.DataFrame([each._asdict() | rows[each] for each in ablations]))


def _ablations(base: _Experiment) -> Iterator[_Ablation]:
    assert base.resources.paper and base.modern.paper
    yield from (_Ablation("oracle"), _AS_WRITTEN, _Ablation("lead at the same length"))
    yield from map(_Ablation, ("no topic constraint", "no compression", "no grammar rules"))
    yield from (_STEMMED, _CAPTIONS)
    curves: dict[str, Any] = {
        "without features": sorted(
            {name.partition(":")[0] for name in base.resources.paper.phrase.weights}
        ),
        "class penalty": (1, 2, 4, 8, 16),
        "salience offset": (-0.4, -0.2, 0.0, 0.2, 0.4, 0.8),
        "token budget": (35, 45, 55, 65, 75, 95),
        "training stories": sorted({max(2, len(base.labels) // part) for part in (8, 4, 2)}),
        "aligner threshold": (0.3, 0.4, 0.6, 0.7),
        "training draw": range(1, 11),
        "parser": {base.modern.paper.parser} - {base.resources.paper.parser},
    }
    yield from (_Ablation(group, setting) for group, each in curves.items() for setting in each)


def _writer(base: _Experiment, ablation: _Ablation) -> Writer:
    (group, setting), resources = ablation, base.resources
    if special := {"oracle": _oracle, "lead at the same length": _lead_as_long}.get(group):
        return partial(special, resources)
    changes: dict[str, Any] = {
        "no topic constraint": {"topic_words": 0},
        "no grammar rules": {"grammar": False},
        "salience offset": {"offset": setting},
        "token budget": {"total_tokens": setting},
    }
    resources = (
        base.modern if group == "parser" else replace(resources, paper=_model(base, ablation))
    )
    parameters = replace(resources.parameters, **changes.get(group, {}))
    limits = Limits(compress=group != "no compression")
    return writer("phrase", replace(resources, parameters=parameters, limits=limits))


def _model(base: _Experiment, ablation: _Ablation) -> PaperModel:
    """Retrained where the ablation calls for it, with the penalties of the model as written."""
    model = base.resources.paper
    assert model and base.resources.parser
    (group, setting), (must, could) = ablation, base.thresholds
    stories, labels, penalties, without = base.training, base.labels, model.phrase.penalties, []
    if group == "without features":
        without = [setting]
    elif group == "class penalty":
        penalties = penalties._replace(positive=setting)
    elif group == "training stories":
        stories, labels = stories[:setting], labels[:setting]
    elif group == "aligner threshold":
        labels = [label_sentences(story, setting, could) for story in stories]
    elif group == "training draw" or ablation == _CAPTIONS:
        pool = stories + base.development
        drawn = setting and random.Random(base.seed + setting).sample(pool, len(stories))
        stories = drawn or base.captioned
        labels = [label_sentences(story, must, could) for story in stories]
    else:
        return model
    return train(
        stories, labels, base.resources.parser, (penalties, model.sentence.penalties), without
    )[0]


def _oracle(resources: Resources, story: Story) -> Outcome:
    assert resources.parser and resources.paper
    candidates, ranked = score_phrases(
        document := analyse(story, resources.parser), resources.paper
    )
    chosen = best_choice(
        document, candidates, ranked[: resources.parameters.topic_words], resources.parameters
    )
    return Outcome(print_phrases(document, chosen))


def _lead_as_long(resources: Resources, story: Story) -> Outcome:
    lines = writer("phrase", resources)(story).lines
    return first_words(story, sum(count_words(line.text) for line in lines))


def _measure(own: pd.DataFrame, others: dict[str, pd.DataFrame], seed: int) -> dict[str, float]:
    row = {"tokens": own.tokens.mean()} | {m: own.f[own.metric == m].mean() for m in METRICS}
    for name, other in others.items():
        gap = estimate((own.f - other.f)[own.metric == "rouge1"], seed)
        row |= {f"{name}_{part}": value for part, value in gap._asdict().items()}
    return row
