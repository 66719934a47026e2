"""Table 7's 140 DUC documents: the user's list, or seeded draws in its place."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_text
from paper_repro.study.evaluation.paper import paper
from paper_repro.study.evaluation.results import Results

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


def draws(stories: pd.Index, seed: int, listed: Sequence[str] = ()) -> NDArray[np.intp]:
    """Places in `stories`, with a row for each draw: the listed partition alone, or seeded ones."""
    if len(listed):
        return stories.get_indexer(pd.Index(listed))[None]
    return _seeded_draws(len(stories), seed)


@cache
def _seeded_draws(stories: int, seed: int) -> NDArray[np.intp]:
    random, size = np.random.default_rng(seed), paper()["table7"]["documents"]
    return np.array([np.sort(random.permutation(stories)[:size]) for _ in range(DRAWS)])


def listed_partition(results: Results) -> list[str]:
    return list(results.data("partition").story) if results.has("partition") else []


def median_draw(
    measures: pd.DataFrame, first: str, second: str, seed: int, listed: Sequence[str] = ()
) -> pd.DataFrame:
    """The draw in which the first system's gain over the second, in ROUGE-1 F, is the median."""
    drawn, f = draws(measures.index, seed, listed), measures["rouge1 f"]
    gains = (f[first] - f[second]).to_numpy()[drawn].mean(axis=1)
    return measures.iloc[drawn[np.argsort(gains, kind="stable")[len(drawn) // 2]]]
