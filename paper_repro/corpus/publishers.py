"""What publishers keep their stories in: JSON documents, feeds and Word files."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from paper_repro.corpus.fields import Failure, Fields, to_record
from paper_repro.corpus.pages import read_fragment
from paper_repro.corpus.story import Record
from paper_repro.errors import HighlightsError

_LARGEST_WORD_TEXT = 10_000_000


def read_json_document(document: Any, name: str, fields: Fields) -> Iterator[Record | Failure]:
    """An array of records, one record, or the one array of records that an API's answer wraps."""
    whole = to_record(document, fields, name)
    if isinstance(whole, Record):
        yield whole
        return
    arrays = [document] if isinstance(document, list) else list(_arrays(document, 3))
    usable = [a for a in arrays if any(isinstance(to_record(row, fields, ""), Record) for row in a)]
    if len(usable) > 1:
        raise HighlightsError(f"{name}: {len(usable)} arrays hold stories. Give one of them.")
    if not usable and len(arrays) != 1:
        yield whole
        return
    for number, row in enumerate((usable or arrays)[0], 1):
        yield to_record(row, fields, f"{name}, record {number}")


def read_feed(data: bytes, name: str) -> Iterator[Record | Failure]:
    import feedparser

    # A stream, because the library would take a string for an address.
    feed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    if not feed.get("version"):
        raise HighlightsError(f"{name}: not an RSS or Atom feed.")
    for number, entry in enumerate(feed.entries, 1):
        known = entry.get("id") or entry.get("link") or f"{name}, item {number}"
        bodies = [*entry.get("content", ()), entry.get("summary_detail") or {}]
        body = max(bodies, key=lambda each: len(each.get("value", "")))
        try:
            text = body.get("value", "")
            marked = text and "html" in body.get("type", "")
            record = read_fragment(text, known) if marked else Record(known, text, layout="web")
            yield record._replace(title=entry.get("title") or None)
        except HighlightsError as error:
            yield Failure(known, str(error))
    if "no element found" in str(fault := feed.get("bozo_exception")) or "unclosed" in str(fault):
        raise HighlightsError(f"{name}: the feed is cut short, so its last items may be missing.")


def read_word(data: bytes, name: str) -> Record:
    import mammoth

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        size = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if size > _LARGEST_WORD_TEXT:
            raise HighlightsError(f"{name}: over {_LARGEST_WORD_TEXT:,} bytes of text, unpacked.")
        styles = "p[style-name='Title'] => h1:fresh\np[style-name='caption'] => figure:fresh"
        page = mammoth.convert_to_html(
            io.BytesIO(data), style_map=styles, convert_image=lambda _: []
        )
    except HighlightsError:
        raise
    except Exception as error:  # The library has no error of its own for a damaged file.
        raise HighlightsError(f"{name}: not a readable Word file ({error}).") from None
    return read_fragment(page.value or "<p></p>", name)


def _arrays(value: Any, depth: int) -> Iterator[list[Any]]:
    if isinstance(value, list) and any(isinstance(row, dict) for row in value):
        yield value
    elif isinstance(value, dict) and depth:
        for each in value.values():
            yield from _arrays(each, depth - 1)
