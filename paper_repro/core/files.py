"""Reading and writing files, with errors that name the file and writes that are all or nothing."""

import io
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from paper_repro.core.errors import HighlightsError

# One folder, so that `make train` can replace all the weights or none.
WEIGHTS = Path(__file__).parents[1] / "weights"


def decode(data: bytes, where: object) -> str:
    """UTF-8, UTF-16 with its mark, or Windows-1252. Line ends are kept, since spans count them."""
    from ftfy import guess_bytes

    try:
        text, _ = guess_bytes(data)
    except UnicodeDecodeError:
        raise HighlightsError(f"{where}: damaged UTF-16 text. Save it as UTF-8.") from None
    if "\0" in text:
        raise HighlightsError(f"{where}: holds NUL bytes, so it is not text. Save it as UTF-8.")
    return text.removeprefix("\ufeff")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise HighlightsError(f"{path}: {error.strerror}.") from None


def stream_lines(stream: BinaryIO, where: object) -> Iterator[str]:
    """For files of many records, with their line ends."""
    first = stream.readline()
    # UTF-16 has two bytes a line end, so it cannot be parted before it is decoded.
    pieces = [first + stream.read()] if b"\0" in first or first[:1] > b"\xfd" else [first]
    for number, piece in enumerate(chain(pieces, stream)):
        # A NUL further down is damage to one record, which is refused by itself.
        text = decode(piece.replace(b"\0", b"\x1a") if number else piece, where)
        yield from io.StringIO(text, newline="")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary name that becomes `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        if path.is_file():
            partial.touch()
            shutil.copymode(path, partial)
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `folder`, whole, if the block succeeds."""
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        yield new
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)


def private_folder(folder: Path) -> Path:
    """For corpus text: a folder that git ignores, wherever it lies."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / ".gitignore").exists():
        (folder / ".gitignore").write_text("*\n")
    return folder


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
