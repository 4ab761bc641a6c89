"""Set-up steps, rules and cards for a scenario that gives only its figures."""

from collections.abc import Iterator
from typing import Any

from kitgen.crash.odds import Odds, odds_of
from kitgen.errors import listed
from kitgen.scenario.model import Scenario
from kitgen.scenario.paperwork import Card, Part, Row
from kitgen.scenario.wording import Ground, in_words
from kitgen.units import MM_PER_INCH, distance

SHEET = 8  # cards, on the smallest paper


def completed(scenario: Scenario, ground: Ground) -> Scenario:
    drops = tuple(sorted(odds_of(scenario, ground.table), key=lambda odds: odds.drop.turn))
    given = scenario.model_fields_set
    setup = scenario.setup if "setup" in given else tuple(_setup(scenario, ground))
    rules = scenario.key_rules if "key_rules" in given else (*_objective_rule(scenario), *map(_drop_rule, drops))
    cards = scenario.cards or tuple(_cards(scenario, setup, drops))
    shown = {part.chart.casefold() for card in cards for part in card.parts}
    for chart in (chart for chart in scenario.charts if chart.name.casefold() not in shown):
        cards += (_card(chart.name, f"roll {'a ' * (chart.dice.count == 1)}{chart.dice}", _part(chart=chart.name)),)
    if not scenario.cards and SHEET < len(cards) <= SHEET + 2:
        cards = cards[-SHEET:]  # the first two repeat the briefing, and are not worth a second sheet
    return scenario.model_copy(update={"setup": setup, "key_rules": rules, "cards": cards})


def _part(**keys: Any) -> Part:
    return Part.model_construct(**keys)


def _card(title: str, subtitle: str, *parts: Part) -> Card:
    return Card.model_construct(title=title, subtitle=subtitle, parts=parts)


def _deploying(scenario: Scenario) -> str:
    home = scenario.deployment.homes.removesuffix("s")
    if not scenario.deployment.depth:
        return f"**Nothing starts on the table.** Units come on anywhere along their own {home}."
    return f"**Deploy** within {{zone}} of your own {home}, in the order that your rulebook gives."


def _setup(scenario: Scenario, ground: Ground) -> Iterator[str]:
    crossings = [in_words(count, noun) for count, noun in ((ground.bridges, "bridge"), (ground.fords, "ford")) if count]
    river = f", with {listed(['its river', *crossings])}" if scenario.river else ""
    yield f"**Build the table** from the layout sheet{river}." + " Put the {objectives} on the spots shown." * bool(
        scenario.objectives
    )
    place = {"long edges": "bottom edge", "short edges": "left edge", "corners": "bottom left corner"}
    yield f"**Roll off** for choice of side. {scenario.sides[0]} has the {place[scenario.deployment.homes]} of the map."
    yield _deploying(scenario)
    yield "**Begin turn 1.** Your rulebook decides who moves first."


def _objective_rule(scenario: Scenario) -> Iterator[str]:
    reaches = {entry.name: distance(entry.hold) for entry in scenario.objectives}
    if reaches:
        each = listed((f"{reach} ({name})" for name, reach in reaches.items()), "or")
        reach = each if len(set(reaches.values())) > 1 else distance(scenario.objectives[0].hold)
        yield f"**To hold an objective,** have a unit within {reach} of it while the enemy has none that close."


def _drop_rule(odds: Odds) -> str:
    drop, (near, far) = odds.drop, odds.edges
    return (
        f"**Turn {drop.turn}: the {drop.name} comes down** {drop.dice} inches in from the {near} or the {far} edge, "
        f"{odds.course}. Roll as its card says, or open a sealed slip."
    )


def _cards(scenario: Scenario, setup: tuple[str, ...], drops: tuple[Odds, ...]) -> Iterator[Card]:
    yield _card("Set-up", "before turn 1", _part(steps=setup or (_deploying(scenario),)))
    yield _card("The table", "{table}", _part(text=_deploying(scenario), show="zones"))
    if scenario.key_rules:
        yield _card("In play", "special rules", *(_part(text=rule) for rule in scenario.key_rules))
    for odds in drops:
        yield from _drop_cards(odds)
    turns = [_part(show="turns")] * bool(scenario.events or drops)
    turns += [_part(heading="Reserves arrive", show="reserves")] * bool(scenario.reserves)
    turns += [_part(heading="After turn {turns}, play on?" * bool(scenario.length.extra), show="length")]
    holding = () if scenario.key_rules else _objective_rule(scenario)
    winning = [_part(show="scoring"), *(_part(text=text) for text in (*holding, scenario.victory))]
    if len(turns) > 1 or scenario.length.extra:
        yield _card("The turns", "what happens when", *turns)
        yield _card("Scoring", "how to win", *winning)
    else:
        yield _card("Scoring", "how to win", *winning, _part(heading="Game length", show="length"))
    if scenario.rulings:
        yield _card("Rulings", "for when it comes up", *(_part(ruling=one.topic) for one in scenario.rulings))


def _drop_cards(odds: Odds) -> Iterator[Card]:
    drop, (near, far) = odds.drop, odds.edges
    edges = tuple(Row(roll=roll, text=f"the {edge} edge") for roll, edge in (("1-3", near), ("4-6", far)))
    measuring = f"Measure **{drop.dice} inches** in, {odds.course}." + " Re-roll a miss." * bool(odds.miss)
    yield _card(
        drop.name,
        f"as turn {drop.turn} starts",
        _part(text="Roll a D6. It flies in over:", rows=edges),
        _part(text=measuring, show="flight", drop=drop.name),
    )
    if drop.crater or drop.blast:
        effect = f" Under it: **{drop.crater_effect}**." * bool(drop.crater_effect)
        crater = f"The crater is {drop.crater * MM_PER_INCH:.0f}\u00a0mm across.{effect} " * bool(drop.crater)
        hit = f"roll on the **{drop.chart}**" if drop.chart else "are in the blast"
        blast = f"{'Other units' if drop.crater else 'Units'} within {distance(drop.blast)} {hit}." * bool(drop.blast)
        yield _card("The impact", drop.name, _part(text=crater + blast, show="rings", drop=drop.name))
