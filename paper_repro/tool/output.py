"""Where results go. JSON Lines grow a whole line at a time, so that a run can be resumed."""

import hashlib
import json
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

from paper_repro.core.errors import HighlightsError
from paper_repro.core.files import read_json, read_text, replacing, write_json, write_text
from paper_repro.core.story import Record
from paper_repro.core.words import words
from paper_repro.reading.fields import Failure, Fields
from paper_repro.tool.settings import Settings

_INPUTS_FORMAT = "inputs-v1"
_UNLESS_STATED = {"explain": False, "focus": [], "pin": [], "ban": [], "alternatives": 0}


def describe(settings: Settings, fields: Fields) -> dict[str, Any]:
    """All that decides the output."""
    model = settings.model_file
    return {
        "release": version("story-highlights"),
        "system": settings.system,
        "parser": settings.parser,
        "model": model and hashlib.sha256(model.read_bytes()).hexdigest(),
        "explain": settings.explain,
        **asdict(settings.limits),
        **{name: list(getattr(settings.limits, name)) for name in ("focus", "pin", "ban")},
        **{f"{name}_field": value for name, value in fields._asdict().items()},
    }


def holds_data(path: Path | None) -> bool:
    return path is not None and _is_ordinary(path) and path.exists() and path.stat().st_size > 0


def growing_file(output: Path, resume: bool) -> Path:
    """Where JSON Lines grow. An output that is there stays whole until its successor is."""
    successor = _successor(output)
    return successor if holds_data(successor if resume else output) else output


def finish(grown: Path, output: Path) -> None:
    """Puts a complete successor in its output's place."""
    if grown == output:
        return
    if output.exists():
        shutil.copymode(output, grown)
    # With no settings beside it, a run that is killed here cannot be resumed wrongly.
    _beside(output, "settings").unlink(missing_ok=True)
    shutil.move(grown, output.resolve())
    for kind in ("inputs", "settings"):
        _beside(grown, kind).replace(_beside(output, kind))


def system_before(output: Path) -> str | None:
    """The system that began this output. The default may have changed since."""
    path = growing_file(output, resume=True)
    settings = _beside(path, "settings")
    begun = settings.exists() and path.is_file() and path.stat().st_size
    return read_json(settings, "batch").get("system") if begun else None


def fingerprint(item: Record | Failure) -> str:
    """Of the story itself: an id such as "line 3" says nothing of what stood there."""
    content = item[1:3] if isinstance(item, Record) else ()
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]


@contextmanager
def only_writer(path: Path | None) -> Iterator[None]:
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        if path and (path.is_file() or not path.exists()):
            try:
                stack.enter_context(FileLock(_beside(path.resolve(), "lock"), timeout=0))
            except Timeout:
                raise HighlightsError(f"{path}: another run is writing it.") from None
        yield


def skip_finished(path: Path, described: dict[str, Any], items: Iterator[Record | Failure]) -> bool:
    """Takes from `items` what the file already holds. True if any of that was an error."""
    inputs = _beside(path, "inputs")
    if not path.exists() or not path.stat().st_size:
        inputs.unlink(missing_ok=True)
        return False
    if not (settings := _beside(path, "settings")).exists():
        raise HighlightsError(f"{path}: cannot resume, because {settings} is missing.")
    before = _UNLESS_STATED | read_json(settings, "batch")
    if changed := [name for name, value in described.items() if before.get(name) != value]:
        raise HighlightsError(f"{path} was made with other settings: {', '.join(changed)}.")
    stored = iter(read_text(inputs).split()[1:] if inputs.exists() else ())
    failed, whole, prints = False, 0, [_INPUTS_FORMAT]
    with path.open("rb") as stream:
        for number, line in enumerate(stream, 1):
            if not line.endswith(b"\n"):
                break
            try:
                row, item = json.loads(line), next(items, None)
                matches = item and row["id"] == item.id and _is_from(row, item, next(stored, None))
            except (ValueError, KeyError, TypeError):
                raise HighlightsError(
                    f"{path}, line {number}: damaged, so cannot resume."
                ) from None
            if not (item and matches):
                raise HighlightsError(
                    f"{path}, line {number}: made from other input: {row['id']!r}."
                )
            failed, whole = failed or "error" in row, whole + len(line)
            prints.append(fingerprint(item))
    os.truncate(path, whole)
    write_text(inputs, "\n".join(prints) + "\n")
    return failed


def _is_from(row: dict[str, Any], item: Record | Failure, stored: str | None) -> bool:
    if stored in (fingerprint(item), fingerprint(Failure("", ""))):
        return True
    if isinstance(item, Failure) or (stored and not item.changed):
        return False
    # Version 1 has no fingerprints, and a page's text follows the reader. Lines quote their story.
    held = words(item.article if stored or "article" not in row else row["article"])
    quoted = (words(line["sentence"]) for line in row.get("highlights", ()))
    return all(set(sentence) <= set(held) for sentence in quoted)


@contextmanager
def open_output(
    path: Path | None, described: dict[str, Any] | None, append: bool
) -> Iterator[Callable[[str, str | None], None]]:
    """With `described`, the file is resumable. Without, it appears only when it is complete.

    What it gives takes a text, and the fingerprint of the story that the text is for.
    """
    with ExitStack() as stack:
        inputs, mode = None, "ab" if append else "wb"
        if path is None:
            descriptor = sys.stdout.fileno()
        else:
            if _is_ordinary(path) and not described:
                path = stack.enter_context(replacing(path.resolve()))
            if not append:
                _successor(path).unlink(missing_ok=True)
            descriptor = stack.enter_context(path.open(mode)).fileno()
            if described and path.resolve().is_file():
                write_json(_beside(path, "settings"), "batch", described)
                inputs = stack.enter_context(_beside(path, "inputs").open(mode)).fileno()
                if not os.fstat(inputs).st_size:
                    _write_whole(inputs, f"{_INPUTS_FORMAT}\n".encode())

        def write(text: str, story: str | None) -> None:
            if inputs and story:
                _write_whole(inputs, f"{story}\n".encode())
            _write_whole(descriptor, text.encode(errors="backslashreplace"))

        yield write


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


def _is_ordinary(path: Path) -> bool:
    """A file that can be replaced, or none yet. /dev/stdout may lead to a file, and is neither."""
    special = path.absolute().parts[1:2] in (("dev",), ("proc",)) and path.is_symlink()
    return not special and (path.is_file() or not path.exists())


def _successor(output: Path) -> Path:
    return output.with_name(f"{output.name}.partial")


def _beside(path: Path, kind: str) -> Path:
    return path.with_name(f".{path.name}.{kind}")
