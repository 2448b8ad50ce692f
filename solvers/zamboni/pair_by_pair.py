"""Walk along the chain, trying one molecule after another as the next.

A molecule coloured alone makes a colour change with each of its neighbours. Two coloured together make the
sum of their changes, less 2 if they are neighbours: the link between them is no longer cut from either side.
"""

import numpy as np

from engine import Ask, Phase, Play, solver
from solvers.zamboni.beliefs import chain_so_far, worth_showing
from solvers.zamboni.colourings import colour, labels


@solver(
    "zamboni",
    "pair-by-pair",
    summary="Start at an end of the chain, and test each remaining molecule as its next neighbour.",
    bound="about N²/4 queries, and N²/2 at worst",
    proved=True,
)
def pair_by_pair(n: int, rng: np.random.Generator) -> Play[list[int]]:
    yield Phase("count neighbours")
    neighbours = yield from count_neighbours(n)

    yield Phase("follow the chain")
    chain = [neighbours.index(1)]
    unplaced = [molecule for molecule in range(n) if molecule != chain[0]]
    while unplaced:
        chain.append((yield from next_after(chain[-1], unplaced, neighbours)))
        unplaced.remove(chain[-1])
        if worth_showing(len(chain), n):
            yield chain_so_far(chain, n)
    return labels(chain)


def count_neighbours(n: int) -> Play[list[int]]:
    neighbours = []
    for molecule in range(n):
        reason = f"Colour {molecule + 1} alone: the reply is its number of neighbours, 1 at an end."
        neighbours.append((yield Ask(colour(n, [molecule]), reason)))
    return neighbours


def next_after(tip: int, unplaced: list[int], neighbours: list[int]) -> Play[int]:
    for other in unplaced[:-1]:
        apart = neighbours[tip] + neighbours[other]
        reason = f"Is {other + 1} next to {tip + 1}? The reply is {apart - 2} if so, and {apart} if not."
        if (yield Ask(colour(len(neighbours), [tip, other]), reason)) < apart:
            return other
    return unplaced[-1]  # no other is left, so there is no need to ask
