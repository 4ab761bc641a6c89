"""Workers are real processes here, started by scripts with no `__main__` guard."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import kitgen
from kitgen import workers

JOBS = """
import os, pathlib, time
from kitgen.errors import KitgenError

def shared(number):
    "Waits until two processes have each taken an item."
    pathlib.Path(f"{os.getpid()}.pid").touch()
    while len(list(pathlib.Path().glob("*.pid"))) < 2:
        time.sleep(0.01)
    return number * number

def refusing(number):
    shared(number)
    if number:
        raise KitgenError(f"item {number}")

def dying(number):
    shared(number)
    if os.getpid() != int(os.environ["PARENT"]):
        os._exit(9)

def endless(number):
    shared(number)
    time.sleep(600)
"""
SCRIPT = """
import os, signal, sys, jobs
from kitgen import workers
signal.signal(signal.SIGINT, signal.default_int_handler)  # a run in the background inherits it as ignored
with open("runs", "a") as runs:
    runs.write("x")
os.environ["PARENT"], workers.core_count = str(os.getpid()), lambda: 2
print(list(workers.on_all_cores(getattr(jobs, sys.argv[1]), range(8), 1)))
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture
def start(tmp_path):
    (tmp_path / "jobs.py").write_text(JOBS)
    (tmp_path / "script.py").write_text(SCRIPT)
    started = []

    def script(job):
        environment = {**os.environ, "PYTHONPATH": str(Path(kitgen.__file__).parents[1])}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        command = [sys.executable, "script.py", job]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True, **pipes))
        return started[-1]

    yield script
    for process in started:
        process.kill()
        process.wait()


def eventually(holds):
    for _ in range(3000):
        if holds():
            return True
        time.sleep(0.01)
    return False


def running(pid):
    """An orphan that has ended may wait a long time to be reaped."""
    try:
        os.kill(pid, 0)
        return sys.platform != "linux" or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def test_results_keep_their_order_and_the_callers_script_runs_once(start, tmp_path):
    assert start("shared").communicate(timeout=60) == (f"{[n * n for n in range(8)]}\n", "")
    assert (tmp_path / "runs").read_text() == "x"


def test_the_earliest_error_is_the_one_raised(start):
    assert start("refusing").communicate(timeout=60)[1].endswith("KitgenError: item 1\n")


def test_a_worker_that_dies_gives_a_clear_message(start):
    assert "KitgenError: A worker process stopped" in start("dying").communicate(timeout=60)[1]


def test_a_worker_that_started_early_is_ended_if_it_goes_unused(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 2)
    with workers.head_start("json"):
        (spare,) = workers._spares
        assert spare.poll() is None
    assert spare.poll() is not None


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_worker_outlives_its_parent(start, tmp_path, name):
    parent = start("endless")
    assert eventually(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
    (worker,) = {int(path.stem) for path in tmp_path.glob("*.pid")} - {parent.pid}
    # A terminal sends Ctrl-C to every process of a command.
    (os.killpg if name == "SIGINT" else os.kill)(parent.pid, getattr(signal, name))
    parent.communicate(timeout=60)
    assert eventually(lambda: not running(worker))
