"""A small encoder's chance that a sentence is only someone's account, or is refuted.

It reads a sentence among its neighbours, since the sign is seldom in the sentence itself.
"""

import re
from typing import NamedTuple

import numpy as np

from paper_repro.core.encoder import MOST_PIECES, encoder, pieces_of, tokenizer
from paper_repro.core.story import Story

ENCODER = "voice.onnx"
JUDGED_AT_ONCE, ABOVE, BELOW = 13, 4, 3
# A sentence's source and its pointers back stand at its ends.
_FIRST_PIECES, _LAST_PIECES, _HEADING_PIECES = 20, 7, 10
_TITLE_AS_LABEL = 5


class Window(NamedTuple):
    """Word pieces, and for each sentence where its own begin and end."""

    pieces: list[int]
    places: list[tuple[int, int]]


def chances(story: Story, first: int) -> list[float]:
    """Of the `JUDGED_AT_ONCE` sentences from `first` on."""
    read = range(max(0, first - ABOVE), min(len(story.sentences), first + JUDGED_AT_ONCE + BELOW))
    pieces, places = window(story, read)
    (log_odds,) = encoder(ENCODER).run(None, {"pieces": np.array([pieces], dtype=np.int64)})
    means = np.array([log_odds[0, start:end].mean() for start, end in places])
    return (1 / (1 + np.exp(-means)))[first - read.start :][:JUDGED_AT_ONCE].tolist()


def window(story: Story, read: range) -> Window:
    """With less of each sentence's opening, if the encoder could not hold them all."""
    tries = (_window(story, read, first) for first in range(_FIRST_PIECES, 0, -2))
    return next(each for each in tries if len(each.pieces) <= MOST_PIECES)


def _window(story: Story, read: range, first: int) -> Window:
    made = Window([tokenizer().token_to_id("[CLS]")], [])
    for index in read:
        if heading := heading_above(story, index):
            made.pieces.extend([*pieces_of(f"# {heading}")[:_HEADING_PIECES], *pieces_of("#")])
        own = pieces_of(story.sentences[index].text)
        if len(own) > first + _LAST_PIECES:
            own = own[:first] + own[-_LAST_PIECES:]
        start = len(made.pieces)
        made.pieces.extend([*own, tokenizer().token_to_id("[SEP]")])
        made.places.append((start, len(made.pieces)))
    if read.stop == len(story.sentences):  # A rating may be the last line.
        made.pieces.extend(pieces_of(f"# {heading_above(story, read.stop)}")[:_HEADING_PIECES])
    return made


def heading_above(story: Story, index: int) -> str:
    """What cleaning took out above a sentence. A title counts only if it is a mere label."""
    sentences = story.sentences
    start = sentences[index - 1].end if index else 0
    end = sentences[index].start if index < len(sentences) else len(story.article)
    lines = story.article[max(start, end - 300) : end].splitlines(keepends=True)
    # What stands on the sentence's own line is a dateline or a link.
    own_lines = [line for line in lines if line[-1] in "\r\n" or index == len(sentences)]
    found = re.findall(r"[\w'’?]+", "".join(own_lines))
    return " ".join(found) if index or len(found) <= _TITLE_AS_LABEL else ""
