"""Recognising a proof of the whole chain at the end of a run, which is how a solver checks a guess.

The chain is known as a row of stretches, each a set of molecules. A stretch with both colours has at least one
change, and so has the border of two plain stretches that differ. A reply of just that many leaves no room for
another, so each mixed stretch falls in two, and the colours carry on from a plain one to say which half is first.
"""

import numpy as np

from engine.arrays import Ints
from engine.transcript import Transcript

LAST_QUERIES = 64  # a proof takes about log2 N


def proved_chain(transcript: Transcript) -> tuple[int, Ints] | None:
    """The step that completes the proof, and the molecules in order."""
    n, stretch_of = transcript.n, None
    for step in range(max(1, len(transcript) - LAST_QUERIES), len(transcript) + 1):
        colouring, reply = np.asarray(transcript.query(step), int), int(transcript.reply(step))
        finer = None if stretch_of is None else _split(stretch_of, colouring, reply)
        if finer is not None and finer.max() == n - 1:
            return step, np.argsort(finer)
        if reply == 1 and colouring.sum() == 1:  # an end, from which a proof starts
            stretch_of = 1 - colouring
        elif finer is not None:
            stretch_of = finer
    return None


def _split(stretch_of: Ints, colouring: Ints, reply: int) -> Ints | None:
    """The first stretch is always the one end, so it is plain."""
    ones, sizes = np.bincount(stretch_of, colouring), np.bincount(stretch_of)
    mixed, colour = (ones > 0) & (ones < sizes), (ones > 0).astype(int)
    borders = ~mixed[:-1] & ~mixed[1:] & (colour[:-1] != colour[1:])
    if reply != mixed.sum() + borders.sum():
        return None
    places = np.arange(len(sizes))
    last_plain = np.maximum.accumulate(np.where(mixed, 0, places))
    opening_colour = colour[last_plain] ^ (mixed & ((places - last_plain) % 2 == 0))
    halves = 2 * stretch_of + (colouring != opening_colour[stretch_of])
    return np.unique(halves, return_inverse=True)[1]
