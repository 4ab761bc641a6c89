"""A scenario, as its file states it. docs/scenarios.md explains each key."""

from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from kitgen.dice import Dice
from kitgen.files.records import AnyCase, Format, Inches, Name, Prose, Record, parsed_by
from kitgen.scenario.terrain import Width
from kitgen.units import Size, parse_percent_range, parse_table

MOST_BRIDGES = 12

Roll = Annotated[Dice, PlainValidator(lambda dice: dice), parsed_by(Dice.parse)]
Percents = Annotated[tuple[float, float], parsed_by(parse_percent_range)]
Turn = Annotated[int, Field(ge=1, le=12)]
Target = Annotated[int, Field(ge=1, le=6)]
Points = Annotated[float, Field(ge=0, le=100)]


class Deployment(Record):
    """Where the sides start. With no depth, they come on along their own edges."""

    depth: Inches = 0


class River(Record):
    width: Width = 4


class Bridges(Record):
    count: Annotated[int, Field(ge=0, le=MOST_BRIDGES)] = 2
    states: Annotated[tuple[Name, ...], Field(max_length=3)] = ()


class TableRules(Record):
    """The figures in the rules that every layout holds."""

    bank_share: Percents = (42, 58)
    zone_clearance: Inches = 1
    bridge_margin: Inches = 9
    piece_gap: Inches = 2
    cover: Percents = (20, 28)
    empty_circle: Annotated[Inches, Field(ge=6)] = 20
    vehicle_width: Annotated[Inches, Field(ge=1)] = 5
    cover_difference: Points = 2
    blocking_difference: Points = 3
    walk_difference: Inches = 3
    clear_lines: Percents = (20, 65)
    hidden_difference: Points = 10
    crash_clearance: Inches = 3


class Length(Record):
    """Sure turns, then the D6 score that each further turn needs."""

    turns: Turn = 6
    extra: Annotated[tuple[Target, ...], Field(max_length=3)] = ()
    ruling: bool = False

    @property
    def most(self) -> int:
        return self.turns + len(self.extra)


class Reserves(Record):
    """The D6 score that brings a reserve on, turn by turn. A 1 needs no roll."""

    first_turn: Turn = 2
    rolls: Annotated[tuple[Target, ...], Field(min_length=1, max_length=12)]
    ruling: bool = False


class Event(Record):
    """A reminder on the turn track."""

    turn: Turn
    text: Name


class Row(Record):
    """A line of a table: a label or a dice result, and what it means."""

    label: Prose = ""
    roll: str = ""
    text: Prose = ""


class Chart(Record):
    name: Name
    dice: Roll = Dice()
    rows: Annotated[tuple[Row, ...], Field(min_length=1, max_length=20)]


class Drop(Record):
    """Something that falls on the centre line, a dice roll in from the left or the right edge."""

    name: Name
    turn: Turn
    dice: Roll
    crater: Annotated[Inches, Field(gt=0, le=24)]
    crater_effect: Prose = ""
    blast: Annotated[Inches, Field(gt=0, le=48)]
    hold: Annotated[Inches, Field(gt=0, le=24)]
    chart: Name
    art: Annotated[Literal["aircraft", "none"], AnyCase] = "none"


class Score(Record):
    """One way to score. It goes to one side, or to each if none is named."""

    text: Prose
    side: str = ""
    points: Annotated[int, Field(ge=1, le=1000)] = 1
    per: Annotated[Literal["own unit", "enemy unit", "bridge", "game"], AnyCase] = "game"
    label: Prose = ""
    hint: Prose = ""
    own_words: bool = False


class Column(Record):
    """A box that scores nothing, on each unit's row of the tracker."""

    label: Name
    side: str = ""
    write_in: bool = False


class Note(Record):
    """Something for a side to note on the tracker: one of some choices, or some numbers."""

    side: str = ""
    label: Name
    choices: Annotated[tuple[Name, ...], Field(max_length=4)] = ()
    numbers: Annotated[tuple[Name, ...], Field(max_length=4)] = ()


class Ruling(Record):
    topic: Name
    text: Prose
    when: Annotated[Literal["always", "other depth", "roll can miss"], AnyCase] = "always"


Shown = Literal["turns", "length", "reserves", "scoring", "odds", "flight", "rings", "zones"]


class Part(Record):
    """A stretch of a card. Whichever keys it has are printed in this order."""

    heading: Prose = ""
    text: Prose = ""
    steps: tuple[Prose, ...] = ()
    rows: tuple[Row, ...] = ()
    chart: str = ""
    show: Annotated[Shown | None, AnyCase] = None
    ruling: str = ""


class Card(Record):
    title: Name
    subtitle: Prose = ""
    side: str = ""
    parts: Annotated[tuple[Part, ...], Field(alias="part", min_length=1)]


Icon = Literal["boat", "pontoon", "knot", "shield", "blast", "pin", "flag", "none"]


class Token(Record):
    name: Name
    count: Annotated[int, Field(ge=1, le=100)] = 1
    icon: Annotated[Icon, AnyCase] = "none"
    side: str = ""


class Scenario(Record):
    """One mission: its table, its rules and its paperwork."""

    format: Format = 1
    id: str = ""
    aliases: tuple[Name, ...] = ()
    title: Name
    game: Prose = ""
    story: Prose = ""
    credit: Prose = ""
    source: Prose = ""
    table: Annotated[Size, parsed_by(parse_table)] = Size(72, 48)
    terrain: Name = "farmland"
    sides: tuple[Name, Name] = ("Player A", "Player B")
    setup: tuple[Prose, ...] = ()
    key_rules: tuple[Prose, ...] = ()
    victory: Prose = "Most points wins, and a tie is a draw."
    victory_ruling: bool = False
    deployment: Deployment = Deployment()
    river: River | None = None
    bridges: Bridges | None = None
    table_rules: TableRules = TableRules()
    length: Length = Length()
    reserves: Reserves | None = None
    events: Annotated[tuple[Event, ...], Field(alias="event", max_length=24)] = ()
    drops: Annotated[tuple[Drop, ...], Field(alias="drop", max_length=1)] = ()
    charts: Annotated[tuple[Chart, ...], Field(alias="chart")] = ()
    scores: Annotated[tuple[Score, ...], Field(alias="score", max_length=12)] = ()
    columns: Annotated[tuple[Column, ...], Field(alias="column", max_length=6)] = ()
    notes: Annotated[tuple[Note, ...], Field(alias="note", max_length=12)] = ()
    rulings: Annotated[tuple[Ruling, ...], Field(alias="ruling", max_length=100)] = ()
    cards: Annotated[tuple[Card, ...], Field(alias="card", max_length=100)] = ()
    tokens: Annotated[tuple[Token, ...], Field(alias="token", max_length=30)] = ()

    @property
    def drop(self) -> Drop | None:
        return self.drops[0] if self.drops else None

    def chart(self, name: str) -> Chart:
        return next(chart for chart in self.charts if chart.name.casefold() == name.casefold())

    def side_index(self, name: str) -> int | None:
        """0 for the side at the bottom of the map, 1 for the other, None for no side in particular."""
        return next((i for i, side in enumerate(self.sides) if side.casefold() == name.casefold()), None)
