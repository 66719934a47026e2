"""The words that a user asks to have covered."""

from collections.abc import Sequence

from paper_repro.core.story import Story
from paper_repro.core.words import stems_of

_SENTENCES_A_WORD = 4


def covers(text: str, focus: str) -> bool:
    """In any letter case and inflection."""
    return f" {' '.join(stems_of(focus))} " in f" {' '.join(stems_of(text))} "


def focused_first(story: Story, ranked: Sequence[int], focus: Sequence[str]) -> list[int]:
    """The best few sentences for each word, and then the others."""
    holding = ([i for i in ranked if covers(story.sentences[i].text, word)] for word in focus)
    return list(
        dict.fromkeys([*(i for each in holding for i in each[:_SENTENCES_A_WORD]), *ranked])
    )
