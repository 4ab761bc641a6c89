"""The people at an event. Two with one name stay two."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kitgen.errors import KitgenError, listed, nearest, quoted
from kitgen.readers.grid import folded
from kitgen.readers.players import Player

SAME_PERSON = 0.85  # how alike two spellings must be for a changed list to count as a correction


class Entrant(NamedTuple):
    id: int
    name: str
    army: str = ""
    club: str = ""
    label: str = ""
    """The name, with whatever tells it from a namesake's."""


class Match(NamedTuple):
    """A game, with player A first, or a bye: one player and no table."""

    table: int | None
    players: tuple[Entrant, ...]


def labelled(entrants: Sequence[Entrant]) -> list[Entrant]:
    names = Counter(folded(one.name) for one in entrants)
    labels = [f"{one.name} ({one.club})" if names[folded(one.name)] > 1 and one.club else one.name for one in entrants]
    # A namesake with no club keeps the bare name, which still fits both: they get their number too.
    shared = Counter(map(folded, labels)) + Counter(name for name, count in names.items() if count > 1)
    return [
        one._replace(label=f"{label} #{one.id}" if shared[folded(label)] > 1 else label)
        for one, label in zip(entrants, labels, strict=True)
    ]


def enrol(players: Sequence[Player], known: Sequence[Entrant] = ()) -> tuple[list[Entrant], list[Entrant], list[str]]:
    """The players with the ids that they had before, those who have gone, and a note of each respelling."""
    left, ids, notes = list(known), dict[int, int](), []
    for fields in (("name", "club", "army"), ("name", "club"), ("name",)):
        waiting: dict[tuple[str, ...], list[Entrant]] = {}
        for one in left:
            waiting.setdefault(tuple(folded(getattr(one, field)) for field in fields), []).append(one)
        for index, player in enumerate(players):
            same = waiting.get(tuple(folded(getattr(player, field)) for field in fields))
            if same and index not in ids:
                ids[index] = same[0].id
                left.remove(same.pop(0))
    unused = max((one.id for one in known), default=0) + 1
    for index, player in ((index, player) for index, player in enumerate(players) if index not in ids):
        clubmates = {one.name: one for one in left if folded(one.club) == folded(player.club)}
        if (old := nearest(player.name, clubmates, SAME_PERSON)) and _digits(old) == _digits(player.name):
            notes.append(f"Took {quoted(player.name)} to be {quoted(old)} in the stored draw, respelt.")
            ids[index] = clubmates[old].id
            left.remove(clubmates[old])
        else:
            ids[index], unused = unused, unused + 1
    everyone = labelled([Entrant(ids[index], *player) for index, player in enumerate(players)] + left)
    return everyone[: len(players)], everyone[len(players) :], notes


def _digits(name: str) -> list[str]:
    return [char for char in name if char.isdigit()]


class Directory:
    """Finds people by the names that a pairings file gives them."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._labels = [one.label for one in entrants]
        self._by_spelling: dict[str, dict[int, Entrant]] = {}
        for one in entrants:
            first, _, last = one.name.rpartition(" ")
            turned = " ".join(one.name.split(", ")[::-1]) if ", " in one.name else f"{last}, {first}"
            for spelling in (one.label, one.name, f"{one.name} ({one.club})", turned):
                self._by_spelling.setdefault(folded(spelling), {})[one.id] = one

    def find(self, name: str, id_: str = "") -> Entrant:
        found = self._by_spelling.get(folded(name), {})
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
