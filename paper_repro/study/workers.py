"""Work spread over processes, and the parser that they share through its cache."""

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
_IDLE_SECONDS = 300
_BAR: dict[str, Any] = {"mininterval": 5, "delay": 5, "ncols": 90}


class _SharedParser(ShippedParser):
    reparse = False

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_parser, (self.name, 1, self.reparse)


@cache
def shared_parser(name: str, jobs: int = 1, reparse: bool = False) -> ShippedParser:
    parser = _SharedParser(make_parser(name, jobs), None if reparse else FOLDER)
    parser.reparse = reparse
    return parser


def sentences_of(stories: Iterable[Story]) -> list[str]:
    return [one_line(sentence.text) for story in stories for sentence in story.sentences]


def parse_ahead(parser: CachedParser, stories: Iterable[Story], jobs: int = 1) -> None:
    """Java takes seconds to start and has threads of its own, so it gets all sentences at once."""
    missing, what = parser.missing(sentences_of(stories)), f"Parsing ({parser.name})"
    if parser.name == "spacy":
        batches = [missing[first : first + 1000] for first in range(0, len(missing), 1000)]
        map_in_parallel(lambda batch: len(list(parser.analyse(batch))), batches, jobs, what)
        return
    for _ in tqdm(parser.analyse(missing), what, len(missing), **_BAR):
        pass


def map_in_parallel(
    task: Callable[[_In], _Out], items: Sequence[_In], jobs: int, what: str, batch: int = 1
) -> list[_Out]:
    """`task` is sent to a process once for each `batch` of items."""
    if jobs == 1 or len(items) <= batch:
        return list(tqdm(map(task, items), what, len(items), **_BAR))
    done = get_reusable_executor(jobs, timeout=_IDLE_SECONDS).map(task, items, chunksize=batch)
    return list(tqdm(done, what, len(items), **_BAR))


def stop_workers() -> None:
    """A notebook's kernel is killed at its end, too soon for them to tidy up by themselves."""
    get_reusable_executor(reuse=True).shutdown()
