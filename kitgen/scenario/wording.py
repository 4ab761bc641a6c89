"""Puts a scenario's numbers into its text, so that each is stated once.

A `{name}` is looked up in a fixed list. Nothing is evaluated.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from kitgen.files.toml import Place
from kitgen.scenario.model import Scenario
from kitgen.units import MM_PER_INCH, Size, distance

T = TypeVar("T")

BLANK = re.compile(r"(?<!\{)\{([a-z_]+)\}")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def figures(scenario: Scenario, table: Size, bridges: int, river_width: float) -> dict[str, str]:
    """What each `{name}` stands for on this table."""
    count = _NUMBERS[bridges] if bridges < len(_NUMBERS) else bridges
    known = {
        "table": table.label(),
        "table_length": distance(table.length),
        "table_depth": distance(table.depth),
        "half_depth": distance(table.depth / 2),
        "zone": distance(scenario.deployment.depth),
        "turns": str(scenario.length.turns),
    }
    if scenario.river:
        known["river_width"] = distance(river_width)
        known["bridges"] = f"{count} bridge{'' if bridges == 1 else 's'}"
    if drop := scenario.drop:
        known["drop_turn"] = str(drop.turn)
        known["drop_dice"] = str(drop.dice)
        known["crater"] = f"{drop.crater * MM_PER_INCH:.0f}\u00a0mm"
        known["blast"] = distance(drop.blast)
        known["hold"] = distance(drop.hold)
    return known


def for_table(scenario: Scenario, table: Size, bridges: int, river_width: float) -> Scenario:
    """The scenario as it is printed for one table: figures filled in, and only the rulings that apply."""
    totals = scenario.drop.dice.totals if scenario.drop else range(1)
    applies = {
        "always": True,
        "other depth": table.depth != scenario.table.depth,
        "roll can miss": totals[-1] > table.length or totals[0] < 0,
    }
    rulings = tuple(ruling for ruling in scenario.rulings if applies[ruling.when])
    known = figures(scenario, table, bridges, river_width)
    return _filled(scenario.model_copy(update={"rulings": rulings}), known)


def _filled(value: T, known: dict[str, str]) -> T:
    if isinstance(value, str):
        return cast(T, BLANK.sub(lambda blank: known.get(blank[1], blank[0]), value))
    if type(value) is tuple:
        return cast(T, tuple(_filled(item, known) for item in cast(tuple[Any, ...], value)))
    if isinstance(value, BaseModel):
        return value.model_copy(update={name: _filled(field, known) for name, field in value})
    return value


def texts(data: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Every piece of text in a file's data, with its place."""
    if isinstance(data, str):
        yield place, data
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from texts(value, (*place, key))
