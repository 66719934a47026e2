"""The sentences that stand inside a quotation, however long it runs and however it is marked."""

import re
from collections.abc import Iterator, Sequence

from paper_repro.core.story import Sentence, Span

_DOUBLE = (
    r"""``|[“„«]|(?:(?<![^\s(\[—–:-])|(?<=[.!?,])(?="[A-Za-z]))"(?=\S)""",
    r"""''|[”»]|(?<=\S)"|"(?!\S)""",
)
# An apostrophe stands inside a word, after a plural's "s", or before a dropped letter.
_SINGLE = (
    r"""(?<![^\s(\[—–:.-])['‘`](?![`']|\d\ds?\b|(?:em|til|n|s|cause|tis)\b)(?=\S)""",
    r"""(?<=[^\ss'])(?<!in)['’](?![\w'])|(?<=s)['’](?=[.,;:!?]|\s*$|\s+(?:said|says)\b)""",
)
_MARKS = [re.compile(f"(?P<opens>{opens})|{closes}") for opens, closes in (_DOUBLE, _SINGLE)]
_BLOCK_MARK = re.compile(r" {0,3}>(?![\d=])")
_LONGEST_UNCLOSED = 1200


def quoted_sentences(article: str, sentences: Sequence[Sentence]) -> Iterator[int]:
    """All but those that hold both their quotation's marks and other words, such as a speaker."""
    text = article[: sentences[-1].end + _LONGEST_UNCLOSED] if sentences else ""
    quotations = [span for marks in _MARKS for span in _quotations(text, marks)]
    blocks = _block_quotations(text, sentences)
    for index, sentence in enumerate(sentences):
        letters = [m.start() for m in re.finditer(r"\w", sentence.text)]
        first, last = (sentence.start + letters[end] if letters else 0 for end in (0, -1))
        for start, end in quotations:
            inside = start < first and last < end
            runs_over = start < sentence.start <= first < end or start < last < sentence.end < end
            if inside or runs_over:
                yield index
        if sentence.paragraph in blocks:
            yield index


def _quotations(text: str, marks: re.Pattern[str]) -> Iterator[Span]:
    """One that is not closed ends with its paragraph: the next one opens with a new mark."""
    opened = None
    for mark in marks.finditer(text):
        if opened is not None:
            yield opened, _unclosed(text, opened, mark.start()) if mark["opens"] else mark.end()
        opened = mark.start() if mark["opens"] else None
    if opened is not None:
        yield opened, _unclosed(text, opened, len(text))


def _unclosed(text: str, start: int, limit: int) -> int:
    limit = min(limit, start + _LONGEST_UNCLOSED)
    paragraph_end = re.compile(r"\n\s*\n|\r\r").search(text, start, limit)
    return paragraph_end.end() if paragraph_end else limit + 1


def _block_quotations(text: str, sentences: Sequence[Sentence]) -> set[int]:
    """The paragraphs behind a ">". If all are, the text is an article that was forwarded."""
    marked: dict[int, bool] = {}
    for sentence in sentences:
        if sentence.paragraph not in marked:
            line = max(text.rfind(end, 0, sentence.start) for end in "\r\n\ufeff") + 1
            marked[sentence.paragraph] = bool(_BLOCK_MARK.match(text, line))
    return set() if all(marked.values()) else {number for number in marked if marked[number]}
