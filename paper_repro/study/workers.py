"""Work spread over processes, and the parser that they share through its cache."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar

from joblib import Parallel, delayed
from tqdm import tqdm

from paper_repro.corpus.story import Story
from paper_repro.syntax.cache import CachedParser
from paper_repro.syntax.parsers import make_parser
from paper_repro.words import one_line

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_BAR: dict[str, Any] = {"mininterval": 5, "delay": 5, "ncols": 90}


class _SharedParser(CachedParser):
    def __reduce__(self) -> tuple[Any, ...]:
        return shared_parser, (self.name,)


@cache
def shared_parser(name: str, jobs: int = 1) -> CachedParser:
    return _SharedParser(make_parser(name, jobs))


def parse_ahead(parser: CachedParser, stories: Iterable[Story]) -> None:
    """All missing sentences in one go, because Java takes seconds to start."""
    missing = parser.missing(one_line(s.text) for story in stories for s in story.sentences)
    for _ in tqdm(parser.analyse(missing), f"Parsing ({parser.name})", len(missing), **_BAR):
        pass


def spread(
    task: Callable[[_In], _Out], items: Sequence[_In], jobs: int, what: str, batch: int = 1
) -> list[_Out]:
    """`task` is sent to a process once for each `batch` of items."""
    parallel = Parallel(jobs if len(items) > batch else 1, return_as="generator", batch_size=batch)
    return list(tqdm(parallel(map(delayed(task), items)), what, len(items), **_BAR))
