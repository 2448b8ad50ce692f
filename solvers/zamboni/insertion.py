"""Take the molecules in turn, and find each one's links to those before it by binary search."""

import numpy as np

from engine import Draw, Erase, Next, Phase, Play, is_watched, solver
from engine.arrays import Ints
from solvers.zamboni.colourings import colour, labels, named
from solvers.zamboni.commentary.insertion import counted_links, inserted, rest_follows
from solvers.zamboni.ring import Ring, walk_round


@solver(
    "zamboni",
    "insertion",
    summary="Add the molecules one by one, and binary-search each one's earlier neighbours, one query a step.",
    bound="at most N + N⌈log₂ N⌉ queries; deterministic",
    proved=True,
)
def insertion(n: int, rng: np.random.Generator) -> Play[list[int]]:
    if n == 2:
        return [1, 2]
    ring = Ring(n, (yield from is_watched()))

    yield Phase("insert the molecules")
    links = np.empty((0, 2), np.intp)
    for newcomer in range(1, n):
        for neighbour in (yield from earlier_neighbours(ring, links, newcomer)):
            links = np.vstack([links, (neighbour, newcomer)])
        yield Draw(inserted, links, newcomer, n)
    yield Next(Erase())

    yield Phase("open the ring")
    order = walk_round(n, links)
    assert order is not None
    return labels((yield from ring.open(order)))


def earlier_neighbours(ring: Ring, links: Ints, newcomer: int) -> Play[list[int]]:
    def count_among(some: Ints, candidates: Ints) -> Play[int]:
        colouring = colour(ring.n, np.append(some, newcomer))
        known = int(np.count_nonzero(colouring[links[:, 0]] & colouring[links[:, 1]]))
        reason = f"Count the links from {newcomer + 1} to {named(some)}; those among the others are known."
        count = (yield from ring.links_within(colouring, reason)) - known
        if ring.watched:
            yield Draw(counted_links, newcomer, candidates, some, known, count)
        return count

    def search(some: Ints, count: int) -> Play[list[int]]:
        if count in (0, len(some)):
            return [int(molecule) for molecule in some[:count]]
        half, others = some[: len(some) // 2], some[len(some) // 2 :]
        in_half = yield from count_among(half, some)
        if ring.watched:
            yield Draw(rest_follows, others, count - in_half)
        return (yield from search(half, in_half)) + (yield from search(others, count - in_half))

    has_link_to_spare = np.bincount(links.ravel(), minlength=newcomer) < 2
    candidates = np.flatnonzero(has_link_to_spare)
    count = 2 if newcomer == ring.n - 1 else (yield from count_among(candidates, candidates))
    return (yield from search(candidates, count))
