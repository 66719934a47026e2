"""Short news highlights in the article's own words.

`highlight`, what it returns and `HighlightsError` are the public interface. The modules below
serve the notebooks and the command, and may change.
"""

from os import PathLike

from paper_repro.errors import HighlightsError
from paper_repro.lines.highlight import Highlight, Highlights
from paper_repro.lines.highlight import Limits as _Limits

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
) -> Highlights:
    """The highlights of one English article.

    `system` is lead, sentence, phrase or coverage (the default), and `parser` is spacy (the
    default), stanford or stanza. `max_words` bounds all highlights together and `max_chars` each
    one. Raises `HighlightsError` for input that cannot be used. Safe from several threads.
    """
    from paper_repro.corpus.story import Record
    from paper_repro.tool.engine import summarise
    from paper_repro.tool.settings import choose

    if not isinstance(text, str) or not isinstance(title, str | None):
        raise HighlightsError("The article and its title must be strings. Read a file first.")
    settings, notices = choose(
        system, parser, model, _Limits(count, max_words, max_chars, compress)
    )
    result = summarise(Record("", text, title), settings)
    result.warnings[:0] = notices
    return result
