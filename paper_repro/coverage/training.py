"""Fits the three small networks of a `ConceptModel`."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor
from threadpoolctl import threadpool_limits

from paper_repro.corpus.story import Story
from paper_repro.coverage.concepts import (
    ConceptModel,
    Network,
    Text,
    count_rates,
    reference_concepts,
)
from paper_repro.network import Array, chance

_BATCH = 512
_STEPS = 5000


def train_concepts(stories: Sequence[Story], seed: int = 0) -> ConceptModel:
    usable = [story for story in stories if story.sentences and story.references]
    rates = count_rates(usable)
    wanted = [reference_concepts(story) for story in usable]
    texts = [Text(story, rates, own) for story, own in zip(usable, wanted, strict=True)]
    in_words, in_pairs = (
        [
            np.array([name in own for name in getattr(text, kind).names], dtype=float)
            for text, own in zip(texts, wanted, strict=True)
        ]
        for kind in ("words", "pairs")
    )
    # One thread, so that sums are taken in one order and the weights repeat.
    with threadpool_limits(1):
        rows = [text.sentence_rows() for text in texts]
        matches = [_match(*each) for each in zip(texts, in_words, in_pairs, strict=True)]
        sentence = _fit(MLPRegressor, rows, matches, 16, seed)
        scores = [sentence(each) for each in rows]
        rows = [text.word_rows(score) for text, score in zip(texts, scores, strict=True)]
        word = _fit(MLPClassifier, rows, in_words, 32, seed)
        chances = [chance(word(each)) for each in rows]
        rows = [text.pair_rows(*each) for text, *each in zip(texts, scores, chances, strict=True)]
        return ConceptModel(rates, sentence, word, _fit(MLPClassifier, rows, in_pairs, 32, seed))


def _match(text: Text, words: Array, pairs: Array) -> Array:
    """How much of the highlights each sentence holds, for its length."""
    return (words @ text.words.holds + pairs @ text.pairs.holds) / (text.lengths + 10)


def _fit(kind: type, rows: list[Array], targets: list[Array], size: int, seed: int) -> Network:
    x, y = np.vstack(rows), np.concatenate(targets)
    mean, scale = x.mean(axis=0), x.std(axis=0) + 1e-6
    x = (x - mean) / scale
    batch = min(_BATCH, len(x))
    network = kind(
        hidden_layer_sizes=(size,),
        alpha=0.02,
        batch_size=batch,
        random_state=seed,
        learning_rate_init=3e-3,
    )
    classes = {"classes": [0.0, 1.0]} if kind is MLPClassifier else {}
    passes, total = min(30, max(4, _STEPS * batch // len(x))), 0
    sums = [0.0] * 4
    for number in range(passes):
        network.partial_fit(x, y, **classes)
        if number >= passes // 2:  # The mean of the later passes is steadier than the last.
            weights = [*network.coefs_, *network.intercepts_]
            sums, total = [a + b for a, b in zip(sums, weights, strict=True)], total + 1
    hidden, output, hidden_bias, output_bias = (np.asarray(each) / total for each in sums)
    hidden = np.where(scale[:, None] > 1e-5, hidden / scale[:, None], 0)
    bias, last = hidden_bias - mean @ hidden, round(float(output_bias[0]), 5)
    return Network(hidden.round(5), bias.round(5), output[:, 0].round(5), last)
