"""Users' files, as a stream of records. A story that cannot be read becomes a `Failure`."""

import gzip
import io
import json
import re
import tarfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, cast

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import decode, stream_lines
from paper_repro.core.story import Record
from paper_repro.reading.fields import DEFAULT_FIELDS, Failure, Fields, to_record
from paper_repro.reading.pages import read_html
from paper_repro.reading.publishers import read_email, read_feed, read_json_document
from paper_repro.reading.sheets import NoHeader, is_sheet, read_sheet
from paper_repro.reading.word import read_word

LARGEST_FILE = 10_000_000
LARGEST_COLLECTION = 100_000_000
INPUT_FORMATS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "docx": (".docx",),
    "email": (".eml",),
    "story": (".story",),
    "jsonl": (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz", ".json.gz"),
    "json": (".json",),
    "csv": (".csv", ".tsv"),
    "parquet": (".parquet",),
    "feed": (".rss", ".atom", ".xml"),
}
_PROLOGUE = r"(?is)(?:\s|<\?.{0,200}?\?>|<!--.{0,2000}?-->){0,200}"
_HEADER = r"(?:[\w-]+: .*\r?\n(?:[ \t].*\r?\n)*)"
_STARTS = {
    "html": re.compile(_PROLOGUE + r"<(?:!doctype html|html)\b"),
    "feed": re.compile(_PROLOGUE + r"<(?:rss|feed|rdf:rdf)\b"),
    "json": re.compile(r'\s*(\[\s*)?\{\s*"'),
    "email": re.compile(rf"(?i){_HEADER}{{1,200}}?(?:MIME-Version|Content-Type): "),
}
_REFUSED = {b"%PDF-": "a PDF", b"{\\rtf": "RTF", b"\xd0\xcf\x11\xe0": "an old Office format"}


def read_records(
    path: Path, fields: Fields = DEFAULT_FIELDS, form: str | None = None
) -> Iterator[Record | Failure]:
    """At least one item, so that an empty file or folder never passes in silence."""
    empty = True
    try:
        for item in _read(path, fields, form):
            empty = False
            yield item
        if empty:
            raise HighlightsError(f"{path}: holds no stories.")
    except HighlightsError as error:
        yield Failure(str(path), str(error))
    except (OSError, tarfile.TarError, EOFError, zlib.error) as error:
        yield Failure(str(path), f"{path}: {getattr(error, 'strerror', None) or error}.")


def without_failures(items: Iterable[Record | Failure]) -> Iterator[Record]:
    for item in items:
        if isinstance(item, Failure):
            raise HighlightsError(item.error)
        yield item


def files_in(folder: Path, fields: Fields = DEFAULT_FIELDS) -> tuple[list[Path], list[Path]]:
    """The files to read and those to skip, in order, hidden ones aside."""
    taken, skipped = list[Path](), list[Path]()
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        if not hidden and not path.is_dir():
            wanted = _format_of(path) is not None
            if path.suffix.lower() in (".json", ".xml"):  # Most such files are not stories.
                wanted = any(isinstance(item, Record) for item in read_records(path, fields))
            (taken if wanted else skipped).append(path)
    return taken, skipped


def read_bytes(
    data: bytes, name: str, fields: Fields = DEFAULT_FIELDS, form: str | None = None
) -> Iterator[Record | Failure]:
    """A file that is read whole. Unless `form` says more than "text", its start may."""
    if len(data) > LARGEST_COLLECTION:
        raise HighlightsError(f"{name}: over the limit of {LARGEST_COLLECTION:,} bytes.")
    for start, kind in _REFUSED.items():
        if data.startswith(start):
            raise HighlightsError(f"{name}: {kind} cannot be read. Save it as text or .docx.")
    text = "" if form == "docx" else decode(data, name)
    if form in (None, "text", "feed"):
        form = next((kind for kind, start in _STARTS.items() if start.match(text)), form)
    if form in (None, "text") and is_sheet(text, fields.text):
        form = "csv"
    if len(data) > LARGEST_FILE and form not in ("json", "feed", "csv"):
        raise HighlightsError(f"{name}: over the limit of {LARGEST_FILE:,} bytes for one story.")
    if form == "feed":
        yield from read_feed(text, name)
    elif form == "json":
        yield from _read_json(text, name, fields)
    elif form == "csv":
        yield from _read_csv(io.StringIO(text, newline=""), name, fields)
    elif form == "docx":
        yield read_word(data, name)
    elif form == "email":
        yield read_email(data, name)
    elif form == "html":
        yield read_html(text, name)
    else:
        highlights = []
        if form == "story":
            text, *highlights = re.split(r"(?i)(?<![^\r\n])[ \t]*@highlight\b", text)
        lines = tuple(" ".join(line.split()) for line in highlights if line.strip())
        yield Record(name, text, None, lines, form if form in ("markdown", "story") else "plain")


def read_lines(lines: Iterable[str], name: str, fields: Fields) -> Iterator[Record | Failure]:
    for number, line in enumerate(lines, 1):
        where = f"{name}, line {number}"
        if not line.strip():
            continue
        try:
            yield to_record(json.loads(line.lstrip("\ufeff")), fields, where)
        except (ValueError, RecursionError) as error:
            yield Failure(where, f"{where}: not JSON ({getattr(error, 'msg', error)}).")


def _format_of(path: Path) -> str | None:
    return next(
        (form for form, ends in INPUT_FORMATS.items() if path.name.lower().endswith(ends)), None
    )


def _read(path: Path, fields: Fields, given: str | None) -> Iterator[Record | Failure]:
    form = given or _format_of(path)
    if re.match(r"(?i)https?:/|www\.", str(path)) and not path.exists():
        raise HighlightsError(f"{path}: nothing is fetched. Save the page, and give that file.")
    if path.is_dir():
        for inside in files_in(path, fields)[0]:
            yield from read_records(inside, fields, given)
    elif form in ("jsonl", "csv"):
        read = read_lines if form == "jsonl" else _read_csv
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield from read(stream_lines(cast(BinaryIO, file), path), str(path), fields)
    elif form == "parquet":
        yield from _read_parquet(path, fields)
    elif path.name.lower().endswith((".tgz", ".tar.gz")):
        yield from _read_archive(path)
    else:
        with path.open("rb") as stream:
            yield from read_bytes(stream.read(LARGEST_COLLECTION + 1), str(path), fields, form)


def _read_csv(lines: Iterable[str], name: str, fields: Fields) -> Iterator[Record | Failure]:
    try:
        for row in read_sheet(lines, name, [fields.text]):
            where = f"{name}, row {row.number}"
            fault = row.fault and Failure(where, f"{where}: {row.fault}.")
            yield fault or to_record(row.cells, fields, where)
    except NoHeader as error:
        raise HighlightsError(f"{error} Name the stories' column with --text-field.") from None


def _read_json(text: str, name: str, fields: Fields) -> Iterator[Record | Failure]:
    try:
        document = json.loads(text)
    except RecursionError:
        raise HighlightsError(f"{name}: its JSON is nested too deeply.") from None
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and error.colno == 1:  # JSON Lines under another name
            return read_lines(text.split("\n"), name, fields)
        raise HighlightsError(f"{name}, line {error.lineno}: not JSON ({error.msg}).") from None
    return read_json_document(document, name, fields)


def _read_parquet(path: Path, fields: Fields) -> Iterator[Record | Failure]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            rows = (row for batch in file.iter_batches(256) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield to_record(row, fields, f"{path}, row {number}")
    except ArrowException as error:
        raise HighlightsError(f"{path}: not a readable Parquet file ({error}).") from None


def _read_archive(path: Path) -> Iterator[Record | Failure]:
    with tarfile.open(path, "r|gz") as archive:
        for member in archive:
            story = member.name.endswith(".story") and not Path(member.name).name.startswith(".")
            if story and member.isfile() and (stream := archive.extractfile(member)):
                try:
                    yield from read_bytes(stream.read(LARGEST_FILE + 1), member.name, form="story")
                except HighlightsError as error:
                    yield Failure(member.name, f"{path}: {error}")
