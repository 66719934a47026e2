"""The sentences that a note at the foot corrects. It may stand too far off for the encoder."""

import re
from collections import Counter
from collections.abc import Iterator

from paper_repro.core.story import Story
from paper_repro.core.words import content_stems

_NOTE = re.compile(
    r"""(?imx) (?:^|(?<=[.!?]\ )) [^\w\n]{0,6} (?:
      (?:correct(?:ions?|ed)|clarification|update[ds]?|editor['’]?s['’]?\ note|retraction|apology
        |for\ the\ record|amendment|added) \b (?:[^\n:]{0,30}[:—–]|[.*]|[^\S\n]*$)
    | (?:an?\ |the\ )?(?:earlier|previous|original)\ (?:version|edition)s?\ of\ this
    | (?:since|after)\ (?:publication|this\ \w+\ was\ published) | \[\^\w+\]:
    | this\ (?:article|story|report|post|piece)\ (?:was|has\ been|originally|previously) )"""
)
_NUMBER = re.compile(
    r"\b(?:\d[\d,.]*\d|\d|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen)\b"
)
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+( [A-Z]\w+)*")
_LONGEST_NOTE, _MOST_NOTES, _FEW_SENTENCES = 600, 20, 2


def corrected_sentences(story: Story) -> Iterator[int]:
    """Those above a note that share its numbers or words.

    A note tells what is right, often in other words. So one word or name is enough if few
    sentences have it, except for the opening sentence, whose words a note repeats in any case.
    """
    for _, found in zip(range(_MOST_NOTES), _NOTE.finditer(story.article), strict=False):
        note = story.article[found.end() : found.end() + _LONGEST_NOTE]
        above = [sentence.text for sentence in story.sentences if sentence.end <= found.start()]
        numbers, words = set(_NUMBER.findall(note.lower())), _words(note)
        shared = [len(words & _words(text)) for text in above]
        enough = min(2, max([1, *shared]))
        stems = [set(content_stems(text)) for text in above]
        holders = Counter(stem for own in stems for stem in own)
        rare = {stem for stem in content_stems(note) if holders[stem] <= _FEW_SENTENCES}
        for index, text in enumerate(above):
            counted = numbers.intersection(_NUMBER.findall(text.lower()))
            named = index and rare & stems[index]
            if shared[index] >= enough or counted or named:
                yield index


def _words(text: str) -> set[str]:
    return set(content_stems(_NAME.sub("", text)))
