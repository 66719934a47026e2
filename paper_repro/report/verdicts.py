"""Each claim in words: the paper's figure, ours, the reason, and the choices that matter."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import pandas as pd

from paper_repro.corpus.names import DUC, MAIN
from paper_repro.report.names import interval, measure_name, named, primary_on_duc
from paper_repro.report.table import Table
from paper_repro.study.evaluation.claims import VERDICTS, Finding, findings, judge, weakest
from paper_repro.study.evaluation.comparisons import CNN, READING, TABLE7, parts_of
from paper_repro.study.evaluation.paper import paper, stated_effect
from paper_repro.study.evaluation.results import Results

SAID = {
    "holds": "holds",
    "inconclusive": "is inconclusive",
    "fails": "fails",
    "untested": "is untested",
}
_WHY = {
    ("same", "holds"): "any difference is too small to matter",
    ("same", "fails"): "the difference is large enough to matter",
    ("same", "inconclusive"): "the difference may or may not be large enough to matter",
    ("not-less", "holds"): "the interval rules out a gain that matters",
    ("not-less", "fails"): "there is a gain, and it is large enough to matter",
    ("not-less", "inconclusive"): "a gain that matters is neither shown nor ruled out",
}
_RANGE = {"holds": "lies inside", "fails": "lies outside", "inconclusive": "lies partly outside"}
_OPTIONS = {
    "hinge": "the plain hinge as the SVM's loss",
    "subtree": "the other way to merge phrases",
    "models": "labels by language models",
    "overlap": "labels by word overlap",
    "calibrated": "output lengthened to the paper's",
    "75 tokens": "CNN's budget of 75 tokens",
    "stemmed": "stemmed ROUGE",
}
# A choice is named if changing it alone changes the verdict in this share of the readings.
_MATTERS = 0.25


def claims_table(
    results: Results, kind: str | None = None, readings: Mapping[str, pd.Series] | None = None
) -> Table:
    """With `readings`, from `judge_readings`, it says which choices change each verdict."""
    judged, found, rows = judge(results).set_index("id"), findings(results), []
    for claim in paper()["claims"]:
        row = judged.loc[claim["id"]]
        if kind in (None, row.kind):
            theirs, ours, why = _explained(claim, row, found.get(claim["id"]))
            if readings and claim["id"] in readings:
                why += f" {dependence(readings[claim['id']], claim['id'])}"
            rows.append((claim["claim"], row.verdict, theirs, ours, why))
    frame = pd.DataFrame(rows, columns=["Claim", "Verdict", "The paper's", "Ours", "Why"])
    note = "Ours is the claim's weakest comparison, with its 95% interval."
    return Table("The paper's claims", frame, claims_signature(results), note)


def claims_signature(results: Results) -> str:
    corpora = [results.deciding, MAIN]
    return (
        results.signature(*corpora, DUC) if results.has_scores(DUC) else results.signature(*corpora)
    )


def reason(rule: str, parts: Sequence[Finding]) -> str:
    """One sentence, which says where the claim holds if it does only in part."""
    by_reason: dict[str, list[Finding]] = {}
    for finding in sorted(parts, key=lambda each: -VERDICTS.index(each.verdict)):
        by_reason.setdefault(_why(rule, finding), []).append(finding)
    text = "; ".join(f"{_where(own, parts)}, {why}" for why, own in by_reason.items())
    return f"{text[0].upper()}{text[1:]}."


def _where(some: Sequence[Finding], every: Sequence[Finding]) -> str:
    if len(some) == len(every):
        return "in every comparison"
    places = []
    for second in dict.fromkeys(each.part.second for each in some):
        own, whole = ([f for f in group if f.part.second == second] for group in (some, every))
        words = []
        if len(own) < len(whole):
            words.append(f"on {' and '.join(measure_name(f.part.measure) for f in own)}")
        if len(whole) < len(every):
            words.append(f"against {_system(own[0], second)}")
        places.append(" ".join(words))
    return " and ".join(places)


def choices_that_matter(verdicts: pd.Series) -> list[str]:
    """`verdicts` has one claim's for each reading. The choice that changes most comes first."""
    flips = {}
    for choice in READING:
        pairs = verdicts.groupby([other for other in READING if other != choice])
        flips[choice] = (pairs.nunique() > 1).sum() / max(1, (pairs.size() > 1).sum())
    ranked = sorted((choice for choice in flips if flips[choice]), key=lambda c: -flips[c])
    return [choice for choice in ranked if flips[choice] >= _MATTERS] or ranked[:1]


def dependence(verdicts: pd.Series, claim: str, subject: str = "it") -> str:
    """Which choices overturn the verdict of the primary reading, which is the first."""
    primary, readings = verdicts.iloc[0], verdicts.index.to_frame(index=False)
    others = readings[verdicts.to_numpy() != primary]
    if others.empty:
        return f"In all {len(verdicts)} readings {subject} {SAID[primary]}."
    on_duc = any(each["id"] == claim and each.get("data") != CNN for each in paper()["claims"])
    changed = others.ne(readings.iloc[0])
    # The fewest choices that change it together.
    fewest = changed[changed.sum(axis=1) == changed.sum(axis=1).min()]
    ways: dict[str, list[str]] = {}
    for number in fewest.index:
        row = fewest.loc[number]
        options = (
            _option(choice, str(others.at[number, choice]), on_duc) for choice in row.index[row]
        )
        ways.setdefault(verdicts.iloc[number], []).append(" together with ".join(options))
    clauses = [f"{SAID[verdict]} with {', or with '.join(each)}" for verdict, each in ways.items()]
    agreeing = len(verdicts) - len(others)
    return (
        f"{subject.capitalize()} {SAID[primary]} in {agreeing} of {len(verdicts)} readings, and "
        f"{' and '.join(clauses)}."
    )


def _option(choice: str, option: str, on_duc: bool) -> str:
    if choice == "length":
        option = option.removesuffix(" on DUC").split(" / ")[on_duc]
    return _OPTIONS.get(option, f"{choice} {option}")


def evidence(parts: Sequence[Finding]) -> list[str]:
    """A line for each pair of systems, with each metric's own result."""
    lines = []
    for _, each in groupby(parts, lambda finding: finding.part[1:3]):
        own = list(each)
        lines.append(f"{pair(own[0])}: {'; '.join(map(_result, own))}.")
    return lines


def descriptive_table(results: Results) -> Table:
    claims = judge(results).query("kind == 'descriptive'")
    explained = claims_table(results, "descriptive").frame
    frame = pd.DataFrame(
        {
            "The paper says": explained.Claim,
            "Measured as": claims.decided_by.where(claims.effect.notna()).to_numpy(),
            "The paper's": explained["The paper's"],
            "Ours": [_figure(row) for row in claims.itertuples()],
            "Verdict": explained.Verdict,
            "Why": explained.Why,
        }
    )
    note = "Means with 95% intervals. `infeasible` is the share that had to relax a constraint."
    signature = results.signature(MAIN, results.deciding, rouge="")
    return Table("Descriptive figures", frame, signature, note)


def _explained(
    claim: dict[str, Any], row: Any, parts: list[Finding] | None
) -> tuple[str, str, str]:
    """The paper's figure, ours, and why."""
    if parts:
        part = weakest(claim["rule"], parts)
        effect = interval(part.effect, _decimals(part.part.measure))
        ours = f"{pair(part)}, {measure_name(part.part.measure)}: {effect}"
        return _stated(*part.part), ours, reason(claim["rule"], parts)
    if claim["rule"] == "range":
        theirs = f"{claim['stated']:.3g}"
    else:
        theirs = claim.get("reported") or _stated(*next(parts_of(claim)))
    if row.verdict == "untested":
        return theirs, "", f"It {row.decided_by}."
    allowed = "{:g} to {:g}".format(*claim["range"])
    why = f"Ours {_RANGE[row.verdict]} the range that we allow, {allowed}."
    return theirs, f"{row.decided_by}: {_figure(row)}", why


def _why(rule: str, finding: Finding) -> str:
    if rule != "greater":
        return _WHY[rule, finding.verdict]
    _, low, high = finding.effect
    smaller = finding.stated is not None and high < finding.stated
    if finding.verdict == "holds":
        return "the gain is significant" + (", though smaller than the paper's" if smaller else "")
    if finding.verdict == "fails":
        return (
            "there is a loss"
            if high < 0
            else "the interval holds zero and rules out a gain that matters"
        )
    if not low > 0:
        return "the interval holds both zero and a gain that matters"
    said = "the interval is above zero, but the corrected test does not confirm the gain"
    if smaller:
        return f"{said}, which is smaller than the paper's"
    return f"{said}, which is too small to matter" if high < finding.margin else said


def _stated(data: str, first: str, second: str, measure: str) -> str:
    effect = stated_effect(data, measure, first, second)
    return "only bars, in its Figure 3" if effect is None else _in_units(effect, measure)


def _in_units(effect: float, measure: str) -> str:
    return f"{effect:+.{_decimals(measure)}f}" + (" points of 7" if "rating" in measure else "")


def _figure(row: Any) -> str:
    if pd.isna(row.effect):
        return ""
    return f"{row.effect:.3g}" + ("" if pd.isna(row.low) else f" [{row.low:.3g}, {row.high:.3g}]")


def _decimals(measure: str) -> int:
    return 3 if measure.startswith("rouge") else 2


def pair(finding: Finding) -> str:
    return " minus ".join(_system(finding, name) for name in finding.part[1:3])


def _system(finding: Finding, name: str) -> str:
    on_duc = finding.part.data in (DUC, TABLE7) and name == "phrase"
    return named(primary_on_duc(name)).replace(", ", " at ") if on_duc else named(name)


def _result(finding: Finding) -> str:
    decimals = _decimals(finding.part.measure)
    stated = "" if finding.stated is None else f", the paper's {finding.stated:+.{decimals}f}"
    ours = interval(finding.effect, decimals)
    return f"{measure_name(finding.part.measure)} {ours}{stated} ({finding.verdict})"
