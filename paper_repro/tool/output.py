"""Where results go. JSON Lines grow a whole line at a time, so that a run can be resumed."""

import hashlib
import json
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from paper_repro.corpus.records import Failure, Fields
from paper_repro.corpus.story import Record
from paper_repro.errors import HighlightsError
from paper_repro.files import read_json, replacing, write_json
from paper_repro.tool.settings import Settings


def describe(settings: Settings, fields: Fields) -> dict[str, Any]:
    """All that decides the output."""
    model = settings.model_file
    return {
        "release": version("story-highlights"),
        "system": settings.system,
        "parser": settings.parser,
        "model": model and hashlib.sha256(model.read_bytes()).hexdigest(),
        **asdict(settings.limits),
        **{f"{name}_field": value for name, value in fields._asdict().items()},
    }


def skip_finished(path: Path, described: dict[str, Any], items: Iterator[Record | Failure]) -> bool:
    """Takes from `items` what the file already holds. True if any of that was an error."""
    if not path.exists() or not path.stat().st_size:
        return False
    if not _settings_file(path).exists():
        raise HighlightsError(f"{path}: cannot resume, because {_settings_file(path)} is missing.")
    before = read_json(_settings_file(path), "batch")
    if changed := [name for name, value in described.items() if before.get(name) != value]:
        raise HighlightsError(f"{path} was made with other settings: {', '.join(changed)}.")
    failed, whole = False, 0
    with path.open("rb") as stream:
        for number, line in enumerate(stream, 1):
            if not line.endswith(b"\n"):
                break
            item = next(items, None)
            try:
                row = json.loads(line)
                matches = item is not None and row["id"] == item.id
            except (ValueError, KeyError, TypeError):
                raise HighlightsError(
                    f"{path}, line {number}: damaged, so cannot resume."
                ) from None
            if not matches:
                raise HighlightsError(
                    f"{path}, line {number}: made from other input: {row['id']!r}."
                )
            failed, whole = failed or "error" in row, whole + len(line)
    os.truncate(path, whole)
    return failed


@contextmanager
def open_output(
    path: Path | None, described: dict[str, Any] | None, append: bool
) -> Iterator[Callable[[str], None]]:
    """With `described`, the file is resumable. Without, it appears only when it is complete."""
    with ExitStack() as stack:
        if path is None:
            descriptor = sys.stdout.fileno()
        else:
            ordinary = path.is_file() and not path.is_symlink() or not os.path.lexists(path)
            if ordinary and not described:
                path = stack.enter_context(replacing(path))
            elif ordinary:
                path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = stack.enter_context(path.open("ab" if append else "wb")).fileno()
            if described and path.resolve().is_file():
                write_json(_settings_file(path), "batch", described)
        yield lambda text: _write_whole(descriptor, text.encode(errors="backslashreplace"))


def _write_whole(descriptor: int, data: bytes) -> None:
    written = 0
    try:
        while written < len(data):
            written += os.write(descriptor, data[written:])
    except BaseException:
        status = os.fstat(descriptor)
        if written and stat.S_ISREG(status.st_mode):
            os.ftruncate(descriptor, status.st_size - written)
        raise


def _settings_file(path: Path) -> Path:
    return path.with_name(f".{path.name}.settings")
