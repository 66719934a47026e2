"""Fits the three small networks of a `ConceptModel`."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from paper_repro.core.story import Story
from paper_repro.ours.coverage.concepts import (
    ConceptModel,
    Text,
    count_rates,
    reference_concepts,
)
from paper_repro.ours.network import Array, Network, chance, fit_layers

_BATCH = 512
_STEPS = 5000


def train_concepts(stories: Sequence[Story]) -> ConceptModel:
    usable = [story for story in stories if story.sentences and story.references]
    rates = count_rates(usable)
    wanted = [reference_concepts(story) for story in usable]
    texts = [Text(story, rates, own) for story, own in zip(usable, wanted, strict=True)]
    in_words, in_pairs = (
        [
            np.array([name in own for name in getattr(text, kind).names], dtype=int)
            for text, own in zip(texts, wanted, strict=True)
        ]
        for kind in ("words", "pairs")
    )
    # One thread, so that sums are taken in one order and the weights repeat.
    with threadpool_limits(1):
        rows = [text.sentence_rows() for text in texts]
        matches = [_match(*each) for each in zip(texts, in_words, in_pairs, strict=True)]
        sentence = _fit(rows, matches, 16)
        scores = [sentence(each) for each in rows]
        rows = [text.word_rows(score) for text, score in zip(texts, scores, strict=True)]
        word = _fit(rows, in_words, 32)
        chances = [chance(word(each)) for each in rows]
        rows = [text.pair_rows(*each) for text, *each in zip(texts, scores, chances, strict=True)]
        return ConceptModel(rates, sentence, word, _fit(rows, in_pairs, 32))


def _match(text: Text, words: Array, pairs: Array) -> Array:
    """How much of the highlights each sentence holds, for its length."""
    return (words @ text.words.holds + pairs @ text.pairs.holds) / (text.lengths + 10)


def _fit(rows: list[Array], targets: list[Array], units: int) -> Network:
    """The inputs are standardised for training, and that is folded into the hidden layer."""
    x, y = np.vstack(rows), np.concatenate(targets)
    mean, scale = x.mean(axis=0), x.std(axis=0) + 1e-6
    passes = min(30, max(4, _STEPS * min(_BATCH, len(x)) // len(x)))
    hidden, output = fit_layers(
        (x - mean) / scale, y, units=units, penalty=0.02, batch=_BATCH, passes=passes
    )
    weights = np.where(scale[:, None] > 1e-5, hidden[:-1] / scale[:, None], 0)
    return Network({}, np.vstack([weights, hidden[-1] - mean @ weights]).round(5), output.round(5))
