"""Pairs one round by maximum-weight matching, from the standings or from the round as it stood.

In order of weight: no rematch; no second bye; no game changes; the bye to the lowest; equal points; nobody is paired
down twice; opposite sides; no clubmates in round 1; no two whose tables are kept; no table twice; even roles;
games within one side are shared out.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import count, islice
from random import Random

import numpy as np

from kitgen.event.pairing.matching import Numbers, heaviest, heaviest_first, weighed
from kitgen.event.pairing.roles import balance
from kitgen.event.pairing.seating import seated
from kitgen.event.pairing.terms import Form, Rounds, Terms, ids, meetings, visits
from kitgen.event.roster import Entrant, Match
from kitgen.readers.sheets.grid import folded

_CHANGES, _GAPS, _TABLES = 2, 4, 9  # their places among the aims
_NEAR = 12  # places in the order of points


def pair_round(
    number: int,
    players: Sequence[Entrant],
    others: Rounds,
    terms: Terms,
    form: Form,
    rng: Random,
    before: Sequence[Match] = (),
    finished: Collection[int] = (),
) -> list[Match]:
    """The games in order of table, and then any bye. `others` are the event's other rounds, whether earlier or later.

    Given the round as it was `before`, it changes as few games as it can, and none at the tables that are `finished`.
    """
    fixed = [match for match in before if match.table in finished]
    busy = {id_ for match in fixed for id_ in ids(match)}
    free = sorted(one for one in players if one.id not in busy)
    rng.shuffle(free)
    stood = [match for match in before if match.table not in finished]
    tables = _tables(free, terms, stood, finished) if before else terms.tables(free, len(free) // 2)
    matches = _Field(number, free, others, terms, form, stood, tables).best(rng) if free else []
    return sorted(fixed + matches, key=lambda match: (match.table is None, match.table))


def _tables(players: Sequence[Entrant], terms: Terms, stood: Sequence[Match], finished: Collection[int]) -> list[int]:
    """Those that a round had, those that are kept, and no more new ones than it needs."""
    tables = {*(match.table for match in stood if match.table), *terms.tables(players, 0)} - set(finished)
    spare = (table for table in count(1) if table not in tables and table not in finished)
    return sorted([*tables, *islice(spare, max(len(players) // 2 - len(tables), 0))])


class _Field:
    """Each aim as a square of what any two players' meeting would cost. With an odd number, the last is the bye."""

    def __init__(
        self,
        number: int,
        players: Sequence[Entrant],
        others: Rounds,
        terms: Terms,
        form: Form,
        stood: Sequence[Match],
        tables: Sequence[int],
    ) -> None:
        self.number, self.players, self.terms, self.form = number, players, terms, form
        self.stood, self.tables, self.visited = stood, tables, visits(others, terms)
        self.size = len(players) + len(players) % 2
        self.index = {one.id: index for index, one in enumerate(players)}
        self.is_game = np.outer(*[self._each(1 for _ in players)] * 2)
        counted = (n for n in others if n in terms.sided or number not in terms.sided)
        self.leaning = balance(match for n in counted for match in others[n])
        self.unchanged = self._square((ids(match), 1) for match in stood)
        self.met = self._square(meetings(others).items())
        self.same_side = self._sharing(one.side for one in players)
        self.mates = self._sharing(one.club * (number == 1) for one in players)
        points = self._each(round(1000 * form.points.get(one.id, 0)) for one in players)
        self.points = points // max(np.gcd.reduce(points), 1)

    def _each(self, values: Iterable[int]) -> Numbers:
        return np.array([*values, 0][: self.size], np.int64)

    def _square(self, costs: Iterable[tuple[frozenset[int], int]]) -> Numbers:
        square = np.zeros((self.size, self.size), np.int64)
        for pair, cost in costs:
            if all(id_ in self.index for id_ in pair):
                a, b, *_ = *(self.index[id_] for id_ in pair), len(self.players)
                if b < self.size:
                    square[a, b] = square[b, a] = cost
        return square

    def _sharing(self, words: Iterable[str]) -> Numbers:
        codes = {"": 0}
        each = self._each(codes.setdefault(folded(word), len(codes)) for word in words)
        return np.equal.outer(each, each) * np.sign(each)

    def _of_opponents(self) -> list[Numbers]:
        """The aims that outweigh tables."""
        players, form, is_bye = self.players, self.form, 1 - self.is_game
        gaps = np.subtract.outer(self.points, self.points) * self.is_game
        down = (gaps > 0) * self._each(one.id in form.paired_down for one in players)[:, None]
        ranks = self._each(form.ranks.get(one.id, 0) for one in players)
        return [
            self.met * self.is_game,
            self.met * is_bye,
            (1 + self.is_game) * bool(self.stood),
            (ranks.max() - np.add.outer(ranks, ranks)) * is_bye,
            gaps**2,
            down + down.T,
            self.same_side,
            self.mates,
            np.outer(*[self._each(one.id in self.terms.kept_for for one in players)] * 2),
        ]

    def _fewest_repeats(self) -> Numbers:
        """How many of any two must have a table again, even if they have first choice."""
        columns = {table: column for column, table in enumerate(self.tables)}
        fresh = np.ones((self.size, len(columns)), bool)
        for id_, table in self.visited:
            if id_ in self.index and table in columns:
                fresh[self.index[id_], columns[table]] = False
        spent = (~fresh.any(axis=1)).astype(np.int64)
        repeats = np.add.outer(spent, spent)
        if 2 * (~fresh).sum(axis=1).max() >= len(columns):
            repeats = np.maximum(repeats, ~(fresh @ fresh.T))
        for id_, table in self.terms.kept_for.items():
            if id_ in self.index and table in columns:
                repeats[self.index[id_]] = repeats[:, self.index[id_]] = ~fresh[:, columns[table]]
        return repeats * self.is_game

    def _unevenness(self) -> Numbers:
        """The further apart two players lean, the more their game evens out."""
        leaning = self._each(self.leaning[one.id] for one in self.players)
        apart = abs(np.subtract.outer(leaning, leaning)) * self.is_game
        return np.where(self.is_game, apart.max() - apart, 0)

    def _own_side_again(self) -> Numbers:
        times = (self.met * self.same_side).sum(axis=1)
        return np.where(self.same_side, np.add.outer(times, times), 0)

    def _candidates(self, aims: Numbers, rng: Random) -> tuple[Numbers, Numbers]:
        """Pairs that hold a best matching, higher index first. A trial of the likeliest rules out most of the rest."""
        firsts, seconds = np.tril_indices(self.size, -1)
        is_bye = firsts == len(self.players)
        if self.stood:
            loose = self.unchanged.sum(axis=1) == 0
            likely = (self.unchanged[firsts, seconds] > 0) | (loose[firsts] & loose[seconds])
        else:
            places = self.points.argsort(kind="stable").argsort()
            likely = (abs(places[firsts] - places[seconds]) <= _NEAR) | is_bye
        edges = weighed(firsts[likely], seconds[likely], list(aims[:, firsts[likely], seconds[likely]]), rng)
        highs, lows, _ = zip(*heaviest(edges, self.size), strict=True)
        costs = aims[:, highs, lows].sum(axis=1).tolist()
        best_bye = min(aims[:_GAPS, -1, :-1].T.tolist()) if is_bye.any() else [0] * _GAPS
        if self.stood:
            possible = likely | any(costs[:_CHANGES])
        elif costs[:_GAPS] != best_bye:
            possible = np.ones_like(likely)
        elif not self.visited and costs[_GAPS:] == self._cleanest():
            possible = likely
        else:
            playing = np.sort(np.delete(self.points, [highs[-1], lows[-1]] if is_bye.any() else []))
            # Where an odd number of players are below a step in points, some game must cross it.
            below = np.append(0, np.cumsum((np.diff(playing) * (np.arange(len(playing))[1:] % 2)) ** 2))
            crossed = below[np.searchsorted(playing, self.points).clip(max=len(below) - 1)]
            needless = aims[_GAPS, firsts, seconds] - abs(crossed[firsts] - crossed[seconds])
            possible = (needless <= costs[_GAPS] - below[-1]) | is_bye
        return firsts[possible], seconds[possible]

    def _cleanest(self) -> list[int]:
        """The least that the aims from the gaps on can cost: a side or club with over half the field meets itself."""
        sides, clubs = (max(square.sum(axis=1).max() - self.size // 2, 0) for square in (self.same_side, self.mates))
        return [0, 0, sides, clubs, 0, 0, 0, 0]

    def best(self, rng: Random) -> list[Match]:
        """Tables are shared, so a matching only promises its fewest repeats. Rivals are tried until none can win."""
        squares = [*self._of_opponents(), self._fewest_repeats(), self._unevenness(), self._own_side_again()]
        aims = np.array(squares) * (1 - self.unchanged)
        firsts, seconds = self._candidates(aims, rng)
        edges = weighed(firsts, seconds, list(aims[:, firsts, seconds]), rng)
        least: list[int] = []
        for matching in heaviest_first(edges, self.size):
            highs, lows, _ = zip(*matching, strict=True)
            costs = aims[:, highs, lows].sum(axis=1).tolist()
            if least and costs >= least:
                break
            promised, matches = costs[:], self._seated(zip(highs, lows, strict=True), rng)
            new = (match for match in matches if match not in self.stood)
            costs[_TABLES] = sum((one.id, match.table) in self.visited for match in new for one in match.players)
            if not least or costs < least:
                least, best = costs, matches
            if least <= promised:
                break
        return best

    def _seated(self, pairs: Iterable[tuple[int, int]], rng: Random) -> list[Match]:
        seats = {one.id: seat for match in self.stood for seat, one in enumerate(match.players)}

        def turn(one: Entrant) -> tuple[float, ...]:
            return self.terms.pull(self.number, one), self.leaning[one.id], seats.get(one.id, 0.5)

        games, byes = list[tuple[Entrant, ...]](), list[Match]()
        for a, b in pairs:
            if a == len(self.players):
                byes.append(Match(None, (self.players[b],)))
            else:
                order = (lambda one: (seats[one.id],)) if self.unchanged[a, b] else turn
                games.append(tuple(sorted((self.players[a], self.players[b]), key=order)))
        games.sort(key=lambda game: sorted(self.form.ranks.get(one.id, 0) for one in game))
        return seated(games, self.tables, self.visited, self.terms, rng, self.stood) + byes
