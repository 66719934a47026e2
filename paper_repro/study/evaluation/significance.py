"""Bootstrap intervals and a paired permutation test, both seeded."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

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

    def statistic(drawn: Any, axis: int) -> Any:
        return sums[drawn].sum(axis) / sizes[drawn].sum(axis)

    units = (np.arange(len(sums)),)
    found = stats.bootstrap(units, statistic, n_resamples=_RESAMPLES, method="percentile", rng=seed)
    return Estimate(mean, *map(float, found.confidence_interval))


def p_value(
    differences: pd.Series, seed: int, *, by_topic: bool = False, resamples: int = _RESAMPLES
) -> float:
    """Two-sided, by swapping the two systems within stories or topics. Never zero."""
    sums, _ = _units(differences, by_topic)
    if len(sums) < 2:
        return 1.0
    random = np.random.default_rng(seed)
    found = stats.monte_carlo_test(
        sums, lambda size: sums * random.choice((-1, 1), size), np.sum, n_resamples=resamples
    )
    return float(found.pvalue)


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
