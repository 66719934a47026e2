"""What the report calls each system and metric, and which systems a table shows."""

from math import isnan

from paper_repro.corpus.names import CONFIRM, DUC, MAIN, MODERN
from paper_repro.study.controls import CONTROLS
from paper_repro.study.evaluation.comparisons import LENGTHS
from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate
from paper_repro.tool.systems import SYSTEMS, is_ours

METRICS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
OURS, PAPER = "ours", "the paper's"
_OTHERS = {"reference": "CNN highlights", "jecs": "JECS", "bart": "BART"}
_OTHERS |= {name: control.label for name, control in CONTROLS.items()}
# These two serve only to split the gain.
_UNLISTED = ("phrase-uncut", "phrase-truncated")


def named(system: str) -> str:
    if system in SYSTEMS:
        return SYSTEMS[system].label
    return _OTHERS.get(system, system[:1].upper() + system[1:])


def scored(results: Results, corpus: str, *, ours: bool = False) -> list[str]:
    """Every system with scores there, in the table's order, but our own only if asked."""
    found = [name for name in results.measures(corpus)["rouge1 f"] if ours or not is_ours(name)]
    return [
        name
        for name in dict.fromkeys([*SYSTEMS, *found])
        if name in found and name not in _UNLISTED
    ]


def outsiders(results: Results) -> list[tuple[str, str]]:
    """Each system that a user brought, with its corpus."""
    corpora = [c for c in (CONFIRM, MAIN, MODERN, DUC) if results.has_scores(c)]
    return [(n, c) for c in corpora for n in scored(results, c) if n not in SYSTEMS | _OTHERS]


def measure_name(measure: str) -> str:
    kind, what = measure.split()
    return (
        f"{METRICS[kind]} {what.replace('f', 'F')}" if kind in METRICS else what.replace("_", " ")
    )


def interval(effect: Estimate, decimals: int = 3) -> str:
    if isnan(effect.low):
        return f"{effect.value:+z.{decimals}f} (too few for an interval)"
    return "{:+z.{d}f} [{:+z.{d}f}, {:+z.{d}f}]".format(*effect, d=decimals)


def primary_on_duc(system: str) -> str:
    """The system of ours that a row of the paper's Tables 6 and 7 is compared with."""
    return next(iter(LENGTHS[DUC].values())) if system == "phrase" else system


def corpus_name(results: Results, corpus: str) -> str:
    """For a sentence. The sample's scores must never read as CNN's."""
    if results.about["sample"]:
        return "the model-written sample"
    return f"`{corpus}`" if results.about["corpora"][MAIN].startswith(MAIN) else "your corpus"
