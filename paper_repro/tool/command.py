"""What the `highlights` command does once its options are read."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from tqdm import tqdm

from paper_repro.core.errors import HighlightsError
from paper_repro.reading.fields import Failure, Fields
from paper_repro.tool.batch import Job, dask_pool, in_process, local_pool, run_batch
from paper_repro.tool.engine import check_lines, load
from paper_repro.tool.formats import Written, surround, to_json
from paper_repro.tool.inputs import STANDARD_INPUT, Item, protect_input, read_items
from paper_repro.tool.output import (
    describe,
    fingerprint,
    finish,
    growing_file,
    holds_data,
    only_writer,
    open_output,
    skip_finished,
)
from paper_repro.tool.settings import Settings

_FAILURES_BEFORE_GIVING_UP = 100


def run(
    files: Sequence[Path],
    fields: Fields,
    settings: Settings,
    form: str,
    output: Path | None,
    *,
    input_format: str | None,
    resume: bool,
    jobs: int,
    scheduler: str | None,
    digest: bool,
) -> bool:
    """True if every story succeeded."""
    protect_input(files := files or [STANDARD_INPUT], output)
    if settings.model:
        load(settings)  # A bad model stops the run before anything is written.
    described = describe(settings, fields) if output and form == "jsonl" else None
    with only_writer(output if described else None):
        items = read_items(files, fields, input_format)
        first = list(islice(items, 2))
        items, many = chain(first, items), len(first) > 1
        target = growing_file(output, resume) if output and described else output
        failed = bool(resume and target and described and skip_finished(target, described, items))
        # Even one job gets a process of its own, so that a crash costs one story.
        local = partial(local_pool, jobs) if many else in_process
        pool, prints = partial(dask_pool, scheduler) if scheduler else local, deque[str]()
        with closing(
            run_batch(_noted(items, prints), Job(settings, form, many, digest), pool)
        ) as results:
            precious = holds_data(output) and not resume
            head = _until_a_success(results, _FAILURES_BEFORE_GIVING_UP if precious else 1)
            if head and head[-1].failed and (precious or (not many and form != "jsonl")):
                print(*head[0].messages, sep="\n", file=sys.stderr)
                if precious:
                    print(f"error: no story succeeded, so {output} is unchanged.", file=sys.stderr)
                return False
            with open_output(target, described, resume) as write:
                before, after = surround(form)
                write(before, None)
                for result in tqdm(
                    chain(head, results), unit=" stories", disable=None if many else True
                ):
                    for message in result.messages:
                        tqdm.write(message, file=sys.stderr)
                    write(result.text, prints.popleft())
                    failed |= result.failed
                write(after, None)
        if target and output:
            finish(target, output)
    return not failed


def check(
    files: Sequence[Path],
    fields: Fields,
    settings: Settings,
    form: str,
    lines: Sequence[str],
    input_format: str | None,
) -> bool:
    """True if no fault was found in any of the editor's lines."""
    record, *more = islice(read_items(files or [STANDARD_INPUT], fields, input_format), 2)
    if isinstance(record, Failure):
        raise HighlightsError(record.error, record.code)
    if more:
        raise HighlightsError("--check takes one story, and this input has several.")
    checks = check_lines(record, lines, settings)
    with open_output(None, None, False) as write:
        for each in checks:
            write(to_json(each.to_dict()) if form == "jsonl" else f"{each}\n", None)
    return all(each.passed for each in checks)


def _noted(items: Iterator[Item], prints: deque[str]) -> Iterator[Item]:
    for item in items:
        prints.append(fingerprint(item))
        yield item


def _until_a_success(results: Iterator[Written], most: int) -> list[Written]:
    head = []
    for result in islice(results, most):
        head.append(result)
        if not result.failed:
            break
    return head
