"""Finds the byes that an organiser's own lists of games leave unsaid."""

from collections.abc import Collection, Sequence

from kitgen.errors import quoted
from kitgen.event.roster import Entrant, Match
from kitgen.readers.people.slips import some


def unwritten_byes(rounds: dict[int, list[Match]], written: Collection[int], entrants: Sequence[Entrant]) -> list[str]:
    """Adds a bye to each `written` round that one player sits out, and returns a note of each.

    Whoever misses two rounds running came late or went home. A list that writes any bye is taken to write them all.
    """
    if any(not match.table for number in written for match in rounds[number]):
        return []
    seated = {number: {one for match in matches for one in match.players} for number, matches in rounds.items()}
    everyone, notes = dict.fromkeys([*entrants, *sorted(set[Entrant]().union(*seated.values()))]), []
    for number in sorted(written):
        beside = [seated[other] for other in (number - 1, number + 1) if other in seated]
        idle = [one for one in everyone if one not in seated[number] and all(one in others for others in beside)]
        # Someone who has left the list, and has not played since, has dropped out.
        idle = [one for one in idle if one in entrants or number + 1 in seated]
        if len(idle) == 1:
            rounds[number].append(Match(None, (idle[0],)))
            notes.append(
                f"{quoted(idle[0].label)} has no game in round {number}, which counts as a bye. If they were away, "
                'give each true bye a row, with "BYE" as the opponent, or take them off the player list.'
            )
        elif idle:
            notes.append(
                f"Round {number} has no game for {some(one.label for one in idle)}, so they get no points for it. "
                'If one of them had the bye, give it a row, with "BYE" as the opponent.'
            )
    return notes
