"""How many random queries to ask at each depth: as many as the table's entropy calls for."""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from engine.arrays import Floats, Ints
from solvers.zamboni.halving import Halving

USEFUL = 0.9  # the share of a reply's ½ log₂ N bits to count on; the front asks for what is missing
LOOK_AHEAD = 6  # a query may have this many times the groups of the table; deeper ones would be all noise


class Plan:
    def __init__(self, halving: Halving) -> None:
        self._halving = halving
        n = halving.n
        group_counts = np.unique(np.geomspace(halving.first_groups, n, 60).round().astype(int))
        depths = group_counts - halving.first_groups
        bits = np.maximum.accumulate([table_entropy(halving.sizes(depth)) for depth in depths])
        queries = (bits - bits[0]) / (USEFUL * math.log2(n) / 2)  # up to each of the depths
        planned = np.interp(np.arange(int(queries[-1])) + 0.5, queries, depths).astype(int) + 1
        self._waiting = deque(np.minimum(planned, halving.splits).tolist())

    def due(self, splits: int) -> Iterator[int]:
        """The depths to ask now, with this many splits decided."""
        count = self._halving.group_count
        while self._waiting and count(self._waiting[0]) <= LOOK_AHEAD * count(splits):
            yield self._waiting.popleft()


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
