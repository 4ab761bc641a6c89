"""Many layouts at once."""

from collections.abc import Iterator, Sequence
from functools import partial

from kitgen.layout.brief.model import Brief
from kitgen.layout.generate import generate
from kitgen.layout.model import Layout
from kitgen.layout.rerolling import Reroll
from kitgen.workers import on_all_cores


def generate_all(order: Brief | Reroll, seeds: Sequence[str]) -> Iterator[Layout]:
    return on_all_cores(partial(generate, order) if isinstance(order, Brief) else order, seeds, worth_a_worker=12)
