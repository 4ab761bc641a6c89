"""One round's pairing, held against every pairing that there could be."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from kitgen.event.pairing.draw import draw_rounds
from kitgen.event.pairing.swiss import pair_round
from kitgen.event.pairing.terms import Form, Terms
from kitgen.event.roster import Entrant, Match
from kitgen.seeds import stream

SIDED = Terms(range(30))


def field(size, rng=None, sides=("",)):
    rng = rng or stream("field")
    return [Entrant(n, f"P{n}", club=rng.choice(["", "A", "B"]), side=rng.choice(sides)) for n in range(1, size + 1)]


def ways(players):
    """Every way to pair them. The odd one is alone."""
    if len(players) % 2:
        yield from ([*way, (one,)] for one in players for way in ways([p for p in players if p != one]))
    elif players:
        first, *rest = players
        yield from ([(first, one), *way] for one in rest for way in ways([p for p in rest if p != one]))
    else:
        yield []


def any_round(players, rng):
    order = rng.sample(players, len(players))
    pairs = [tuple(order[n : n + 2]) for n in range(0, len(order), 2)]
    return [Match(table if pair[1:] else None, pair) for table, pair in enumerate(pairs, 1)]


class Judge:
    """The aims, worked out afresh from the rounds."""

    def __init__(self, played, terms, form):
        self.first, self.kept, self.form = not played, terms.kept_for, form
        matches = [match for matches in played.values() for match in matches]
        self.met = Counter(frozenset(match.players) for match in matches)
        self.sat = {(one, match.table) for match in matches for one in match.players if one.id not in self.kept}
        self.lean = Counter(match.players[0] for match in matches if match.table)
        self.lean.subtract(match.players[1] for match in matches if match.table)

    def opponents(self, way):
        games, byes = [pair for pair in way if pair[1:]], [pair for pair in way if not pair[1:]]
        points = self.form.points
        uneven = [sorted(game, key=lambda one: points[one.id]) for game in games]
        uneven = [(low, high) for low, high in uneven if points[low.id] != points[high.id]]
        return (
            sum(self.met[frozenset(game)] for game in games),
            sum(self.met[frozenset(bye)] for bye in byes),
            sum(-self.form.ranks[one.id] for (one,) in byes),
            sum((points[high.id] - points[low.id]) ** 2 for low, high in uneven),
            sum(high.id in self.form.paired_down for _, high in uneven),
            sum(a.side == b.side != "" for a, b in games),
            sum(a.club == b.club != "" for a, b in games if self.first),
            sum(a.id in self.kept and b.id in self.kept for a, b in games),
        )

    def tables(self, games, tables):
        seats = [(one, table) for game, table in zip(games, tables, strict=True) for one in game]
        return sum(self.kept.get(one.id, table) != table for one, table in seats), len(self.sat.intersection(seats))

    def roles(self, way, turnable):
        def uneven(a, b):
            return (self.lean[a] + 1) ** 2 + (self.lean[b] - 1) ** 2 - self.lean[a] ** 2 - self.lean[b] ** 2

        return sum(min(uneven(*game), uneven(*game[::-1])) if turnable else uneven(*game) for game in way if game[1:])

    def of(self, matches):
        way, games = [match.players for match in matches], [match for match in matches if match.table]
        tables = self.tables([match.players for match in games], [match.table for match in games])
        return self.opponents(way), tables, self.roles(way, False)

    def best(self, players):
        every, count = [(self.opponents(way), way) for way in ways(players)], len(players) // 2
        least = min(cost for cost, _ in every)
        return min(
            (cost, self.tables(way[:count], tables), self.roles(way, True))
            for cost, way in every
            if cost == least
            for tables in permutations(range(1, count + 1))
        )


def any_case(seed, most=9):
    rng = stream("swiss", seed)
    players = field(rng.randint(2, most), rng, rng.choice([("",), ("Axis", "Allies"), ("Axis", "Allies", "")]))
    played = {number: any_round(players, rng) for number in range(1, rng.randint(1, 5))}
    worths = rng.choice([[0], [0, 3], [0, 1, 3, 4, 6], [-2, 0.5, 1, 17.25]]) if played else [0]
    points = {one.id: rng.choice(worths) for one in players}
    ranks = {id_: 1 + sum(other > own for other in points.values()) for id_, own in points.items()}
    count = rng.randint(0, min(2, len(players) // 2))
    kept = dict(zip(rng.sample(list(points), count), rng.sample(range(1, len(players) // 2 + 1), count), strict=True))
    return players, played, Terms(range(30), kept), Form(points, ranks, {n for n in points if rng.random() < 0.3}), rng


def test_no_pairing_of_a_small_field_is_better():
    for seed in range(200):
        players, played, terms, form, rng = any_case(seed)
        matches, judge = pair_round(len(played) + 1, players, played, terms, form, rng), Judge(played, terms, form)
        assert sorted(one for match in matches for one in match.players) == players
        assert judge.of(matches) == judge.best(players), seed


def test_no_mending_of_a_small_field_changes_fewer_games():
    for seed in range(150):
        players, played, terms, form, rng = any_case(seed)
        before, terms = any_round(rng.sample(players, len(players) - rng.randint(0, 1)), rng), SIDED
        today = rng.sample(players, max(len(players) - rng.randint(0, 2), 2))
        after, judge = pair_round(9, today, played, terms, form, rng, before), Judge(played, terms, form)
        stood = {frozenset(match.players) for match in before}

        def cost(way, stood=stood, judge=judge):
            new = [pair for pair in way if frozenset(pair) not in stood]
            return judge.opponents(new)[:2], sum(len(pair) == 2 for pair in new)

        assert cost([match.players for match in after]) == min(map(cost, ways(today))), seed
        assert all(match in before for match in after if frozenset(match.players) in stood), seed


def test_the_seed_alone_settles_ties():
    players = field(40)
    rounds = [pair_round(1, players[::turn], {}, SIDED, Form(), stream(seed)) for seed in "ab" for turn in (1, -1)]
    assert rounds[0] == rounds[1] != rounds[2] == rounds[3]


def test_leaders_are_on_the_lowest_tables():
    points = {n: (n + 1) // 2 for n in range(1, 81)}
    form = Form(points, {n: 81 - 2 * own for n, own in points.items()})
    matches = pair_round(2, field(80), {}, SIDED, form, stream("a"))
    assert [points[match.players[0].id] for match in matches] == list(range(40, 0, -1))


def test_the_widest_spread_of_points_does_not_overflow():
    rng, players = stream("wide"), field(120, sides=("Axis", "Allies"))
    played = {number: any_round(players, rng) for number in range(1, 20)}
    points = {one.id: round(rng.uniform(-20_000, 20_000), 3) for one in players}
    form = Form(points, dict.fromkeys(points, 1), set(points))
    matches = pair_round(20, players[1:], played, Terms(range(30), {2: 1, 3: 2}), form, rng)
    assert len(matches) == 60 and Judge(played, SIDED, form).of(matches)[0][:2] == (0, 0)


@pytest.mark.parametrize(("axis", "allies", "rounds"), [(4, 4, 3), (7, 6, 4), (8, 4, 3), (32, 32, 5)])
def test_a_draw_has_opposite_sides_and_kept_tables(axis, allies, rounds):
    players = [Entrant(n, f"P{n}", side="Axis" if n <= axis else "Allies") for n in range(1, axis + allies + 1)]
    terms = Terms((), {1: 3, axis + 1: 1}, dict.fromkeys(range(9), ("Allies", "Axis")))
    drawn = draw_rounds(players, {}, range(1, rounds + 1), terms, stream("a"))
    everything = [match for matches in drawn.values() for match in matches]
    games = [match for match in everything if match.table]
    assert len({frozenset(match.players) for match in everything}) == len(everything)
    sides = Counter(tuple(one.side for one in match.players) for match in games)
    assert sides == Counter({("Axis", "Axis"): (same := (axis - allies) // 2 * rounds)}) + Counter(
        {("Allies", "Axis"): len(games) - same}
    )
    assert all(terms.kept_for.get(one.id, match.table) == match.table for match in games for one in match.players)


def test_leaving_out_far_pairs_loses_nothing(monkeypatch):
    def costs():
        for seed in range(25):
            players, played, terms, form, rng = any_case(seed, 70)
            yield Judge(played, terms, form).of(pair_round(len(played) + 1, players, played, terms, form, rng))

    quick = list(costs())
    monkeypatch.setattr("kitgen.event.pairing.swiss._Field._candidates", lambda own, *_: np.tril_indices(own.size, -1))
    assert quick == list(costs())
