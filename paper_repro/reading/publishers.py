"""What publishers keep their stories in: JSON documents, feeds and e-mail."""

import email
import email.policy
import html
import io
import re
import time
from collections.abc import Iterator
from typing import Any, cast

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import decode
from paper_repro.core.story import Record
from paper_repro.reading.fields import Failure, Fields, to_record
from paper_repro.reading.pages import has_markup, read_fragment

# These describe a picture, and the library would take them for the item's own.
_OF_MEDIA = re.compile(r"(?s)<media:(description|title|text)\b[^>]*(?<!/)>.*?</media:\1>")
_CDATA_MARKS = re.compile(r"(<|&lt;)!\[CDATA\[|\]\](>|&gt;)")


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


def read_feed(text: str, name: str) -> Iterator[Record | Failure]:
    import feedparser

    # A stream, because the library would take a string for an address.
    feed = feedparser.parse(
        io.BytesIO(_OF_MEDIA.sub("", text).encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not feed.get("version"):
        raise HighlightsError(f"{name}: not an RSS or Atom feed.")
    for number, entry in enumerate(feed.entries, 1):
        known = entry.get("id") or entry.get("link") or f"{name}, item {number}"
        bodies = [*entry.get("content", ()), entry.get("summary_detail") or {}]
        body = max(bodies, key=lambda each: len(each.get("value", "")))
        try:
            text = _CDATA_MARKS.sub("", body.get("value", ""))
            record = Record(known, text, layout="web", changed=True)
            if text and "html" in body.get("type", ""):
                record = read_fragment(text, known)
            if has_markup(record.article):  # It was escaped twice.
                record = read_fragment(record.article, known)
            title = html.unescape(_CDATA_MARKS.sub("", entry.get("title", "")))
            # Asked for by `in`, since the library answers for one with the other, and warns.
            times = [entry[key] for key in ("published_parsed", "updated_parsed") if key in entry]
            date = time.strftime("%Y-%m-%d", times[0]) if times and times[0] else ""
            yield record._replace(title=title or None, link=entry.get("link", ""), date=date)
        except HighlightsError as error:
            yield Failure(known, str(error))
    if "no element found" in str(fault := feed.get("bozo_exception")) or "unclosed" in str(fault):
        raise HighlightsError(f"{name}: the feed is cut short, so its last items may be missing.")


def read_email(data: bytes, name: str) -> Record:
    message = email.message_from_bytes(data, policy=email.policy.default)
    body = message.get_body(("plain", "html"))
    if body is None:
        raise HighlightsError(f"{name}: this e-mail has no text. Give its attachment instead.")
    text = decode(cast(bytes, body.get_payload(decode=True)), name)
    record = Record(name, re.split(r"(?m)^-- \r?$", text)[0], changed=True)  # to the signature
    if body.get_content_subtype() == "html":
        record = read_fragment(text, name)
    sent = getattr(message["date"], "datetime", None)
    date = sent.date().isoformat() if sent else ""
    return record._replace(title=str(message["subject"] or "") or None, date=date)


def _arrays(value: Any, depth: int) -> Iterator[list[Any]]:
    if isinstance(value, list) and any(isinstance(row, dict) for row in value):
        yield value
    elif isinstance(value, dict) and depth:
        for each in value.values():
            yield from _arrays(each, depth - 1)
