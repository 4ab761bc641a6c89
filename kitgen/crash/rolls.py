"""Pre-rolled crashes. They come from the secret alone, so nothing in the players' pages predicts them."""

from dataclasses import dataclass

from kitgen.crash.odds import Edge, Odds
from kitgen.dice import Dice
from kitgen.scenario.model import Scenario
from kitgen.seeds import stream

BLAST_ROLLS = 12


@dataclass(frozen=True)
class Crash:
    """Every hidden roll of one game."""

    number: int
    edge_roll: int
    edge: Edge
    dice: tuple[int, ...]
    distance: int
    x: float
    y: float
    blast_rolls: tuple[int, ...]
    extra_turn_rolls: tuple[int, ...]


def pre_roll(scenario: Scenario, odds: Odds, secret: str, number: int, game: tuple[int, ...] = ()) -> Crash:
    """The crash on slip `number`, or for the `game` with that round and table. The left edge is the one nominated."""
    drop, key = odds.drop, game or (number,)
    rng = stream(secret, "crash", *key)
    (edge_roll,) = Dice().roll(rng)
    edge: Edge = "left" if edge_roll <= 3 else "right"
    faces = drop.dice.roll(rng)
    while (distance := sum(faces) + drop.dice.bonus) not in odds.on_table:
        faces = drop.dice.roll(rng)
    chart_dice, blasts = scenario.chart(drop.chart).dice, stream(secret, "blast", *key)
    return Crash(
        number=number,
        edge_roll=edge_roll,
        edge=edge,
        dice=faces,
        distance=distance,
        x=float(odds.x(edge, distance)),
        y=odds.table.depth / 2,
        blast_rolls=tuple(sum(chart_dice.roll(blasts)) + chart_dice.bonus for _ in range(BLAST_ROLLS)),
        extra_turn_rolls=Dice(len(scenario.length.extra)).roll(stream(secret, "extra turn", *key)),
    )
