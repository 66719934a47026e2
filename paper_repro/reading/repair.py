"""Damage that a text took on its way here, mended before anything reads it."""

import re
from functools import cache
from typing import Any

from paper_repro.core.story import Record

_AT_LINE_END = re.compile(
    r"(?<![^\W\d_])([^\W\d_]{1,40})([-‐\xad])[ \t]*(?:\r\n|[\r\n]){1,2}[ \t]*(\w+)"
)


def repaired(record: Record) -> Record:
    """Without "Ã©" for "é", a terminal's colour codes, and hyphens that only end a line."""
    article = _AT_LINE_END.sub(_rejoined, _decoded(record.article)).replace("\xad", "")
    title = record.title and _decoded(record.title)
    changed = record.changed or article != record.article
    return record._replace(article=article, title=title, changed=changed)


def is_ordinary_word(word: str) -> bool:
    return word.lower() in _dictionary()


def _decoded(text: str) -> str:
    if text.isascii() and "\x1b" not in text:
        return text
    from ftfy import fix_encoding
    from ftfy.fixes import remove_terminal_escapes

    return "".join(map(fix_encoding, re.split("(\n)", remove_terminal_escapes(text))))


def _rejoined(match: re.Match[str]) -> str:
    """ "Author-ity" is one word, "well-known" keeps its hyphen, and "first- and" its space."""
    head, hyphen, tail = match.groups()
    if hyphen == "\xad" or (head + tail) in match.string or is_ordinary_word(head + tail):
        return head + tail
    if tail in ("and", "or", "to"):
        return f"{head}- {tail}"
    compound = is_ordinary_word(head) and is_ordinary_word(tail)
    return f"{head}-{tail}" if compound or not tail.islower() else head + tail


@cache
def _dictionary() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker()
