"""Every fair reading of the paper: the open choices crossed, and each combination scored."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import pandas as pd

from paper_repro.core.story import Story
from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.paper.phrases import OWN_TOKENS, SUBTREE
from paper_repro.paper.salience import HINGE, PRIMARY, SQUARED_HINGE, Reading
from paper_repro.study.duc import untitled
from paper_repro.study.evaluation.comparisons import (
    CNN,
    TABLE7,
    Part,
    compare,
    lengths_on,
    parts_of,
)
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.partition import listed_partition
from paper_repro.study.evaluation.results import widen
from paper_repro.study.evaluation.rouge import METRICS
from paper_repro.study.run import Run
from paper_repro.study.salience import train
from paper_repro.study.stages import stage
from paper_repro.study.trial import Writer, score_all, texts, tune, write_all, writer
from paper_repro.study.workers import map_in_parallel, parse_ahead
from paper_repro.tool.systems import SYSTEMS, Resources

_TUNED_ON = 30
_Writers = dict[tuple[Reading | None, str], Writer]


@stage("readings")
def cross_readings(run: Run) -> None:
    training, development = run.stories(MAIN, "train"), run.stories(MAIN, "development")
    choices = (True, False) if run.paper_model().paragraphs else (False,)
    readings = [
        Reading(*r) for r in product((OWN_TOKENS, SUBTREE), (SQUARED_HINGE, HINGE), choices)
    ]
    rows: list[dict[str, Any]] = []
    for modern, named in ((False, (CONFIRM, MAIN, DUC)), (True, (MODERN,))):
        corpora = [corpus for corpus in named if run.has_stories(corpus)]
        resources = Resources(
            run.parser(modern), run.paper_model(modern), parameters=run.parameters()
        )
        names = sorted({name for corpus in corpora for name in lengths_on(corpus).values()})
        tuned = {} if modern else run.facts("decoding")
        build = partial(
            _writers, resources, training, run.work("labels")["labels"], development, names, tuned
        )
        built = map_in_parallel(build, readings, run.jobs, "Training") if corpora else []
        for corpus in corpora:
            stories = (
                untitled(run.stories(DUC, "test")) if corpus == DUC else run.stories(corpus, "test")
            )
            parse_ahead(run.parser(modern), stories, run.jobs)
            parts = _parts(corpus, run.deciding)
            wanted = {*lengths_on(corpus).values(), *(name for part in parts for name in part[1:3])}
            writers = {key: w for each in built for key, w in each.items() if key[1] in wanted}
            outputs = {key: texts(o) for key, o in write_all(writers, stories, run.jobs).items()}
            for stemmed in (False, True):
                scores = score_all(stories, outputs, run.jobs, stemmed=stemmed)
                tasks = [
                    (_named(reading, length, stemmed), _measures(scores, reading, system))
                    for reading in readings
                    for length, system in lengths_on(corpus).items()
                ]
                judge = partial(_compare, parts, run.about["seed"], listed_partition(run))
                rows += [
                    row
                    for found in map_in_parallel(judge, tasks, run.jobs, "Comparing")
                    for row in found
                ]
    run.save_data("readings", pd.DataFrame(rows))


def _writers(
    resources: Resources,
    training: Sequence[Story],
    labels: Sequence[Sequence[int]],
    development: Sequence[Story],
    names: Sequence[str],
    tuned: Mapping[str, float],
    reading: Reading,
) -> _Writers:
    """The primary reading is the run's own. Another gets its own class weights and offsets."""
    assert resources.paper and resources.parser
    if reading != PRIMARY._replace(paragraphs=resources.paper.paragraphs):
        # The cost barely moves F, so only the class weight is searched again.
        costs = [[svm.penalties.cost] for svm in (resources.paper.phrase, resources.paper.sentence)]
        model, _ = train(training, labels, resources.parser, reading=reading, costs=costs)
        resources, tuned = replace(resources, paper=model), {}
    writers: _Writers = {(None, name): writer(name, resources) for name in ("lead", "first-100")}
    for name in ("sentence", *names):
        setting = tuned.get(tuning.name) if (tuning := SYSTEMS[name].tuning) else 0.0
        setting = tune(name, resources, development[:_TUNED_ON]) if setting is None else setting
        writers[reading, name] = writer(name, replace(resources, setting=setting))
    return writers


def _parts(corpus: str, deciding: str) -> list[Part]:
    """The phrase ILP against the baselines, and the claims that this corpus decides."""
    baselines = ("lead", "first-100") if corpus == DUC else ("lead",)
    parts = [Part(corpus, "phrase", other, f"{m} f") for other in baselines for m in METRICS]
    names = {deciding: {CNN: corpus}, DUC: {DUC: DUC, TABLE7: TABLE7}}.get(corpus, {})
    claimed = (part for claim in paper()["claims"] for part in parts_of(claim))
    parts += [part._replace(data=names[part.data]) for part in claimed if part.data in names]
    return list(dict.fromkeys(parts))


def _named(reading: Reading, length: str, stemmed: bool) -> dict[str, Any]:
    return {
        "merge": reading.counting,
        "loss": reading.loss.replace("_", " "),
        "paragraphs": "used" if reading.paragraphs else "not used",
        "length": length,
        "stemming": "stemmed" if stemmed else "unstemmed",
    }


def _measures(scores: Mapping[Any, pd.DataFrame], reading: Reading, system: str) -> pd.DataFrame:
    """With `system` under the name of the phrase ILP."""
    own = {name: f for (r, name), f in scores.items() if r in (reading, None)}
    rows = pd.concat(f.assign(system=name) for name, f in (own | {"phrase": own[system]}).items())
    return widen(rows, rows)


def _compare(
    parts: Sequence[Part],
    seed: int,
    listed: Sequence[str],
    task: tuple[dict[str, Any], pd.DataFrame],
) -> list[dict[str, Any]]:
    (reading, measures), rows = task, list[dict[str, Any]]()
    for part in parts:
        effect, p = compare(measures, part, seed, listed)
        row = {"corpus": part.data, **reading, "tokens": measures["length tokens", "phrase"].mean()}
        row |= {"first": part.first, "second": part.second, "measure": part.measure}
        rows.append(row | effect._asdict() | {"p": p})
    return rows
