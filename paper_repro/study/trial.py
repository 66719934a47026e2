"""Systems run and scored on stories. Plain functions: nothing here reads or writes a run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from statistics import fmean
from typing import Any, TypeVar

import pandas as pd

from paper_repro.core.highlight import Outcome
from paper_repro.core.story import Story
from paper_repro.core.words import count_tokens, count_words
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.results import LENGTH_COLUMNS, SCORE_COLUMNS
from paper_repro.study.evaluation.rouge import rouge
from paper_repro.study.workers import map_in_parallel
from paper_repro.tool.systems import SYSTEMS, Resources, systems_on

Outputs = Sequence[Sequence[str]]
"""The lines of each story."""
Writer = Callable[[Story], Outcome]
_Key = TypeVar("_Key")
_BATCH, _SCORED_AT_ONCE = 25, 1200
_NEARLY_100 = 95


def writer(name: str, resources: Resources) -> Writer:
    """A system of the table, ready for a story."""
    return partial(_write, name, resources)


def tuned_writer(name: str, resources: Resources, tuned: Mapping[str, Any]) -> Writer:
    """With the setting that `tuned` has for it."""
    tuning = SYSTEMS[name].tuning
    return writer(name, replace(resources, setting=tuned[tuning.name] if tuning else 0))


def writers_on(corpus: str, resources: Resources, tuned: Mapping[str, Any]) -> dict[str, Writer]:
    """The paper's systems and the baselines."""
    return {name: tuned_writer(name, resources, tuned) for name in systems_on(corpus)}


def write_all(
    writers: Mapping[_Key, Writer],
    stories: Sequence[Story],
    keep: Callable[[list[Outcome]], Sequence[Any]] = list,
) -> dict[_Key, Any]:
    """Each system's outcomes. It goes a story at a time, so that the systems share its parses."""
    rows = map_in_parallel(
        lambda story: keep([each(story) for each in writers.values()]), stories, "Writing", _BATCH
    )
    return {key: [row[number] for row in rows] for number, key in enumerate(writers)}


def write_texts(writers: Mapping[_Key, Writer], stories: Sequence[Story]) -> dict[_Key, Outputs]:
    """Only the lines, which take far less memory."""
    return write_all(writers, stories, texts)


def texts(outcomes: Sequence[Outcome]) -> Outputs:
    return [[line.text for line in outcome.lines] for outcome in outcomes]


def score(stories: Sequence[Story], outputs: Outputs, *, stemmed: bool = False) -> pd.DataFrame:
    """A row for each story and metric, with the output's length."""
    return score_all(stories, {"": outputs}, stemmed=stemmed)[""]


def score_all(
    stories: Sequence[Story], outputs: Mapping[_Key, Outputs], *, stemmed: bool = False
) -> dict[_Key, pd.DataFrame]:
    tasks = list(zip(stories, zip(*outputs.values(), strict=True), strict=bool(outputs)))
    batch = _SCORED_AT_ONCE // max(1, len(outputs))
    scored = map_in_parallel(lambda task: _score_story(*task, stemmed), tasks, "Scoring", batch)
    columns = ["story", *SCORE_COLUMNS[2:], *LENGTH_COLUMNS[2:]]
    return {
        key: pd.DataFrame([row for story in scored for row in story[number]], columns=columns)
        for number, key in enumerate(outputs)
    }


def tune(name: str, resources: Resources, stories: Sequence[Story]) -> float:
    """The setting that the system's `Tuning` asks for, or the nearer end of its range."""
    from scipy.optimize import brentq  # slow to import

    if not (tuning := SYSTEMS[name].tuning):
        return 0.0

    def outputs(setting: float) -> Outputs:
        return write_texts({name: writer(name, replace(resources, setting=setting))}, stories)[name]

    def rouge1(setting: float) -> float:
        return score(stories, outputs(setting), stemmed=True).query("metric == 'rouge1'").f.mean()

    if tuning.aim is None:
        return max(range(int(tuning.low), int(tuning.high) + 1, 5), key=rouge1)
    lines, tokens_a_line, *_ = paper()["table3"]["phrase"]
    count, target = {
        "the paper's tokens": (count_tokens, round(lines * tokens_a_line)),
        "nearly 100 words": (count_words, _NEARLY_100),
    }[tuning.aim]
    miss = cache(lambda setting: fmean(count(" ".join(x)) for x in outputs(setting)) - target)
    if miss(tuning.low) * miss(tuning.high) > 0:
        return min(tuning.low, tuning.high, key=lambda setting: abs(miss(setting)))
    return round(brentq(miss, tuning.low, tuning.high, xtol=0.005), 3)


def _write(name: str, resources: Resources, story: Story) -> Outcome:
    return SYSTEMS[name].write(story, resources)


def _score_story(
    story: Story, outputs: Sequence[Sequence[str]], stemmed: bool
) -> list[list[tuple]]:
    @cache
    def rows(lines: tuple[str, ...]) -> list[tuple]:
        length = (len(lines), count_tokens(" ".join(lines)), count_words(" ".join(lines)))
        scores = rouge(story.references or [()], lines, stemmed=stemmed)
        return [(story.id, metric, *found, *length) for metric, found in scores.items()]

    return [rows(tuple(lines)) for lines in outputs]
