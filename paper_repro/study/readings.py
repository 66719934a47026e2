"""Every fair reading of the paper: a model for each way to train, scored at each length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from paper_repro.core.story import Story
from paper_repro.corpus.names import DUC
from paper_repro.paper.salience import HINGE, Reading
from paper_repro.study.evaluation.comparisons import (
    CNN,
    TABLE7,
    Part,
    compare_part,
    lengths_on,
    parts_of,
)
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.results import widen
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.salience import class_weights_again, train
from paper_repro.study.trial import Writer, score_all, tune, tuned_writer, write_texts
from paper_repro.study.workers import map_in_parallel
from paper_repro.tool.systems import SYSTEMS, Resources

_TUNED_ON = 30
_BASELINES = ("lead", "first-100")


class Training(NamedTuple):
    """The choices that change the weights. Length and stemming do not."""

    merge: str
    loss: str
    paragraphs: bool
    labels: str

    def named(self) -> dict[str, str]:
        paragraphs = "used" if self.paragraphs else "not used"
        return self._asdict() | {"loss": self.loss.replace("_", " "), "paragraphs": paragraphs}


@dataclass(frozen=True)
class Trained:
    """A model, and the offsets that set its lengths."""

    resources: Resources
    offsets: Mapping[str, float]

    def can_write(self, name: str) -> bool:
        tuning = SYSTEMS[name].tuning
        return not tuning or tuning.name in self.offsets

    def writer(self, name: str) -> Writer:
        return tuned_writer(name, self.resources, self.offsets)


def train_readings(
    trainings: Sequence[Training],
    primary: Trained,
    stories: Sequence[Story],
    labels: Mapping[str, Sequence[Sequence[int]]],
    development: Sequence[Story],
) -> dict[Training, Trained]:
    """The first of `trainings` is `primary`. Each other gets its own class weights and offsets."""
    parser, model = primary.resources.parser, primary.resources.paper
    assert parser and model
    grids, development = class_weights_again(model), development[:_TUNED_ON]

    def build(training: Training) -> Trained:
        reading = Reading(training.merge, training.loss, training.paragraphs)
        own = train(stories, labels[training.labels], parser, reading, grids)
        resources = replace(primary.resources, paper=own)
        if training.loss == HINGE:  # Most phrases tie, so an offset switches them all on at once.
            return Trained(resources, {})
        offsets = {"calibrated": tune("phrase-calibrated", resources, development)}
        return Trained(resources, offsets)

    others = map_in_parallel(build, trainings[1:], "Training")
    return dict(zip(trainings, [primary, *others], strict=True))


def score_readings(
    models: Mapping[Training, Trained],
    corpus: str,
    stories: Sequence[Story],
    seed: int,
    *,
    listed: Sequence[str] = (),
) -> pd.DataFrame:
    """Each model at each length that it has an offset for, with and without stemming.

    The first model is the primary one. `listed` is the user's partition for Table 7.
    """
    primary, parts = next(iter(models)), _parts(corpus)
    readings = [
        (training, length, stemmed)
        for stemmed in (False, True)
        for training in models
        for length in lengths_on(corpus)
        if models[training].can_write(lengths_on(corpus)[length])
    ]
    # A system's lines serve both kinds of ROUGE, and a baseline's serve every reading.
    keys = {reading: _keys(reading, primary, corpus, parts) for reading in readings}
    wanted = dict.fromkeys(key for each in keys.values() for key in each.values())
    outputs = write_texts({key: models[key[0]].writer(key[1]) for key in wanted}, stories)
    rows: list[dict[str, Any]] = []
    for stemmed in (False, True):
        own = {reading: each for reading, each in keys.items() if reading[2] == stemmed}
        needed = {key: outputs[key] for each in own.values() for key in each.values()}
        scores = score_all(stories, needed, stemmed=stemmed)
        for (training, length, _), systems in own.items():
            frame = pd.concat(scores[key].assign(system=name) for name, key in systems.items())
            stemming = "stemmed" if stemmed else "unstemmed"
            named = training.named() | {"length": length, "stemming": stemming}
            rows += map(partial(_row, named, widen(frame, frame), seed, listed), parts)
    return pd.DataFrame(rows)


def _keys(
    reading: tuple[Training, str, bool], primary: Training, corpus: str, parts: Sequence[Part]
) -> dict[str, tuple[Training, str]]:
    """The model and the system behind each name in the parts."""
    training, length, _ = reading
    keys = {}
    for name in (name for part in parts for name in (part.first, part.second)):
        system = lengths_on(corpus)[length] if name == "phrase" else name
        keys[name] = (primary if name in _BASELINES else training, system)
    return keys


def _parts(corpus: str) -> list[Part]:
    """The phrase ILP against the baselines, and the claims that this corpus decides."""
    baselines = _BASELINES if corpus == DUC else ("lead",)
    parts = [Part(corpus, "phrase", other, f"{m} f") for other in baselines for m in METRICS]
    names = {DUC: DUC, TABLE7: TABLE7} if corpus == DUC else {CNN: corpus}
    claimed = (part for claim in paper()["claims"] for part in parts_of(claim))
    parts += [part._replace(data=names[part.data]) for part in claimed if part.data in names]
    return list(dict.fromkeys(parts))


def _row(
    reading: dict[str, str], measures: pd.DataFrame, seed: int, listed: Sequence[str], part: Part
) -> dict[str, Any]:
    effect, p = compare_part(measures, part, seed, listed)
    row = {"corpus": part.data, **reading, "tokens": measures["length tokens", "phrase"].mean()}
    row |= {"first": part.first, "second": part.second, "measure": part.measure}
    return row | effect._asdict() | {"p": p}
