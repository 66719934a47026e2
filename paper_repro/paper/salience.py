"""Section 5, Training: the linear SVMs that score phrases and sentences."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

from paper_repro.core.errors import HighlightsError
from paper_repro.paper.document import Document
from paper_repro.paper.features import Features, Featuriser, Frequencies, count_frequencies
from paper_repro.paper.labels import NOT, label_phrases
from paper_repro.paper.phrases import OWN_TOKENS, SUBTREE

HINGE, SQUARED_HINGE = "hinge", "squared_hinge"
COSTS = (0.01, 0.1, 1.0)
_POSITIVE_WEIGHTS = (1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0)
_FOLDS = 10


class Reading(NamedTuple):
    """The choices in training that the paper leaves open."""

    counting: str
    loss: str
    paragraphs: bool


PRIMARY = Reading(OWN_TOKENS, SQUARED_HINGE, paragraphs=True)


class Penalties(NamedTuple):
    cost: float
    positive: float


class Hyperplane(NamedTuple):
    """Weights of unit length, so that a score is a distance."""

    weights: dict[str, float]
    bias: float
    penalties: Penalties

    def distance(self, features: Features) -> float:
        return self.bias + sum(self.weights.get(name, 0.0) * x for name, x in features.items())


@dataclass(frozen=True)
class PaperModel:
    parser: str
    titles: bool
    paragraphs: bool
    frequencies: Frequencies
    phrase: Hyperplane
    sentence: Hyperplane
    # The defaults are those of a model file of version 1, which does not state them.
    counting: str = SUBTREE
    loss: str = SQUARED_HINGE


class Examples(NamedTuple):
    features: list[Features]
    labels: list[bool]
    stories: list[int]


def gather(
    documents: Sequence[Document], labels: Sequence[Sequence[int]], without: Collection[str] = ()
) -> tuple[Frequencies, Examples, Examples]:
    """Phrase examples and sentence examples, `without` some feature families."""
    frequencies = count_frequencies([document.story for document in documents])
    phrases, sentences = Examples([], [], []), Examples([], [], [])
    for number, (document, its_labels) in enumerate(zip(documents, labels, strict=True)):
        featuriser = Featuriser(document, frequencies)
        for examples, rows, targets in (
            (phrases, featuriser.phrases(), label_phrases(document, its_labels)),
            (sentences, featuriser.sentences(), [label != NOT for label in its_labels]),
        ):
            examples.features.extend(
                {name: x for name, x in row.items() if name.partition(":")[0] not in without}
                for row in rows
            )
            examples.labels.extend(targets)
            examples.stories.extend([number] * len(rows))
    if len(set(phrases.labels)) < 2 or len(set(sentences.labels)) < 2:
        raise HighlightsError(
            "Training needs both sentences that match a highlight and sentences that do not. "
            "Give more stories, or check their highlights and labels."
        )
    return frequencies, phrases, sentences


def search_penalties(
    examples: Examples, loss: str = PRIMARY.loss, costs: Sequence[float] = COSTS
) -> dict[Penalties, float]:
    """F over folds that keep each story whole, for each point of the fixed grid."""
    import numpy as np
    from sklearn.metrics import f1_score
    from sklearn.model_selection import GroupKFold, cross_val_predict

    (_, matrix), labels = _vectorise(examples), np.array(examples.labels)
    splitter = GroupKFold(min(_FOLDS, len(set(examples.stories))))
    folds = list(splitter.split(matrix, labels, examples.stories))
    grid = [Penalties(*point) for point in product(costs, _POSITIVE_WEIGHTS)]
    if any(len(set(labels[fitted])) < 2 for fitted, _ in folds):
        return dict.fromkeys(grid, 0.0)  # Too few stories to tell the points apart.
    return {
        p: f1_score(labels, cross_val_predict(_svm(p, loss), matrix, labels, cv=folds))
        for p in grid
    }


def fit(examples: Examples, penalties: Penalties, loss: str = PRIMARY.loss) -> Hyperplane:
    names, matrix = _vectorise(examples)
    svm = _svm(penalties, loss).fit(matrix, examples.labels)
    norm = math.hypot(*svm.coef_[0])
    weights = {n: round(float(w) / norm, 6) for n, w in zip(names, svm.coef_[0], strict=True)}
    return Hyperplane(weights, round(float(svm.intercept_[0]) / norm, 6), penalties)


def _vectorise(examples: Examples) -> tuple[list[str], Any]:
    from sklearn.feature_extraction import DictVectorizer

    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(examples.features)
    # liblinear takes 32-bit indices only.
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    return vectoriser.feature_names_, matrix


def _svm(penalties: Penalties, loss: str) -> Any:
    from sklearn.svm import LinearSVC

    solver = {"dual": True, "tol": 0.01, "max_iter": 100_000} if loss == HINGE else {"dual": False}
    weights = {True: penalties.positive}
    return LinearSVC(C=penalties.cost, class_weight=weights, loss=loss, random_state=0, **solver)
