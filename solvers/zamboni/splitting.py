"""Finding a colouring that splits the list well: one whose reply is hard to predict.

A *tie* is a kind of colouring. It gives, for every group, the group whose colour it must take. That of ENDS is 0.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from engine.arrays import Bools, Floats, Ints
from solvers.zamboni.tables import ENDS, Tables

SAMPLE = 256  # the tables on which a colouring is scored
CLIMBS = 3  # from random colourings, for each tie; small N can afford more
TRIED = 6  # of a step's flips, so many are scored by entropy: those that give the reply most variance
GAIN = 0.03  # a climb ends with a step that gains fewer bits
BINS = 128  # replies this far apart are scored as one, which is rare and only costs bits


def best_colouring(tables: Tables, ties: list[Ints], rng: np.random.Generator) -> Bools:
    """Which groups to colour. Some colouring that the ties allow must tell two of the tables apart."""
    sample = Sample(tables.pairs, tables.sample(SAMPLE, rng))
    climbs = CLIMBS + 100 // tables.n
    bits, coloured = climb(sample, np.repeat(np.array(ties), climbs, axis=0), rng)
    return coloured if bits > 0 else any_that_splits(tables, ties)


class Sample:
    """Some of the tables, cut down to the counts in which they differ. Colourings are of `groups` alone."""

    def __init__(self, pairs: Ints, rows: Ints | Floats) -> None:
        varies = (rows != rows[0]).any(axis=0) & (pairs[1] != ENDS)
        pairs = pairs[:, varies]
        at_end = pairs[0] == ENDS
        self.groups, places = np.unique(np.where(at_end, pairs[1], pairs), return_inverse=True)
        self._one, self._other = places.reshape(2, -1)
        self._spared = rows.T[varies] * np.where(at_end, np.float32(1), np.float32(2))[:, None]
        centred = self._spared - self._spared.mean(axis=1, keepdims=True)
        self._covariance = centred @ centred.T

    def variance(self, colourings: Bools) -> Floats:
        """Of the reply, times the size of the sample. It is much quicker to find than the entropy."""
        seen = self._seen(colourings)
        variance: Floats = np.vecdot(seen @ self._covariance, seen).reshape(colourings.shape[:-1])
        return variance

    def entropy(self, colourings: Bools) -> Floats:
        """Of the reply, in bits."""
        replies = (self._seen(colourings) @ self._spared).astype(np.intp)
        bins = (replies & BINS - 1) + BINS * np.arange(len(replies))[:, None]
        counts = np.bincount(bins.ravel(), minlength=BINS * len(replies))
        terms = _entropy_terms(replies.shape[1]).take(counts)
        bits: Floats = terms.reshape(*colourings.shape[:-1], BINS).sum(axis=-1)
        return bits

    def _seen(self, colourings: Bools) -> Floats:
        """A row for each colouring: 1 for each count that changes its reply."""
        by_group = colourings.reshape(-1, len(self.groups)).T.copy()
        return (by_group[self._one] & by_group[self._other]).astype(np.float32).T


def climb(sample: Sample, ties: Ints, rng: np.random.Generator) -> tuple[float, Bools]:
    """A climb for each tie, side by side: flip groups while the entropy grows. Returns the best that is met."""
    coloured, best_bits = np.zeros(ties.shape[1], bool), 0.0
    if not len(sample.groups):
        return best_bits, coloured
    leaders = ties[:, sample.groups]
    flips = (leaders[:, :, None] == leaders[:, None]) & (leaders[:, None] != ENDS)
    climbers = np.take_along_axis(rng.random(ties.shape) < 0.5, leaders, axis=1) & (leaders != ENDS)
    heights, climbing = np.full(len(ties), -1.0), np.arange(len(ties))

    while len(climbing):
        here = climbers[climbing, None]
        widest = np.argsort(-sample.variance(here ^ flips[climbing]))[:, :TRIED]
        alone = flips[climbing[:, None], widest]
        options = here ^ np.hstack([alone, np.logical_xor.accumulate(alone, axis=1)[:, 1:]])
        bits = sample.entropy(options)
        reached = bits.max(axis=1)
        rose = reached > heights[climbing] + GAIN
        better = reached > heights[climbing]
        climbers[climbing[better]] = options[better, bits.argmax(axis=1)[better]]
        heights[climbing[better]] = reached[better]
        climbing = climbing[rose]

    best = heights.argmax()
    coloured[leaders[best]] = climbers[best]
    return heights[best], coloured[ties[best]]


def any_that_splits(tables: Tables, ties: list[Ints]) -> Bools:
    """The sure way. The replies for one group and for two fix all others, so try those on the whole list."""
    varies = (tables.rows != tables.rows[0]).any(axis=0)
    for tie in ties:
        for pair in tie[tables.pairs[:, varies]].T:
            for groups in combinations_with_replacement(pair[pair != ENDS], 2):
                coloured = np.isin(tie, groups)
                if np.ptp(tables.replies(coloured)):
                    return coloured
    raise AssertionError("no colouring tells these tables apart")


@cache
def _entropy_terms(size: int) -> Floats:
    """−p log₂ p for p = 0, 1/size, ... 1."""
    shares = np.arange(size + 1, dtype=np.float32) / size
    terms: Floats = -shares * np.log2(np.maximum(shares, 1 / size))
    return terms
