"""Model-labelled highlights as word positions in the raw article, so that splitting may change."""

import hashlib
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from paper_repro.core.story import Story
from paper_repro.ours.alignment import align

_WORD = re.compile(r"[^\W_]+")
_PRONOUNS = ("he", "she", "his", "her", "him", "it", "its", "they", "their", "them")


class Labels(NamedTuple):
    """The labeller saw the first `read` words. Each line is ranges of words, as in "3-9 12-14".

    A graded cut adds its grade: "3-9 12-14:2". A judgement has one line, of grades by a word of
    each sentence: "5:3 31:1?".
    """

    digest: str
    read: int
    lines: tuple[str, ...]


class Line(NamedTuple):
    """`kept` has the offset in the sentence of each word that stayed."""

    sentence: int
    kept: frozenset[int]
    grade: int | None = None


class Labelled(NamedTuple):
    """The labeller saw the first `read` sentences. The main news is the first line."""

    story: Story
    read: int
    lines: list[Line]


class Judged(NamedTuple):
    """By sentence: its grade from 0 to 3, and whether it is clear."""

    story: Story
    grades: dict[int, int]
    unclear: set[int]


def to_labels(article: str, row: Mapping[str, Any]) -> Labels:
    """From `sentences`, and `highlights` that each have a `sentence` and a `text`."""
    sentences = [_words(sentence) for sentence in row["sentences"]]
    places = _align([word for each in sentences for word in each], _words(article))
    lines = []
    for line in row["highlights"]:
        start = sum(map(len, sentences[: line["sentence"]]))
        kept = _kept(_words(line["text"]), sentences[line["sentence"]])
        lines.append(_ranges([places[start + i] for i in kept if start + i in places]))
    read = max(places.values(), default=-1) + 1
    return Labels(_digest(article, read), read, tuple(filter(None, lines)))


def apply_labels(story: Story, labels: Labels) -> Labelled | None:
    """None if this copy of the article has other words."""
    if _digest(story.article, labels.read) != labels.digest or not story.sentences:
        return None
    offsets = [word.start() for word in _WORD.finditer(story.article)]
    ends, lines = [sentence.end for sentence in story.sentences], list[Line]()
    for line, _, grade in (each.partition(":") for each in labels.lines):
        pairs = [map(int, each.split("-")) for each in line.split()]
        kept = [offset for first, last in pairs for offset in offsets[first : last + 1]]
        number = Counter(bisect_left(ends, offset) for offset in kept).most_common(1)[0][0]
        if number < len(ends) and kept[-1] >= (start := story.sentences[number].start):
            own = frozenset(offset - start for offset in kept)
            lines.append(Line(number, own, int(grade) if grade else None))
    read = min(len(ends), bisect_left(ends, offsets[labels.read - 1]) + 1)
    return Labelled(story, read, lines) if lines else None


def apply_judgements(story: Story, labels: Labels) -> Judged | None:
    if _digest(story.article, labels.read) != labels.digest:
        return None
    offsets = [word.start() for word in _WORD.finditer(story.article)]
    ends, judged = [sentence.end for sentence in story.sentences], Judged(story, {}, set())
    for word, _, value in (each.partition(":") for each in labels.lines[0].split()):
        number = bisect_left(ends, offsets[int(word)])
        if number < len(ends) and offsets[int(word)] >= story.sentences[number].start:
            judged.grades[number] = int(value[0])
            if value.endswith("?"):
                judged.unclear.add(number)
    return judged


def _kept(line: Sequence[str], sentence: Sequence[str]) -> list[int]:
    """A pronoun counts as kept where the labeller put a name in its place."""
    pairs = [(-1, -1), *align(line, sentence).items(), (len(line), len(sentence))]
    kept = [place for _, place in pairs[1:-1]]
    for (a, b), (c, d) in pairwise(pairs):
        if c - a > 1:
            kept += [place for place in range(b + 1, d) if sentence[place] in _PRONOUNS][-1:]
    return sorted(kept)


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]


def _digest(article: str, read: int) -> str:
    return hashlib.sha256(" ".join(_words(article)[:read]).encode()).hexdigest()[:8]


def _align(some: Sequence[str], among: Sequence[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, some, among, autojunk=False).get_matching_blocks()
    return {a + n: b + n for a, b, size in blocks for n in range(size)}


def _ranges(places: Sequence[int]) -> str:
    runs = ([p for _, p in run] for _, run in groupby(enumerate(places), lambda x: x[1] - x[0]))
    return " ".join(f"{run[0]}-{run[-1]}" for run in runs)
