"""What the organiser is told of a pairing: what it could not avoid, and what has changed."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from kitgen.errors import counted, listed, quoted
from kitgen.event.pairing.refusals import tables_named
from kitgen.event.pairing.roles import balance
from kitgen.event.pairing.terms import Form, Rounds, Terms, alike, ids, visits
from kitgen.event.roster import Entrant, Match
from kitgen.readers.people import slips

MOST_GAMES = 6
MOST_TABLES = 16


def some(entrants: Iterable[Entrant]) -> str:
    return slips.some(one.label for one in entrants)


def _at(matches: Sequence[Match]) -> str:
    return counted(len(matches), "table") if matches[MOST_TABLES:] else tables_named([match.table for match in matches])


def unavoided(rounds: Rounds, told: Collection[int], terms: Terms) -> Iterator[str]:
    """For the rounds to be `told` of."""
    met, visited = Counter[frozenset[int]](), set[tuple[int, int]]()
    for number, matches in rounds.items():
        games = [match for match in matches if match.table]
        if number in told:
            for words, found in (
                ("a rematch", [m for m in games if met[ids(m)]]),
                ("players of one side meeting", [m for m in games if alike(*(one.side for one in m.players))]),
                ("clubmates meeting", [m for m in games if number == 1 and alike(*(one.club for one in m.players))]),
                ("a meeting of two whose tables are kept", [m for m in games if ids(m) <= terms.kept_for.keys()]),
            ):
                if found:
                    yield f"Round {number}: the draw could not avoid {words}, at {_at(found)}."
            if back := len(visits({number: games}, terms) & visited):
                yield f"Round {number}: the draw could not avoid a table repeating for {counted(back, 'player')}."
            if twice := [match.players[0] for match in matches if not match.table and met[ids(match)]]:
                if all(met[frozenset([id_])] for match in games for id_ in ids(match)):
                    yield f"Round {number}: everyone has had a bye, so {some(twice)} has another."
                else:
                    yield f"Round {number}: the draw could not avoid a second bye for {some(twice)}."
        met.update(map(ids, matches))
        visited |= visits({number: games}, terms)
    leaning = balance(match for number in rounds if number in terms.sided for match in rounds[number])
    if set(told) & set(terms.sided) and (uneven := sum(abs(lean) > 1 for lean in leaning.values())):
        yield f"The draw could not even out the roles of {counted(uneven, 'player')}."


def uneven_games(number: int, matches: Sequence[Match], form: Form) -> Iterator[str]:
    def points(one: Entrant) -> float:
        return form.points.get(one.id, 0)

    if games := [match for match in matches if len(set(map(points, match.players))) > 1]:
        yield f"Round {number}: players on different points meet at {_at(games)}."
    if twice := [one for match in games if (one := max(match.players, key=points)).id in form.paired_down]:
        yield f"Round {number}: the draw could not avoid pairing {some(twice)} down again."


def what_changed(number: int, before: Sequence[Match], after: Sequence[Match]) -> str:
    old, used = set(before), {match.table for match in after}
    new = [match for match in after if match.table and match not in old]
    said = [f"Table {table} is now {quoted(a.label)} against {quoted(b.label)}." for table, (a, b) in new[:MOST_GAMES]]
    if new[MOST_GAMES:]:
        said = [f"There are new games at {_at(new)}."]
    said += [f"{some(match.players)} has the bye." for match in after if not match.table and match not in old]
    if empty := [match for match in before if match.table and match.table not in used]:
        said.append(f"There is no longer a game at {_at(empty)}.")
    if not said:
        return f"Round {number}: no game has changed."
    return " ".join([f"Round {number}:", *said, *["No other game has changed."] * any(m.table for m in old & {*after})])


def astray(rounds: Rounds, terms: Terms) -> Iterator[tuple[int, str]]:
    """Each round that has someone at another table than the one that is kept for them or for their opponent."""
    for number, matches in rounds.items():
        kept = [(m, [terms.kept_for[id_] for id_ in ids(m) if id_ in terms.kept_for]) for m in matches if m.table]
        found = (one for match, tables in kept if match.table not in tables for one in match.players)
        if away := [one for one in found if one.id in terms.kept_for]:
            yield number, f"Round {number} does not have {some(away)} at the table that is kept for them."


def list_changes(players: Sequence[Entrant], matches: Sequence[Match], finished: Collection[int] = ()) -> str:
    """How a round differs from the list, if it does. Someone may leave once their game is `finished`."""
    present, seated = {one.id for one in players}, frozenset[int]().union(*map(ids, matches))
    left = [one for m in matches if m.table not in finished for one in m.players if one.id not in present]
    new = [one for one in players if one.id not in seated]
    return listed(f"{words} {some(who)}" for words, who in (("still has", left), ("has no games for", new)) if who)
