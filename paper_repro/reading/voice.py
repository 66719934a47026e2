"""Whose word a sentence is: the article's own, or someone else's."""

import re
from enum import StrEnum
from functools import lru_cache

from paper_repro.core.story import Story
from paper_repro.reading.accounts import JUDGED_AT_ONCE, chances, heading_above
from paper_repro.reading.corrections import corrected_sentences
from paper_repro.reading.quotations import quoted_sentences

# Far below a half: a duller line costs little, and a libel a lot.
THRESHOLD = 0.01
# But an opening sentence is the main news, and one that names a source is seldom a bare claim.
KINDER_THRESHOLD = 0.1
_SOURCED = re.compile(r"(?i)\b(said|says|according to)\b")
# The encoder has little to go on where an account is announced, or denied, in a few words.
_ANNOUNCING_WORDS, _LABEL_WORDS = 10, 2
_AN_ACCOUNT = re.compile(
    r"(?i)\b(lawsuit|complaint|indictment|affidavit|allegation|claim|rumou?r|plot|scenario)s?\b"
)
_A_DENIAL = re.compile(
    r"(?i)(\S+ ){0,2}(wrong|false|untrue|incorrect|myth|nonsense|not (so|true))( again| too)?\W*"
)


class Voice(StrEnum):
    OWN = "the article's own"
    QUOTATION = "inside a quotation"
    ACCOUNT = "someone's account, or refuted"
    CORRECTED = "the subject of a correction"


def voice_of(story: Story, index: int) -> Voice:
    """Worked out once, when the first of its neighbours is asked for. Most are never needed."""
    if marked := _marked(story).get(index):
        return marked
    sourced = _SOURCED.search(story.sentences[index].text)
    denied = any(_A_DENIAL.fullmatch(each.text) for each in story.sentences[index + 1 : index + 2])
    if not sourced and (denied or _is_announced(story, index)):
        return Voice.ACCOUNT
    first, place = index - index % JUDGED_AT_ONCE, index % JUDGED_AT_ONCE
    threshold = KINDER_THRESHOLD if sourced or not index else THRESHOLD
    return Voice.ACCOUNT if _chances(story, first)[place] > threshold else Voice.OWN


def _is_announced(story: Story, index: int) -> bool:
    heading = heading_above(story, index)
    if not index:  # A headline may name a lawsuit. Only a mere label announces one.
        return len(heading.split()) <= _LABEL_WORDS and bool(_AN_ACCOUNT.search(heading))
    above = heading or story.sentences[index - 1].text
    announces = _AN_ACCOUNT.search(above) or _SOURCED.search(heading)
    return len(above.split()) <= _ANNOUNCING_WORDS and bool(announces)


@lru_cache(maxsize=8)
def _marked(story: Story) -> dict[int, Voice]:
    voices = dict.fromkeys(corrected_sentences(story), Voice.CORRECTED)
    return voices | dict.fromkeys(quoted_sentences(story.article, story.sentences), Voice.QUOTATION)


_chances = lru_cache(maxsize=32)(chances)
