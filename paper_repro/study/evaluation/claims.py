"""A verdict on each claim in paper.toml, computed from scores and data alone."""

from collections.abc import Callable
from functools import cache
from math import inf, isnan
from typing import Any, NamedTuple

import pandas as pd

from paper_repro.core.errors import HighlightsError
from paper_repro.corpus.names import DUC
from paper_repro.study.evaluation.comparisons import (
    CNN,
    LENGTH_NAMES,
    RATINGS,
    READING,
    TABLE7,
    Comparison,
    Part,
    compare_part,
    lengths_on,
    parts_of,
)
from paper_repro.study.evaluation.paper import paper, stated_effect
from paper_repro.study.evaluation.partition import listed_partition
from paper_repro.study.evaluation.quantities import quantity
from paper_repro.study.evaluation.ratings import Ratings
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate, holm

_LACKING = {RATINGS: "ratings by people", DUC: "DUC-2002", TABLE7: "DUC-2002"}
VERDICTS = ("fails", "inconclusive", "holds")
_MARGINS = {"length": "tokens", "rating": "rating"}
_Source = Callable[[Part], Comparison | None]
COLUMNS = ["id", "claim", "verdict", "section", "decided_by", "effect", "low", "high", "p_holm"]
COLUMNS += ["depends_on_length", "kind", "stated"]


class Finding(NamedTuple):
    """One part of a claim. `p` is corrected, and `stated` is the paper's own effect."""

    part: Part
    effect: Estimate
    p: float | None
    stated: float | None
    margin: float
    verdict: str


def judge(results: Results) -> pd.DataFrame:
    """A row for each claim. `effect` and its interval are those of its weakest part."""
    primary, other = findings(results), _findings(_from_scores(results, 1), results.rules)
    rows = []
    for claim in paper()["claims"]:
        row, second = (_row(results, claim, found) for found in (primary, other))
        row["depends_on_length"] = "yes" if second["verdict"] != row["verdict"] else "no"
        rows.append({"kind": "main", **claim, **row})
    return pd.DataFrame(rows).reindex(columns=COLUMNS)


def findings(results: Results) -> dict[str, list[Finding]]:
    """The parts of each claim that compares systems, under the primary reading."""
    return _findings(_from_scores(results, 0), results.rules)


def judge_readings(results: Results) -> dict[str, pd.Series]:
    """For each claim, its verdict in each reading that scored it. The primary one is first."""
    sources, verdicts = _from_readings(results), dict[str, dict[Any, str]]()
    primary = _from_scores(results, 0)

    def filled(source: _Source) -> _Source:
        """Tests are corrected for the same claims in every reading."""
        return lambda part: source(part) or primary(part)

    for reading, source in sources.items():
        for name, parts in _findings(filled(source), results.rules).items():
            if source(parts[0].part):
                verdicts.setdefault(name, {})[reading] = combine(parts)
    return {name: pd.Series(own).rename_axis(READING) for name, own in verdicts.items()}


def weakest(rule: str, parts: list[Finding]) -> Finding:
    def size(finding: Finding) -> float:
        value = finding.effect.value
        return (-abs(value) if rule == "same" else value) / finding.margin

    return min(parts, key=lambda each: (VERDICTS.index(each.verdict), size(each)))


def decide(
    rule: str, effect: Estimate, significant: bool, margin: float, stated: float | None = None
) -> str:
    """The rules of docs/method.md for one part. The first that applies decides."""
    if rule == "greater":
        holds = significant and effect.value > 0
        too_small = effect.high < min(margin, inf if stated is None else stated)
        fails = too_small and effect.low <= 0
    else:
        top = margin if rule == "same" else inf
        holds = -margin <= effect.low and effect.high <= top
        fails = effect.low > top or effect.high < -margin
    return "holds" if holds else "fails" if fails else "inconclusive"


def combine(parts: list[Finding]) -> str:
    verdicts = {finding.verdict for finding in parts}
    return verdicts.pop() if len(verdicts) == 1 else "inconclusive"


def _findings(source: _Source, settings: dict[str, float]) -> dict[str, list[Finding]]:
    rules, found = {claim["id"]: claim["rule"] for claim in paper()["claims"]}, {}
    for claim in paper()["claims"]:
        compared = {part: each for part in parts_of(claim) if (each := source(part))}
        if compared and len(compared) == len(list(parts_of(claim))):
            found[claim["id"]] = compared
    # A claim is as significant as its weakest part, and Holm corrects over claims of its kind.
    kinds = {claim["id"]: claim.get("kind") for claim in paper()["claims"]}
    largest = {n: max(c.p for c in found[n].values()) for n in found if rules[n] == "greater"}

    def finding(name: str, part: Part, comparison: Comparison) -> Finding:
        p = None
        if name in largest:
            others = [largest[n] for n in largest if n != name and kinds[n] == kinds[name]]
            p = holm(comparison.p, others)
        stated = stated_effect(part.data, part.measure, part.first, part.second)
        margin = settings[_MARGINS.get(part.measure.split()[0], "rouge")]
        significant = p is not None and p < settings["alpha"]
        verdict = decide(rules[name], comparison.effect, significant, margin, stated)
        return Finding(part, comparison.effect, p, stated, margin, verdict)

    return {name: [finding(name, *item) for item in each.items()] for name, each in found.items()}


def _row(
    results: Results, claim: dict[str, Any], found: dict[str, list[Finding]]
) -> dict[str, Any]:
    if claim["rule"] == "range" and (effect := quantity(results, claim["quantity"])):
        (least, most), name = claim["range"], claim["quantity"].replace("_", " ")
        low, high = (effect.value if isnan(end) else end for end in effect[1:])
        outside = "fails" if high < least or low > most else "inconclusive"
        row = {"verdict": "holds" if least <= low and high <= most else outside, "decided_by": name}
    elif parts := found.get(claim["id"]):
        worst = weakest(claim["rule"], parts)
        (_, first, second, measure), effect = worst.part, worst.effect
        name = measure if measure.startswith("rouge") else measure.split()[1].replace("_", " ")
        row = {"verdict": combine(parts), "decided_by": f"{first} minus {second}, {name}"}
        row |= {"p_holm": max((f.p for f in parts if f.p), default=None), "stated": worst.stated}
    else:
        needs = claim.get("needs") or _LACKING.get(claim.get("data", ""), "its scores")
        return {"verdict": "untested", "decided_by": f"needs {needs}"}
    return row | dict(zip(("effect", "low", "high"), effect, strict=True))


def _from_scores(results: Results, length: int) -> _Source:
    """`length` counts the readings of length, from the primary one."""
    seed = results.about["seed"]

    @cache
    def measures(data: str) -> pd.DataFrame | None:
        corpus = results.deciding if data == CNN else DUC
        if not results.has_scores(corpus):
            return None
        frame, system = results.measures(corpus), list(lengths_on(data).values())[length]
        others = set(lengths_on(data).values()) - {system}
        frame = frame.drop(columns=list(others), level=1, errors="ignore")
        return frame.rename(columns={system: "phrase"}, level=1).sort_index(axis=1)

    @cache
    def source(part: Part) -> Comparison | None:
        if part.data == RATINGS:
            return _rated(results, part) if results.has("ratings") else None
        if (frame := measures(part.data)) is None:
            return None
        for system in (part.first, part.second):
            if (part.measure, system) not in frame:
                raise HighlightsError(f"A claim needs {part.measure} of {system} on {part.data}.")
        return compare_part(frame, part, seed, listed_partition(results))

    return source


def _rated(results: Results, part: Part) -> Comparison | None:
    ratings = Ratings(results.data("ratings"), part.measure.split()[1], results.about["seed"])
    p = ratings.tukey().get(frozenset((part.first, part.second)))
    return None if p is None else Comparison(ratings.difference(part.first, part.second), p)


def _from_readings(results: Results) -> dict[Any, _Source]:
    rows = results.readings().replace({"corpus": {results.deciding: CNN}, "length": LENGTH_NAMES})

    def source(own: pd.DataFrame) -> _Source:
        stored = {
            Part(r.corpus, r.first, r.second, r.measure): Comparison(
                Estimate(r.value, r.low, r.high), r.p
            )
            for r in own.itertuples()
        }
        return stored.get

    return {reading: source(own) for reading, own in rows.groupby(READING, sort=False)}
