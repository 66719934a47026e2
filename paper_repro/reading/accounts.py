"""A small encoder's chance that a sentence is only someone's account, or is refuted.

It reads a sentence among its neighbours, since the sign is seldom in the sentence itself.
"""

import re
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from paper_repro.core.files import WEIGHTS
from paper_repro.core.story import Story

ENCODER, VOCABULARY = "voice.onnx", "voice-vocabulary.txt"
JUDGED_AT_ONCE, ABOVE, BELOW = 13, 4, 3
# A sentence's source and its pointers back stand at its ends.
_FIRST_PIECES, _LAST_PIECES, _HEADING_PIECES = 20, 7, 10
_MOST_PIECES = 512
_TITLE_AS_LABEL = 5


class Window(NamedTuple):
    """Word pieces, and for each sentence where its own begin and end."""

    pieces: list[int]
    places: list[tuple[int, int]]


def chances(story: Story, first: int) -> list[float]:
    """Of the `JUDGED_AT_ONCE` sentences from `first` on."""
    read = range(max(0, first - ABOVE), min(len(story.sentences), first + JUDGED_AT_ONCE + BELOW))
    pieces, places = window(story, read, _tokenizer())
    (log_odds,) = _session().run(None, {"pieces": np.array([pieces], dtype=np.int64)})
    means = np.array([log_odds[0, start:end].mean() for start, end in places])
    return (1 / (1 + np.exp(-means)))[first - read.start :][:JUDGED_AT_ONCE].tolist()


def window(story: Story, read: range, tokenizer: Any) -> Window:
    """With less of each sentence's opening, if the encoder could not hold them all."""
    tries = (_window(story, read, tokenizer, first) for first in range(_FIRST_PIECES, 0, -2))
    return next(each for each in tries if len(each.pieces) <= _MOST_PIECES)


def _window(story: Story, read: range, tokenizer: Any, first: int) -> Window:
    def encode(text: str) -> list[int]:
        return tokenizer.encode(text, add_special_tokens=False).ids

    made = Window([tokenizer.token_to_id("[CLS]")], [])
    for index in read:
        if heading := heading_above(story, index):
            made.pieces.extend([*encode(f"# {heading}")[:_HEADING_PIECES], *encode("#")])
        own = encode(story.sentences[index].text)
        if len(own) > first + _LAST_PIECES:
            own = own[:first] + own[-_LAST_PIECES:]
        start = len(made.pieces)
        made.pieces.extend([*own, tokenizer.token_to_id("[SEP]")])
        made.places.append((start, len(made.pieces)))
    if read.stop == len(story.sentences):  # A rating may be the last line.
        made.pieces.extend(encode(f"# {heading_above(story, read.stop)}")[:_HEADING_PIECES])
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


@cache
def _tokenizer() -> Any:
    from tokenizers import BertWordPieceTokenizer

    return BertWordPieceTokenizer(str(WEIGHTS / VOCABULARY))


@cache
def _session() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # One thread, so that sums are taken in one order and every process gives the same bytes.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(WEIGHTS / ENCODER, options)
