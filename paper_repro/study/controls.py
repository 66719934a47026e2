"""Outputs that share one thing with the phrase ILP's: its length, its sentences, or both."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from paper_repro.core.cut import whole
from paper_repro.core.highlight import Highlight
from paper_repro.core.story import Sentence, Story
from paper_repro.core.words import count_words
from paper_repro.paper.lead import first_words


class Control(NamedTuple):
    label: str
    write: Callable[[Story, Sequence[Highlight]], list[Highlight]]


def _lead_as_long(story: Story, lines: Sequence[Highlight]) -> list[Highlight]:
    return first_words(story, sum(count_words(line.text) for line in lines)).lines


def _uncut(story: Story, lines: Sequence[Highlight]) -> list[Highlight]:
    return [whole(Sentence(line.sentence, 0)) for line in lines]


def _truncated(story: Story, lines: Sequence[Highlight]) -> list[Highlight]:
    sources = (replace(story, sentences=(Sentence(line.sentence, 0),)) for line in lines)
    pairs = zip(sources, lines, strict=True)
    return [start for source, line in pairs for start in _lead_as_long(source, [line])]


CONTROLS = {
    "lead-matched": Control("Lead, as long as ILP phrase", _lead_as_long),
    "phrase-uncut": Control("ILP phrase's sentences, whole", _uncut),
    "phrase-truncated": Control("ILP phrase's sentences, first words", _truncated),
}
