"""Talks to the user. Paths go to standard output, and everything else to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeVar

import typer

T = TypeVar("T")


class Findings(NamedTuple):
    """What `kitgen check` found: for people, and for scripts."""

    lines: list[str]
    data: dict[str, Any]


def say(message: str) -> None:
    typer.echo(message, err=True)


def warn(message: str) -> None:
    say(f"Warning: {message}")


@contextmanager
def progress(total: int, doing: str, quick: int) -> Iterator[Callable[[], object]]:
    """Gives a function to call after each step. A terminal gets a bar, and a log a line for each quarter."""
    if total <= quick:
        yield str
    elif sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            yield partial(bar.advance, bar.add_task(doing, total=total))
    else:
        done, quarters = count(1), {total * quarter // 4 for quarter in range(1, 5)}

        def tick() -> None:
            if (step := next(done)) in quarters:
                say(f"{doing}: {step} of {total}")

        yield tick


def with_progress(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    with progress(total, doing, quick=7) as tick:
        for item in items:
            yield item
            tick()
