"""The stories of the command's files and of standard input."""

import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from paper_repro.core.errors import HighlightsError, Notice
from paper_repro.core.files import stream_lines
from paper_repro.core.story import Record
from paper_repro.reading.fields import Failure, Fields
from paper_repro.reading.records import LARGEST_COLLECTION, files_in, read_lines, read_records

Item = Record | Failure
STANDARD_INPUT = Path("-")
_JSON_LINES = re.compile(rb'(\xef\xbb\xbf)?\s*\{[ \t]*"')


def read_items(files: Sequence[Path], fields: Fields, form: str | None) -> Iterator[Item]:
    for path in files:
        if path == STANDARD_INPUT:
            yield from _read_standard_input(fields, form)
            continue
        if path.is_dir() and (skipped := files_in(path, fields)[1]):
            counted = f"skipped {len(skipped)} of its files, first {skipped[0]}"
            said = Notice("files-skipped", f"{counted}. Name a file to have it read.")
            print(f"warning: {path}: {said} [{said.code}]", file=sys.stderr)
        yield from read_records(path, fields, form)


def protect_input(files: Sequence[Path], output: Path | None) -> None:
    """The shell's < and >> name files too."""
    written = _identity(output or sys.stdout.fileno())
    for path in files:
        inside = output and path.is_dir() and output.resolve().is_relative_to(path.resolve())
        read = _identity(sys.stdin.fileno() if path == STANDARD_INPUT else path)
        if inside or (read and read == written):
            raise HighlightsError(
                f"{output or 'The output'} is among the input. Write it elsewhere."
            )


def _identity(file: Path | int) -> tuple[int, int] | None:
    try:
        status = os.fstat(file) if isinstance(file, int) else file.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _read_standard_input(fields: Fields, form: str | None) -> Iterator[Item]:
    """JSON Lines stream. The rest is read whole, and known by its start."""
    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        if form == "jsonl" or (not form and _JSON_LINES.match(stream.peek(64))):
            yield from read_lines(stream_lines(stream, "stdin"), "stdin", fields)
            return
        with tempfile.NamedTemporaryFile() as copy:
            if form in ("csv", "parquet"):
                shutil.copyfileobj(stream, copy)
            else:
                copy.write(stream.read(LARGEST_COLLECTION + 1))
            copy.flush()
            for item in read_records(Path(copy.name), fields, form):
                item = item._replace(id=item.id.replace(copy.name, "stdin"))
                if isinstance(item, Failure):
                    item = item._replace(error=item.error.replace(copy.name, "stdin"))
                yield item
