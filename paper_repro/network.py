"""A network of one hidden layer over named features, stored as plain numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Features = Mapping[str, float]
"""Values of about -3 to 3. A feature that is absent is zero."""


class Network(NamedTuple):
    """`hidden` has a row for each name, and a last one for the bias. So has `output`, by unit."""

    names: dict[str, int]
    hidden: Array
    output: Array

    def __call__(self, rows: Sequence[Features]) -> Array:
        """The log odds of each row."""
        numbers, values, starts = list[int](), list[float](), []
        for row in rows:
            starts.append(len(numbers))
            known = [name for name in row if name in self.names]
            numbers += [-1, *map(self.names.__getitem__, known)]
            values += [1.0, *map(row.__getitem__, known)]
        if not rows:
            return np.zeros(0)
        sums = np.add.reduceat(self.hidden[numbers] * np.array(values)[:, None], starts)
        return np.maximum(sums, 0) @ self.output[:-1] + self.output[-1]

    def stored(self) -> dict[str, Any]:
        arrays = {"hidden": self.hidden.tolist(), "output": self.output.tolist()}
        return {"names": list(self.names), **arrays}


def read_network(stored: Mapping[str, Any]) -> Network:
    names = {name: number for number, name in enumerate(stored["names"])}
    hidden, output = (np.array(stored[part], dtype=float) for part in ("hidden", "output"))
    if hidden.shape != (len(names) + 1, len(output) - 1):
        raise ValueError("a network's layers do not fit")
    return Network(names, hidden, output)


def chance(log_odds: Array) -> Array:
    return 1 / (1 + np.exp(-log_odds))


def fit_network(
    rows: Sequence[Features],
    labels: Sequence[bool],
    *,
    penalty: float,
    passes: int,
    rarest: int = 5,
    units: int = 16,
) -> Network:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.neural_network import MLPClassifier
    from threadpoolctl import threadpool_limits

    counts = Counter(name for row in rows for name in row)
    columns = DictVectorizer().fit([{name: 1 for name, n in counts.items() if n >= rarest}])
    x, y = columns.transform(rows), np.array(labels, dtype=int)
    network = MLPClassifier(
        (units,),
        alpha=penalty,
        batch_size=min(256, len(y)),
        learning_rate_init=3e-3,
        random_state=0,
    )
    later = []
    # One thread, so that sums are taken in one order and the weights repeat.
    with threadpool_limits(1):
        for _ in range(passes):
            network.partial_fit(x, y, classes=[0, 1])
            later.append(
                list(map(np.vstack, zip(network.coefs_, network.intercepts_, strict=True)))
            )
    # The mean of the later passes is steadier than the last.
    hidden, output = (np.mean(each, axis=0) for each in zip(*later[passes // 2 :], strict=True))
    return Network(dict(columns.vocabulary_), hidden.round(3) + 0.0, output[:, 0].round(4) + 0.0)
