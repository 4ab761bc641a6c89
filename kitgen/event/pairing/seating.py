"""Gives each game of a round its table.

In order of weight: kept tables; no game moves; no table twice; no player moves; the first games on the lowest tables.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from random import Random

import numpy as np

from kitgen.event.pairing.matching import Numbers, heaviest, weighed
from kitgen.event.pairing.terms import Terms, ids
from kitgen.event.roster import Entrant, Match


def seated(
    games: Sequence[tuple[Entrant, ...]],
    tables: Sequence[int],
    visited: Collection[tuple[int, int]],
    terms: Terms,
    rng: Random,
    before: Sequence[Match] = (),
) -> list[Match]:
    """In order of table. `before` is the round as it stood, if it is being mended."""
    if not games:
        return []
    rows = {one.id: row for row, game in enumerate(games) for one in game}
    columns = {table: column for column, table in enumerate(tables)}

    def marked(places: Iterable[tuple[int, int | None]]) -> Numbers:
        """For each game and table, how many of its players are among the places."""
        marks = np.zeros((len(games), len(tables)), np.int64)
        for id_, table in places:
            if id_ in rows and table in columns:
                marks[rows[id_], columns[table]] += 1
        return marks

    kept, again = marked(terms.kept_for.items()), marked(visited)
    there = marked((id_, match.table) for match in before for id_ in ids(match))
    apart = np.subtract.outer(np.arange(len(games)), np.arange(len(tables)))
    # A game need not look much further than the number of tables that are closed to it, which keeps a big hall quick.
    reach = 8 + 4 * max(Counter(id_ for id_, _ in visited).values(), default=0) + 2 * len(terms.kept_for)
    row, column = np.nonzero((abs(apart) <= reach) | (kept > 0) | bool(before))
    aims = [1 - kept, 1 - there // 2, again, 2 - there, apart**2]
    edges = weighed(row, column + len(games), [aim[row, column] for aim in aims], rng)
    return [Match(tables[end - len(games)], games[game]) for end, game, _ in heaviest(edges, len(games) + len(tables))]
