"""Decides who is player A in each game, so that everyone attacks about as often as they defend."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial

from kitgen.event.pairing.terms import Rounds, Terms
from kitgen.event.roster import Entrant, Match


def balance(matches: Iterable[Match]) -> Counter[int]:
    """For each player's id: games as player A, less games as player B."""
    leaning: Counter[int] = Counter()
    for match in (match for match in matches if match.table):
        leaning[match.players[0].id] += 1
        leaning[match.players[1].id] -= 1
    return leaning


def with_roles(drawn: Rounds, played: Rounds, terms: Terms) -> dict[int, list[Match]]:
    """The rounds in which roles differ are evened out first, and then the rest. A side keeps a role of its name."""
    sided = set(terms.sided)
    rounds = {number: list(matches) for number, matches in drawn.items()}
    for free, counted in ((sided, sided), (set(drawn) - sided, {*drawn, *played})):
        everything = {**played, **rounds}
        leaning = balance(match for number in everything if number in counted for match in everything[number])
        places = [(number, n) for number in rounds if number in free for n, m in enumerate(rounds[number]) if m.table]
        games = [list(rounds[number][index].players) for number, index in places]
        _even_out(games, leaning)
        for (number, index), players in zip(places, games, strict=True):
            players.sort(key=partial(terms.pull, number))
            rounds[number][index] = rounds[number][index]._replace(players=tuple(players))
    return rounds


def _even_out(games: list[list[Entrant]], leaning: Counter[int]) -> None:
    """Turning round a chain of games changes only its two ends. When no chain helps, none can do better."""
    of: dict[int, list[list[Entrant]]] = {}
    for game in games:
        for one in game:
            of.setdefault(one.id, []).append(game)
    improved = True
    while improved:
        improved = False
        for start in of:
            while leaning[start] - min(leaning.values()) > 2 and (chain := _chain(start, of, leaning)):
                leaning[start] -= 2
                leaning[chain[0][1].id] += 2
                for game in chain:
                    game.reverse()
                improved = True


def _chain(start: int, of: Mapping[int, list[list[Entrant]]], leaning: Counter[int]) -> list[list[Entrant]]:
    """Games that lead from attacker to defender, from `start` to someone who attacks much less; the last first."""
    reached: dict[int, list[list[Entrant]]] = {start: []}
    queue = [start]
    for here in queue:
        if leaning[start] - leaning[here] > 2:
            return reached[here]
        for game in of[here]:
            if game[0].id == here and game[1].id not in reached:
                reached[game[1].id] = [game, *reached[here]]
                queue.append(game[1].id)
    return []
