"""Proving a guessed chain in 1 + ⌈log₂ N⌉ queries, however the guess was made.

Suppose that the guess is cut into stretches, each known to be a stretch of the true chain, in the same order.
Colour the two halves of every stretch differently, and let touching stretches meet in the same colour. Each
halved stretch holds both colours, so it has at least one change. If the reply is just the number of them,
each has exactly one change and there is no other. The first molecule is known, so the colour at every place
follows, and the halves are true stretches too. Repeat until every stretch is one molecule.
"""

import numpy as np

from engine import Ask, Conclusion, Play
from engine.arrays import Ints
from engine.wording import counted
from solvers.zamboni.colourings import colour


def prove(chain: Ints) -> Play[bool]:
    """True if this is the secret, and False if it is not."""
    n = len(chain)
    reason = f"Colour {chain[0] + 1} alone: a reply of 1 proves that the chain starts there."
    if (yield Ask(colour(n, chain[:1]), reason)) != 1:
        yield Conclusion(f"So {chain[0] + 1} is not an end, and the guess is wrong.")
        return False
    yield Conclusion(f"So the chain does start at {chain[0] + 1}.")
    bounds = np.array([0, n])
    while len(bounds) <= n:
        middles = ((bounds[:-1] + bounds[1:]) // 2)[np.diff(bounds) > 1]
        after_odd_changes = np.cumsum(colour(n, middles)) % 2 == 1
        reason = (
            f"Halve {counted(len(middles), 'stretch', 'stretches')} of the guessed chain, and colour the halves "
            f"differently. That takes a change in each, so a reply of {len(middles):,} leaves no half broken."
        )
        if (yield Ask(colour(n, chain[after_odd_changes]), reason)) != len(middles):
            yield Conclusion(f"That is not {len(middles):,}, so the guess is wrong.")
            return False
        bounds = np.union1d(bounds, middles)
        yield Conclusion(
            f"Each half is whole, so the order of {len(bounds) - 1:,} stretches is proved."
            if len(bounds) <= n
            else "Every stretch is now one molecule, so the chain is proved."
        )
    return True
