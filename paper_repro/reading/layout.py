"""Finds the title and the paragraphs in text that people typed, wrapped or marked up."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from paper_repro.core.story import Span
from paper_repro.core.words import content_stems, count_words, word_list
from paper_repro.reading.repair import is_ordinary_word
from paper_repro.reading.sentences import ends_between

_BLANK_LINE = re.compile(r"(\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\x0c\u2029]")
_BULLET = re.compile(r"[^\S\r\n]*(?:[-*+•‣◦▪·–—]|\d{1,2}[.)])[^\S\r\n]+")
_FINAL_STOP = re.compile(r"""[.!?…:]["'”’)\]»]*(?: *\([^()]*\))?\s*$""")
_CLOSING_REMARK = re.compile(r"[)\]\u2600-\u27bf\ufe0f\U0001f1e6-\U0001faff]$")
_HEADING = re.compile(r"\s*#{1,6}\s+")
# A sentence could go on after these, but a headline often ends in them.
_ENDS_A_HEADLINE = re.compile(
    r"(?:[,:–—] .{1,60} (?:says|said|told)| (?:on|in|by|for|about|after|before))$"
)
# Words that a headline goes without.
_OF_PROSE = re.compile(r"^(The|An?) |\b(an?|the|is|are|was|were|has|had|said|told|who|[a-z]+ed)\b")
_HEADING_WORDS = 12
_TITLE_WORDS = 25
_WIDEST_WRAP = 135


class Layout(NamedTuple):
    title: str | None
    paragraphs: list[Span]
    set_aside: list[tuple[Span, str]]


def read_layout(text: str, *, titled: bool = False) -> Layout:
    """Headings are set aside, and each item of a list is a paragraph.

    If the text is `titled` already, its first line is a title only if a heading would be.
    """
    blocks = list(_blocks(text))
    title, paragraphs, set_aside = None, [], []
    for number, (start, end) in enumerate(blocks):
        block = text[start:end]
        marked, bullet = _HEADING.match(block), _BULLET.match(block)
        length = count_words(block[:2000])
        remark = length > _HEADING_WORDS and _CLOSING_REMARK.search(block[-40:])
        unfinished = len(blocks) > 1 and not _is_finished(block) and not remark
        asks = not titled and len(blocks) > 2 and re.fullmatch(r"[^.?!]+\?\s*", block[:400])
        longest = _HEADING_WORDS if titled and not marked else _TITLE_WORDS
        if bullet:
            paragraphs.append((start + bullet.end(), end))
        elif number == 0 and (marked or unfinished or asks) and length <= longest:
            title = " ".join(block[marked.end() if marked else 0 :].split()).lstrip("\ufeff")
            set_aside.append(((start, end), "title"))
        elif marked or (unfinished and length <= _HEADING_WORDS and ". " not in block):
            set_aside.append(((start, end), "heading"))
        else:
            paragraphs.append((start, end))
    return Layout(title, paragraphs, set_aside)


def _is_finished(text: str) -> bool:
    return bool(_FINAL_STOP.search(text[-120:]))


def _blocks(text: str) -> Iterator[Span]:
    """Runs of lines that belong together."""
    if not (spans := _lines(text)):
        return
    lines = [text[start:end] for start, end in spans]
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    blanks = [bool(_BLANK_LINE.search(text[a[1] : b[0]])) for a, b in pairwise(spans)]
    runs_on = [_runs_on(*pair, width) and not _is_finished(pair[0]) for pair in pairwise(lines)]
    # In double-spaced text a blank line says nothing.
    doubled = any(runs_on) and all(blanks) and width <= _WIDEST_WRAP
    first = 0
    for n, (above, below) in enumerate(pairwise(lines)):
        if blanks[n] and not doubled:
            ends = not runs_on[n] or bool(_HEADING.match(above) or _BULLET.match(below))
        else:
            ends = _breaks(above, below, width, begun=first < n or (n > 0 and _is_prose(above)))
        if ends:
            yield spans[first][0], spans[n][1]
            first = n + 1
    yield spans[first][0], spans[-1][1]


def _lines(text: str) -> list[Span]:
    spans, start = [], 0
    for line in text.splitlines(keepends=True):
        if line.strip("\ufeff").strip():
            spans.append((start, start + len(line.rstrip())))
        start += len(line)
    return spans


def _is_prose(line: str) -> bool:
    return len(line.split()) > _HEADING_WORDS or bool(re.search(r"[a-z]{3}[.!?] ", line))


def _is_headline(line: str) -> bool:
    line = line.lstrip("\ufeff ")
    if line.startswith(("What ", "Why ", "How ")) and len(line.split()) <= _HEADING_WORDS // 2:
        return True
    return line[:1].isupper() and bool(_ENDS_A_HEADLINE.search(line[-100:]))


def _is_full(above: str, below: str, width: int) -> bool:
    return width <= _WIDEST_WRAP and len(above) + 1 + len(below.split()[0]) > 0.85 * width


def _runs_on(above: str, below: str, width: int) -> bool:
    """The words themselves say that the sentence is not over."""
    if (
        below.split()[0].islower()
        and below.lstrip()[0].isalpha()
        or above.endswith((",", ";", "-"))
    ):
        return True
    if not (_is_full(above, below, width) or _is_prose(above)) and _is_headline(above):
        return False
    last = above.rsplit(maxsplit=1)[-1]
    return last.lower().rstrip(".") in word_list("titles") or last in word_list("joining")


def _breaks(above: str, below: str, width: int, begun: bool) -> bool:
    """Did the writer end the line above, or was it only wrapped? It may be `begun` as prose."""
    if _HEADING.match(above) or _HEADING.match(below) or re.fullmatch(r"\s*[-=_*]{3,}", below):
        return True
    finished, full = _is_finished(above), _is_full(above, below, width)
    if bullet := _BULLET.match(below):
        ambiguous = bullet[0].strip()[0] in "–—-0123456789"
        return finished or not (full and ambiguous) or bool(_BULLET.match(above))
    if full or _runs_on(above, below, width):
        return False
    if not finished:
        return not begun and not _is_half_a_sentence(above, below)
    return not above.endswith(".") or ends_between(above, below)


def _is_half_a_sentence(above: str, below: str) -> bool:
    """A headline repeats words of its story, and a sentence's first half does not.

    The capital that opens the line below proves nothing if a name would have it anyway.
    """
    first, second = [*below.split(), ""][:2]
    if first.lower() in word_list("stop") or not _OF_PROSE.search(above[:400]):
        return False
    named = second[:1].isupper() or not first.isalpha() or not is_ordinary_word(first)
    sentence = re.split(r"(?<=[a-z]{3})[.!?] ", below[:400])[0]
    return named and set(content_stems(above[:400])).isdisjoint(content_stems(sentence))
