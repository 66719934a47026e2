"""Our figures for the paper's statistics of its corpus, labels and solver."""

from math import nan

from paper_repro.evaluation.results import Results
from paper_repro.evaluation.significance import Estimate, estimate


def quantity(results: Results, name: str) -> Estimate | None:
    """None if it needs people. A count has no interval."""
    if name == "agreement":
        agreement = results.facts("labels").get("agreement")
        return agreement and Estimate(*agreement)
    if name == "infeasible":
        ilp = results.data("ilp").query("system == 'phrase'")
        return Estimate(float(((ilp.topics_dropped > 0) | (ilp.fallback > 0)).mean()), nan, nan)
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
