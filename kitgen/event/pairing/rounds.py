"""Who plays whom in every round: from the stored draw, a new one, or the organiser's own files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from kitgen.errors import KitgenError, counted, listed, quoted
from kitgen.event.loading import Event, RoundPlan, passed_over
from kitgen.event.pairing.draw import draw_rounds
from kitgen.event.pairing.roles import balance
from kitgen.event.roster import Directory, Entrant, Match, enrol
from kitgen.event.stored import DRAW_FILE, StoredDraw, draw_json
from kitgen.readers.people import slips
from kitgen.readers.people.pairings import Listed
from kitgen.readers.people.players import Player
from kitgen.readers.sheets.grid import folded
from kitgen.seeds import stream


@dataclass(frozen=True)
class Pairings:
    players: list[Entrant]
    """Those on today's list."""
    rounds: dict[int, list[Match]]
    """A round that is to be written in is missing."""
    notes: list[str]
    """What the draw could not avoid."""
    warnings: list[str]
    to_store: dict[str, str]


def pair(event: Event, stored: StoredDraw, redraw_from: int | None = None, only: int | None = None) -> Pairings:
    """`only` is the one round being printed, if there is one."""
    players, gone = enrol(event.players or _named_in_files(event), stored.players)
    by_id = {one.id: one for one in players + gone}
    drawn = [plan.number for plan in event.rounds if plan.drawn]
    if redraw_from is not None and not any(number >= redraw_from >= 1 for number in drawn):
        raise KitgenError(
            f"--redraw-from {redraw_from} leaves no round for kitgen to draw. {_no_redraw(event, redraw_from)}"
        )
    kept = {
        number: [Match(table, tuple(by_id[one] for one in ids)) for table, ids in games]
        for number, games in stored.rounds.items()
        if redraw_from is None or number < redraw_from
    }
    directory, tables = Directory(players + gone), event.file.table_count or len(players) // 2
    rounds = {number: kept[number] for number in drawn if number in kept}
    wanted = [number for number in drawn if number not in kept]
    filed = [plan for plan in event.rounds if plan.listed]
    # Rounds before the one being printed, or before the last that has a pairings file, have been played.
    now = only or max((plan.number for plan in filed), default=1)
    warnings = _changes(players, gone, rounds, [number for number in drawn if number >= now])
    for plan in filed:
        try:
            rounds[plan.number] = _from_file(plan, directory, players, tables, plan.number >= now, warnings)
        except KitgenError as error:
            if wanted or only in (None, plan.number):
                raise
            warnings.append(passed_over(plan.number, str(error)))
    sided = {plan.number for plan in event.rounds if plan.sided}
    if wanted:
        kept |= draw_rounds(players, rounds, wanted, sided, stream(event.seed, "draw", *wanted))
        rounds |= {number: kept[number] for number in wanted}
    rounds = dict(sorted(rounds.items()))
    # Whoever has a game is remembered, so that the round still reads once they have left the list.
    seated = {one.id for matches in rounds.values() for match in matches for one in match.players}
    strangers = bool(event.players and seated - {one.id for one in stored.players})
    to_store = {DRAW_FILE: draw_json(players + gone, kept)} if wanted or strangers else {}
    notes = list(_unavoided(rounds, set(drawn), sided))
    if notes and not wanted and any(plan.listed for plan in event.rounds):
        notes.append("If a pairings file has changed since the draw was made, --redraw-from may do better.")
    labels = {number: [tuple(one.label for one in m.players) for m in matches] for number, matches in rounds.items()}
    warnings += _slips(event, labels, players, now)
    notes += _arrivals(event, labels, now)
    return Pairings(players, rounds, notes, warnings, to_store)


def _no_redraw(event: Event, number: int) -> str:
    drawn = [plan.number for plan in event.rounds if plan.drawn]
    if drawn and not 1 <= number <= len(event.rounds):
        return f"Give a round from 1 to {drawn[-1]}."
    return 'Leave it out, and change the pairings file instead; or set pairings = "draw" in the event file.'


def _named_in_files(event: Event) -> list[Player]:
    """With no player list, the pairings files are the list."""
    names = (name for plan in event.rounds for game in plan.listed for name in game.names)
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(folded(name), name)
    return [Player(name) for name in spellings.values()]


def _some(entrants: Iterable[Entrant]) -> str:
    return slips.some(one.label for one in entrants)


def _changes(
    players: list[Entrant], gone: list[Entrant], kept: Mapping[int, Sequence[Match]], drawn: list[int]
) -> list[str]:
    """Judged by the last round, so that there is no more warning once the rest has been redrawn."""
    if not drawn or drawn[-1] not in kept:
        return []
    seated = {one.id for match in kept[drawn[-1]] for one in match.players}
    left, new = [one for one in gone if one.id in seated], [one for one in players if one.id not in seated]
    changes = [f"{words} {_some(who)}" for words, who in (("still has", left), ("has no games for", new)) if who]
    cure = "It is unchanged. To pair the remaining rounds again, add --redraw-from and the next round's number."
    return [f"The player list has changed: the stored draw {listed(changes)}. {cure}"] if changes else []


def _from_file(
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
        warnings.append(f"{plan.source} has a game for {_some(gone)}, who is no longer on the player list.")
    return sorted(matches, key=lambda match: (match.table is None, match.table))


def _slips(event: Event, rounds: slips.Rounds, players: list[Entrant], now: int) -> Iterator[str]:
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


def _arrivals(event: Event, rounds: slips.Rounds, now: int) -> list[str]:
    """Someone who is missing from the first rounds' files may have come late, so that is only a note."""
    filed = {plan.number: rounds[plan.number] for plan in event.rounds if plan.listed and plan.number in rounds}
    if not event.players:
        return slips.comings_and_goings(filed)
    return (
        slips.latecomers({n: games for n, games in rounds.items() if n <= now}) if min(rounds or [0]) in filed else []
    )


def _unavoided(rounds: Mapping[int, Sequence[Match]], drawn: set[int], sided: set[int]) -> Iterator[str]:
    met: set[frozenset[int]] = set()
    sat: set[tuple[int, int | None]] = set()
    byes: Counter[int] = Counter()
    for number, matches in rounds.items():
        games = [match for match in matches if match.table]
        again = [match for match in games if frozenset(one.id for one in match.players) in met]
        mates = [m for m in games if number == 1 and folded(m.players[0].club) == folded(m.players[1].club) != ""]
        back = [one for match in games for one in match.players if (one.id, match.table) in sat]
        resting = [match.players[0] for match in matches if not match.table]
        if number in drawn:
            for words, found in (("a rematch", again), ("clubmates meeting", mates)):
                if found:
                    tables = listed(str(match.table) for match in found)
                    where = f"table{'s' * (len(found) > 1)} {tables}"
                    yield f"Round {number}: the draw could not avoid {words}, at {where}."
            if back:
                yield f"Round {number}: the draw could not avoid a table repeating for {counted(len(back), 'player')}."
            if twice := [one for one in resting if byes[one.id]]:
                yield f"Round {number}: everyone has had a bye, so {_some(twice)} has another."
        met |= {frozenset(one.id for one in match.players) for match in games}
        sat |= {(one.id, match.table) for match in games for one in match.players}
        byes.update(one.id for one in resting)
    leaning = balance(match for number in rounds if number in sided for match in rounds[number])
    if drawn & sided and (uneven := sum(abs(lean) > 1 for lean in leaning.values())):
        yield f"The draw could not even out the roles of {counted(uneven, 'player')}."
