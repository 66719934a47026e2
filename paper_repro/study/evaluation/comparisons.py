"""Paired comparisons of two systems: the parts that claims are made of."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import pandas as pd

from paper_repro.corpus.names import DUC
from paper_repro.study.evaluation.partition import median_draw
from paper_repro.study.evaluation.significance import Estimate, estimate, p_value

CNN, TABLE7, RATINGS = "cnn", "table7", "ratings"
READING = ["merge", "loss", "paragraphs", "labels", "length", "stemming"]
"""The choices that the paper leaves open."""
LENGTHS = {
    CNN: {"no offset": "phrase", "calibrated": "phrase-calibrated"},
    DUC: {"100 words": "phrase-100", "75 tokens": "phrase"},
}
"""The system that stands for the phrase ILP at each length. The first is the primary reading."""
LENGTH_NAMES = {
    name: f"{on_cnn} / {on_duc} on DUC"
    for on_cnn, on_duc in zip(LENGTHS[CNN], LENGTHS[DUC], strict=True)
    for name in (on_cnn, on_duc)
}
"""A reading has one length on CNN and another on DUC."""


class Part(NamedTuple):
    data: str
    first: str
    second: str
    measure: str


class Comparison(NamedTuple):
    effect: Estimate
    p: float


def parts_of(claim: dict[str, Any]) -> Iterator[Part]:
    for first, second in claim.get("pairs", ()):
        yield from (Part(claim["data"], first, second, measure) for measure in claim["measures"])


def lengths_on(data: str) -> dict[str, str]:
    return LENGTHS[DUC if data in (DUC, TABLE7) else CNN]


def compare_part(
    measures: pd.DataFrame, part: Part, seed: int, listed: Sequence[str] = ()
) -> Comparison:
    """`listed` is the user's partition for Table 7."""
    if part.data == TABLE7:
        measures = median_draw(measures, part.first, part.second, seed, listed)
    gaps = measures[part.measure, part.first] - measures[part.measure, part.second]
    topics = part.data in (DUC, TABLE7)
    return Comparison(estimate(gaps, seed, by_topic=topics), p_value(gaps, seed, by_topic=topics))
