"""Walk along the chain, trying one molecule after another as the next."""

import numpy as np

from engine import Ask, Draw, Phase, Play, is_watched, solver
from solvers.zamboni.colourings import colour, labels
from solvers.zamboni.commentary.walking import chain_so_far, coloured_alone, finished, tried_pair


@solver(
    "zamboni",
    "pair-by-pair",
    summary="Start at an end of the chain, and test each remaining molecule as its next neighbour.",
    bound="about N²/4 queries, and N²/2 at worst",
    proved=True,
)
def pair_by_pair(n: int, rng: np.random.Generator) -> Play[list[int]]:
    watched = yield from is_watched()
    yield Phase("count neighbours")
    neighbours = yield from count_neighbours(n)

    yield Phase("follow the chain")
    chain = [neighbours.index(1)]
    unplaced = [molecule for molecule in range(n) if molecule != chain[0]]
    while unplaced:
        chain.append((yield from next_after(chain[-1], unplaced, neighbours, watched)))
        unplaced.remove(chain[-1])
        yield Draw(chain_so_far, chain, n)
    yield Draw(finished)
    return labels(chain)


def count_neighbours(n: int) -> Play[list[int]]:
    neighbours = []
    for molecule in range(n):
        reason = f"Colour {molecule + 1} alone: the reply is its number of neighbours, 1 at an end."
        neighbours.append((yield Ask(colour(n, [molecule]), reason)))
        yield Draw(coloured_alone, molecule, neighbours[-1])
    return neighbours


def next_after(tip: int, unplaced: list[int], neighbours: list[int], watched: bool) -> Play[int]:
    for tried, other in enumerate(unplaced[:-1]):
        apart = neighbours[tip] + neighbours[other]
        reason = f"Is {other + 1} next to {tip + 1}? The reply is {apart - 2} if so, and {apart} if not."
        reply = yield Ask(colour(len(neighbours), [tip, other]), reason)
        if watched:
            yield Draw(tried_pair, tip, unplaced, tried, neighbours, reply)
        if reply < apart:
            return other
    return unplaced[-1]  # no other is left, so there is no need to ask
