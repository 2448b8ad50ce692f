"""Walk along the chain, finding each next molecule by halving the candidates."""

import numpy as np

from engine import Ask, Draw, Phase, Play, is_watched, solver
from solvers.zamboni.colourings import colour, labels, named
from solvers.zamboni.commentary.walking import chain_so_far, coloured_alone, finished, with_tip, without_tip


@solver(
    "zamboni",
    "binary-search",
    summary="Start at an end of the chain, and find each next molecule by binary search, two queries a step.",
    bound="at most N + 2N⌈log₂ N⌉ queries",
    proved=True,
)
def binary_search(n: int, rng: np.random.Generator) -> Play[list[int]]:
    watched = yield from is_watched()
    yield Phase("find an end")
    chain = [(yield from find_an_end(n))]

    yield Phase("follow the chain")
    unplaced = [molecule for molecule in range(n) if molecule != chain[0]]
    while unplaced:
        yield Draw(chain_so_far, chain, n)
        chain.append((yield from find_next(n, chain, unplaced, watched)))
        unplaced.remove(chain[-1])
    yield Draw(chain_so_far, chain, n)
    yield Draw(finished)
    return labels(chain)


def find_an_end(n: int) -> Play[int]:
    for molecule in range(n - 2):
        reason = f"Colour {molecule + 1} alone: one colour change means that it is an end of the chain."
        reply = yield Ask(colour(n, [molecule]), reason)
        yield Draw(coloured_alone, molecule, reply)
        if reply == 1:
            return molecule
    return n - 2  # the two that are left must be the ends


def find_next(n: int, chain: list[int], candidates: list[int], watched: bool) -> Play[int]:
    tip = chain[-1]
    tip_links = min(len(chain), 2)
    while len(candidates) > 1:
        half, others = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        colouring = colour(n, half)
        before = yield Ask(colouring, f"What follows {tip + 1}? First colour {named(half)} without it.")
        if watched:
            yield Draw(without_tip, tip, candidates, half, before)
        apart = before + tip_links
        reason = (
            f"Now add {tip + 1}: the reply is {apart - 2} if its neighbour is coloured, and {apart} if not."
        )
        after = yield Ask(colouring | colour(n, [tip]), reason)
        candidates = half if after < apart else others
        if watched:
            yield Draw(with_tip, tip, half, candidates, before, after)
    return candidates[0]
