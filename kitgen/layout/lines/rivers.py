"""Finds a river and crossings that hold their rules together."""

from dataclasses import replace
from random import Random

import numpy as np
import shapely

from kitgen.errors import counted, quoted
from kitgen.layout.brief.drafting import crossings_named
from kitgen.layout.brief.model import Brief
from kitgen.layout.brief.supplies import section_cures
from kitgen.layout.lines.crossings import place_crossings
from kitgen.layout.lines.meander import free_river
from kitgen.layout.lines.sections import OVERHANG, chained_river
from kitgen.layout.lines.valley import Valley
from kitgen.layout.model import Layout, River
from kitgen.layout.rules.book import river_breaches
from kitgen.layout.rules.kinds import Breach
from kitgen.refusals import Cure, Refusal, Remedy

FREE_TRIES = 150
CHAIN_TRIES = 3000
MOST_CHECKED = 120
LOPSIDED = 0.08


def with_river(brief: Brief, rng: Random) -> Layout:
    """The bare table with its river. If the user's wishes rule out a perfect one, the nearest to it."""
    make, tries = (chained_river, CHAIN_TRIES) if brief.sections else (free_river, FREE_TRIES)
    found: list[tuple[Layout, tuple[Breach, ...]]] = []
    sound: list[tuple[float, Layout]] = []
    """Those that hold the rules, each with how far it leaves neutral objectives and drops to one side's bank."""
    valley, rivers = Valley(brief), 0
    for attempt in range(tries):
        # Later tries are straighter, which suits a shallow table or a river crowded with bridges.
        calm = max(attempt / tries, len(found) / MOST_CHECKED)
        river = make(valley, rng, min(1, max(1.15 - 1.3 * calm, 0.01)) if attempt < tries - 1 else 0.001)
        rivers += river is not None
        crossings = place_crossings(valley, river, rng) if river else None
        if not river or crossings is None:
            continue
        layout = replace(brief.bare, river=river, crossings=crossings)
        decks = shapely.union_all([one.outline.buffer(-1) for one in crossings] if valley.neutral else [])
        missed = (not decks.covers(shapely.Point(river.frame.out_of(point))) for point in valley.neutral)
        astray = sum(missed) + _lopsided(valley, river)
        found.append((layout, river_breaches(layout)))
        if not found[-1][1]:
            sound.append((astray, layout))
            if not astray:
                break
        if len(found) == MOST_CHECKED:
            break
    if sound:
        return min(sound, key=lambda one: one[0])[1]
    if not found and not brief.sections:
        raise Refusal(f"No river fits between the zones of a {brief.bare.table.label()} table.", Remedy.LARGER_TABLE)
    if not found:
        all_bends = all(section.turn for section in brief.sections)
        raise _no_straight(brief) if rivers or (brief.bridges and all_bends) else _no_chain(brief)
    layout, breaches = min(found, key=lambda pair: _harm(pair[1]))
    if brief.wishes.shape_the_river and _harm(breaches)[0] == 0:
        return layout
    raise Refusal(
        f"No river with {crossings_named(brief)} fits a {layout.table.label()} table. At best: "
        f"{max(breaches, key=lambda breach: breach.fatal)}.",
        Remedy.LARGER_TABLE,
        Cure(Remedy.INSIST_ON_BRIDGES, max(brief.bridges - bool(_harm(breaches)[0]), 0)),
    )


def _lopsided(valley: Valley, river: River) -> float:
    """By how much more than is allowed a drop is likelier on one bank than on the other."""
    x, y = valley.landings.T
    aside = y - np.interp(x, *river.frame.into(river.line).T)
    banks = np.sign(aside) * ~shapely.intersects_xy(river.outline, *river.frame.out_of(valley.landings).T)
    return max(abs(float(banks.mean())) - LOPSIDED, 0) if len(x) else 0


def _harm(breaches: tuple[Breach, ...]) -> tuple[int, int]:
    """First the faults that make a table impossible to build, then all of them."""
    return sum(breach.fatal for breach in breaches), len(breaches)


def _no_chain(brief: Brief) -> Refusal:
    length = brief.frame.size.length
    have = sum(stock.length * stock.count for stock in brief.sections)
    straight = sum(stock.length * stock.count for stock in brief.sections if not stock.turn)
    pairs = " in mirrored pairs" if brief.bare.symmetric else ""
    start = f"The river sections in {quoted(brief.bare.collection)} cannot be chained{pairs} across the table"
    if straight >= length:
        problem = f"{start} to end within {OVERHANG} inches of its edge."
        return Refusal(problem, Remedy.ADD_SHORT_STRAIGHT, Remedy.FREE_CURVE)
    return Refusal(
        f"{start} and stay near its middle. They add up to {have:.4g} inches, but bends cover less ground, and the "
        f"straights alone are {length - straight:.3g} inches short of {length:g}.",
        *section_cures(brief.sections, brief.frame.size),
    )


def _no_straight(brief: Brief) -> Refusal:
    straights = sum(stock.count for stock in brief.sections if not stock.turn)
    return Refusal(
        f"Each of the {counted(brief.bridges, 'bridge')} needs {brief.deck_width:g} inches of straight river, and "
        f"{quoted(brief.bare.collection)} has {counted(straights, 'straight section')}, which cannot be laid to "
        "give that.",
        Remedy.ADD_STRAIGHTS,
        Remedy.MOVE_BRIDGES if brief.wishes.bridge_at else Cure(Remedy.BRIDGES_UP_TO, brief.bridges - 1),
    )
