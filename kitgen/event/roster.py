"""The people at an event. Two with one name stay two."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count, takewhile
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
    formerly: tuple[str, ...] = ()
    """Spellings that have been corrected, which earlier rounds' files may still have."""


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


def _shared(one: str, other: str) -> int:
    """How many letters two words start with in common."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _is_typo(old: Entrant, new: Player) -> bool:
    """All else is the same, but inside one longer word a letter is added, lost or changed, or two change places."""
    was, now = (unaccented(one.name).casefold().split() for one in (old, new))
    if len(was) != len(now) or any(folded(getattr(old, key)) != folded(getattr(new, key)) for key in ("army", "club")):
        return False
    differing = [(a, b) for a, b in zip(was, now, strict=True) if a != b]
    if len(differing) != 1 or len(was) < 2:
        return False
    a, b = differing[0]
    start = _shared(a, b)
    end = _shared(a[start:][::-1], b[start:][::-1])
    lost, added = a[start : len(a) - end], b[start : len(b) - end]
    slight = max(len(lost), len(added)) == 1 or (len(lost) == 2 and lost == added[::-1])
    return slight and start > 0 and max(len(a), len(b)) > 3 and (lost + added).isalpha()


def enrol(
    players: Sequence[Player], known: Sequence[Entrant] = (), respell: bool = False
) -> tuple[list[Entrant], list[Entrant]]:
    """The players with the ids that they had before, and those who have gone.

    A like name is another person, unless it may `respell` one that has left the list, and no other fits as well.
    """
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
    formerly = {one.id: one.formerly for one in known}
    strangers = [index for index in range(len(players)) if respell and index not in ids]
    typos = [(index, old) for index in strangers for old in left if _is_typo(old, players[index])]
    for index, old in typos:
        if sum(index == other or old == rival for other, rival in typos) == 1:
            ids[index], formerly[old.id] = old.id, (*old.formerly, old.name)
            left.remove(old)
    unused = count(max((one.id for one in known), default=0) + 1)
    present = [Entrant(ids.get(index) or next(unused), **player._asdict()) for index, player in enumerate(players)]
    everyone = labelled([one._replace(formerly=formerly.get(one.id, ())) for one in present] + left)
    return everyone[: len(players)], everyone[len(players) :]


class Directory:
    """Finds people by the names that a pairings file gives them."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._entrants = entrants

    @cached_property
    def _exactly(self) -> dict[str, dict[int, Entrant]]:
        return self._indexed(folded)

    @cached_property
    def _loosely(self) -> dict[str, dict[int, Entrant]]:
        return self._indexed(_spelling)

    def _indexed(self, key: Callable[[str], str]) -> dict[str, dict[int, Entrant]]:
        index: dict[str, dict[int, Entrant]] = {}
        for one in {one.id: one for one in self._entrants}.values():
            first, _, last = one.name.rpartition(" ")
            turned = " ".join(one.name.split(", ")[::-1]) if ", " in one.name else f"{last}, {first}"
            for spelling in {one.label, one.name, f"{one.name} ({one.club})", turned, *one.formerly}:
                index.setdefault(key(spelling), {})[one.id] = one
        return index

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
        meant = nearest(name, [one.label for one in self._entrants], 0.5)
        cure = f"Did you mean {quoted(meant)}? If not, add" if meant else "Add"
        raise KitgenError(f"{quoted(name)} is not in the player list. {cure} them to it.")
