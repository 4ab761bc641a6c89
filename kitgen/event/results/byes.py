"""Accounts for the players whom an organiser's own lists of games leave out: byes, and tables still to be heard of."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count, islice

from kitgen.errors import KitgenError, listed, quoted
from kitgen.event.roster import Directory, Entrant, Match
from kitgen.readers.people.results import Scored
from kitgen.readers.people.slips import some
from kitgen.readers.sheets.grid import folded

Rounds = Mapping[int, Sequence[Match]]


def idle(rounds: Rounds, number: int, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Who has no game in a round, but is still at the event. Whoever misses two running came late or went home."""
    before, now, after = ({one for m in rounds.get(number + step, ()) for one in m.players} for step in (-1, 0, 1))
    found = [one for one in sorted({*entrants, *after} - now) if one in before or not before]
    back = [one for one in found if one in after]
    # The latest round may be only partly written in, if it is much smaller.
    is_whole = number + 2 in rounds or (len(after) >= len(now) - 2 and 2 * len(after) > len(now))
    return back if back or is_whole else found


def leavers(
    rows: Sequence[Scored], unpaired: Collection[int], entrants: Sequence[Entrant], everyone: Sequence[Entrant]
) -> list[Entrant]:
    """Those whom only the results remember: off the list, not in the latest round, and in nobody else's place."""
    directory, seated, strangers = Directory(everyone), defaultdict[int, set[int]](set), dict[str, set[int]]()
    spellings = dict[str, str]()
    for row in rows:
        for name, id_ in zip(row.names, row.ids, strict=True):
            if name and row.round in unpaired and row.round:
                try:
                    seated[row.round].add(directory.find(name, id_).id)
                except KitgenError:
                    strangers.setdefault(spellings.setdefault(folded(name), name), set()).add(row.round)
    latest, present = max((row.round or 0 for row in rows), default=0), {one.id for one in entrants}
    names = [name for name, played in strangers.items() if all(n < latest and present <= seated[n] for n in played)]
    first = max((one.id for one in everyone), default=0) + 1
    return [Entrant(id_, name, label=name) for id_, name in enumerate(names, first)]


def unheard(rounds: Rounds, number: int, entrants: Sequence[Entrant]) -> list[int]:
    """The tables that the idle players must be at, in a round whose games are written down only as they end."""
    taken = {match.table for match in rounds[number]}
    return list(islice((table for table in count(1) if table not in taken), len(idle(rounds, number, entrants)) // 2))


def unwritten_byes(rounds: dict[int, list[Match]], written: Collection[int], entrants: Sequence[Entrant]) -> list[str]:
    """Adds a bye to each `written` round that one player sits out, and returns notes of what it did.

    A list that writes any bye is taken to write them all.
    """
    are_written = any(not match.table for number in written for match in rounds[number])
    notes, byes = [], []
    for number, players in [(number, idle(rounds, number, entrants)) for number in sorted(written)]:
        if len(players) == 1 and not are_written:
            rounds[number].append(Match(None, (players[0],)))
            byes.append(f"{quoted(players[0].label)} in round {number}")
        elif players:
            notes.append(
                f"Round {number} has no game for {some(one.label for one in players)}, and so no points. Add the "
                'game, or a row with "BYE" as the opponent. Take anyone who has gone home off the player list.'
            )
    if byes:
        notes.append(
            f"Counted a bye for the one player with no game: {listed(byes)}. For anyone who was away instead, take "
            'them off the player list, or give each true bye a row, with "BYE" as the opponent.'
        )
    return notes
