"""People's ratings. A frame has the columns rater, story, system, question and rating."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from paper_repro.study.evaluation.significance import Estimate

_RESAMPLES = 2000


class Ratings:
    """One question's answers. Intervals redraw raters and stories at once (Owen's bootstrap)."""

    def __init__(self, frame: pd.DataFrame, question: str, seed: int) -> None:
        frame = frame[frame.question == question]
        self.values = {name: rows.rating.to_numpy(float) for name, rows in frame.groupby("system")}
        random, weights = np.random.default_rng(seed), np.ones((_RESAMPLES, len(frame)))
        for column in ("rater", "story"):
            codes, names = pd.factorize(frame[column], sort=True)
            if size := len(names):
                weights *= random.multinomial(size, [1 / size] * size, _RESAMPLES)[:, codes]
        self._means = {}
        for system, values in self.values.items():
            own = weights[:, (frame.system == system).to_numpy()]
            total = own.sum(axis=1)
            # One rater or one story says nothing of how others would differ.
            varied = frame[frame.system == system][["rater", "story"]].nunique().min() > 1
            self._means[system] = own @ values / np.where(varied & (total > 0), total, np.nan)

    def mean(self, system: str) -> Estimate:
        return _estimate(self.values[system].mean(), self._means[system])

    def difference(self, first: str, second: str) -> Estimate:
        value = self.values[first].mean() - self.values[second].mean()
        return _estimate(value, self._means[first] - self._means[second])

    def tukey(self) -> dict[frozenset[str], float]:
        """The paper's test: a p-value for each pair of systems with at least two ratings."""
        from scipy import stats  # slow to import

        systems = [name for name, values in self.values.items() if len(values) > 1]
        if len(systems) < 2 or not any(np.ptp(self.values[name]) for name in systems):
            return {}
        table = stats.tukey_hsd(*(self.values[name] for name in systems)).pvalue
        pairs = combinations(enumerate(systems), 2)
        return {frozenset((a, b)): float(table[i, j]) for (i, a), (j, b) in pairs}


def _estimate(value: float, resampled: Any) -> Estimate:
    resampled = resampled[~np.isnan(resampled)]
    if not len(resampled) or np.ptp(resampled) < 1e-9:
        return Estimate(float(value), np.nan, np.nan)
    return Estimate(float(value), *map(float, np.percentile(resampled, [2.5, 97.5])))
