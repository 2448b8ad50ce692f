"""Groups of molecules that are halved until each is one molecule, and the table of links between them."""

from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Ints


@dataclass(frozen=True)
class Table:
    """How many links of the ring join each two groups, once the first `splits` splits are made."""

    splits: int
    pairs: Ints  # two rows of groups; a pair with no link is left out, and a group may be paired with itself
    counts: NDArray[Any]  # whole numbers, except in an estimate


class Halving:
    """The molecules stand shuffled in a row. A group is a stretch of it, named by the place where it starts.

    The splits come in a fixed order, larger groups first. The first half of a group keeps the group's name.
    """

    def __init__(self, n: int, first_groups: int, rng: np.random.Generator) -> None:
        self.n, self.first_groups = n, first_groups
        self.row = rng.permutation(n)
        self.places = np.argsort(self.row)
        bounds = [n * group // first_groups for group in range(first_groups + 1)]
        splits = []
        waiting = deque(pairwise(bounds))
        while waiting:
            start, end = waiting.popleft()
            if end - start > 1:
                middle = (start + end) // 2
                splits.append((start, middle, end))
                waiting += (start, middle), (middle, end)
        self.splits = len(splits)
        self.start, self.middle, self.end = np.array(splits, np.intp).reshape(-1, 3).T
        self.surplus_ends = 2 * (2 * self.middle - self.start - self.end)  # link ends: first half less second
        self._made_by = np.full(n, -1)  # the split after which a group starts at this place
        self._made_by[self.middle] = np.arange(self.splits)

    def groups(self, splits: int) -> Ints:
        return np.flatnonzero(self._made_by < splits)

    def group_count(self, splits: int) -> int:
        return self.first_groups + splits

    def sizes(self, splits: int) -> Ints:
        return np.diff(self.groups(splits), append=self.n)

    def group_at(self, splits: int) -> Ints:
        """For each place in the row, the group that it is in."""
        return np.maximum.accumulate(np.arange(self.n) * (self._made_by < splits))

    def next_split(self, splits: int) -> Ints:
        """For each group's name, its next split. A lone molecule gets the number of splits, past the last."""
        upcoming = np.full(self.n, self.splits)
        np.minimum.at(upcoming, self.start[splits:], np.arange(splits, self.splits))
        return upcoming

    def halves(self, splits: int, groups: Ints) -> tuple[Ints, Ints]:
        """The names and the sizes of these groups' halves, along a new second-last axis.

        A lone molecule is its own first half, and has an empty second half of the same name.
        """
        split = self.next_split(splits)[groups]
        alone = split == self.splits
        middle = np.where(alone, groups + 1, self.middle.take(split, mode="clip"))
        end = np.where(alone, groups + 1, self.end.take(split, mode="clip"))
        return np.stack([groups, middle - alone], -2), np.stack([middle - groups, end - middle], -2)

    def means_of_halves(self, splits: int, values: Ints) -> Floats:
        """From a row of values per place: their means over the first half of each group, and over the second."""
        starts, sizes = self.halves(splits, self.groups(splits))
        sizes = np.maximum(sizes, 1)
        running = np.zeros((self.n + 1, values.shape[1]), np.int16)
        np.cumsum(values, axis=0, dtype=np.int16, out=running[1:])
        means: Floats = (running[starts + sizes] - running[starts]) / sizes[..., None].astype(np.float32)
        return means

    def numbers(self, splits: int) -> Ints:
        """For each molecule, the number of its group in the order of the row."""
        return np.repeat(np.arange(self.group_count(splits)), self.sizes(splits))[self.places]

    def merged(self, table: Table, splits: int) -> Table:
        """The table after fewer splits."""
        one, other = self.group_at(splits)[table.pairs]
        keys, entries = np.unique(one * self.n + other, return_inverse=True)
        return Table(splits, np.array(np.divmod(keys, self.n)), np.bincount(entries, table.counts))

    def coarsen(self, table: Table, splits: int) -> Table:
        """The table after fewer splits, rounded to whole links."""
        table = self.merged(table, splits)
        counts = table.counts.round().astype(np.intp)
        return Table(splits, table.pairs[:, counts > 0], counts[counts > 0])

    def links(self, table: Table) -> Ints:
        """The table's links between two lone molecules."""
        alone = self.next_split(table.splits) == self.splits
        return self.row[np.repeat(table.pairs, table.counts * alone[table.pairs].all(axis=0), axis=1).T]
