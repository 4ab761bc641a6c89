"""A new table round the parts that are kept of another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice

import shapely

from kitgen.errors import listed, quoted
from kitgen.geometry.footprints import traced
from kitgen.layout.brief.adopting import adopted
from kitgen.layout.brief.kept import PARTS, Keep, drawn_from
from kitgen.layout.brief.model import Brief, Wishes
from kitgen.layout.generate import generate
from kitgen.layout.lines.rivers import with_river
from kitgen.layout.model import Layout, Piece
from kitgen.layout.rules.book import breaches, river_breaches
from kitgen.layout.scenery import RIVER_SHAPES, brief_for
from kitgen.layout.terrain.landscapes import allowed
from kitgen.refusals import Cure, Refusal, Remedy
from kitgen.scenario import builtin
from kitgen.scenario.features import Landscape
from kitgen.scenario.loading import load_collection
from kitgen.scenario.model import Scenario
from kitgen.scenario.terrain import Collection, StockLine
from kitgen.seeds import stream

TRIES = 3
RIVER_SEARCHES = 8
_IN_THE_WAY = StockLine("", "field", "", "", False, False, False)


@dataclass(frozen=True)
class Reroll:
    """Call it with a seed. What is kept outranks the rules, so whatever it puts out of reach is only a breach."""

    brief: Brief
    keep: Keep
    landscapes: tuple[Landscape | None, ...]

    @classmethod
    def of(cls, saved: Layout, keep: Keep, scenario: Scenario, wishes: Wishes) -> "Reroll":
        """Whatever the wishes leave open is as it was for the saved table."""
        layout = adopted(saved, scenario)
        if wishes.symmetric and not layout.symmetric:
            raise Refusal("The saved table is not symmetric, so neither is what is kept of it.", Remedy.NOT_SYMMETRIC)
        whole = brief_for(scenario, _as_before(saved, scenario, wishes))
        bare = keep.put_on(whole.bare, layout)
        left, lacking = drawn_from(whole.stock, bare.pieces)
        counts = (0 if keep.terrain else count - count % 2 * bare.symmetric for count in left)
        brief = replace(
            whole,
            bare=bare,
            wishes=replace(whole.wishes, cover=None, keeps=True),
            stock=tuple(one.model_copy(update={"count": n}) for one, n in zip(whole.stock, counts, strict=True)),
            notes=whole.notes + tuple(_unowned(lacking, bare) if wishes.collection else ()),
        )
        if keep.roads:
            brief = replace(brief, road=None, rail=None)
        reroll = cls(brief, keep, _landscapes(layout, keep, whole))
        if not keep.river and any(road.outline.intersects(c.outline) for road in bare.roads for c in layout.crossings):
            raise reroll._no_river("The roads lead to the river's crossings, so they cannot stay if the river changes.")
        return reroll

    def __call__(self, seed: str) -> Layout:
        tried: list[tuple[int, Layout]] = []
        for layout in islice(self._tables(seed), TRIES):
            kept = {piece.id for piece in self.brief.bare.pieces}
            own = [one for one in breaches(layout) if not (one.pieces and kept.issuperset(one.pieces))]
            tried.append((sum(not one.advisory for one in own), layout))
            if not tried[-1][0]:
                break
        return replace(min(tried, key=lambda one: one[0])[1], seed=seed)

    def _tables(self, seed: str) -> Iterator[Layout]:
        brief, landscapes = self.brief, list(self.landscapes)
        if brief.river_width and not brief.bare.river:
            brief = replace(brief, bare=self._with_river(seed))
        stream(seed, "landscape").shuffle(landscapes)
        for number, landscape in enumerate(cycle(landscapes)):
            # A table from before there were landscapes has none, and its terrain gains none by being kept.
            own = replace(brief, wishes=replace(brief.wishes, landscape=landscape or "open"))
            yield replace(generate(own, f"{seed} {number}" if number else seed), landscape=landscape)

    def _with_river(self, seed: str) -> Layout:
        """The bare table, with a river that misses all that is kept. Unless its shape is asked for, any will do."""
        brief, bare = self.brief, self.brief.bare
        lines = (Piece("", "", _IN_THE_WAY, traced(one.outline)) for one in (*bare.roads, *bare.rails))
        blocked = replace(bare, pieces=(*bare.pieces, *lines), roads=(), rails=())
        if not blocked.pieces and not self.keep.objectives:
            return bare
        taken = shapely.GeometryCollection([piece.outline for piece in blocked.pieces])
        shapes = stream(seed, "river shapes").sample(RIVER_SHAPES, len(RIVER_SHAPES))
        for number, shape in enumerate(islice(cycle(shapes), RIVER_SEARCHES)):
            wishes = replace(brief.wishes, river_shape=brief.wishes.river_shape or shape)
            try:
                found = with_river(replace(brief, bare=blocked, wishes=wishes), stream(seed, "river", number))
            except Refusal:
                continue
            wet = [found.water, *(one.outline for one in found.crossings)]
            drowned = any(breach.rule == "T11" for breach in river_breaches(found))
            if not drowned and not shapely.intersects(taken, wet).any():
                return replace(found, pieces=bare.pieces, roads=bare.roads, rails=bare.rails)
        # If none fits on an empty table either, that is the reason.
        fixed = tuple(one for one in bare.objectives if one.fixed)
        with_river(replace(brief, bare=replace(blocked, pieces=(), objectives=fixed)), stream(seed, "river", 0))
        raise self._no_river(f"With the seed {quoted(seed)}, no new river can find a way past what is kept.")

    def _no_river(self, problem: str) -> Refusal:
        keep = replace(self.keep, river=True)
        labels = (piece.label for piece in self.brief.bare.pieces if piece.id in keep.pieces)
        named = ",".join([*(part for part in PARTS if getattr(keep, part)), *labels])
        return Refusal(problem, Cure(Remedy.KEEP_THE_RIVER, named), Remedy.KEEP_LESS)


def _as_before(saved: Layout, scenario: Scenario, wishes: Wishes) -> Wishes:
    """Only what differed from the scenario's own was a wish, and wishes outrank the rules."""
    collection = wishes.collection or _collection_of(saved, scenario)
    wishes = replace(wishes, table=saved.table, collection=collection, symmetric=saved.symmetric)
    if saved.scenario != scenario.id:
        return wishes
    if not wishes.cover and saved.rules.cover != scenario.table_rules.cover:
        wishes = replace(wishes, cover=saved.rules.cover)
    if saved.river and scenario.river:
        if wishes.bridges is None and not wishes.bridge_at and len(saved.bridges) != scenario.crossing_counts[0]:
            wishes = replace(wishes, bridges=len(saved.bridges))
        owned = (collection or load_collection(scenario.terrain)).river
        settled = (
            wishes.river_width is not None or owned.sections or (collection and collection.name != saved.collection)
        )
        if not settled and abs(saved.river.width - (owned.width or scenario.river.width)) > 0.1:
            wishes = replace(wishes, river_width=saved.river.width)
    return wishes


def _collection_of(saved: Layout, scenario: Scenario) -> Collection | None:
    """The built-in one that it was made from, or None for the scenario's own. A copy of one may still have its name."""
    if not saved.collection:
        return None
    named = (key for key, data in builtin.contents(builtin.COLLECTIONS).items() if data["name"] == saved.collection)
    for key in (scenario.terrain, *named):
        collection = load_collection(key)
        lacking = drawn_from(collection.times(len(saved.pieces)).pieces, saved.pieces)[1]
        if collection.name == saved.collection and 2 * len(lacking) <= len(saved.pieces):
            return None if key == scenario.terrain else collection
    raise Refusal(
        f"The saved table was made from the terrain {quoted(saved.collection)}, and the rest of it needs that too.",
        Remedy.SAME_TERRAIN,
    )


def _unowned(pieces: list[Piece], bare: Layout) -> Iterator[str]:
    if pieces:
        names = listed(f"{piece.label} ({piece.stock.name})" for piece in pieces)
        yield f"{quoted(bare.collection)} cannot supply these pieces, which are kept all the same: {names}."


def _landscapes(layout: Layout, keep: Keep, whole: Brief) -> tuple[Landscape | None, ...]:
    """Terrain and roads are their landscape's own. A river is drawn with quays in a town, and in no other."""
    if whole.wishes.landscape:
        return (whole.wishes.landscape,)
    if keep.terrain or (keep.roads and layout.landscape):
        return (layout.landscape,)
    names = allowed(whole.stock, whole.bare)
    alike = (name for name in names if not keep.river or (name == "town") == (layout.landscape == "town"))
    return tuple(alike) or tuple(names)
