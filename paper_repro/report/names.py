"""What the report calls each system and metric, and which systems a table shows."""

from paper_repro.evaluation.results import Results
from paper_repro.systems import SYSTEMS, is_ours

METRICS = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
OURS, PAPER = "ours", "the paper's"
_OTHERS = {"reference": "CNN highlights", "jecs": "JECS", "bart": "BART"}


def named(system: str) -> str:
    if system in SYSTEMS:
        return SYSTEMS[system].label
    return _OTHERS.get(system, system[:1].upper() + system[1:])


def scored(results: Results, corpus: str, *, ours: bool = False) -> list[str]:
    """Every system with scores there, in the table's order, but our own only if asked."""
    found = [name for name in results.measures(corpus)["rouge1 f"] if ours or not is_ours(name)]
    return [name for name in dict.fromkeys([*SYSTEMS, *found]) if name in found]
