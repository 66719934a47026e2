"""For `coverage`: the chance that each word and word pair of an article is in its highlights."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from paper_repro.corpus.story import Story
from paper_repro.words import stem, word_list

Array = NDArray[np.float64]
_WORD = re.compile(r"[^\W_]+")
# Highlights come from the top of a story, and this bounds the cost of a very long one.
READ_SENTENCES = 150
_CUES = [
    re.compile(pattern)
    for pattern in (
        r"""^["“`]""",
        r"""["“”]|``""",
        r"\b(said|says|told|according)\b",
        r"\b(I|[Ww]e|[Yy]ou|my|our|your)\b",
        r"^(He|She|They)\b",
        r"^(It|That|This|But|And|So)\b",
        r"\?",
        r"\d",
    )
]


class Rates(NamedTuple):
    """For each concept: the training articles that hold it, and how many of their highlights do."""

    stories: int
    counts: dict[str, tuple[int, int]]


class Network(NamedTuple):
    """One hidden layer. The inputs' scaling is folded into it."""

    hidden: Array
    hidden_bias: Array
    output: Array
    output_bias: float

    def __call__(self, rows: Array) -> Array:
        return np.maximum(rows @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias


@dataclass(frozen=True)
class ConceptModel:
    rates: Rates
    sentence: Network
    word: Network
    pair: Network

    def predict(self, story: Story) -> tuple[dict[str, float], list[float]]:
        """The chance of each concept, and what each sentence promises."""
        text = Text(story, self.rates)
        if not text.words.names:
            return {}, [0.0] * len(text.sentences)
        scores = self.sentence(text.sentence_rows())
        words = chance(self.word(text.word_rows(scores)))
        pairs = chance(self.pair(text.pair_rows(scores, words)))
        chances = dict(zip(text.words.names + text.pairs.names, [*words, *pairs], strict=True))
        held = text.words.holds.T @ words + text.pairs.holds.T @ pairs
        return chances, list(held / (text.lengths + 12))


def chance(logits: Array) -> Array:
    return 1 / (1 + np.exp(-logits))


def stems_of(text: str) -> list[str]:
    return [stem(word.lower()) for word in _WORD.findall(text)]


def pairs_of(stems: list[str]) -> list[str]:
    return [f"{a} {b}" for a, b in pairwise(stems)]


class _Concepts:
    """Words or word pairs, and where they occur. `own` leaves a story out of its own rates."""

    def __init__(self, sentences: list[list[str]], rates: Rates, own: set[str] | None) -> None:
        found = [name for sentence in sentences for name in sentence]
        self.names = list(dict.fromkeys(found))
        self.number = {name: index for index, name in enumerate(self.names)}
        self.found = np.array([self.number[name] for name in found], dtype=int)
        where = np.repeat(np.arange(len(sentences)), [len(each) for each in sentences])
        self.holds = np.zeros((len(self.names), len(sentences)))
        self.holds[self.found, where] = 1
        self.counts = np.bincount(self.found, minlength=len(self.names)).astype(float)
        self.first = np.unique(self.found, return_index=True)[1]
        places = np.array([i for each in sentences for i in range(len(each))], dtype=float)
        self.place = places[self.first]
        known = [rates.counts.get(name, (0, 0)) for name in self.names]
        self.seen, self.used = np.array(known, dtype=float).reshape(-1, 2).T
        if own is not None:
            self.seen = self.seen - 1
            self.used = self.used - np.array([name in own for name in self.names])
        rare = self.seen < RAREST
        self.seen, self.used = np.where(rare, 0, self.seen), np.where(rare, 0, self.used)
        self.idf = np.log((rates.stories + 1) / (self.seen + 1))

    def rows(self, scores: Array) -> list[Array]:
        holds, position = self.holds, np.arange(self.holds.shape[1])
        first = holds.argmax(axis=1)
        return [
            np.log(self.counts),
            np.log(holds.sum(axis=1)),
            self.idf,
            np.log1p(self.counts * self.idf),
            np.log((self.used + 0.3) / (self.seen + 4)),
            np.log1p(first),
            first / len(position),
            np.log1p(self.place),
            *(holds[:, :top].sum(axis=1) for top in (1, 2, 3, 6)),
            holds @ (1 / (2 + position)),
            (holds * scores).max(axis=1),
            np.log1p(holds @ np.maximum(scores, 0)),
            (holds * (scores - scores.max() + 1)).max(axis=1),
            np.full(len(first), math.log(1 + len(self.found))),
        ]


RAREST = 3


class Text:
    """A story as the three networks see it."""

    def __init__(self, story: Story, rates: Rates, own: set[str] | None = None) -> None:
        self.sentences = [sentence.text for sentence in story.sentences[:READ_SENTENCES]]
        written = [_WORD.findall(sentence) for sentence in self.sentences]
        stems = [[stem(word.lower()) for word in each] for each in written]
        self.lengths = np.array([len(each) for each in stems], dtype=float)
        self.words = _Concepts(stems, rates, own)
        self.pairs = _Concepts([pairs_of(each) for each in stems], rates, own)
        capitals = [i > 0 and w[0].isupper() for each in written for i, w in enumerate(each)]
        self._capital = np.bincount(self.words.found, capitals) / self.words.counts if capitals else 0
        flat, stop = [word for each in written for word in each], word_list("stop")
        self._stop = np.array([flat[i].lower() in stop for i in self.words.first], dtype=float)
        self._digit = np.array([flat[i][0].isdigit() for i in self.words.first], dtype=float)
        cues = [[bool(cue.search(sentence)) for cue in _CUES] for sentence in self.sentences]
        self._cues = np.array(cues, dtype=float).reshape(-1, len(_CUES))

    def sentence_rows(self) -> Array:
        words, position = self.words, np.arange(len(self.sentences))
        content = words.holds * (1 - self._stop)[:, None]
        size = content.sum(axis=0) + 1
        new = content * (words.holds.argmax(axis=1)[:, None] == position)
        weights = (
            np.log(words.counts),
            np.log(words.counts) * words.idf,
            words.idf,
            (words.used + 0.3) / (words.seen + 4),
            self._capital,
            words.holds[:, 0],
            words.holds[:, :3].max(axis=1),
        )
        columns = [
            *(np.log1p(position), position / len(position), *(position == i for i in range(3))),
            *(np.log1p(self.lengths), np.log(size), new.sum(axis=0) / size),
            np.full(len(position), math.log(len(position))),
            *(weight @ content / size for weight in weights),
            *(np.log1p(weight @ new) for weight in weights[:2]),
            (self.pairs.counts > 1) @ self.pairs.holds / (self.lengths + 1),
        ]
        return np.column_stack([*columns, self._cues])

    def word_rows(self, scores: Array) -> Array:
        holds = self.words.holds
        cues = holds @ self._cues / holds.sum(axis=1, keepdims=True)
        columns = [*self.words.rows(scores), self._capital, self._stop, self._digit]
        return np.column_stack([*columns, cues[:, 1:4]])

    def pair_rows(self, scores: Array, words: Array) -> Array:
        halves = [[self.words.number[w] for w in name.split()] for name in self.pairs.names]
        left, right = np.array(halves, dtype=int).reshape(-1, 2).T
        each = (np.log(words + 1e-9), self._capital + 0 * words, self._stop, np.log(self.words.counts))
        sides = [column[side] for column in each for side in (left, right)]
        return np.column_stack([*self.pairs.rows(scores), *sides])


def reference_concepts(story: Story) -> set[str]:
    lines = [stems_of(line) for reference in story.references for line in reference]
    return {concept for line in lines for concept in (*line, *pairs_of(line))}


def count_rates(stories: list[Story]) -> Rates:
    seen, used = Counter[str](), Counter[str]()
    for story in stories:
        lines = [stems_of(sentence.text) for sentence in story.sentences[:READ_SENTENCES]]
        held = {concept for line in lines for concept in (*line, *pairs_of(line))}
        seen.update(held)
        used.update(held & reference_concepts(story))
    return Rates(len(stories), {c: (seen[c], used[c]) for c in sorted(seen) if seen[c] >= RAREST})
