"""Rounds that are paired in the organiser's own files."""

from collections.abc import Iterator

from kitgen.errors import KitgenError, quoted
from kitgen.event.loading import Event, RoundPlan
from kitgen.event.pairing.notes import some
from kitgen.event.roster import Directory, Entrant, Match
from kitgen.readers.people import slips
from kitgen.readers.people.pairings import Listed
from kitgen.readers.people.players import Player
from kitgen.readers.sheets.grid import folded


def named_in_files(event: Event) -> list[Player]:
    """With no player list, the pairings files are the list."""
    names = (name for plan in event.rounds for game in plan.listed for name in game.names)
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(folded(name), name)
    return [Player(name) for name in spellings.values()]


def from_file(
    plan: RoundPlan, directory: Directory, players: list[Entrant], tables: int, to_come: bool, warnings: list[str]
) -> list[Match]:
    """A round that is no longer `to_come` may well have had other players than today's list."""
    present = {one.id for one in players}
    faults: list[str] = []
    lines: dict[int, int] = {}

    def seated(game: Listed) -> Iterator[Entrant]:
        for name, id_ in zip(game.names, game.ids, strict=True):
            try:
                one = directory.find(name, id_)
                if one.id in lines:
                    raise KitgenError(
                        f"{quoted(one.label)} is also on line {lines[one.id]}. Give each player one game."
                    )
            except KitgenError as error:
                faults.append(f"{plan.source}, line {game.line}: {error}")
            else:
                lines[one.id] = game.line
                yield one

    matches = [Match(game.table, tuple(seated(game))) for game in plan.listed]
    if faults:
        raise KitgenError("\n".join(faults[:30]))
    if (highest := max(match.table or 0 for match in matches)) > max(tables, len(matches)):
        warnings.append(f"{plan.source} uses table {highest}, so the event has that many. Is the number right?")
    if gone := [one for match in matches for one in match.players if to_come and one.id not in present]:
        warnings.append(f"{plan.source} has a game for {some(gone)}, who is no longer on the player list.")
    return sorted(matches, key=lambda match: (match.table is None, match.table))


def slips_in_files(event: Event, rounds: slips.Rounds, players: list[Entrant], now: int) -> Iterator[str]:
    """What is amiss in the organiser's own rounds. Before `now`, only a gap shows that someone was left out."""
    sources = {plan.number: plan.source for plan in event.rounds if plan.listed and plan.number in rounds}
    yield from (f"{sources[number]} {slip}" for number, slip in slips.repeats(rounds) if number in sources)
    # A stored draw may still have games for someone who has gone.
    present = {one.label for one in players} | {
        name for n in sources if n >= now for game in rounds[n] for name in game
    }
    gaps = dict(slips.gaps(rounds))
    for number, source in sources.items():
        seated = {name for game in rounds[number] for name in game}
        due = [one.label for one in players if event.players and number >= now and one.label not in seated]
        if idle := dict.fromkeys([*due, *(name for name in gaps.get(number, ()) if name in present)]):
            yield f"{source} has no game in round {number} for {slips.some(idle)}."


def arrivals(event: Event, rounds: slips.Rounds, now: int) -> list[str]:
    """Someone who is missing from the first rounds' files may have come late, so that is only a note."""
    filed = {plan.number: rounds[plan.number] for plan in event.rounds if plan.listed and plan.number in rounds}
    if not event.players:
        return slips.comings_and_goings(filed)
    return (
        slips.latecomers({n: games for n, games in rounds.items() if n <= now}) if min(rounds or [0]) in filed else []
    )
