"""Many layouts at once."""

from collections.abc import Iterator, Sequence
from functools import partial

from kitgen.layout.brief.model import Brief
from kitgen.layout.generate import generate
from kitgen.layout.rerolling import Reroll
from kitgen.layout.rules.book import Judged, breaches
from kitgen.workers import on_all_cores


def generate_all(order: Brief | Reroll, seeds: Sequence[str]) -> Iterator[Judged]:
    """Each comes with its breaches, which the process that made it has already worked out."""
    return on_all_cores(partial(_judged, order), seeds, worth_a_worker=12)


def _judged(order: Brief | Reroll, seed: str) -> Judged:
    layout = generate(order, seed) if isinstance(order, Brief) else order(seed)
    return Judged(layout, breaches(layout))
