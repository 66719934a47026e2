"""Section 5, Training: the linear SVMs that score phrases and sentences."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from paper_repro.core.errors import HighlightsError
from paper_repro.paper.document import Document
from paper_repro.paper.features import Features, Featuriser, Frequencies, count_frequencies
from paper_repro.paper.labels import NOT, label_phrases
from paper_repro.paper.phrases import OWN_TOKENS, SUBTREE

HINGE, SQUARED_HINGE = "hinge", "squared_hinge"
COSTS = (0.01, 0.1, 1.0)
CLASS_WEIGHTS = (1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0)
_FOLDS = 10


class Reading(NamedTuple):
    """The choices in training that the paper leaves open."""

    counting: str
    loss: str
    paragraphs: bool


PRIMARY = Reading(OWN_TOKENS, SQUARED_HINGE, paragraphs=True)


class Penalties(NamedTuple):
    """The cost of any error, and how many times more a missed positive costs."""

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
    """A sparse matrix with a column for each of `names`, and each row's label and story."""

    names: list[str]
    matrix: Any
    labels: Any
    stories: Any


def gather(
    documents: Sequence[Document], labels: Sequence[Sequence[int]], without: Collection[str] = ()
) -> tuple[Frequencies, Examples, Examples]:
    """Phrase examples and sentence examples, `without` some feature families."""
    frequencies = count_frequencies([document.story for document in documents])
    featurisers = [Featuriser(document, frequencies) for document in documents]
    phrases = _examples(
        [each.phrases() for each in featurisers],
        [label_phrases(*pair) for pair in zip(documents, labels, strict=True)],
        without,
    )
    sentences = _examples(
        [each.sentences() for each in featurisers],
        [[label != NOT for label in each] for each in labels],
        without,
    )
    return frequencies, phrases, sentences


def cross_validate(examples: Examples, loss: str, penalties: Penalties) -> float:
    """F over ten folds that keep each story whole. The paper takes the penalties with the best."""
    from sklearn.metrics import f1_score
    from sklearn.model_selection import GroupKFold, cross_val_predict

    _, matrix, labels, stories = examples
    folds = list(GroupKFold(min(_FOLDS, len(set(stories)))).split(matrix, labels, stories))
    if any(np.unique(labels[fitted]).size < 2 for fitted, _ in folds):
        return 0.0  # Too few stories to tell penalties apart.
    return f1_score(labels, cross_val_predict(_svm(penalties, loss), matrix, labels, cv=folds))


def fit(examples: Examples, penalties: Penalties, loss: str = PRIMARY.loss) -> Hyperplane:
    if loss == HINGE:
        weights, bias = _solve_hinge(examples, penalties)
    else:
        svm = _svm(penalties, loss).fit(examples.matrix, examples.labels)
        weights, bias = svm.coef_[0], svm.intercept_[0]
    # With no weight at all the SVM says the same of every phrase, and there is no distance.
    norm = np.linalg.norm(weights) if np.abs(weights).max() > 1e-4 else 1.0
    named = zip(examples.names, (weights / norm).round(6).tolist(), strict=True)
    return Hyperplane(dict(named), round(float(bias / norm), 6), penalties)


def _examples(
    features: Sequence[list[Features]], labels: Sequence[list[bool]], without: Collection[str]
) -> Examples:
    from sklearn.feature_extraction import DictVectorizer

    marks = np.array([label for each in labels for label in each])
    if np.unique(marks).size < 2:
        raise HighlightsError(
            "Training needs both sentences that match a highlight and sentences that do not. "
            "Give more stories, or check their highlights and labels."
        )
    vectoriser = DictVectorizer()
    matrix = vectoriser.fit_transform(row for each in features for row in each)
    names = vectoriser.feature_names_
    kept = [column for column, name in enumerate(names) if name.partition(":")[0] not in without]
    matrix = matrix[:, kept]
    # liblinear takes 32-bit indices only.
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    stories = np.repeat(range(len(labels)), [len(each) for each in labels])
    return Examples([names[column] for column in kept], matrix, marks, stories)


def _svm(penalties: Penalties, loss: str) -> Any:
    from sklearn.svm import LinearSVC

    solver = {"dual": True, "tol": 0.01, "max_iter": 100_000} if loss == HINGE else {"dual": False}
    weights = {True: penalties.positive}
    return LinearSVC(C=penalties.cost, class_weight=weights, loss=loss, random_state=0, **solver)


def _solve_hinge(examples: Examples, penalties: Penalties) -> tuple[Any, float]:
    """By an interior-point method with a free intercept, as the paper's software does.

    Most of the true weights are zero. liblinear leaves noise there, which would then rank phrases.
    """
    import clarabel
    from scipy import sparse

    rows, size = examples.matrix.shape
    signs = sparse.diags(np.where(examples.labels, 1.0, -1.0))
    margins = signs @ sparse.hstack([examples.matrix, np.ones((rows, 1))])
    # The variables are the weights, the bias, and each row's slack.
    squares = sparse.diags(np.r_[np.ones(size), np.zeros(1 + rows)], format="csc")
    costs = penalties.cost * np.where(examples.labels, penalties.positive, 1.0)
    slack = sparse.eye(rows)
    at_least = sparse.bmat([[margins, slack], [None, slack]], format="csc")
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads = False, 1
    solution = clarabel.DefaultSolver(
        squares,
        np.r_[np.zeros(size + 1), costs],
        -at_least,
        -np.r_[np.ones(rows), np.zeros(rows)],
        [clarabel.NonnegativeConeT(2 * rows)],
        settings,
    ).solve()
    if solution.status not in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved):
        raise HighlightsError(f"The SVM's solver gave up ({solution.status}) at {penalties}.")
    return np.array(solution.x[:size]), solution.x[size]
