"""Walk along the chain, finding each next molecule by halving the candidates.

Colour some candidates, and then colour the tip of the chain as well. Each link of the tip adds a colour
change, unless it leads to a coloured molecule, when it takes one away. So two queries tell whether the next
molecule is among those candidates.
"""

import numpy as np

from engine import Ask, Phase, Play, solver
from solvers.zamboni.beliefs import chain_so_far, worth_showing
from solvers.zamboni.colourings import colour, labels, named


@solver(
    "zamboni",
    "binary-search",
    summary="Start at an end of the chain, and find each next molecule by binary search, two queries a step.",
    bound="at most N + 2N⌈log₂ N⌉ queries",
    proved=True,
)
def binary_search(n: int, rng: np.random.Generator) -> Play[list[int]]:
    yield Phase("find an end")
    chain = [(yield from find_an_end(n))]

    yield Phase("follow the chain")
    unplaced = [molecule for molecule in range(n) if molecule != chain[0]]
    while unplaced:
        if worth_showing(len(chain), n):
            yield chain_so_far(chain, n)
        chain.append((yield from find_next(n, chain, unplaced)))
        unplaced.remove(chain[-1])
    yield chain_so_far(chain, n)
    return labels(chain)


def find_an_end(n: int) -> Play[int]:
    for molecule in range(n - 2):
        reason = f"Colour {molecule + 1} alone: one colour change means that it is an end of the chain."
        if (yield Ask(colour(n, [molecule]), reason)) == 1:
            return molecule
    return n - 2  # the two that are left must be the ends


def find_next(n: int, chain: list[int], candidates: list[int]) -> Play[int]:
    tip = chain[-1]
    tip_links = min(len(chain), 2)
    while len(candidates) > 1:
        half, others = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        colouring = colour(n, half)
        before = yield Ask(colouring, f"What follows {tip + 1}? First colour {named(half)} without it.")
        apart = before + tip_links
        reason = (
            f"Now add {tip + 1}: the reply is {apart - 2} if its neighbour is coloured, and {apart} if not."
        )
        after = yield Ask(colouring | colour(n, [tip]), reason)
        candidates = half if after < apart else others
    return candidates[0]
