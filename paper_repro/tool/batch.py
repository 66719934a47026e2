"""One loop for any number of stories: in this process, in local ones, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from paper_repro.corpus.records import Failure
from paper_repro.corpus.story import Record
from paper_repro.errors import HighlightsError, SetupError
from paper_repro.tool.engine import summarise
from paper_repro.tool.formats import Written, write_failure, write_result
from paper_repro.tool.settings import Settings

Item = Record | Failure
_AHEAD_A_WORKER = 8
_CONNECT_SECONDS = 5


@dataclass(frozen=True)
class Job:
    settings: Settings
    form: str
    many: bool

    def __call__(self, item: Item) -> Written:
        if isinstance(item, Failure):
            return write_failure(item, self.form, self.many)
        try:
            return write_result(
                item, summarise(item, self.settings), self.settings, self.form, self.many
            )
        except SetupError:
            raise
        except HighlightsError as error:
            return self(Failure(item.id, str(error)))
        except Exception as error:  # A fault of ours must cost one story, not the archive.
            return self(Failure(item.id, f"Internal error: {type(error).__name__}: {error}"))


class Pool(NamedTuple):
    """`ahead` stories are handed out beyond the one that is due."""

    executor: Executor
    ahead: int


def run_batch(
    items: Iterable[Item],
    job: Callable[[Item], Written],
    open_pool: Callable[[], AbstractContextManager[Pool]],
) -> Generator[Written, None, None]:
    """Results in input order. When a worker dies, the story that is due is tried again alone."""
    source, waiting = iter(items), deque[Item]()
    alone = False
    while True:
        with open_pool() as (executor, ahead):
            futures = deque[Future[Written]]()
            while True:
                try:
                    while len(futures) <= (0 if alone else ahead):
                        if len(waiting) == len(futures):
                            if (item := next(source, None)) is None:
                                break
                            waiting.append(item)
                        futures.append(executor.submit(job, waiting[len(futures)]))
                    if not futures:
                        return
                    result = futures.popleft().result()
                except HighlightsError:
                    raise
                except Exception:  # Each executor has its own name for a lost worker.
                    if not waiting:
                        raise
                    break
                waiting.popleft()
                alone = False
                yield result
        if alone:
            yield job(Failure(waiting.popleft().id, "The worker died on this story, twice."))
        alone = not alone


class _InProcess(Executor):
    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = Future[Any]()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    if jobs == 1:
        yield Pool(_InProcess(), 0)
        return
    executor = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Pool(executor, jobs * _AHEAD_A_WORKER)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def dask_pool(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise SetupError("--scheduler needs an extra: `pip install distributed`.") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SetupError(f"No Dask scheduler answers at {address} ({error}).") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
        except TimeoutError:
            raise SetupError(f"The Dask scheduler at {address} has no workers.") from None
        yield Pool(client.get_executor(pure=False), len(client.nthreads()) * _AHEAD_A_WORKER)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that was killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
