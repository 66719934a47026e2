"""Paragraph breaks of the CNN stories. The hub's copy has none, so we keep their places.

A place is the number of words before the break, which holds for any copy and any splitter.
"""

import csv
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from paper_repro.core.files import read_text, write_text
from paper_repro.core.story import Story
from paper_repro.core.words import words

_FILE = Path(__file__).with_name("paragraphs.csv")


def with_paragraphs(story: Story) -> Story:
    breaks, sentences, before, end = _stored().get(story.id, ()), [], 0, 0
    for sentence in story.sentences:
        before, end = before + len(words(story.article[end : sentence.start])), sentence.start
        sentences.append(sentence._replace(paragraph=bisect_right(breaks, before)))
    return replace(story, sentences=tuple(sentences))


def find_breaks(article: str, broken: str) -> list[int]:
    """Where `article` has the breaks of `broken`, a copy whose words may differ here and there."""
    own, other = words(article), words(broken)
    places = set(accumulate(len(words(line)) for line in broken.split("\n")))
    blocks = (
        [(0, 0, len(own))]
        if own == other
        else SequenceMatcher(None, other, own).get_matching_blocks()
    )
    return sorted({b + p - a for a, b, size in blocks for p in places if a <= p < a + size} - {0})


def store_breaks(breaks: Mapping[str, Sequence[int]]) -> None:
    lengths = {name: (b - a for a, b in pairwise([0, *each])) for name, each in breaks.items()}
    rows = (f"{name},{' '.join(map(str, each))}\n" for name, each in lengths.items())
    write_text(_FILE, "id,words a paragraph\n" + "".join(rows))


@cache
def _stored() -> dict[str, Sequence[int]]:
    rows = list(csv.reader(read_text(_FILE).splitlines()))[1:]
    return {name: list(accumulate(map(int, lengths.split()))) for name, lengths in rows}
