"""Reading and writing files, with errors that name the file and writes that are all or nothing."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from paper_repro.errors import HighlightsError

PACKAGE_DATA = Path(__file__).parent / "data"


def decode(data: bytes, where: object) -> str:
    """Line ends are kept, because spans count the text as it was given."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HighlightsError(
            f"{where}: not UTF-8 text (byte {error.start} is {data[error.start]:#04x}). "
            "It is binary or in another encoding; save it as UTF-8."
        ) from None
    if "\0" in text:
        raise HighlightsError(f"{where}: holds NUL bytes, so it is binary or UTF-16, not UTF-8.")
    return text


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise HighlightsError(f"{path}: {error.strerror}.") from None


def open_text(path: Path, *, newline: str | None = None) -> TextIO:
    """For files of many records. A bad byte becomes a surrogate, and so costs only its record."""
    try:
        with path.open("rb") as stream:
            if b"\0" in stream.read(64):
                raise HighlightsError(f"{path}: binary or UTF-16, not UTF-8. Save it as UTF-8.")
        return path.open(encoding="utf-8-sig", errors="surrogateescape", newline=newline)
    except OSError as error:
        raise HighlightsError(f"{path}: {error.strerror}.") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name that becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_bytes(text.encode())


def write_json(
    path: Path, kind: str, content: dict[str, Any], *, indent: int | None = 1, version: int = 1
) -> None:
    record = {"format": f"story-highlights/{kind}", "version": version, **content}
    write_text(path, json.dumps(record, indent=indent, ensure_ascii=False) + "\n")


def read_json(path: Path, kind: str, newest: int = 1) -> dict[str, Any]:
    try:
        record = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise HighlightsError(f"{path}, line {error.lineno}: not JSON ({error.msg}).") from None
    if not isinstance(record, dict) or record.pop("format", None) != f"story-highlights/{kind}":
        raise HighlightsError(f"{path}: not a story-highlights {kind} file.")
    if (version := record.pop("version", None)) not in range(1, newest + 1):
        raise HighlightsError(
            f"{path}: format version {version}, and this release reads up to {newest}."
        )
    return record
