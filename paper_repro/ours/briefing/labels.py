"""Model-labelled highlights as word positions in the raw article, so that splitting may change."""

import hashlib
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, NamedTuple

from paper_repro.core.story import Story

_WORD = re.compile(r"[^\W_]+")


class Labels(NamedTuple):
    """The labeller saw the first `read` words. Each line is ranges of words, as in "3-9 12-14".

    Judgements have two lines: grades by a word of each sentence ("5:3 31:1?"), and cuts that are
    harmless or not ("3-9:1 12-14:0").
    """

    digest: str
    read: int
    lines: tuple[str, ...]


class Line(NamedTuple):
    """`kept` has the offset in the sentence of each word that stayed."""

    sentence: int
    kept: frozenset[int]


class Labelled(NamedTuple):
    """The labeller saw the first `read` sentences. The main news is the first line."""

    story: Story
    read: int
    lines: list[Line]


class Judged(NamedTuple):
    """By sentence: its grade from 0 to 3, whether it is clear, and whether each cut is harmless.

    A cut is keyed by the offsets in the sentence of its first and last word.
    """

    story: Story
    grades: dict[int, int]
    unclear: set[int]
    cuts: dict[int, dict[tuple[int, int], bool]]


def to_labels(article: str, row: Mapping[str, Any]) -> Labels:
    """From `sentences`, and `highlights` that each have a `sentence` and a `text`."""
    sentences = [_words(sentence) for sentence in row["sentences"]]
    places = _align([word for each in sentences for word in each], _words(article))
    lines = []
    for line in row["highlights"]:
        start = sum(map(len, sentences[: line["sentence"]]))
        kept = _align(_words(line["text"]), sentences[line["sentence"]]).values()
        lines.append(_ranges([places[start + i] for i in kept if start + i in places]))
    read = max(places.values(), default=-1) + 1
    return Labels(_digest(article, read), read, tuple(filter(None, lines)))


def apply_labels(story: Story, labels: Labels) -> Labelled | None:
    """None if this copy of the article has other words."""
    if _digest(story.article, labels.read) != labels.digest or not story.sentences:
        return None
    offsets = [word.start() for word in _WORD.finditer(story.article)]
    ends, lines = [sentence.end for sentence in story.sentences], list[Line]()
    for line in labels.lines:
        pairs = [map(int, each.split("-")) for each in line.split()]
        kept = [offset for first, last in pairs for offset in offsets[first : last + 1]]
        number = Counter(bisect_left(ends, offset) for offset in kept).most_common(1)[0][0]
        if number < len(ends) and kept[-1] >= (start := story.sentences[number].start):
            lines.append(Line(number, frozenset(offset - start for offset in kept)))
    read = min(len(ends), bisect_left(ends, offsets[labels.read - 1]) + 1)
    return Labelled(story, read, lines) if lines else None


def apply_judgements(story: Story, labels: Labels) -> Judged | None:
    if _digest(story.article, labels.read) != labels.digest:
        return None
    offsets = [word.start() for word in _WORD.finditer(story.article)]
    ends, judged = [sentence.end for sentence in story.sentences], Judged(story, {}, set(), {})
    for where, _, value in (each.partition(":") for each in " ".join(labels.lines).split()):
        first, *last = (offsets[int(word)] for word in where.split("-"))
        number = bisect_left(ends, first)
        if number == len(ends) or first < (start := story.sentences[number].start):
            continue
        if last:
            judged.cuts.setdefault(number, {})[first - start, last[0] - start] = value == "1"
        else:
            judged.grades[number] = int(value[0])
            if value.endswith("?"):
                judged.unclear.add(number)
    return judged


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
