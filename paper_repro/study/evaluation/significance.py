"""Bootstrap intervals and a paired permutation test, both seeded.

They give SciPy's numbers. The readings make thousands, so the random draws are made only once.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

SEED = 2010
_RESAMPLES = 4999


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def half(self) -> float:
        return (self.high - self.low) / 2


def estimate(
    values: pd.Series, seed: int, *, by_topic: bool = False, per: pd.Series | None = None
) -> Estimate:
    """The mean and its 95% interval. For a paired interval, pass the differences.

    With `per`, the mean is divided by the mean of that.
    """
    sums, sizes = _units(values, by_topic)
    sizes = sizes if per is None else _units(per, by_topic)[0]
    mean = float(sums.sum() / sizes.sum())
    if np.ptp(sums / sizes) == 0:
        return Estimate(mean, mean, mean)

    drawn = _resamples(len(sums), seed)
    return Estimate(mean, *np.percentile((drawn @ sums) / (drawn @ sizes), [2.5, 97.5]).tolist())


def p_value(
    differences: pd.Series, seed: int, *, by_topic: bool = False, resamples: int = _RESAMPLES
) -> float:
    """Two-sided, by swapping the two systems within stories or topics. Never zero."""
    sums, _ = _units(differences, by_topic)
    if len(sums) < 2:
        return 1.0
    swapped, observed = _swaps(len(sums), resamples, seed) @ sums, sums.sum()
    extreme = min((swapped <= observed + 1e-9).sum(), (swapped >= observed - 1e-9).sum())
    return min(1.0, 2 * float(extreme + 1) / (resamples + 1))


def holm(p: float, others: Sequence[float]) -> float:
    """`p`, corrected. statsmodels collects garbage at each call, and the readings make hundreds."""
    ranked = sorted([p, *others])
    steps = ((len(ranked) - rank) * each for rank, each in enumerate(ranked) if each <= p)
    return min(1.0, max(steps))


def _units(values: pd.Series, by_topic: bool) -> tuple[Any, Any]:
    """Documents of one DUC topic resemble each other, so they are drawn together."""
    if not by_topic:
        return values.to_numpy(float), np.ones(len(values))
    groups = values.groupby([story.partition("/")[0] for story in values.index])
    return groups.sum().to_numpy(float), groups.size().to_numpy(float)


@lru_cache(maxsize=3)
def _resamples(units: int, seed: int) -> Any:
    """How often each resample has each unit."""
    drawn = np.random.default_rng(seed).integers(units, size=(_RESAMPLES, units))
    return np.array([np.bincount(row, minlength=units) for row in drawn], dtype=float)


@lru_cache(maxsize=3)
def _swaps(units: int, resamples: int, seed: int) -> Any:
    return np.random.default_rng(seed).choice((-1.0, 1.0), (resamples, units))
