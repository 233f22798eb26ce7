"""Long work: jobs that run in small steps, and batches shared out to any `concurrent.futures` executor."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, TypedDict, TypeVar

from witless.errors import WitlessError, check_range

if TYPE_CHECKING:
    from concurrent.futures import Executor

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Report = TypeVar("Report")
Answer = TypeVar("Answer")

# A job yields the share of its work that is done, often, and returns its answer. Closing it cancels it.
Job = Generator[float, None, Answer]

# Windows cannot wait on more processes than this.
MAX_WORKERS = 61 if sys.platform == "win32" else 256


class Pool(TypedDict, total=False):
    """The keyword arguments that say where a long run is done. They end up in `run_batches`."""

    executor: Executor | None
    workers: int | None


class Batching(Pool, total=False):
    """The arguments of `Pool`, and the number of games in a batch. A page needs small batches."""

    batch_size: int | None


def reporting(job: Job[Answer], report: Callable[[float], Report]) -> Generator[Report, None, Answer]:
    """Run a job inside another generator, which yields `report(share done)` at each step."""
    with closing(job):
        while True:
            try:
                done = next(job)
            except StopIteration as stop:
                answer: Answer = stop.value
                return answer
            yield report(done)


def part(job: Job[Answer], start: float, end: float) -> Job[Answer]:
    """Run a job as the stretch from `start` to `end` of a larger one."""
    return reporting(job, lambda done: start + (end - start) * done)


def finish(job: Job[Answer], report: Callable[[float], object] = float) -> Answer:
    """Run a job to its end, and `report` its progress."""
    answers: list[Answer] = []

    def steps() -> Generator[object, None, None]:
        answers.append((yield from reporting(job, report)))

    for _ in steps():
        pass
    return answers[0]


def all_cores() -> int:
    if sys.platform == "emscripten":
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_WORKERS)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent process, and end this worker when the parent ends, however it does."""
    from multiprocessing import parent_process
    from threading import Thread

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()


def run_batches(
    function: Callable[[Batch], Result],
    batches: Iterable[Batch],
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[Result, None, None]:
    """Yield `function(batch)` for each batch, in order, so that no result depends on the workers.

    Without an `executor`, `workers` local processes do the work: one for each core by default, and
    the calling process itself when that is 1. Stopping early cancels the batches that have not begun.
    """
    if executor is not None:
        futures = [executor.submit(function, batch) for batch in batches]
        try:
            for future in futures:
                yield future.result()
        finally:
            for future in futures:
                future.cancel()
        return

    work = list(batches)
    with local_pool(workers, len(work)) as pool:
        yield from map(function, work) if pool is None else run_batches(function, work, pool)


@contextmanager
def local_pool(workers: int | None, most: int) -> Iterator[Executor | None]:
    """Yield a pool of `workers` processes, but no more than `most`. Yield None if that leaves only one."""
    count = all_cores() if workers is None else check_range("The number of workers", workers, 1, MAX_WORKERS)
    if min(count, most) <= 1:
        yield None
        return

    # The browser has no processes, and never comes this far.
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        with ProcessPoolExecutor(min(count, most), initializer=_start_worker) as pool:
            yield pool
    except BrokenExecutor:
        raise WitlessError(
            "A worker process was killed, perhaps because memory ran out. Try again with fewer workers."
        ) from None
