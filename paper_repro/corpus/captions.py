"""Photo captions in CNN's stories of 2007-2008, where one follows the first paragraph.

The rule rests on position, so it belongs to that corpus alone and never to the tool.
"""

import re
from dataclasses import replace

from paper_repro.core.story import Story
from paper_repro.core.words import count_words

_LONGEST = 23
_CARRIES_ON = re.compile(
    r"""(?x)^(["'(] | (He|She|It|They|We|I|You|His|Her|Its|Their|But|And|So|Yet|Or|Now|Then|That
    |There|If|Not|No|Instead|However|Today|Here|Just|Well|Still|Both|When|What|Why|How)\b)
    | \?$ | \b(you|your)\b"""
)
_REPORTS = re.compile(r"\b(said|told|added|according to)\b")
_POINTS = re.compile(
    r"""(?x)[,(]\ ?(far\ )?(left|right|center|[LRC])[,).] | \b(pictured|file\ photo|undated)\b
    | \b(shown|seen)\ (here|in)\b | \b[Tt]his\ (photo|image|picture)"""
)
_PRESENT = re.compile(r"\b[A-Z]\w+,? (?!was|has|as|his|its|is\b)[a-z]+[^su\W]s\b")


def find_caption(story: Story) -> int | None:
    """The index of the sentence that is probably a caption."""
    for index, sentence in enumerate(story.sentences[1:4], 1):
        text = sentence.text
        if _POINTS.search(text):
            return index
        plain = count_words(text) <= _LONGEST and not _CARRIES_ON.search(text)
        if plain and not _REPORTS.search(text) and (index == 1 or _PRESENT.search(text)):
            return index
    return None


def without_caption(story: Story) -> Story:
    caption = find_caption(story)
    kept = (sentence for index, sentence in enumerate(story.sentences) if index != caption)
    return replace(story, sentences=tuple(kept))
