"""Short news highlights in the article's own words.

`highlight`, `check`, what they return and `HighlightsError` are the tool's interface. The
paper's method is in `paper_repro.paper`, and `paper_repro.study` runs it on a corpus.
"""

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from paper_repro.core.errors import HighlightsError
from paper_repro.core.highlight import Highlight
from paper_repro.core.highlight import Limits as _Limits
from paper_repro.core.story import Record as _Record
from paper_repro.tool.result import Highlights

if TYPE_CHECKING:
    from paper_repro.ours.checking import Check

__all__ = ["Highlight", "Highlights", "HighlightsError", "check", "highlight"]


def highlight(
    text: str,
    *,
    title: str | None = None,
    system: str | None = None,
    parser: str | None = None,
    model: str | PathLike[str] | None = None,
    count: int | None = None,
    max_words: int | None = None,
    max_chars: int | None = None,
    compress: bool = True,
    focus: str | Sequence[str] | None = None,
    explain: bool = False,
    pin: str | Sequence[str] | None = None,
    ban: str | Sequence[str] | None = None,
    alternatives: int = 0,
) -> Highlights:
    """The highlights of one English article.

    `system` is briefing (the default), coverage, phrase, sentence or lead, and `parser` is spacy
    (the default), stanford or stanza. `max_words` bounds all highlights together and `max_chars`
    each one. `focus` names words to cover, and `explain` gives each line an `explanation`.
    `pin` and `ban` quote sentences to use and not to use. Each line gets up to that many
    `alternatives`.
    Raises `HighlightsError` for input that cannot be used. Safe from several threads.
    """
    from dataclasses import replace

    from paper_repro.tool.engine import summarise
    from paper_repro.tool.settings import choose

    wishes = _several(focus), _several(pin), _several(ban)
    limits = _Limits(count, max_words, max_chars, compress, *wishes, alternatives)
    record = _record(text, title)
    settings, notices = choose(system, parser, model, limits)
    result = summarise(record, replace(settings, explain=bool(explain)))
    result.warnings[:0] = notices
    return result


def check(text: str, line: str, *, title: str | None = None, parser: str | None = None) -> "Check":
    """Which words of a typed line the article lacks, and which rules on meaning the line breaks."""
    from paper_repro.tool.engine import check_lines
    from paper_repro.tool.settings import choose

    return check_lines(_record(text, title), [line], choose(None, parser, None, _Limits())[0])[0]


def _record(text: str, title: str | None) -> _Record:
    if not isinstance(text, str) or not isinstance(title, str | None):
        raise HighlightsError("The article and its title must be strings. Read a file first.")
    return _Record("", text, title)


def _several(given: Any) -> tuple[str, ...]:
    if isinstance(given, Sequence) and not isinstance(given, str):
        return tuple(given)
    return () if given is None else (given,)
