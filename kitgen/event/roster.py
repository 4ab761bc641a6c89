"""The people at an event. Two with one name stay two."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from kitgen.errors import KitgenError, listed, nearest, quoted
from kitgen.readers.people.players import Member, Player
from kitgen.readers.sheets.grid import folded, unaccented


class Entrant(NamedTuple):
    id: int
    name: str
    army: str = ""
    club: str = ""
    label: str = ""
    """The name, with whatever tells it from a namesake's."""
    side: str = ""
    """Such as Axis or Allies, where opposite sides are to meet."""
    members: tuple[Member, ...] = ()


class Match(NamedTuple):
    """A game, with player A first, or a bye: one player and no table."""

    table: int | None
    players: tuple[Entrant, ...]


def labelled(entrants: Sequence[Entrant]) -> list[Entrant]:
    names = Counter(folded(one.name) for one in entrants)
    labels = [f"{one.name} ({one.club})" if names[folded(one.name)] > 1 and one.club else one.name for one in entrants]
    # A namesake with no club keeps the bare name, which still fits both: they get their number too.
    shared = Counter(map(folded, labels)) + Counter(name for name, bearers in names.items() if bearers > 1)
    return [
        one._replace(label=f"{label} #{one.id}" if shared[folded(label)] > 1 else label)
        for one, label in zip(entrants, labels, strict=True)
    ]


def _spelling(text: str) -> str:
    """As `folded`, and whatever the accents, which pairing software often drops."""
    return unaccented(folded(text))


def enrol(players: Sequence[Player], known: Sequence[Entrant] = ()) -> tuple[list[Entrant], list[Entrant]]:
    """The players with the ids that they had before, and those who have gone. A like name is another person."""
    left, ids = list(known), dict[int, int]()
    for fields, key in ((("name", "club", "army"), folded), (("name", "club"), folded), (("name",), _spelling)):
        waiting: dict[tuple[str, ...], list[Entrant]] = {}
        for one in left:
            waiting.setdefault(tuple(key(getattr(one, field)) for field in fields), []).append(one)
        for index, player in enumerate(players):
            same = waiting.get(tuple(key(getattr(player, field)) for field in fields))
            if same and index not in ids:
                ids[index] = same[0].id
                left.remove(same.pop(0))
    unused = count(max((one.id for one in known), default=0) + 1)
    present = [Entrant(ids.get(index) or next(unused), **player._asdict()) for index, player in enumerate(players)]
    everyone = labelled(present + left)
    return everyone[: len(players)], everyone[len(players) :]


class Directory:
    """Finds people by the names that a pairings file gives them."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._labels = [one.label for one in entrants]
        self._exactly: dict[str, dict[int, Entrant]] = {}
        self._loosely: dict[str, dict[int, Entrant]] = {}
        for one in entrants:
            first, _, last = one.name.rpartition(" ")
            turned = " ".join(one.name.split(", ")[::-1]) if ", " in one.name else f"{last}, {first}"
            for spelling in (one.label, one.name, f"{one.name} ({one.club})", turned):
                self._exactly.setdefault(folded(spelling), {})[one.id] = one
                self._loosely.setdefault(_spelling(spelling), {})[one.id] = one

    def find(self, name: str, id_: str = "") -> Entrant:
        found = self._exactly.get(folded(name)) or self._loosely.get(_spelling(name), {})
        if len(found) == 1:
            return next(iter(found.values()))
        if by_id := [one for one in found.values() if str(one.id) == id_]:
            return by_id[0]
        if found:
            labels = [one.label for one in found.values()]
            raise KitgenError(
                f'two players are called {quoted(name)}. Write "Name (Club)": {listed(map(quoted, labels), "or")}.'
            )
        meant = nearest(name, self._labels, 0.5)
        cure = f"Did you mean {quoted(meant)}? If not, add" if meant else "Add"
        raise KitgenError(f"{quoted(name)} is not in the player list. {cure} them to it.")
