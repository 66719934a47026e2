"""A verdict on each claim in paper.toml, computed from scores and data alone."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from statsmodels.stats.multitest import multipletests

from paper_repro.corpus.names import DUC, MAIN
from paper_repro.evaluation.paper import paper
from paper_repro.evaluation.partition import judged_draw
from paper_repro.evaluation.ratings import Ratings
from paper_repro.evaluation.results import Results
from paper_repro.evaluation.significance import Estimate, estimate, p_value

_KINDEST = {MAIN: "phrase-calibrated", DUC: "phrase-100", "table7": "phrase-100"}
_LACKING = {"ratings": "ratings by people", DUC: "DUC-2002", "table7": "DUC-2002"}
_WORST_FIRST = ("fails", "inconclusive", "holds")
Claim = dict[str, Any]


class _Comparison(NamedTuple):
    name: str
    effect: Estimate
    p: float
    margin: float


def judge(results: Results) -> pd.DataFrame:
    """`effect` and its interval belong to the comparison that is least kind to the claim."""
    claims = paper()["claims"]
    compare = _comparer(results)
    written, kindest = (_verdicts(results, claims, compare, kind) for kind in (False, True))
    rows = []
    for claim, row, other in zip(claims, written, kindest, strict=True):
        beside = {f"kindest_{key}": other.get(key) for key in ("verdict", "effect", "low", "high")}
        depends = "yes" if other["verdict"] != row["verdict"] else "no"
        rows.append({**claim, **row, "depends_on_length": depends, **beside})
    columns = ["id", "claim", "verdict", "section", "decided_by", "effect", "low", "high", "p_holm"]
    return pd.DataFrame(rows).reindex(columns=[*columns, "depends_on_length", *beside])


def decide(rule: str, effect: Estimate, significant: bool, margin: float) -> str:
    """The rules of docs/method.md for one comparison. The first that applies decides."""
    if rule == "same":
        if -margin <= effect.low and effect.high <= margin:
            return "holds"
        return "fails" if effect.low > margin or effect.high < -margin else "inconclusive"
    if rule == "not-less":
        return (
            "holds"
            if effect.low > -margin
            else "fails"
            if effect.high < -margin
            else "inconclusive"
        )
    if significant and effect.low > 0:
        return "holds"
    return "fails" if effect.high < margin else "inconclusive"


def _verdicts(
    results: Results, claims: list[Claim], compare: Callable[..., _Comparison | None], kindest: bool
) -> list[dict[str, Any]]:
    found: dict[str, list[_Comparison]] = {}
    for claim in (claim for claim in claims if "pairs" in claim):
        names = {"phrase": _KINDEST.get(claim["data"], "phrase")} if kindest else {}
        each = [
            compare(
                claim["data"], measure, *(names.get(name, name) for name in pair), claim["rule"]
            )
            for pair in claim["pairs"]
            for measure in claim["measures"]
        ]
        if None not in each:
            found[claim["id"]] = [comparison for comparison in each if comparison]
    # A claim is as significant as its weakest part, and Holm corrects over the claims.
    tested = [c["id"] for c in claims if c["rule"] == "greater" and c["id"] in found]
    weakest = [max(part.p for part in found[name]) for name in tested]
    corrected = dict(
        zip(tested, multipletests(weakest, method="holm")[1] if tested else (), strict=True)
    )
    rows = []
    for claim in claims:
        if claim["rule"] == "range":
            rows.append(_judge_range(results, claim))
        elif claim["id"] in found:
            rows.append(_judge_pairs(claim["rule"], found[claim["id"]], corrected.get(claim["id"])))
        else:
            rows.append(_untested(claim.get("needs") or _LACKING.get(claim["data"], "its scores")))
    return rows


def _judge_pairs(rule: str, parts: list[_Comparison], p: float | None) -> dict[str, Any]:
    significant = p is not None and p < paper()["rules"]["alpha"]

    def rank(part: _Comparison) -> tuple[int, float]:
        # One weak part must not turn the parts that are plainly met into failures.
        met = significant or (part.p < max(other.p for other in parts) and part.effect.low > 0)
        verdict = decide(rule, part.effect, met, part.margin)
        size = part.effect.value / part.margin
        return _WORST_FIRST.index(verdict), -abs(size) if rule == "same" else size

    worst = min(parts, key=rank)
    return {**_row(_WORST_FIRST[rank(worst)[0]], worst.name, worst.effect), "p_holm": p}


def _judge_range(results: Results, claim: Claim) -> dict[str, Any]:
    effect, (least, most) = _quantity(results, claim["quantity"]), claim["range"]
    if effect is None:
        return _untested("labels by two people")
    verdict = "fails" if effect.high < least or effect.low > most else "inconclusive"
    verdict = "holds" if least <= effect.low and effect.high <= most else verdict
    return _row(verdict, claim["quantity"].replace("_", " "), effect)


def _row(verdict: str, name: str, effect: Estimate) -> dict[str, Any]:
    numbers = dict(zip(("effect", "low", "high"), effect, strict=True))
    return {"verdict": verdict, "decided_by": name, **numbers}


def _untested(needs: str) -> dict[str, Any]:
    return {"verdict": "untested", "decided_by": f"needs {needs}"}


def _quantity(results: Results, name: str) -> Estimate | None:
    if name == "agreement":
        agreement = results.facts("labels").get("agreement")
        return agreement and Estimate(*agreement)
    if name == "infeasible":  # A count, and not a sample: one story refutes "every".
        ilp = results.data("ilp").query("system == 'phrase'")
        share = float(((ilp.topics_dropped > 0) | (ilp.fallback > 0)).mean())
        return Estimate(share, share, share)
    if name in ("variables", "seconds"):
        ilp = results.data("ilp" if name == "variables" else "timings").query("system == 'phrase'")
        values = ilp[name]
    else:
        corpus = results.data("corpus").query("sentences > 0 and lines > 0")
        share = corpus.highlight_tokens / corpus.tokens
        values = {
            "highlight_share": share,
            "line_ratio": share * corpus.sentences / corpus.lines,
            "overlap": corpus.overlap,
        }[name]
    return estimate(values.dropna(), results.about["seed"])


def _comparer(results: Results) -> Callable[..., _Comparison | None]:
    seed, margins = results.about["seed"], paper()["rules"]["margins"]

    @cache
    def measures(data: str) -> pd.DataFrame | None:
        if not results.has_scores(DUC if data == "table7" else data):
            return None
        return judged_draw(results) if data == "table7" else results.measures(data)

    @cache
    def compare(data: str, measure: str, first: str, second: str, rule: str) -> _Comparison | None:
        kind, what = measure.split()
        name = f"{first} minus {second}, {measure if kind.startswith('rouge') else what}"
        if data == "ratings":
            ratings = (
                Ratings(results.data("ratings"), what, seed) if results.has("ratings") else None
            )
            if ratings is None or (p := ratings.tukey().get(frozenset((first, second)))) is None:
                return None
            return _Comparison(name, ratings.difference(first, second), p, margins["rating"])
        if (frame := measures(data)) is None or not {first, second} <= set(frame[measure]):
            return None
        gaps, topics = frame[measure, first] - frame[measure, second], data != MAIN
        p = p_value(gaps, seed, by_topic=topics) if rule == "greater" else 1.0
        margin = margins["tokens" if kind == "length" else "rouge"]
        return _Comparison(name.replace("_", " "), estimate(gaps, seed, by_topic=topics), p, margin)

    return compare
