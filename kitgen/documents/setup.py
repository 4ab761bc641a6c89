"""The set-up sheet of a layout, and the contact sheet of several."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.layout.measures import Measure, bridge_measures, locate, piece_measures, river_marks, road_exits
from kitgen.layout.model import Layout, Piece, Section
from kitgen.scenario.terrain import TRAITS
from kitgen.typeset.templates import Page


class Fetch(NamedTuple):
    """The pieces of one kind to take from the shelf: (name, length, width) and how many."""

    sample: Piece
    sorts: list[tuple[tuple[str, float, float], int]]


class RiverStep(NamedTuple):
    """A place that the middle of the river passes, and the section that ends there, if it has sections."""

    section: Section | None
    at: tuple[Measure, Measure]


def fetch_list(layout: Layout) -> list[Fetch]:
    by_kind = ([piece for piece in layout.pieces if piece.kind == kind] for kind in TRAITS)
    return [
        Fetch(
            pieces[0],
            sorted(Counter((p.name, round(p.frame.length, 1), round(p.frame.width, 1)) for p in pieces).items()),
        )
        for pieces in by_kind
        if pieces
    ]


def river_steps(layout: Layout) -> list[RiverStep]:
    """For a chain of sections, the first step is its starting point."""
    river, table = layout.river, layout.table
    if not river:
        return []
    if not river.sections:
        return [RiverStep(None, locate(mark, table)) for mark in river_marks(river, table)]
    ends = [RiverStep(section, locate(section.line[-1], table)) for section in river.sections]
    return [RiverStep(None, locate(river.line[0], table)), *ends]


def setup_pages(press: Press, game: Game, named: bool = False) -> list[Page]:
    """`named` puts the seed in the bookmark, for a file of several layouts."""
    layout = game.layout
    return press.pages(
        "map",
        game,
        named=named,
        fetch=fetch_list(layout),
        river_steps=river_steps(layout),
        sections=Counter(section.name for section in (layout.river.sections if layout.river else ())),
        bridges=[(bridge, bridge_measures(bridge, layout.table)[0]) for bridge in layout.bridges],
        road_exits=road_exits(layout),
        pieces=[(piece, piece_measures(piece, layout.table)) for piece in layout.pieces],
        fairness=game.fairness,
        breaches=game.breaches,
    )


def contact_pages(press: Press, games: Sequence[Game]) -> list[Page]:
    return press.pages("contact-sheet", games[0], games=games)
