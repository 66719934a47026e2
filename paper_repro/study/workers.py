"""Work shared among processes, and the parser that they share through its cache."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from joblib.externals.loky import get_reusable_executor
from tqdm import tqdm

from paper_repro.core.story import Story
from paper_repro.core.words import one_line
from paper_repro.parsing.cache import CachedParser
from paper_repro.parsing.parsers import make_parser
from paper_repro.parsing.shipped import FOLDER, ShippedParser

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_IDLE_SECONDS = 120
_BAR: dict[str, Any] = {"mininterval": 5, "delay": 5, "ncols": 90}


class _SharedParser(ShippedParser):
    reparse = False

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_parser, (self.name, self.reparse)


def jobs() -> int:
    """JOBS changes no result, so it is no notebook's parameter."""
    return int(os.environ.get("JOBS") or min(os.cpu_count() or 1, 4))


def shared_parser(name: str, reparse: bool = False) -> ShippedParser:
    return _shared_parser(name, reparse)


@cache
def _shared_parser(name: str, reparse: bool) -> ShippedParser:
    parser = _SharedParser(make_parser(name, jobs()), None if reparse else FOLDER)
    parser.reparse = reparse
    return parser


def sentences_of(stories: Iterable[Story]) -> list[str]:
    return [one_line(sentence.text) for story in stories for sentence in story.sentences]


def parse_ahead(parser: CachedParser, stories: Iterable[Story]) -> None:
    """Java takes seconds to start and has threads of its own, so it gets all sentences at once."""
    missing, what = parser.missing(sentences_of(stories)), f"Parsing ({parser.name})"
    if parser.name == "spacy":
        batches = [missing[first : first + 1000] for first in range(0, len(missing), 1000)]
        map_in_parallel(lambda batch: len(list(parser.analyse(batch))), batches, what)
        return
    for _ in tqdm(parser.analyse(missing), what, len(missing), **_BAR):
        pass


def map_in_parallel(
    task: Callable[[_In], _Out], items: Sequence[_In], what: str, batch: int = 1
) -> list[_Out]:
    """`task` is sent to a process once for each `batch` of items. A single batch stays here."""
    if jobs() == 1 or len(items) <= batch:
        return list(tqdm(map(task, items), what, len(items), **_BAR))
    workers = get_reusable_executor(jobs(), timeout=_IDLE_SECONDS, env={"JOBS": "1"})
    return list(tqdm(workers.map(task, items, chunksize=batch), what, len(items), **_BAR))
