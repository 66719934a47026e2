"""Which stories train, which develop and which test."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from paper_repro.core.errors import HighlightsError
from paper_repro.core.story import Record
from paper_repro.core.words import words

_SHARED_FIVE_GRAMS = 0.3
_FEWEST_STORIES = 10
_STUDENT_NEWS = "CNN Student News"
_CONFIRMING_STORIES = 600
# "PARIS, France (CNN)": the style of the paper's years.
_PLACE_DATELINE = re.compile(r"\s*[A-Z][A-Z.'’ -]{2,}(,[^()\n]{0,40})? *\(CNN\)")


class Splits(NamedTuple):
    train: list[Record]
    development: list[Record]
    test: list[Record]


def split_2007(records: Sequence[Record]) -> Splits:
    ordered = sorted(_distinct(records), key=lambda record: record.id)
    rest = _usable(ordered[600:], ordered[:600])
    return Splits(rest[:210], rest[210:], ordered[:600])


def split_2015(validation: Sequence[Record], test: Sequence[Record]) -> Splits:
    rest = _usable(sorted(validation, key=lambda record: record.id), test)
    return Splits(rest[200:], rest[:200], list(test))


def draw_confirming(records: Iterable[Record], in_use: Iterable[Record]) -> Splits:
    """The first datelined stories by id that are no near copy of one in use, or of each other."""
    holders, sizes, drawn = defaultdict[str, list[int]](list), list[int](), list[Record]()

    def note(grams: set[str]) -> None:
        for gram in grams:
            holders[gram].append(len(sizes))
        sizes.append(len(grams))

    for record in in_use:
        note(_five_grams(record))
    for record in sorted(records, key=lambda record: record.id):
        datelined = _PLACE_DATELINE.match(record.article)
        if datelined and len(drawn) < _CONFIRMING_STORIES and _STUDENT_NEWS not in record.article:
            grams = _five_grams(record)
            shared = Counter(number for gram in grams for number in holders.get(gram, ()))
            if all(n < _SHARED_FIVE_GRAMS * min(len(grams), sizes[i]) for i, n in shared.items()):
                note(grams)
                drawn.append(record)
    return Splits([], [], drawn)


def split_own(records: Sequence[Record]) -> Splits:
    """A quarter test, and of the rest a fifth development, in an order that the ids fix."""
    ordered = sorted(_distinct(records), key=lambda r: hashlib.sha256(r.id.encode()).digest())
    test = ordered[: len(ordered) // 4]
    rest = _usable(ordered[len(test) :], test)
    if len(test) + len(rest) < _FEWEST_STORIES or len(rest) < 5:
        raise HighlightsError(
            f"A corpus needs at least {_FEWEST_STORIES} distinct stories with highlights, "
            f"and this one has {len(test) + len(rest)}."
        )
    return Splits(rest[len(rest) // 5 :], rest[: len(rest) // 5], test)


def _distinct(records: Sequence[Record]) -> list[Record]:
    first: dict[str, Record] = {}
    for record in records:
        first.setdefault(record.article or record.id, record)
    return list(first.values())


def _usable(records: Sequence[Record], test: Sequence[Record]) -> list[Record]:
    """Without near copies of a test story, and without Student News and its stock highlights."""
    holders = defaultdict(list)
    for number, record in enumerate(test):
        for gram in _five_grams(record):
            holders[gram].append(number)
    usable = []
    for record in records:
        grams = _five_grams(record)
        shared = Counter(number for gram in grams for number in holders.get(gram, ()))
        copied = max(shared.values(), default=0) >= _SHARED_FIVE_GRAMS * max(1, len(grams))
        if not copied and _STUDENT_NEWS not in record.article:
            usable.append(record)
    return usable


def _five_grams(record: Record) -> set[str]:
    tokens = words(record.article)
    return {" ".join(tokens[i : i + 5]) for i in range(len(tokens) - 4)}
