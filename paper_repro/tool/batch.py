"""One loop for any number of stories: in this process, in local ones, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any, NamedTuple

from paper_repro.core.errors import HighlightsError, SetupError
from paper_repro.reading.fields import Failure
from paper_repro.tool.digest import digest_entry
from paper_repro.tool.engine import summarise
from paper_repro.tool.formats import Written, warnings_of, write_failure, write_result
from paper_repro.tool.inputs import Item
from paper_repro.tool.settings import Settings

_AHEAD_A_WORKER = 8
_CONNECT_SECONDS = 5
_POLL_SECONDS = 1
_WORKER_SECONDS = 30


@dataclass(frozen=True)
class Job:
    settings: Settings
    form: str
    many: bool
    digest: bool = False

    def __call__(self, item: Item) -> Written:
        if isinstance(item, Failure):
            return write_failure(item, self.form, self.many)
        try:
            result = summarise(item, self.settings)
            if self.digest:
                return Written(digest_entry(item, result, self.form), warnings_of(item.id, result))
            return write_result(item.id, result, self.settings.explain, self.form, self.many)
        except SetupError:
            raise
        except HighlightsError as error:
            return self(Failure(item.id, str(error), error.code))
        except Exception as error:  # A fault of ours must cost one story, not the archive.
            return self(
                Failure(item.id, f"Internal error: {type(error).__name__}: {error}", "internal")
            )


class Pool(NamedTuple):
    """`ahead` stories go out beyond the one that is due. `check` raises if waiting is in vain."""

    executor: Executor
    ahead: int
    check: Callable[[], None] = lambda: None


def run_batch(
    items: Iterable[Item],
    job: Callable[[Item], Written],
    open_pool: Callable[[], AbstractContextManager[Pool]],
) -> Generator[Written, None, None]:
    """Results in input order. When a worker dies, the story that is due is tried again alone."""
    source, waiting = iter(items), deque[Item]()
    alone = False
    while True:
        with open_pool() as (executor, ahead, check):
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
                    while not wait([futures[0]], _POLL_SECONDS).done:
                        check()
                    result = futures.popleft().result()
                except HighlightsError:
                    raise
                except Exception as error:  # Each executor has its own name for a lost worker.
                    check()
                    cause = f"{type(error).__name__}: {error}"
                    if not waiting:
                        raise
                    break
                waiting.popleft()
                alone = False
                yield result
        if alone:
            yield job(
                Failure(
                    waiting.popleft().id, f"The worker died on this story, twice ({cause})", "crash"
                )
            )
        alone = not alone


class _InProcess(Executor):
    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = Future[Any]()
        future.set_result(fn(*args, **kwargs))
        return future


@contextmanager
def in_process() -> Iterator[Pool]:
    yield Pool(_InProcess(), 0)


@contextmanager
def local_pool(jobs: int) -> Iterator[Pool]:
    executor = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield Pool(executor, jobs * _AHEAD_A_WORKER if jobs > 1 else 0)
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
    seen = time.monotonic()

    def ask(question: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return client.sync(question, *arguments, callback_timeout=2 * _CONNECT_SECONDS)
        except (OSError, RuntimeError, AttributeError) as error:  # The last, from a closed client.
            lost = f"The Dask scheduler at {address} went away ({type(error).__name__})."
            raise SetupError(f"{lost} --resume carries on.") from None

    def check() -> None:
        nonlocal seen
        if ask(lambda: client.scheduler.ncores()):
            seen = time.monotonic()
        elif time.monotonic() - seen > _WORKER_SECONDS:
            raise SetupError(
                f"The Dask scheduler at {address} has no workers. --resume carries on."
            )

    try:
        while not (workers := ask(lambda: client.scheduler.ncores())):
            check()
            time.sleep(_POLL_SECONDS)
        found = {"The scheduler": client.run_on_scheduler(find_spec, "paper_repro")}
        found |= {
            f"The worker {name}": spec
            for name, spec in client.run(find_spec, "paper_repro").items()
        }
        if lacking := [name for name, spec in found.items() if spec is None]:
            raise SetupError(
                f"{lacking[0]} lacks this package. The scheduler and all workers need it."
            )
        yield Pool(client.get_executor(pure=False), len(workers) * _AHEAD_A_WORKER, check)
    finally:
        with suppress(OSError):
            client.close(timeout=_CONNECT_SECONDS)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive a parent that was killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
