"""A network of one hidden layer, stored as plain numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Features = Mapping[str, float]
"""Values of about -3 to 3. A feature that is absent is zero."""


class Network(NamedTuple):
    """`hidden` has a row for each input, and a last one for the bias. So has `output`, by unit.

    With no `names`, it takes a matrix.
    """

    names: dict[str, int]
    hidden: Array
    output: Array

    def __call__(self, rows: Sequence[Features] | Array) -> Array:
        """Each row's log odds, or its amount if it was fitted to amounts."""
        if isinstance(rows, np.ndarray):
            sums = rows @ self.hidden[:-1] + self.hidden[-1]
        elif rows:
            sums = self._sums_by_name(rows)
        else:
            return np.zeros(0)
        return np.maximum(sums, 0) @ self.output[:-1] + self.output[-1]

    def _sums_by_name(self, rows: Sequence[Features]) -> Array:
        numbers, values, starts = list[int](), list[float](), []
        for row in rows:
            starts.append(len(numbers))
            known = [name for name in row if name in self.names]
            numbers += [-1, *map(self.names.__getitem__, known)]
            values += [1.0, *map(row.__getitem__, known)]
        return np.add.reduceat(self.hidden[numbers] * np.array(values)[:, None], starts)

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
    labels: Sequence[bool] | Sequence[float],
    *,
    penalty: float,
    passes: int,
    rarest: int = 5,
    units: int = 16,
) -> Network:
    from sklearn.feature_extraction import DictVectorizer

    counts = Counter(name for row in rows for name in row)
    columns = DictVectorizer().fit([{name: 1 for name, n in counts.items() if n >= rarest}])
    x, y = columns.transform(rows), np.array(labels) + 0  # Truth values become classes.
    hidden, output = fit_layers(x, y, units=units, penalty=penalty, batch=256, passes=passes)
    return Network(dict(columns.vocabulary_), hidden.round(3) + 0.0, output.round(4) + 0.0)


def fit_layers(
    x: Any, y: Any, *, units: int, penalty: float, batch: int, passes: int
) -> tuple[Array, Array]:
    """A `Network`'s hidden and output layer. Whole numbers in `y` are classes, others amounts."""
    from sklearn.neural_network import MLPClassifier, MLPRegressor
    from threadpoolctl import threadpool_limits

    kind, classes = (MLPRegressor, {}) if y.dtype == float else (MLPClassifier, {"classes": [0, 1]})
    network = kind(
        hidden_layer_sizes=(units,),
        alpha=penalty,
        batch_size=min(batch, len(y)),
        learning_rate_init=3e-3,
        random_state=0,
    )
    layers = []
    # One thread, so that sums are taken in one order and the weights repeat.
    with threadpool_limits(1):
        for _ in range(passes):
            network.partial_fit(x, y, **classes)
            pairs = zip(network.coefs_, network.intercepts_, strict=True)
            layers.append([np.vstack(pair) for pair in pairs])
    # The mean of the later passes is steadier than the last.
    hidden, output = (np.mean(each, axis=0) for each in zip(*layers[passes // 2 :], strict=True))
    return hidden, output[:, 0]
