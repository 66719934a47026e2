"""Section 5, Baselines: the leading sentences. The leading words are our own addition."""

from paper_repro.core.cut import whole
from paper_repro.core.highlight import NO_LIMITS, Highlight, Limits, Outcome
from paper_repro.core.story import Sentence, Story
from paper_repro.core.words import count_words

_LOOKED_AT = 200


def lead(story: Story, limits: Limits = NO_LIMITS, count: int = 3) -> Outcome:
    """The first sentences that fit."""
    lines: list[Highlight] = []
    for sentence in story.sentences[: _LOOKED_AT + (limits.count or 0)]:
        if len(lines) < (limits.count or count) and limits.allow([*lines, line := whole(sentence)]):
            lines.append(line)
    return Outcome(lines)


def first_words(story: Story, budget: int) -> Outcome:
    """The first words, with the last sentence cut where the budget ends."""
    lines = []
    for sentence in story.sentences:
        pieces = sentence.text.split(" ")
        while count_words(" ".join(pieces)) > budget:
            pieces.pop()
        if budget > 0:
            lines.append(whole(Sentence(" ".join(pieces), sentence.start)))
        budget -= count_words(sentence.text)
        if budget <= 0:
            break
    return Outcome(lines)
