"""Finds the title and the paragraphs in text that people typed, wrapped or marked up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paper_repro.corpus.story import Span
from paper_repro.words import count_words, word_list

_BLANK_LINE = re.compile(r"(\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|[\x0c\u2029]")
_BULLET = re.compile(r"[^\S\r\n]*(?:[-*+•‣◦▪·–—]|\d{1,2}[.)])[^\S\r\n]+")
_FINAL_STOP = re.compile(r"""[.!?…:]["'”’)\]»]*\s*$""")
_HEADING = re.compile(r"\s*#{1,6}\s+")
_HEADING_WORDS = 12
_TITLE_WORDS = 25
_WIDEST_WRAP = 135


class Layout(NamedTuple):
    title: str | None
    paragraphs: list[Span]


def read_layout(text: str) -> Layout:
    """Headings are left out, and each item of a list is a paragraph."""
    blocks = list(_blocks(text))
    title, paragraphs = None, []
    for number, (start, end) in enumerate(blocks):
        block = text[start:end]
        marked, bullet = _HEADING.match(block), _BULLET.match(block)
        unfinished = len(blocks) > 1 and not _FINAL_STOP.search(block[-40:])
        asks = len(blocks) > 2 and re.fullmatch(r"[^.?!]+\?\s*", block[:400])
        length = count_words(block[:2000])
        if bullet:
            paragraphs.append((start + bullet.end(), end))
        elif number == 0 and (marked or unfinished or asks) and length <= _TITLE_WORDS:
            title = " ".join(block[marked.end() if marked else 0 :].split()).lstrip("\ufeff")
        elif not (marked or (unfinished and length <= _HEADING_WORDS and ". " not in block)):
            paragraphs.append((start, end))
    return Layout(title, paragraphs)


def _blocks(text: str) -> Iterator[Span]:
    """Runs of lines that belong together."""
    lines = _lines(text)
    if not lines:
        return
    lengths = sorted(end - start for start, end in lines)
    width = lengths[len(lengths) * 9 // 10]
    start = lines[0][0]
    for above, below in zip(lines, lines[1:], strict=False):
        gap = text[above[1] : below[0]]
        if _BLANK_LINE.search(gap) or _breaks(text[slice(*above)], text[slice(*below)], width):
            yield start, above[1]
            start = below[0]
    yield start, lines[-1][1]


def _lines(text: str) -> list[Span]:
    spans, start = [], 0
    for line in text.splitlines(keepends=True):
        if line.strip("\ufeff").strip():
            spans.append((start, start + len(line.rstrip())))
        start += len(line)
    return spans


def _breaks(above: str, below: str, width: int) -> bool:
    """Did the writer end the line above, or was it only wrapped?"""
    if _HEADING.match(above) or _HEADING.match(below) or re.fullmatch(r"\s*[-=_*]{3,}", below):
        return True
    finished = bool(_FINAL_STOP.search(above[-40:]))
    full = width <= _WIDEST_WRAP and len(above) + 1 + len(below.split()[0]) > 0.85 * width
    if bullet := _BULLET.match(below):
        ambiguous = bullet[0].strip()[0] in "–—-0123456789"
        return finished or not (full and ambiguous) or bool(_BULLET.match(above))
    if below.lstrip()[0].islower() or above.endswith((",", ";", "-")):
        return False
    last = above.split()[-1].lower()
    if last.rstrip(".") in word_list("titles") or last in ("the", "a", "an", "of", "and", "to"):
        return False
    return not full
