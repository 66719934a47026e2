"""Our figures for the paper's statistics of its corpus, labels and solver."""

from math import nan

from paper_repro.study.evaluation.results import Results
from paper_repro.study.evaluation.significance import Estimate, estimate


def quantity(results: Results, name: str) -> Estimate | None:
    """None if it needs people. A count has no interval."""
    seed = results.about["seed"]
    if name == "agreement":
        agreement = results.facts("labels").get("agreement")
        return agreement and Estimate(*agreement)
    if name == "infeasible":
        ilp = results.data("ilp").query("system == 'phrase'")
        return Estimate(float(((ilp.topics_dropped > 0) | (ilp.fallback > 0)).mean()), nan, nan)
    if name in ("variables", "seconds"):
        ilp = results.data("ilp" if name == "variables" else "timings").query("system == 'phrase'")
        return estimate(ilp[name].dropna(), seed)
    corpus = results.data("corpus").query("sentences > 0 and lines > 0")
    # As Table 2 and 3's figures are: ratios of means.
    values, per = {
        "highlight_share": (corpus.highlight_tokens, corpus.tokens),
        "line_ratio": (corpus.highlight_tokens / corpus.lines, corpus.tokens / corpus.sentences),
        "overlap": (corpus.overlap, None),
    }[name]
    return estimate(values, seed, per=per)
