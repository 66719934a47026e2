"""ROUGE by Google's `rouge-score`, averaged over a story's references."""

from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from rouge_score.tokenize import tokenize

from paper_repro.core.words import stem

METRICS = {"rouge1": "rouge1", "rouge2": "rouge2", "rougeL": "rougeLsum"}


class Score(NamedTuple):
    precision: float
    recall: float
    f: float


class _Tokenizer:
    """The library's tokens, with stems that are remembered."""

    def __init__(self, stemmed: bool) -> None:
        self._stemmed = stemmed

    def tokenize(self, text: str) -> list[str]:
        tokens = tokenize(text, None)
        return [stem(token) for token in tokens] if self._stemmed else tokens


@cache
def _scorer(stemmed: bool) -> Any:
    from rouge_score.rouge_scorer import RougeScorer  # slow to import

    return RougeScorer(list(METRICS.values()), tokenizer=_Tokenizer(stemmed))


def rouge(
    references: Sequence[Sequence[str]], lines: Sequence[str], *, stemmed: bool = False
) -> dict[str, Score]:
    scores = [_scorer(stemmed).score("\n".join(each), "\n".join(lines)) for each in references]
    return {
        metric: Score(*map(fmean, zip(*(score[name] for score in scores), strict=True)))
        for metric, name in METRICS.items()
    }
