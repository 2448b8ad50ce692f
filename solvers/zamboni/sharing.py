"""Halving a group in every table of the list, by sharing its links between the halves one count at a time.

The counts come in this order: the ends of the chain, the links inside the new half, those between the halves,
and those to each neighbouring group. A count that is still waiting stands whole in the old half's column.
"""

from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from solvers.zamboni.tables import ENDS, Tables

OWED, SPARE = -2, -1  # the link ends of the new half, and of the old, that lead nowhere yet


class Count(NamedTuple):
    """The links from the new half to one group, which move from one column to another."""

    group: int
    source: int
    target: int


class Choices(NamedTuple):
    """For each table, the least value of a count, and how many values it can have."""

    least: Ints
    ways: Ints


class Sharing:
    def __init__(self, tables: Tables, old: int) -> None:
        tables.open_columns(old)
        size = len(tables.members[old])
        # Splitting off a power of two leaves fewer groups of odd sizes.
        self.new = new = tables.split_off(old, 1 << (size - 1).bit_length() - 1)
        self.tables, self.old = tables, old

        columns = np.flatnonzero((tables.pairs == old).any(axis=0))
        sources = dict(
            zip((tables.pairs[:, columns].sum(axis=0) - old).tolist(), columns.tolist(), strict=True)
        )
        if old in sources:
            sources[new] = sources[old]
        groups = sorted(sources, key=lambda group: (group != ENDS, group != new, group != old, group))
        first = tables.pairs.shape[1]
        self.waiting = [Count(group, sources[group], first + k) for k, group in enumerate(groups)]
        # Two tallies travel with each table, as columns that no colouring can see. Both end at 0.
        tables.add_columns(np.array([[*groups, ENDS, ENDS], [*[new] * len(groups), ENDS, ENDS]]), 0)
        tables.rows[:, OWED] = 2 * len(tables.members[new])
        tables.rows[:, SPARE] = 2 * len(tables.members[old])

    def choices(self) -> Choices:
        """The values that the next count can have."""
        rows, count = self.tables.rows, self.waiting[0]
        links, owed, spare = (rows[:, column].astype(np.int32) for column in (count.source, OWED, SPARE))
        new_size, old_size = (len(self.tables.members[half]) for half in (self.new, self.old))
        # A group of m molecules has at most m − 1 links inside, or it would hold a loop.
        if count.group == self.new:
            least, most = links - spare, np.minimum(owed // 2, new_size - 1)
        elif count.group == self.old:
            least, most = np.maximum(2 * links - spare, links - old_size + 1), owed
        else:
            least, most = links - spare, owed
        least = np.maximum(least, 0)
        return Choices(least, np.maximum(np.minimum(most, links) - least + 1, 0))

    def share(self, choices: Choices) -> None:
        """Copies each table once for every value of the next count."""
        least, ways = choices
        parents = np.repeat(np.arange(len(ways)), ways)
        moved = np.arange(len(parents)) - (np.cumsum(ways) - ways - least)[parents]
        self.tables.keep(parents)
        rows, count = self.tables.rows, self.waiting.pop(0)
        moved = moved.astype(rows.dtype)
        left = rows[:, count.source] - moved
        rows[:, count.source], rows[:, count.target] = left, moved
        if count.group == self.new:
            rows[:, OWED] -= 2 * moved
        else:
            rows[:, OWED] -= moved
            rows[:, SPARE] -= moved + 2 * left if count.group == self.old else left

    def ties(self) -> list[Ints]:
        """The kinds of colouring whose reply the tables can predict just now.

        Each gives, for every group, the group whose colour it must take; that of ENDS is always 0. Either the
        halves have one colour, or no group that is still waiting is coloured.
        """
        together, apart = np.tile(np.arange(self.new + 1), (2, 1))
        together[self.new] = self.old
        waiting = [count.group for count in self.waiting]
        apart[waiting] = ENDS
        return [together] if ENDS in waiting or self.new in waiting else [together, apart]
