"""For `coverage`: the chance that each word and word pair of an article is in its highlights."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from paper_repro.core.story import Story
from paper_repro.core.words import stem, stems_of, word_list
from paper_repro.ours.network import Array, Network, chance

_SPACED_WORD = re.compile(r"([\W_]*)([^\W_]+)")
_CONTEXT_SIZE = 16
_RAREST = 3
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


def pairs_of(stems: list[str]) -> list[str]:
    return [f"{a} {b}" for a, b in pairwise(stems)]


class _Concepts:
    """Words or word pairs, and where they occur. `own` leaves a story out of its own rates."""

    def __init__(self, sentences: list[list[str]], rates: Rates, own: set[str] | None) -> None:
        found = [name for sentence in sentences for name in sentence]
        self.names = list(dict.fromkeys(found))
        self.number = {name: index for index, name in enumerate(self.names)}
        self.found = np.array([self.number[name] for name in found], dtype=int)
        self.where = where = np.repeat(np.arange(len(sentences)), [len(each) for each in sentences])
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
        rare = self.seen < _RAREST
        self.seen, self.used = np.where(rare, 0, self.seen), np.where(rare, 0, self.used)
        self.idf = np.log((rates.stories + 1) / (self.seen + 1))

    def mean(self, values: Array, scores: Array | None = None) -> Array:
        """Over each concept's occurrences. Those in promising sentences count for more."""
        weights = (
            np.ones(len(self.found))
            if scores is None
            else (np.maximum(scores, 0) + 0.02)[self.where] ** 2
        )
        sums = [np.bincount(self.found, weights * column, len(self.names)) for column in values.T]
        return np.column_stack(sums) / np.bincount(self.found, weights, len(self.names))[:, None]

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


class Text:
    """A story as the three networks see it."""

    def __init__(self, story: Story, rates: Rates, own: set[str] | None = None) -> None:
        self.sentences = [sentence.text for sentence in story.sentences[:READ_SENTENCES]]
        found = [_SPACED_WORD.findall(sentence) for sentence in self.sentences]
        stems = [[stem(word.lower()) for _, word in each] for each in found]
        self.lengths = np.array([len(each) for each in stems], dtype=float)
        self.words = _Concepts(stems, rates, own)
        self.pairs = _Concepts([pairs_of(each) for each in stems], rates, own)
        rows = [row for each in found for row in _context(each)]
        self._context = np.array(rows, dtype=float).reshape(-1, _CONTEXT_SIZE)
        self._in_pair = np.flatnonzero([i > 0 for each in found for i in range(len(each))])
        means = self.words.mean(self._context[:, :2])
        self._capital, self._stop = means.T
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
        words = self.words
        rate = ((words.used + 0.3) / (words.seen + 4))[words.found]
        weight = (np.log(words.counts) * (1 - self._stop))[words.found]
        around = [_smooth(each, 2) for each in (rate, weight)]
        context = np.column_stack([self._context, *around, self._cues[words.where, 1:4]])
        return np.column_stack([*words.rows(scores), words.mean(context, scores)])

    def pair_rows(self, scores: Array, chances: Array) -> Array:
        words, second = self.words, self._in_pair
        lift = np.log((chances + 1e-4) * (words.seen + 4) / (words.used + 0.3))
        each = np.column_stack(
            [np.log(chances + 1e-9), self._capital, self._stop, np.log(words.counts)]
        )
        each, lift = each[words.found], lift[words.found]
        context = [each[second - 1], each[second], self._context[second, 2:]]
        context += [_smooth(lift, reach)[second] for reach in (2, 5)]
        return np.column_stack(
            [*self.pairs.rows(scores), self.pairs.mean(np.column_stack(context), scores)]
        )


def _context(found: list[tuple[str, str]]) -> Iterator[tuple[float, ...]]:
    """Each word's form, and its place among the marks of its sentence."""
    stop, times, reporting = map(word_list, ("stop", "network_times", "network_reporting"))
    commas = quotes = 0
    said, previous = False, ""
    for index, (gap, word) in enumerate(found):
        lower, broken = word.lower(), gap != " " and gap not in "-'’"
        if broken:
            commas += "," in gap or "--" in gap
            quotes += '"' in gap or "“" in gap or "”" in gap
            said = said and "," not in gap
        yield (
            *(
                index > 0 and word[0].isupper(),
                lower in stop,
                broken,
                gap in "-'’",
                word[0].isdigit(),
            ),
            *(lower in times, lower.endswith("ed"), lower.endswith("ing"), lower.endswith("ly")),
            *(min(commas, 3), quotes % 2, said, index / len(found), min(len(word), 10)),
            *(previous in ("a", "an"), previous == "the"),
        )
        said, previous = said or lower in reporting, lower


def _smooth(values: Array, reach: int) -> Array:
    return np.convolve(np.pad(values, reach), np.ones(2 * reach + 1), "valid") / (2 * reach + 1)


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
    return Rates(len(stories), {c: (seen[c], used[c]) for c in sorted(seen) if seen[c] >= _RAREST})
