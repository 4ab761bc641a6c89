"""Many layouts at once, on all cores."""

import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from kitgen.layout.brief import Brief
from kitgen.layout.generate import generate
from kitgen.layout.model import Layout

WORTH_A_WORKER = 12  # layouts; fewer are done before another process has started


def generate_all(brief: Brief, seeds: Sequence[str]) -> Iterator[Layout]:
    """The layouts in order. They are the same however many cores make them."""
    # The first is made here, so that an impossible brief is refused before any process is started.
    yield generate(brief, seeds[0])
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(cores, len(seeds) // WORTH_A_WORKER, 16)
    if workers < 2:
        yield from (generate(brief, seed) for seed in seeds[1:])
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(partial(generate, brief), seeds[1:])
    finally:
        pool.shutdown(cancel_futures=True)
