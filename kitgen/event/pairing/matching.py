"""Maximum-weight matching under several aims, where no amount of a lesser aim buys any of a greater."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from random import Random

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Edge = tuple[int, int, int]
"""Two ends, and a weight."""

_ROOM = 2**112  # rustworkx works in signed 128-bit integers, and may add up as many weights as there are ends
_CHANCE = 2**28
_EFFORT = 150_000  # edges


def weighed(firsts: Numbers, seconds: Numbers, aims: Sequence[Numbers], rng: Random) -> list[Edge]:
    """Each aim is a cost for each edge, and the greatest comes first.

    Chance comes last, so that the seed settles a tie and the library does not. An aim that there is no room for is
    left out, with those after it.
    """
    digits: list[tuple[Numbers, int]] = []
    room = _ROOM
    for costs in aims:
        dearest = np.zeros(firsts.max() + 1, np.int64)
        np.maximum.at(dearest, firsts, costs)
        base = 1 + min(int(dearest.sum()), int(dearest.max()) * (len(dearest) + 1))
        if base > room:
            break
        room //= base
        digits += [(costs, base)] * (base > 1)
    spread = max(min(_CHANCE, room // len(dearest)), 1)
    chance = np.frombuffer(rng.randbytes(4 * len(firsts)), "<u4").astype(np.int64) % spread
    digits.append((chance, spread * len(dearest)))
    # Python's integers are slow, so as many digits as fit are first joined in numpy's.
    words = digits[:1]
    for costs, base in digits[1:]:
        word, size = words[-1]
        words[-1:] = [(word * base + costs, size * base)] if size * base < 2**63 else [(word, size), (costs, base)]
    total = words[0][0].astype(object)
    for word, size in words[1:]:
        total = total * size + word.astype(object)
    return list(zip(firsts.tolist(), seconds.tolist(), (total.max() + 1 - total).tolist(), strict=True))


def heaviest(edges: Sequence[Edge], ends: int) -> list[Edge]:
    """Of the matchings with the most edges, the one that weighs most."""
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(ends))
    graph.add_edges_from(edges)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((max(pair), min(pair), graph.get_edge_data(*pair)) for pair in found)


def heaviest_first(edges: Sequence[Edge], ends: int) -> Iterator[list[Edge]]:
    """Perfect matchings in order of weight, by Murty's method, until the effort is spent. Higher ends come first."""
    queue: list[tuple[int, list[Edge], int, Sequence[Edge]]] = [(0, heaviest(edges, ends), 0, edges)]
    effort = 0
    while queue:
        _, matching, settled, free = heappop(queue)
        yield matching
        for index in range(settled, len(matching) - 1):
            if (effort := effort + len(free) + 20) > _EFFORT:
                return
            barred = matching[index]
            others = [edge for edge in free if edge != barred]
            if len(rival := matching[:index] + heaviest(others, ends)) == len(matching):
                heappush(queue, (-sum(edge[2] for edge in rival), rival, index, others))
            free = [edge for edge in others if edge[0] not in barred[:2] and edge[1] not in barred[:2]]
