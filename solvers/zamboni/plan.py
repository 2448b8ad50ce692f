"""How many random queries to ask at each depth: as many as the table's entropy calls for."""

import math

import numpy as np

from engine.arrays import Floats, Ints
from solvers.zamboni.halving import Halving

CLOSING = 0.06  # further queries at full depth, per molecule: the last splits have no deeper ones to help them


def plan_depths(halving: Halving) -> list[int]:
    """The depth of each planned query, rising."""
    bits_per_query = math.log2(halving.n) / 2 - 1.0  # a reply spreads over about √N values
    samples = np.unique(np.geomspace(halving.first_groups, halving.n, 60).round().astype(int))
    depths = samples - halving.first_groups
    bits = np.maximum.accumulate([table_entropy(halving.sizes(depth)) for depth in depths])
    planned = np.interp(np.arange(bits[0] + bits_per_query / 2, bits[-1], bits_per_query), bits, depths)
    return [*map(math.ceil, planned), *[halving.splits] * int(CLOSING * halving.n)]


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
