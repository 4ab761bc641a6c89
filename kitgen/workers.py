"""Runs a job for many items on all cores, with the same results in the same order as one core gives."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 16


def on_all_cores(job: Callable[[Item], Result], items: Sequence[Item], worth_a_worker: int) -> Iterator[Result]:
    """`worth_a_worker` items take about as long as starting another process does."""
    # The first is done here, so that an impossible job is refused before any process is started.
    yield from map(job, items[:1])
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(items) // worth_a_worker, MOST_WORKERS)
    if workers < 2:
        yield from map(job, items[1:])
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(job, items[1:])
    finally:
        pool.shutdown(cancel_futures=True)
