"""The score tracker, whose boxes follow from a scenario's scoring lines."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kitgen.documents.game import Game
from kitgen.documents.press import Press
from kitgen.scenario.model import Scenario
from kitgen.typeset.templates import Page


class UnitBox(NamedTuple):
    """A box on each unit's row. A tick in it gives `points` to the side `scorer`, if there is one."""

    label: str
    write_in: bool = False
    scorer: int | None = None
    points: int = 0
    hint: str = ""


def unit_boxes(scenario: Scenario, side: int) -> list[UnitBox]:
    def is_for(name: str, index: int) -> bool:
        return scenario.side_index(name) in (None, index)

    boxes = [UnitBox(column.label, column.write_in) for column in scenario.columns if is_for(column.side, side)]
    for per, scorer, label in (("enemy unit", 1 - side, "Lost"), ("own unit", side, "Scores")):
        scores = (score for score in scenario.scores if score.per == per and is_for(score.side, scorer))
        boxes += [UnitBox(score.label or label, False, scorer, score.points, score.hint) for score in scores]
    return boxes


def tracker_pages(press: Press, game: Game, players: Sequence[str] = ("", ""), **context: Any) -> list[Page]:
    forces = [(side, boxes) for side in (0, 1) if (boxes := unit_boxes(game.scenario, side))]
    labels = [bridge.label for bridge in game.layout.bridges]
    return press.pages("tracker", game, forces=forces, players=players, **{"bridges": labels} | context)
