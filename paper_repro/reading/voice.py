"""Whose word a sentence is: the article's own, or someone else's."""

from enum import StrEnum
from functools import lru_cache

from paper_repro.core.story import Story
from paper_repro.reading.accounts import JUDGED_AT_ONCE, chances
from paper_repro.reading.corrections import corrected_sentences
from paper_repro.reading.quotations import quoted_sentences

# Far below a half: a duller line costs little, and a libel a lot.
THRESHOLD = 0.01


class Voice(StrEnum):
    OWN = "the article's own"
    QUOTATION = "inside a quotation"
    ACCOUNT = "someone's account, or refuted"
    CORRECTED = "the subject of a correction"


def voice_of(story: Story, index: int) -> Voice:
    """Worked out once, when the first of its neighbours is asked for. Most are never needed."""
    if marked := _marked(story).get(index):
        return marked
    first, place = index - index % JUDGED_AT_ONCE, index % JUDGED_AT_ONCE
    return Voice.ACCOUNT if _chances(story, first)[place] > THRESHOLD else Voice.OWN


@lru_cache(maxsize=8)
def _marked(story: Story) -> dict[int, Voice]:
    voices = dict.fromkeys(corrected_sentences(story), Voice.CORRECTED)
    return voices | dict.fromkeys(quoted_sentences(story.article, story.sentences), Voice.QUOTATION)


_chances = lru_cache(maxsize=32)(chances)
