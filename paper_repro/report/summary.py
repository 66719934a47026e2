"""The study's answer in a few sentences, for the report's first page and the notebooks."""

import pandas as pd

from paper_repro.corpus.names import CONFIRM, MAIN
from paper_repro.report.names import corpus_name, interval
from paper_repro.report.readings import gains
from paper_repro.report.study_tables import gap
from paper_repro.report.verdicts import SAID, dependence
from paper_repro.study.evaluation.claims import combine, findings
from paper_repro.study.evaluation.comparisons import READING
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate

HEADLINE = "phrase-beats-lead"


def headline(results: Results) -> str:
    corpus, parts = results.deciding, findings(results)[HEADLINE]
    tokens, count = results.measures(corpus)["length tokens"].mean(), len(results.measures(corpus))
    stories = f"{count} test stories of {corpus_name(results, MAIN)}"
    if corpus == CONFIRM:
        stories = f"{count} CNN stories that were set aside to decide it"
    one, longest = (interval(part.effect) for part in parts)
    return (
        f"On {stories}, **the claim that the phrase ILP beats the lead {SAID[combine(parts)]}**: "
        f"it gains {one} in ROUGE-1 F and {longest} in ROUGE-L, with {tokens['phrase']:.0f} "
        f"tokens to the lead's {tokens['lead']:.0f}."
    )


def on_the_reading(results: Results, readings: dict[str, pd.Series]) -> str:
    found = gains(results, results.deciding)
    span = f"{found.value.min():+z.3f} to {found.value.max():+z.3f}"
    said = dependence(readings[HEADLINE], HEADLINE, "the claim").removesuffix(".")
    return f"{said}; across them the gain runs from {span}."


def on_the_labels(results: Results) -> str:
    found = gains(results, results.deciding)
    others = [choice for choice in READING if choice != "labels"]
    same = found[found[others].eq(found[others].iloc[0]).all(axis=1)]
    if len(same) < 2:
        return ""
    own, other = same.iloc[0], same.iloc[1]
    by = {"models": "a language model", "overlap": "word overlap"}
    effect = interval(Estimate(other.value, other.low, other.high))
    return (
        f"With training labels by {by.get(other.labels, other.labels)}, and all else the same, the "
        f"gain is {effect} in place of {own.value:+z.3f}."
    )


def on_the_length(results: Results) -> str:
    corpus = results.deciding
    if "lead-matched" not in results.measures(corpus)["rouge1 f"]:
        return ""
    said = [
        f"{interval(gap(results, each, 'phrase', 'lead-matched'))} {where}"
        for each, where in {MAIN: f"on the test stories of `{MAIN}`", corpus: "here"}.items()
    ]
    return f"Over a lead that stops at the same length, the gain is {' and '.join(said[::-1])}."
