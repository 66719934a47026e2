"""Why the claims hold or not: the phrase ILP again, with one thing changed at a time."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from paper_repro.core.highlight import Limits, Outcome
from paper_repro.core.parse import Parser
from paper_repro.core.story import Story
from paper_repro.paper.document import analyse
from paper_repro.paper.generation import print_phrases, score_phrases
from paper_repro.paper.labels import label_sentences
from paper_repro.paper.salience import HINGE, PaperModel
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.evaluation.significance import estimate
from paper_repro.study.oracle import best_choice
from paper_repro.study.salience import reading_of, train
from paper_repro.study.trial import Writer, score_all, write_texts, writer
from paper_repro.study.workers import map_in_parallel, shared_parser
from paper_repro.tool.systems import Resources

ABLATED, RETAGGED = 100, 60
"""The test stories of the ablations, and the development stories that the PCFG tags by itself."""


class Ablation(NamedTuple):
    group: str
    setting: Any = ""


_AS_WRITTEN, _STEMMED, _CAPTIONS, _LEAD = map(
    Ablation, ("as written", "stemmed ROUGE", "captions left in", "lead")
)


@dataclass(frozen=True)
class Experiment:
    """The model as written, and all that it was made from."""

    resources: Resources
    training: list[Story]
    captioned: list[Story]
    development: list[Story]
    labels: list[list[int]]
    thresholds: tuple[float, float]
    seed: int


def ablate(
    base: Experiment,
    changes: Mapping[str, Sequence[Any]],
    stories: Sequence[Story],
    captioned: Sequence[Story] = (),
    *,
    by_topic: bool = False,
) -> pd.DataFrame:
    """A row for each setting of each change. `captioned` are the stories with their captions."""
    ablations = [Ablation(group, each) for group, settings in changes.items() for each in settings]
    made = map_in_parallel(partial(_writer, base), ablations, "Ablating", 3)
    writers = dict(zip(ablations, made, strict=True))
    writers |= {_AS_WRITTEN: _writer(base, _AS_WRITTEN), _LEAD: writer("lead", base.resources)}
    outputs = write_texts({key: each for key, each in writers.items() if key != _CAPTIONS}, stories)
    plain = score_all(stories, outputs)
    rows = []
    for key in ablations:
        scores = plain
        if key == _STEMMED:
            scores = score_all(stories, {k: outputs[k] for k in (key, _LEAD)}, stemmed=True)
        elif key == _CAPTIONS:
            own = write_texts({k: writers[k] for k in (key, _LEAD)}, captioned)
            scores = score_all(captioned, own)
        against = {"phrase": plain[_AS_WRITTEN], "lead": scores[_LEAD]}
        rows.append(key._asdict() | _measure(scores[key], against, base.seed, by_topic))
    return pd.DataFrame(rows)


def compare_taggers(
    resources: Resources, other: Parser, stories: Sequence[Story], seed: int
) -> dict[str, Any]:
    """What changes when `other` parses the stories, under the same weights."""
    assert resources.parser
    tags, phrases = [], []
    for story in stories:
        usual, own = analyse(story, resources.parser), analyse(story, other)
        phrases += [a != b for a, b in zip(usual.phrases, own.phrases, strict=True)]
        for first, second in zip(usual.parses, own.parses, strict=True):
            if not (first.failed or second.failed):
                tags += [a.tag != b.tag for a, b in zip(first.tokens, second.tokens, strict=True)]
    both = {"usual": resources, "own": replace(resources, parser=other)}
    outputs = write_texts({name: writer("phrase", each) for name, each in both.items()}, stories)
    scores = score_all(stories, outputs)
    gaps = (scores["own"].f - scores["usual"].f)[scores["own"].metric == "rouge1"]
    return {
        "stories": len(stories),
        "tags": sum(tags) / len(tags),
        "sentences": sum(phrases) / len(phrases),
        "outputs": sum(a != b for a, b in zip(*outputs.values(), strict=True)) / len(stories),
        "rouge1": estimate(gaps, seed),
    }


def _writer(base: Experiment, ablation: Ablation) -> Writer:
    group, setting = ablation
    if group == "oracle":
        return partial(_oracle, base.resources)
    changes: dict[str, Any] = {
        "no topic constraint": {"topic_words": 0},
        "no grammar rules": {"grammar": False},
        "salience offset": {"offset": setting},
        "token budget": {"total_tokens": setting},
        "word budget": {"total_tokens": 1000, "firm_minimum": True},
    }
    words = setting if group == "word budget" else None
    parser = shared_parser(setting) if group == "parser" else base.resources.parser
    assert parser
    resources = replace(
        base.resources,
        parser=parser,
        paper=_model(base, ablation, parser),
        parameters=replace(base.resources.parameters, **changes.get(group, {})),
        limits=Limits(max_words=words, compress=group != "no compression"),
    )
    return writer("phrase", resources)


def _model(base: Experiment, ablation: Ablation, parser: Parser) -> PaperModel:
    """Retrained where the ablation calls for it, with the penalties of the model as written."""
    model = base.resources.paper
    assert model
    reading = reading_of(model)
    (group, setting), (must, could) = ablation, base.thresholds
    stories, labels, penalties, without = base.training, base.labels, model.phrase.penalties, []
    if group == "without features":
        without = [setting]
    elif group == "class penalty":
        penalties = penalties._replace(positive=setting)
    elif group == "plain hinge, class penalty":
        reading, penalties = reading._replace(loss=HINGE), penalties._replace(positive=setting)
    elif group == "training stories":
        stories, labels = stories[:setting], labels[:setting]
    elif group == "aligner threshold":
        labels = [label_sentences(story, setting, setting * could / must) for story in stories]
    elif group == "training draw":
        stories = random.Random(base.seed + setting).sample(
            stories + base.development, len(stories)
        )
        labels = [label_sentences(story, must, could) for story in stories]
    elif ablation == _CAPTIONS:
        stories = base.captioned
        labels = [label_sentences(story, must, could) for story in stories]
    elif group != "parser":
        return model
    grids = [penalties], [model.sentence.penalties]
    return train(stories, labels, parser, reading, grids, without)


def _oracle(resources: Resources, story: Story) -> Outcome:
    assert resources.parser and resources.paper
    document = analyse(story, resources.parser, resources.paper.counting)
    candidates, ranked = score_phrases(document, resources.paper)
    topics = ranked[: resources.parameters.topic_words]
    chosen = best_choice(document, candidates, topics, resources.parameters)
    return Outcome(print_phrases(document, chosen))


def _measure(
    own: pd.DataFrame, others: dict[str, pd.DataFrame], seed: int, by_topic: bool
) -> dict[str, float]:
    row = {"tokens": own.tokens.mean()} | {m: own.f[own.metric == m].mean() for m in METRICS}
    for name, other in others.items():
        gaps = (own.f - other.f).set_axis(own.story)[(own.metric == "rouge1").to_numpy()]
        gap = estimate(gaps, seed, by_topic=by_topic)
        row |= {f"{name}_{part}": value for part, value in gap._asdict().items()}
    return row
