"""Verdicts in words."""

from collections.abc import Sequence
from itertools import groupby

import pandas as pd

from paper_repro.corpus.names import DUC, MAIN
from paper_repro.report.names import interval, measure_name, named, primary_on_duc
from paper_repro.report.table import Table
from paper_repro.study.evaluation.claims import Finding, combine
from paper_repro.study.evaluation.comparisons import TABLE7
from paper_repro.study.evaluation.results import Results

_WHY = {
    ("greater", "holds"): "the gain is significant",
    ("greater", "fails"): "the interval rules out a gain that matters",
    ("greater", "inconclusive"): "the gain is neither significant nor ruled out",
    ("same", "holds"): "any difference is too small to matter",
    ("same", "fails"): "the difference is large enough to matter",
    ("same", "inconclusive"): "the difference may or may not be large enough to matter",
    ("not-less", "holds"): "the interval rules out a gain that matters",
    ("not-less", "fails"): "there is a gain, and it is large enough to matter",
    ("not-less", "inconclusive"): "a gain that matters is neither shown nor ruled out",
}


def reason(rule: str, parts: Sequence[Finding]) -> str:
    """One sentence, which says where the claim holds if it does only in part."""
    verdicts = list(dict.fromkeys(part.verdict for part in parts))
    if len(verdicts) == 1:
        return f"In every comparison, {_WHY[rule, combine(list(parts))]}."
    several = len({part.part.second for part in parts}) > 1
    clauses = []
    for verdict in (v for v in ("holds", "inconclusive", "fails") if v in verdicts):
        names = [
            measure_name(f.part.measure) + f" against {_system(f, f.part.second)}" * several
            for f in parts
            if f.verdict == verdict
        ]
        clauses.append(f"on {' and '.join(names)}, {_WHY[rule, verdict]}")
    text = "; ".join(clauses)
    return f"{text[0].upper()}{text[1:]}."


def across_readings(claim: pd.Series) -> str:
    """How many readings give each verdict, as a clause."""
    verbs = {"holds": "holds", "inconclusive": "is inconclusive", "fails": "fails"}
    counts = {verb: claim[f"readings_{verdict}"] for verdict, verb in verbs.items()}
    *others, last = (f"{verb} in {count}" for verb, count in counts.items() if count)
    return f"{', '.join(others)} and {last}" if others else last.replace(" in ", " in all ")


def evidence(parts: Sequence[Finding]) -> list[str]:
    """A line for each pair of systems, with each metric's own result."""
    lines = []
    for _, each in groupby(parts, lambda finding: finding.part[1:3]):
        first, *_ = own = list(each)
        pair = " minus ".join(_system(first, name) for name in first.part[1:3])
        lines.append(f"{pair}: {'; '.join(map(_result, own))}.")
    return lines


def descriptive_table(results: Results, claims: pd.DataFrame) -> Table:
    def ours(row: pd.Series) -> str:
        if pd.isna(row.effect):
            return str(row.decided_by)
        return f"{row.effect:.3g}" + (
            "" if pd.isna(row.low) else f" [{row.low:.3g}, {row.high:.3g}]"
        )

    rows = claims[claims.kind == "descriptive"]
    frame = pd.DataFrame(
        {
            "The paper says": rows.claim,
            "Measured as": rows.decided_by.where(rows.effect.notna()),
            "The paper's": rows.stated.map("{:.3g}".format, na_action="ignore"),
            "Ours": rows.apply(ours, axis=1),
        }
    )
    note = "Means with 95% intervals. `infeasible` is the share that had to relax a constraint."
    signature = results.signature(MAIN, results.deciding, rouge="")
    return Table("Descriptive figures", frame, signature, note)


def _system(finding: Finding, name: str) -> str:
    on_duc = finding.part.data in (DUC, TABLE7) and name == "phrase"
    return named(primary_on_duc(name)).replace(", ", " at ") if on_duc else named(name)


def _result(finding: Finding) -> str:
    decimals = 3 if finding.part.measure.startswith("rouge") else 2
    stated = "" if finding.stated is None else f", the paper's {finding.stated:+.{decimals}f}"
    ours = interval(finding.effect, decimals)
    return f"{measure_name(finding.part.measure)} {ours}{stated} ({finding.verdict})"
