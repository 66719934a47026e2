"""Table 7's 140 DUC documents: the user's list, or seeded draws in its place."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from paper_repro.corpus.names import DUC
from paper_repro.errors import HighlightsError
from paper_repro.evaluation.paper import paper
from paper_repro.evaluation.results import Results
from paper_repro.files import read_text

DRAWS = 1000


def read_partition(path: Path, stories: Sequence[str]) -> list[str]:
    """Ids as `docno` or `topic/docno`. A document that is in two topics counts once."""
    known = {key.lower(): s for s in reversed(stories) for key in (s, s.partition("/")[2])}
    chosen: list[str] = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        names = re.findall(r"""[^\s,;"']+""", line.partition("#")[0])
        if not chosen and not any(re.search(r"\d\W?\d{3}", name) for name in names):
            continue  # a title or a header
        for name in names:
            if name.lower() not in known:
                raise HighlightsError(f"{path}, line {number}: {name} is not a DUC-2002 document.")
            chosen.append(known[name.lower()])
    if not chosen:
        raise HighlightsError(f"{path}: holds no document ids.")
    return sorted(set(chosen))


def draws(results: Results, measures: pd.DataFrame) -> list[pd.DataFrame]:
    """The user's partition alone, or else the draws."""
    if results.has("partition"):
        return [measures.loc[results.data("partition").story]]
    random = np.random.default_rng(results.about["seed"])
    size = min(paper()["table7"]["documents"], len(measures))
    return [measures.iloc[np.sort(random.permutation(len(measures))[:size])] for _ in range(DRAWS)]


def judged_draw(results: Results) -> pd.DataFrame:
    """The draw in which the phrase ILP's gain over the lead is the median."""

    def gain(draw: pd.DataFrame) -> float:
        return float((draw["rouge1 f", "phrase"] - draw["rouge1 f", "lead"]).mean())

    ordered = sorted(draws(results, results.measures(DUC)), key=gain)
    return ordered[len(ordered) // 2]
