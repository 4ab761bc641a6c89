"""Runs a job for many items on all cores, with the same results in the same order as one core gives.

A worker is a fresh interpreter that talks in pickles over its standard streams. multiprocessing is not used, because
its workers run the caller's main module again, and outlive a parent that is killed.
"""

import contextlib
import gc
import importlib
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NamedTuple, TypeVar

from kitgen.errors import KitgenError

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8
"""Counting the main process. Each takes about 110 MB, and together they must stay under 1 GB."""

_START = "import sys; sys.path[:] = sys.argv[2:]; from kitgen.workers import serve; serve(sys.argv[1])"
_PIPE_BYTES = 1 << 20  # room for a whole result, so that a worker need not wait for it to be read
_LOST = (
    "A worker process stopped before it had finished, perhaps for lack of memory. Nothing was written. "
    "Close other programs and try again."
)


class _Outcome(NamedTuple):
    result: Any
    error: Exception | None = None


_Done = SimpleQueue[tuple[int, _Outcome] | None]
"""Each item's index and outcome, as it arrives. None says that a worker was lost."""


_spares: list["subprocess.Popen[bytes]"] = []


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def on_all_cores(
    job: Callable[[Item], Result], items: Sequence[Item], worth_a_worker: float, most: int = MOST_WORKERS
) -> Generator[Result, None, None]:
    """`worth_a_worker` items take about as long as starting another process does.

    Each process gets the job once, and this one works too; `most` counts it. Of several errors, the earliest
    item's is raised.
    """
    processes = min(core_count(), int(len(items) / worth_a_worker), most, MOST_WORKERS)
    if processes < 2 or not sys.executable:
        yield from map(job, items)
        return
    waiting, done, workers = deque(range(len(items))), _Done(), list[_Worker]()
    outcomes: dict[int, _Outcome] = {}
    orders = pickle.dumps(pickle.dumps((job, items)))
    try:
        with contextlib.suppress(OSError):  # where no more processes can be started, fewer do the work
            while len(workers) < processes - 1:
                workers.append(_Worker(orders, waiting, done, processes))
        for index in range(len(items)):
            while index not in outcomes:
                own = _taken(waiting) if done.empty() else None
                arrived = done.get() if own is None else (own, _attempt(job, items[own]))
                if arrived is None:
                    raise KitgenError(_LOST)
                outcomes[arrived[0]] = arrived[1]
            result, error = outcomes.pop(index)
            if error:
                raise error
            yield result
    finally:
        for worker in workers:
            worker.process.kill()
        for worker in workers:
            worker.close()


@contextlib.contextmanager
def head_start(module: str) -> Iterator[None]:
    """Has a worker import a job's module while this process is still getting the job ready. It may go unused."""
    try:
        with contextlib.suppress(OSError):
            if min(core_count(), MOST_WORKERS) > 1 and sys.executable:
                _spares.append(_started(module))
        yield
    finally:
        while _spares:
            with _spares.pop() as unused:
                unused.kill()


def started_early() -> int:
    """How many workers have had a head start, and are waiting for a job."""
    return len(_spares)


def _started(module: str = __name__) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-c", _START, module, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )


def _taken(waiting: deque[int]) -> int | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _attempt(job: Callable[[Item], Result], item: Item) -> _Outcome:
    try:
        return _Outcome(job(item))
    except Exception as error:
        return _Outcome(None, error)


class _Worker:
    """Another process, and the thread that keeps it supplied."""

    def __init__(self, orders: bytes, waiting: deque[int], done: _Done, processes: int) -> None:
        self.process = _spares.pop() if _spares else _started()
        assert self.process.stdin and self.process.stdout
        self._asks, self._answers = self.process.stdin, self.process.stdout
        _widen(self._answers)
        self._thread = Thread(target=self._supply, args=(orders, waiting, done, processes), daemon=True)
        self._thread.start()

    def _supply(self, orders: bytes, waiting: deque[int], done: _Done, processes: int) -> None:
        try:
            self._send(orders)
            pickle.load(self._answers)  # it is ready: no item waits for a process to start
            held = 0
            while held or waiting:
                # A second item in hand saves it waiting for this thread, but near the end others could do it sooner.
                if held < 1 + (len(waiting) > processes) and (index := _taken(waiting)) is not None:
                    self._send(pickle.dumps(index))
                    held += 1
                elif held:
                    done.put(pickle.load(self._answers))
                    held -= 1
        except Exception:
            done.put(None)

    def _send(self, data: bytes) -> None:
        self._asks.write(data)
        self._asks.flush()

    def close(self) -> None:
        self.process.wait()
        self._thread.join()
        for pipe in (self._asks, self._answers):
            with contextlib.suppress(OSError):
                pipe.close()


def _widen(pipe: IO[bytes]) -> None:
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


def serve(module: str) -> None:
    """The life of a worker. Ctrl-C is for its parent to handle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    # Importing is slow, so the worker first listens for its parent's end.
    asked = SimpleQueue[Any]()
    Thread(target=_listen, args=(asked,), daemon=True).start()
    gc.disable()
    importlib.import_module(module)
    job, items = pickle.loads(asked.get())
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    answer: tuple[int, _Outcome] | None = None
    while True:
        answers.write(pickle.dumps(answer))
        answers.flush()
        index = asked.get()
        outcome = _attempt(job, items[index])
        if outcome.error and not isinstance(outcome.error, KitgenError):
            outcome.error.add_note("In a worker process:\n" + "".join(traceback.format_exception(outcome.error)))
        answer = index, outcome


def _listen(asked: SimpleQueue[Any]) -> None:
    """The input closes however the parent ends, and the worker then ends at once."""
    try:
        while True:
            asked.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
