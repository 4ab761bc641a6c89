"""What an event keeps in its output folder between runs: the draw and the secret."""

import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from kitgen.errors import KitgenError
from kitgen.event.roster import Entrant, Match
from kitgen.files.faults import check_format, validated
from kitgen.files.records import Format, Record
from kitgen.files.text import read_text
from kitgen.readers.people.players import Member
from kitgen.seeds import new_secret

DRAW_FILE = "draw.json"
SECRET_FILE = "sealed-secret.txt"
FORMAT = 2
_SECRET_NOTE = "Keep this file from the players, and do not delete it. The last line is the secret in use."


class _Member(Record):
    name: str
    army: str = ""


class _Player(Record):
    id: Annotated[int, Field(ge=1)]
    name: str
    army: str = ""
    club: str = ""
    members: tuple[_Member, ...] = ()
    formerly: tuple[str, ...] = ()

    @property
    def entrant(self) -> Entrant:
        members = tuple(Member(one.name, one.army) for one in self.members)
        return Entrant(self.id, self.name, self.army, self.club, members=members, formerly=self.formerly)


class _Game(Record):
    round: Annotated[int, Field(ge=1)]
    table: Annotated[int | None, Field(ge=1, le=500)] = None
    players: Annotated[tuple[int, ...], Field(min_length=1, max_length=2)]


class _Draw(Record):
    format: Format = FORMAT
    swiss: tuple[int, ...] = ()
    mended: str = ""
    players: tuple[_Player, ...]
    games: tuple[_Game, ...]


class StoredDraw(NamedTuple):
    players: list[Entrant]
    rounds: dict[int, list[tuple[int | None, tuple[int, ...]]]]
    """Each game's table, and its players' ids."""
    swiss: frozenset[int] = frozenset()
    """The rounds that were paired from results, and not drawn beforehand."""
    mended: str = ""
    """If the last redraw was a mend, a digest of what it was asked, so that asking again changes nothing."""


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False  # writing the folder will say what is wrong with it


def read_draw(folder: Path) -> StoredDraw:
    path = folder / DRAW_FILE
    if not _exists(path):
        return StoredDraw([], {})
    cure = "Restore it from a backup, or delete it to draw every round afresh."
    try:
        data = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise KitgenError(f"{path} is damaged ({error}). {cure}") from None
    check_format(data, FORMAT, str(path))
    draw = validated(_Draw, data, str(path))
    stored = StoredDraw([one.entrant for one in draw.players], {}, frozenset(draw.swiss), draw.mended)
    ids = {one.id for one in stored.players}
    for number, game in enumerate(draw.games, 1):
        if not ids.issuperset(game.players) or (game.table is None) != (len(set(game.players)) == 1):
            raise KitgenError(f"{path}, games {number}: this is neither a game of two known players nor a bye. {cure}")
        stored.rounds.setdefault(game.round, []).append((game.table, game.players))
    return stored


def draw_json(
    players: Sequence[Entrant], rounds: Mapping[int, Sequence[Match]], swiss: Collection[int] = (), mended: str = ""
) -> str:
    """It is in format 1, which earlier releases read, unless it needs one of format 2's keys."""
    people = [
        {key: getattr(one, key) for key in ("id", "name", "army", "club")}
        | ({"members": [member._asdict() for member in one.members]} if one.members else {})
        | ({"formerly": one.formerly} if one.formerly else {})
        for one in sorted(players)
    ]
    newer = swiss or mended or any(one.members or one.formerly for one in players)
    head = f'"format": {FORMAT},\n "swiss": {sorted(swiss)}' if newer else '"format": 1'
    head += f',\n "mended": {json.dumps(mended)}' * bool(mended)
    games = [
        {"round": number, "table": match.table, "players": [one.id for one in match.players]}
        for number in sorted(rounds)
        for match in rounds[number]
    ]
    people_lines, game_lines = (
        ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in rows) for rows in (people, games)
    )
    return f'{{{head},\n "players": [\n{people_lines}\n ],\n "games": [\n{game_lines}\n ]}}\n'


class Secret(NamedTuple):
    in_use: str
    stored: str
    """The one that the folder had, if any."""
    to_store: dict[str, str]


def kept_secret(folder: Path, given: str | None) -> Secret:
    """Earlier secrets stay in the file."""
    path = folder / SECRET_FILE
    lines = [line.strip() for line in read_text(path).split("\n")] if _exists(path) else []
    kept = [line for line in lines if line and line != _SECRET_NOTE]
    stored = kept[-1] if kept else ""
    secret = given or stored or new_secret()
    text = "\n".join([_SECRET_NOTE, *kept, secret, ""])
    return Secret(secret, stored, {} if secret == stored else {SECRET_FILE: text})
