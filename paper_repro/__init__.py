"""Short news highlights in the article's own words.

`highlight`, what it returns and `HighlightsError` are the tool's interface. The paper's method is
in `paper_repro.paper`, and `paper_repro.study` runs it on a corpus.
"""

from collections.abc import Sequence
from os import PathLike
from typing import Any

from paper_repro.core.errors import HighlightsError
from paper_repro.core.highlight import Highlight
from paper_repro.core.highlight import Limits as _Limits
from paper_repro.tool.result import Highlights

__all__ = ["Highlight", "Highlights", "HighlightsError", "highlight"]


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
) -> Highlights:
    """The highlights of one English article.

    `system` is briefing (the default), coverage, phrase, sentence or lead, and `parser` is spacy
    (the default), stanford or stanza. `max_words` bounds all highlights together and `max_chars`
    each one. `focus` names words to cover, and `explain` gives each line an `explanation`.
    Raises `HighlightsError` for input that cannot be used. Safe from several threads.
    """
    from dataclasses import replace

    from paper_repro.core.story import Record
    from paper_repro.tool.engine import summarise
    from paper_repro.tool.settings import choose

    if not isinstance(text, str) or not isinstance(title, str | None):
        raise HighlightsError("The article and its title must be strings. Read a file first.")
    many = isinstance(focus, Sequence) and not isinstance(focus, str)
    wanted: Any = focus if many else () if focus is None else (focus,)
    limits = _Limits(count, max_words, max_chars, compress, tuple(wanted))
    settings, notices = choose(system, parser, model, limits)
    result = summarise(Record("", text, title), replace(settings, explain=bool(explain)))
    result.warnings[:0] = notices
    return result
