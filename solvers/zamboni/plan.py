"""How many random queries to ask at each depth: as many as the table's entropy calls for."""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats, Ints
from solvers.zamboni.halving import Halving

SHORTFALL = 1.3  # of the ½ log₂ N bits in a reply, so many are lost to message passing,
REGAINED = 0.06  # and so many come back for each halving still to go, since deeper queries help
LEAST_BITS = 1.2  # at small N, where the shortfall would leave nothing
CLOSING = 0.03  # further queries at full depth, per molecule, since nothing deeper helps the last splits
LOOK_AHEAD = 4  # a query may have this many times the groups of the table; deeper ones would be all noise


class Plan:
    def __init__(self, halving: Halving) -> None:
        self._halving = halving
        n = halving.n
        group_counts = np.unique(np.geomspace(halving.first_groups, n, 60).round().astype(int))
        self._depths = group_counts - halving.first_groups
        bits = np.maximum.accumulate([table_entropy(halving.sizes(depth)) for depth in self._depths])
        bits_per_query = math.log2(n) / 2 - SHORTFALL + REGAINED * np.log2(n / group_counts)
        bits_per_query = np.maximum(bits_per_query, LEAST_BITS)
        self._queries = np.cumsum(np.diff(bits, prepend=bits[0]) / bits_per_query)  # up to each of the depths
        self._waiting = deque(self.depth_beyond(0, query + 0.5) for query in range(int(self._queries[-1])))
        self._waiting += [halving.splits] * int(CLOSING * n)

    def due(self, splits: int) -> Iterator[int]:
        """The depths to ask now, with this many splits decided."""
        count = self._halving.group_count
        while self._waiting and count(self._waiting[0]) <= LOOK_AHEAD * count(splits):
            yield self._waiting.popleft()

    def depth_beyond(self, splits: int, queries: float) -> int:
        """The depth that the plan reaches this many queries after it passes `splits`."""
        reached = np.interp(splits, self._depths, self._queries) + queries
        return min(
            max(int(np.interp(reached, self._queries, self._depths)), splits) + 1, self._halving.splits
        )


def table_entropy(group_sizes: Ints) -> float:
    """The bits in the table for groups of these sizes: Poisson entries, less what each group's total gives away."""
    n = group_sizes.sum()
    size, groups = np.unique(group_sizes, return_counts=True)
    pairs = (np.outer(groups, groups) - np.diag(groups)) / 2
    between = (pairs * _poisson_entropy(2 * np.outer(size, size) / n)).sum()
    inside = groups @ _poisson_entropy(size * (size - 1) / n)
    totals = groups @ [ends * math.log(ends) - ends - math.lgamma(ends + 1) for ends in 2 * size]
    return float(between + inside + totals) / math.log(2)


def _poisson_entropy(means: Floats) -> Floats:
    values = np.arange(100)
    means = np.maximum(means, 1e-9)[..., None]
    log_chance = values * np.log(means) - means - np.cumsum(np.log(np.maximum(values, 1)))
    entropy: Floats = -(np.exp(log_chance) * log_chance).sum(axis=-1)
    return entropy
