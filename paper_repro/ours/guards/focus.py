"""The words that a user asks to have covered, and the sentences that they pin or ban."""

from collections.abc import Sequence

from paper_repro.core.highlight import Limits
from paper_repro.core.story import Story
from paper_repro.core.words import stems_of, words

_SENTENCES_A_WORD = 4


def covers(text: str, focus: str) -> bool:
    """In any letter case and inflection."""
    return f" {' '.join(stems_of(focus))} " in f" {' '.join(stems_of(text))} "


def quoted_by(story: Story, quotes: Sequence[str]) -> list[int]:
    """The sentences that hold the words of one of the quotes, whatever their case and marks."""
    wanted = [f" {' '.join(words(quote))} " for quote in quotes]
    texts = (f" {' '.join(words(s.text))} " for s in story.sentences if wanted)
    return [index for index, text in enumerate(texts) if any(each in text for each in wanted)]


def pinned(story: Story, limits: Limits) -> list[int]:
    """The first sentence that each pin quotes."""
    return [index for pin in limits.pin for index in quoted_by(story, [pin])[:1]]


def wanted_first(story: Story, ranked: Sequence[int], limits: Limits) -> list[int]:
    """The pinned sentences, the best few for each focus, and then all that are not banned."""
    banned = quoted_by(story, limits.ban)
    ranked = [index for index in ranked if index not in banned]
    holding = ([i for i in ranked if covers(story.sentences[i].text, w)] for w in limits.focus)
    focused = (index for each in holding for index in each[:_SENTENCES_A_WORD])
    return list(dict.fromkeys([*pinned(story, limits), *focused, *ranked]))
