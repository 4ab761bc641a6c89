"""Pairs rounds beforehand. All are searched together, since a good early round can make a later one impossible.

In order of weight: byes go round, nobody meets twice, opposite sides meet, clubmates are apart in round 1, kept tables
are kept, nobody has a table twice.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from random import Random

from kitgen.event.pairing.roles import balance, with_roles
from kitgen.event.pairing.seating import seated
from kitgen.event.pairing.swiss import pair_round
from kitgen.event.pairing.terms import Form, Rounds, Terms, visits
from kitgen.event.roster import Entrant, Match
from kitgen.readers.sheets.grid import folded

WEIGHTS = {"bye": 3000, "meet": 300, "side": 100, "club": 40, "kept": 15, "table": 2, "role": 1}
STEPS = 120_000
_WARMTH = 0.33  # how readily the search takes a step for the worse, to get out of a corner
_NOBODY = 0

Seats = list[int]
"""A round as ids: table 1's two players, then table 2's. With an odd number the last pair is a bye."""


class _Plan:
    """Some rounds, and a running count of everything in them that ought to happen only once."""

    def __init__(self, players: Sequence[Entrant], played: Rounds, numbers: Sequence[int], terms: Terms) -> None:
        self.numbers, self.tables, sided = numbers, len(players) // 2, set(terms.sided)
        self.table_numbers, self.kept_for = [*terms.tables(players, self.tables), 0], terms.kept_for
        self.sides = {one.id: folded(one.side) for one in players if one.side}
        largest = max(Counter(self.sides.values()).values(), default=0)
        # A side with over half of the players must meet itself.
        self.floor = WEIGHTS["side"] * len(numbers) * max(largest - (len(players) + 1) // 2, 0)
        self.clubs = {one.id: folded(one.club) for one in players}
        self.leaning = balance(match for number, matches in played.items() if number in sided for match in matches)
        # With two or more rounds to come, roles even out whoever meets whom.
        self.last_sided = set(sided & set(numbers)) if len(sided & set(numbers)) == 1 else set()
        self.rounds: list[Seats] = []
        self.seen: Counter[Hashable] = Counter()
        self.cost = 0
        for match in (match for matches in played.values() for match in matches):
            ids = [one.id for one in match.players]
            self.seen.update(key for _, key in self._facts(ids[0], [*ids, _NOBODY][1], match.table))

    def start(self, rounds: list[Seats]) -> None:
        self._count(self.everywhere(), -1)
        self.rounds = rounds
        self._count(self.everywhere(), 1)

    def everywhere(self) -> list[tuple[int, int]]:
        return [(r, game) for r, seats in enumerate(self.rounds) for game in range(len(seats) // 2)]

    def _game(self, r: int, game: int) -> tuple[int, list[tuple[int, Hashable]]]:
        """A game's own cost, and the facts that cost something only when they are repeated."""
        a, b = self.rounds[r][2 * game : 2 * game + 2]
        own = WEIGHTS["club"] if b and self.numbers[r] == 1 and self.clubs[a] and self.clubs[a] == self.clubs[b] else 0
        if b and self.numbers[r] in self.last_sided and self.leaning[a] * self.leaning[b] > 0:
            own += WEIGHTS["role"]
        if a in self.sides and self.sides[a] == self.sides.get(b):
            own += WEIGHTS["side"]
        table = self.table_numbers[game]
        if b and self.kept_for:
            own += WEIGHTS["kept"] * sum(self.kept_for.get(one, table) != table for one in (a, b))
        return own, self._facts(a, b, table)

    def _facts(self, a: int, b: int, table: int | None) -> list[tuple[int, Hashable]]:
        if b == _NOBODY:
            return [(WEIGHTS["bye"], a)]
        facts: list[tuple[int, Hashable]] = [(WEIGHTS["meet"], (a, b) if a < b else (b, a))]
        for one in (a, b):
            if one not in self.kept_for:
                facts.append((WEIGHTS["table"], (one, -(table or 0))))
        return facts

    def _count(self, games: list[tuple[int, int]], sign: int) -> None:
        seen = self.seen
        for r, game in games:
            own, facts = self._game(r, game)
            self.cost += sign * own
            for weight, key in facts:
                self.cost += sign * weight * (seen[key] - (sign < 0))
                seen[key] += sign

    def troubled(self, r: int, game: int) -> bool:
        own, facts = self._game(r, game)
        return bool(own) or any(self.seen[key] > 1 for _, key in facts)

    def swap(self, swaps: list[tuple[int, int, int]]) -> None:
        """Each swap is a round and two seats. Doing the same swaps again undoes them."""
        games = list({(r, seat // 2): None for r, *seats in swaps for seat in seats})
        self._count(games, -1)
        for r, one, other in swaps:
            self.rounds[r][one], self.rounds[r][other] = self.rounds[r][other], self.rounds[r][one]
        self._count(games, 1)


def _patterns(ids: list[int], count: int) -> Iterator[list[Seats]]:
    """Classic movements to start from. The first never repeats a meeting; the second, for a while, no table."""
    ring, fixed = (ids, _NOBODY) if len(ids) % 2 else (ids[:-1], ids[-1])
    size, half = len(ring), len(ids) // 2
    yield [
        [ring[(r + side * step) % size] for step in range(1, size // 2 + 1) for side in (1, -1)]
        + [ring[r % size], fixed]
        for r in range(count)
    ]
    if fixed:
        yield [
            [p for t in range(half) for p in (ids[(t + r) % half], ids[half + (t - r) % half])] for r in range(count)
        ]


def _matched(
    players: Sequence[Entrant], played: Rounds, numbers: Sequence[int], terms: Terms, rng: Random
) -> list[Seats]:
    """A start for an event with sides or kept tables, which no classic movement allows for."""
    rounds = dict(played)
    for number in numbers:
        rounds[number] = pair_round(number, players, rounds, terms, Form(), rng)
    spare = [_NOBODY] * (len(players) % 2)
    return [[one.id for match in rounds[number] for one in match.players] + spare for number in numbers]


def _move(plan: _Plan, r: int, game: int, players: int, rng: Random) -> list[tuple[int, int, int]]:
    """Two games change tables, or two players change places: in this round, or in every round."""
    seats, kind = plan.rounds[r], rng.random()
    if kind < 0.45 and game < plan.tables > 1:
        other = (game + 1 + rng.randrange(plan.tables - 1)) % plan.tables
        return [(r, 2 * game, 2 * other), (r, 2 * game + 1, 2 * other + 1)]
    one, other = min(2 * game + rng.randrange(2), players - 1), rng.randrange(players)
    if kind < 0.93:
        return [(r, one, other)]
    return [(n, each.index(seats[one]), each.index(seats[other])) for n, each in enumerate(plan.rounds)]


def draw_rounds(
    players: Sequence[Entrant],
    played: Rounds,
    numbers: Sequence[int],
    terms: Terms,
    rng: Random,
) -> dict[int, list[Match]]:
    """Games for the rounds `numbers`, honouring those `played`."""
    plan, ids = _Plan(players, played, numbers, terms), [one.id for one in players]
    rng.shuffle(ids)
    starts = []
    matched = [_matched(players, played, numbers, terms, rng)] if plan.sides or terms.kept_for else []
    for pattern in (*_patterns(ids, len(numbers)), *matched):
        plan.start(pattern)
        starts.append((plan.cost, pattern))
    plan.start(min(starts)[1])
    least, best = plan.cost, [seats[:] for seats in plan.rounds]
    games = plan.everywhere()
    for step in range(min(STEPS, 40 * len(games) ** 2)):
        if plan.cost == plan.floor:
            break
        r, game = next(filter(lambda at: plan.troubled(*at), (rng.choice(games) for _ in range(30))), games[0])
        before, swaps = plan.cost, _move(plan, r, game, len(ids), rng)
        plan.swap(swaps)
        # A few hot steps now and then shake loose a rematch that no single swap can mend.
        warmth = 70 if least - plan.floor >= WEIGHTS["club"] and step % 6000 < 1500 else _WARMTH * WEIGHTS["table"]
        if plan.cost > before and rng.random() > math.exp((before - plan.cost) / warmth):
            plan.swap(swaps)
        elif plan.cost < least:
            least, best = plan.cost, [seats[:] for seats in plan.rounds]
    by_id = {one.id: one for one in players}
    drawn = {
        number: [
            Match(table if b else None, (by_id[a], by_id[b]) if b else (by_id[a],))
            for table, a, b in zip(plan.table_numbers, seats[::2], seats[1::2], strict=False)
        ]
        for number, seats in zip(numbers, best, strict=True)
    }
    for number in numbers if terms.kept_for else ():
        # The search may stop with a kept table astray.
        visited = visits({n: matches for n, matches in {**played, **drawn}.items() if n != number}, terms)
        pairs = [match.players for match in drawn[number][: plan.tables]]
        drawn[number][: plan.tables] = seated(pairs, plan.table_numbers[:-1], visited, terms, rng)
    return with_roles(drawn, played, terms)
