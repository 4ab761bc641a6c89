"""Talks to the user. Paths go to standard output, and everything else to standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import typer

T = TypeVar("T")


def say(message: str) -> None:
    typer.echo(message, err=True)


def warn(message: str) -> None:
    say(f"Warning: {message}")


def with_progress(items: Iterable[T], total: int, doing: str) -> Iterator[T]:
    if total > 3 and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import track

        yield from track(items, doing, total, console=Console(stderr=True), transient=True)
    else:
        yield from items
