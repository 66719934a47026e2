"""Users' files, as a stream of records. A story that cannot be read becomes a `Failure`."""

import json
import re
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from paper_repro.corpus.markup import read_web_page
from paper_repro.corpus.sheets import read_sheet
from paper_repro.corpus.story import Record
from paper_repro.errors import HighlightsError
from paper_repro.files import decode, open_text

LARGEST_FILE = 10_000_000
_LAYOUTS = {".md": "markdown", ".markdown": "markdown", ".story": "story"}
_WEB = (".html", ".htm", ".xhtml")
_LINES = (".jsonl", ".ndjson")
_SHEETS = (".csv", ".tsv")
_IN_FOLDERS = {".txt", ".text", ".parquet", *_LAYOUTS, *_WEB, *_LINES, *_SHEETS}


class Fields(NamedTuple):
    text: str = "article"
    title: str = "title"
    id: str = "id"


class Failure(NamedTuple):
    id: str
    error: str


DEFAULT_FIELDS = Fields()


def read_records(path: Path, fields: Fields = DEFAULT_FIELDS) -> Iterator[Record | Failure]:
    """At least one item, so that an empty file or folder never passes in silence."""
    empty = True
    try:
        for item in _read(path, fields):
            empty = False
            yield item
        if empty:
            raise HighlightsError(f"{path}: holds no stories.")
    except HighlightsError as error:
        yield Failure(str(path), str(error))
    except (OSError, tarfile.TarError, EOFError) as error:
        yield Failure(str(path), f"{path}: {getattr(error, 'strerror', None) or error}.")


def without_failures(items: Iterable[Record | Failure]) -> Iterator[Record]:
    for item in items:
        if isinstance(item, Failure):
            raise HighlightsError(item.error)
        yield item


def files_in(folder: Path) -> list[Path]:
    """The files that we can read, in order, hidden ones aside."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in _IN_FOLDERS)
    visible = (p for p in found if not any(x.startswith(".") for x in p.relative_to(folder).parts))
    return sorted(path for path in visible if not path.is_dir())


def read_document(data: bytes, name: str) -> Record:
    """One story, from the bytes of a file or of standard input."""
    if len(data) > LARGEST_FILE:
        raise HighlightsError(f"{name}: over the limit of {LARGEST_FILE:,} bytes for one story.")
    suffix = Path(name).suffix.lower()
    if suffix in _WEB or re.match(rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)\b", data):
        title, article = read_web_page(data, name)
        return Record(name, article, title, layout="web")
    text, highlights = decode(data, name), []
    if suffix == ".story":
        text, *highlights = re.split(r"(?i)(?<![^\r\n])[ \t]*@highlight\b", text)
    lines = tuple(" ".join(line.split()) for line in highlights if line.strip())
    return Record(name, text, None, lines, _LAYOUTS.get(suffix, "plain"))


def read_lines(lines: Iterable[str], name: str, fields: Fields) -> Iterator[Record | Failure]:
    for number, line in enumerate(lines, 1):
        where = f"{name}, line {number}"
        if not line.strip():
            continue
        try:
            yield _record(json.loads(line.lstrip("\ufeff")), fields, where)
        except (ValueError, RecursionError) as error:
            yield Failure(where, f"{where}: not JSON ({getattr(error, 'msg', error)}).")


def _read(path: Path, fields: Fields) -> Iterator[Record | Failure]:
    suffix = path.suffix.lower()
    if path.is_dir():
        for file in files_in(path):
            yield from read_records(file, fields)
    elif suffix in _LINES:
        with open_text(path) as lines:
            yield from read_lines(lines, str(path), fields)
    elif suffix in _SHEETS:
        for row in read_sheet(path, [fields.text]):
            where = f"{path}, row {row.number}"
            fault = row.fault and Failure(where, f"{where}: {row.fault}.")
            yield fault or _record(row.cells, fields, where)
    elif suffix == ".parquet":
        yield from _read_parquet(path, fields)
    elif path.name.lower().endswith((".tgz", ".tar.gz")):
        yield from _read_archive(path)
    elif suffix == ".json":
        raise HighlightsError(f"{path}: give JSON as one record a line, in a file named .jsonl.")
    else:
        with path.open("rb") as stream:
            yield read_document(stream.read(LARGEST_FILE + 1), str(path))


def _read_parquet(path: Path, fields: Fields) -> Iterator[Record | Failure]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            rows = (row for batch in file.iter_batches(256) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield _record(row, fields, f"{path}, row {number}")
    except ArrowException as error:
        raise HighlightsError(f"{path}: not a readable Parquet file ({error}).") from None


def _read_archive(path: Path) -> Iterator[Record | Failure]:
    with tarfile.open(path, "r|gz") as archive:
        for member in archive:
            story = member.name.endswith(".story") and not Path(member.name).name.startswith(".")
            if story and member.isfile() and (stream := archive.extractfile(member)):
                try:
                    yield read_document(stream.read(LARGEST_FILE + 1), member.name)
                except HighlightsError as error:
                    yield Failure(member.name, f"{path}: {error}")


def _record(row: Any, fields: Fields, where: str) -> Record | Failure:
    if not isinstance(row, Mapping):
        return Failure(where, f"{where}: not a record with an `{fields.text}` field.")
    folded = {key.strip().lower(): value for key, value in row.items()}
    article, title, name = (row.get(key, folded.get(key.lower())) for key in fields)
    name = str(name if name is not None else "").strip() or where
    if not isinstance(article, str):
        found = ", ".join(row) or "none"
        return Failure(name, f"{where}: no text in a field `{fields.text}`. Its fields: {found}.")
    for field, default in zip(fields[1:], DEFAULT_FIELDS[1:], strict=True):
        if field != default and field.lower() not in folded:
            return Failure(name, f"{where}: no field `{field}`. Its fields: {', '.join(row)}.")
    title = str(title or "").strip()
    if re.search(r"[\ud800-\udfff]", name + title + article):
        return Failure(where, f"{where}: not UTF-8 text. Save the file as UTF-8.")
    given = folded.get("highlights") or ()
    lines = given if isinstance(given, list | tuple) else str(given).splitlines()
    highlights = tuple(str(line).strip() for line in lines if str(line).strip())
    return Record(name, article, title or None, highlights)
