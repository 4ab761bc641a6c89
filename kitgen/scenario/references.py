"""The faults that lie between a scenario's keys: a name that nothing has, a chart with a gap."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from kitgen.dice import Dice
from kitgen.errors import KitgenError, listed, nearest, quoted, suggestion
from kitgen.files.faults import Fault
from kitgen.files.toml import Place
from kitgen.scenario.model import Card, Column, Note, Row, Scenario, Score, Token
from kitgen.scenario.wording import BLANK, figures, texts


def faults(scenario: Scenario, data: dict[str, Any]) -> Iterator[Fault]:
    yield from _features(scenario)
    yield from _sides(scenario)
    yield from _charts(scenario)
    yield from _cards(scenario)
    known = figures(scenario, scenario.table, 0, 0)
    for place, text in texts(data):
        for name in BLANK.findall(text):
            if name not in known and (meant := nearest(name, known, cutoff=0.75)):
                yield place, f"{{{name}}} is unknown. Did you mean {{{meant}}}?"


def _features(scenario: Scenario) -> Iterator[Fault]:
    if scenario.bridges and not scenario.river:
        yield ("bridges",), "there is no river to cross. Add a [river], or remove the bridges."
    for number, score in enumerate(scenario.scores):
        if score.per == "bridge" and not scenario.bridges:
            yield ("score", number, "per"), "there are no bridges to score. Add [bridges]."
    turns = [("event", n, event.turn) for n, event in enumerate(scenario.events)]
    for key, number, turn in turns + [("drop", n, drop.turn) for n, drop in enumerate(scenario.drops)]:
        if turn > scenario.length.most:
            yield (key, number, "turn"), f"the game is over by then. Use 1 to {scenario.length.most}."


def _named(place: Place, name: str, names: Sequence[str], what: str) -> Iterator[Fault]:
    if name and name.casefold() not in map(str.casefold, names):
        cure = suggestion(name, names) if names else f"Add a [[{what}]]."
        yield place, f"there is no {what} {quoted(name)}. {cure}"


def _sides(scenario: Scenario) -> Iterator[Fault]:
    if scenario.side_index(scenario.sides[1]) == 0:
        yield ("sides",), "both sides have one name. Give each its own."
    sided: dict[str, Sequence[Score | Column | Note | Card | Token]] = {
        "score": scenario.scores,
        "column": scenario.columns,
        "note": scenario.notes,
        "card": scenario.cards,
        "token": scenario.tokens,
    }
    for key, entries in sided.items():
        for number, entry in enumerate(entries):
            yield from _named((key, number, "side"), entry.side, scenario.sides, "side")


def _rolls(place: Place, rows: Sequence[Row], dice: Dice) -> Iterator[Fault]:
    for number, row in enumerate(rows):
        try:
            if row.roll or place[0] == "chart":
                dice.span(row.roll)
        except KitgenError as error:
            yield (*place, number, "roll"), str(error)


def _charts(scenario: Scenario) -> Iterator[Fault]:
    for number, drop in enumerate(scenario.drops):
        yield from _named(("drop", number, "chart"), drop.chart, [c.name for c in scenario.charts], "chart")
    for number, chart in enumerate(scenario.charts):
        place = ("chart", number, "rows")
        if unreadable := list(_rolls(place, chart.rows, chart.dice)):
            yield from unreadable
            continue
        rows = Counter(total for row in chart.rows for total in chart.dice.span(row.roll))
        if gaps := [str(total) for total in chart.dice.totals if not rows[total]]:
            yield place, f"no row covers a roll of {listed(gaps[:10], 'or')}. Add one, or widen another."
        if twice := [str(total) for total in chart.dice.totals if rows[total] > 1]:
            yield place, f"two rows cover a roll of {listed(twice[:10])}. Narrow one of them."


def _cards(scenario: Scenario) -> Iterator[Fault]:
    drop_shown = ("odds", "flight", "rings")
    for number, card in enumerate(scenario.cards):
        for index, part in enumerate(card.parts):
            place = ("card", number, "part", index)
            yield from _named((*place, "chart"), part.chart, [c.name for c in scenario.charts], "chart")
            yield from _named((*place, "ruling"), part.ruling, [r.topic for r in scenario.rulings], "ruling")
            yield from _rolls((*place, "rows"), part.rows, Dice())
            if part.show in drop_shown and not scenario.drop:
                yield (*place, "show"), f"{quoted(part.show)} needs a [[drop]]. Add one."
            elif part.show == "reserves" and not scenario.reserves:
                yield (*place, "show"), "there are no reserve rolls to show. Add [reserves]."
