"""Edits, on any piece and to any place. Geometry is measured with shapely alone."""

import math
from dataclasses import replace
from functools import cache

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from kitgen.errors import KitgenError
from kitgen.layout import edits
from kitgen.layout.brief.kept import Keep
from kitgen.layout.brief.model import Wishes
from kitgen.layout.generate import generate
from kitgen.layout.model import Marker
from kitgen.layout.rules.book import breaches
from kitgen.layout.saved.read import parse_layout
from kitgen.layout.saved.write import layout_json
from kitgen.layout.scenery import brief_for
from kitgen.layout.tape import piece_measures
from kitgen.scenario.loading import load_collection, load_scenario
from kitgen.units import parse_table

few = settings(max_examples=settings().max_examples // 3)
indexes, angles = st.integers(0, 99), st.floats(-7, 7)
places = st.tuples(st.floats(-20, 100), st.floats(-20, 70))
NUDGE = 1.3  # half an inch each way, and a little more by the middle of a table of odd size


@cache
def table(scenario="bridgehead", size="72x48"):
    return generate(brief_for(load_scenario(scenario), Wishes(parse_table(size))), "edits")


tables = st.sampled_from([(), ("supply-drop", "180x120cm")]).map(lambda key: table(*key))


def one_of(layout, index):
    return layout.pieces[index % len(layout.pieces)]


def but_for(layout, piece):
    return replace(layout, pieces=tuple(one for one in layout.pieces if one.id != piece.id))


def saved(layout):
    return parse_layout(layout_json(layout), "saved")


def assert_reposed(before, after, piece):
    """Only that piece has changed. It is the same piece, on whole inches, and its file gives it back."""
    (new,) = (one for one in after.pieces if one.id == piece.id)
    assert but_for(after, piece) == but_for(before, piece)
    assert (new.label, new.stock, new.locked, new.shape) == (piece.label, piece.stock, piece.locked, piece.shape)
    assert (new.outline.area, new.outline.length) == pytest.approx((piece.outline.area, piece.outline.length), 0.003)
    assert all(one.whole for one in piece_measures(new, after.table)[:2])
    assert saved(after).pieces == after.pieces
    return new


@few
@given(tables, indexes, places)
def test_a_piece_moves_to_the_nearest_whole_inches(layout, index, place):
    piece = one_of(layout, index)
    new = assert_reposed(layout, after := edits.moved(layout, piece.id, place), piece)
    nearest = shapely.shortest_line(layout.top, shapely.Point(place)).coords[0]
    assert math.dist(new.pose.centre, nearest) < NUDGE
    assert edits.moved(after, piece.id, new.pose.centre) == after


@few
@given(tables, indexes, angles)
def test_a_piece_turns_where_it_stands(layout, index, by):
    piece = one_of(layout, index)
    new = assert_reposed(layout, edits.turned(layout, piece.id, by), piece)
    expected = shapely.affinity.rotate(piece.outline, by, piece.pose.centre, use_radians=True)
    shift = [to - at for to, at in zip(new.outline.centroid.coords[0], expected.centroid.coords[0], strict=True)]
    assert math.hypot(*shift) < NUDGE
    assert shapely.affinity.translate(expected, *shift).hausdorff_distance(new.outline) < 0.01


@few
@given(tables, indexes, st.sampled_from(load_collection("farmland").pieces), places, angles)
def test_an_added_piece_has_its_own_id_and_label_and_can_be_removed(layout, index, stock, place, angle):
    fewer = edits.removed(layout, one_of(layout, index).id)
    assert fewer == but_for(layout, one_of(layout, index)) != layout
    more = edits.added(fewer, stock, place, angle)
    *rest, new = more.pieces
    assert not any(new.id == one.id or new.label == one.label for one in rest)
    assert new.stock == stock.line and new.outline.area == pytest.approx(stock.area, 0.01)
    assert all(one.whole for one in piece_measures(new, more.table)[:2])
    assert edits.removed(more, new.id) == fewer


@few
@given(tables, indexes)
def test_a_lock_is_saved_and_can_be_undone(layout, index):
    piece = one_of(layout, index)
    after = edits.locked(layout, piece.id)
    assert [one.id for one in saved(after).pieces if one.locked] == [piece.id]
    assert edits.locked(after, piece.id, lock=False) == layout


@settings(max_examples=settings().max_examples // 15)
@given(st.sets(indexes, min_size=2, max_size=10), st.text(min_size=1, max_size=4))
def test_a_re_roll_leaves_what_is_locked_and_holds_the_rules(chosen, seed):
    layout = table()
    for index in chosen:
        layout = edits.locked(layout, one_of(layout, index).id)
    after = edits.rerolled(layout, load_scenario("bridgehead"), seed, Keep(river=True))
    assert {one for one in after.pieces if one.locked} == {one for one in layout.pieces if one.locked}
    assert (after.river, after.crossings, after.art_seed) == (layout.river, layout.crossings, "edits")
    assert len({one.id for one in after.pieces}) == len({one.label for one in after.pieces}) == len(after.pieces)
    assert after.pieces != layout.pieces and after.seed == seed and all(one.advisory for one in breaches(after))


@pytest.mark.parametrize("key", [(), ("kittyhawk-down",)], ids=["zones", "entry edges"])
def test_swapped_sides_are_saved_and_swap_back(key):
    layout = table(*key)
    after = edits.sides_swapped(layout)
    assert [side.seat.place for side in saved(after).sides] == ["top", "bottom"] and after.zones == layout.zones[::-1]
    assert after.pieces == layout.pieces and edits.sides_swapped(after) == layout
    assert len(breaches(after)) == len(breaches(layout))


@pytest.mark.parametrize("sides", [(0, 1), (1, 1)])
def test_a_sides_own_objectives_follow_it(sides):
    markers = (Marker("I" * n, "Base", (20 * n, 6 + 36 * side), 3, False, side) for n, side in enumerate(sides, 1))
    after = edits.sides_swapped(replace(table(), objectives=tuple(markers)))
    assert [(one.label, one.side, one.point[1] < 12) for one in after.objectives] == [
        ("I", sides[0], bool(sides[0])),
        ("II", 1, True),
    ]


def test_an_edit_that_breaks_a_rule_is_made_and_the_rules_name_the_piece():
    layout = table()
    after = edits.moved(layout, layout.pieces[0].id, layout.crossings[0].pose.centre)
    assert any(one.rule == "T3" and one.pieces == (layout.pieces[0].id,) for one in breaches(after))


@pytest.mark.parametrize(("piece", "place"), [("none", (1, 1)), ("1", (math.nan, 1))])
def test_an_edit_that_means_nothing_is_refused(piece, place):
    with pytest.raises(KitgenError, match=r"no piece|must be numbers"):
        edits.moved(table(), piece, place)
