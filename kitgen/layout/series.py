"""Many layouts at once."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kitgen.layout.brief.model import Brief
from kitgen.layout.generate import generate
from kitgen.layout.model import Layout
from kitgen.layout.rerolling import Reroll
from kitgen.layout.rules.book import breaches
from kitgen.layout.rules.kinds import Breach
from kitgen.layout.saved.write import layout_json
from kitgen.workers import on_all_cores


class Judged(NamedTuple):
    """A layout with its breaches and its file, which the process that made it can give the quickest."""

    layout: Layout
    breaches: tuple[Breach, ...]
    saved: str

    @classmethod
    def of(cls, layout: Layout) -> "Judged":
        return cls(layout, breaches(layout), layout_json(layout))


def generate_all(order: Brief | Reroll, seeds: Sequence[str]) -> Iterator[Judged]:
    return on_all_cores(partial(_judged, order), seeds, worth_a_worker=12)


def _judged(order: Brief | Reroll, seed: str) -> Judged:
    return Judged.of(generate(order, seed) if isinstance(order, Brief) else order(seed))
