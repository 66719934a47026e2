"""What the `highlights` command does once its options are read."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from tqdm import tqdm

from paper_repro.corpus.records import (
    LARGEST_FILE,
    Failure,
    Fields,
    read_document,
    read_lines,
    read_records,
)
from paper_repro.errors import HighlightsError
from paper_repro.tool.batch import Item, Job, dask_pool, local_pool, run_batch
from paper_repro.tool.engine import load
from paper_repro.tool.formats import surround
from paper_repro.tool.output import describe, open_output, skip_finished
from paper_repro.tool.settings import Settings


def run(
    files: Sequence[Path],
    fields: Fields,
    settings: Settings,
    form: str,
    output: Path | None,
    *,
    resume: bool,
    jobs: int,
    scheduler: str | None,
) -> bool:
    """True if every story succeeded."""
    _protect_input(files, output)
    if jobs == 1 or settings.model:
        load(settings)  # A bad model stops the run before anything is written.
    items = _read(files or [Path("-")], fields)
    first = list(islice(items, 2))
    items, many = chain(first, items), len(first) > 1
    described = describe(settings, fields) if output and form == "jsonl" else None
    failed = bool(resume and output and described and skip_finished(output, described, items))
    pool = partial(dask_pool, scheduler) if scheduler else partial(local_pool, jobs if many else 1)
    with closing(run_batch(items, Job(settings, form, many), pool)) as results:
        head = list(islice(results, 1))
        if head and head[0].failed and not many and (form != "jsonl" or _holds_data(output)):
            print(*head[0].messages, sep="\n", file=sys.stderr)
            return False
        with open_output(output, described, resume) as write:
            before, after = surround(form)
            write(before)
            for result in tqdm(
                chain(head, results), unit=" stories", disable=None if many else True
            ):
                for message in result.messages:
                    tqdm.write(message, file=sys.stderr)
                write(result.text)
                failed |= result.failed
            write(after)
    return not failed


def _holds_data(output: Path | None) -> bool:
    return output is not None and output.is_file() and output.stat().st_size > 0


def _protect_input(files: Sequence[Path], output: Path | None) -> None:
    for path in files if output else ():
        inside = output and path.is_dir() and output.resolve().is_relative_to(path.resolve())
        same = output and output.exists() and path.exists() and output.samefile(path)
        if same or inside:
            raise HighlightsError(f"{output} is among the input. Write the output somewhere else.")


def _read(files: Sequence[Path], fields: Fields) -> Iterator[Item]:
    for path in files:
        if str(path) != "-":
            yield from read_records(path, fields)
        else:
            yield from _read_standard_input(fields)


def _read_standard_input(fields: Fields) -> Iterator[Item]:
    """One article, or JSON Lines if it starts like a record."""
    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        if re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', stream.peek(64)):
            text = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
            yield from read_lines(text, "stdin", fields)
            return
        try:
            yield read_document(stream.read(LARGEST_FILE + 1), "stdin")
        except HighlightsError as error:
            yield Failure("stdin", str(error))
