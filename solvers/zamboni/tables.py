"""The list of every table that fits the replies. A table says how many links join each two groups of molecules.

Group 0 is an imaginary molecule joined to both ends of the chain, so every molecule has two links. The counts on
which all the tables agree are stored once. The others are the columns of `rows`, which has a row for each table.
"""

import numpy as np

from engine.arrays import Bools, Ints

ENDS = 0  # the imaginary molecule's group


class Tables:
    def __init__(self, molecules: Ints) -> None:
        self.n = len(molecules)
        self.members = [molecules[:0], molecules]
        self.group_of = np.ones(self.n, np.intp)
        self.agreed = np.array([[ENDS, 1], [1, 1], [2, self.n - 1]])  # three rows: group, group, links
        self.pairs = np.empty((2, 0), np.intp)  # the two groups of each column, the lower number first
        self.rows: Ints = np.empty((1, 0), np.uint16)

    def __len__(self) -> int:
        return len(self.rows)

    def sample(self, most: int, rng: np.random.Generator) -> Ints:
        return self.rows if len(self) <= most else self.rows[rng.choice(len(self), most, replace=False)]

    def keep(self, rows: Ints) -> None:
        self.rows = self.rows.take(rows, axis=0)

    def replies(self, coloured: Bools) -> Ints:
        """What each table predicts when these groups are coloured.

        Every coloured molecule has two link ends. Each is a colour change, unless it leads to another coloured
        molecule or to the imaginary one.
        """
        link_ends = 2 * np.count_nonzero(coloured[self.group_of])
        link_ends -= ends_spared(self.agreed[:2], coloured) @ self.agreed[2]
        replies: Ints = link_ends - np.einsum("ij,j->i", self.rows, ends_spared(self.pairs, coloured))
        return replies

    def open_columns(self, group: int) -> None:
        """Leaves a column for each count of this group, and for no other count on which the tables agree."""
        first = self.rows[0]
        varies = (self.rows != first).any(axis=0)
        agreed = np.hstack([self.agreed, np.vstack([self.pairs, first])[:, ~varies & (first > 0)]])
        opened = (agreed[:2] == group).any(axis=0)
        self.agreed = agreed[:, ~opened]
        self.pairs, self.rows = self.pairs[:, varies], self.rows.compress(varies, axis=1)
        self.add_columns(agreed[:2, opened], agreed[2, opened])

    def add_columns(self, pairs: Ints, counts: Ints | int) -> None:
        # The narrower the numbers, the quicker the copying. No group has more link ends than this.
        dtype = np.min_scalar_type(4 * np.bincount(self.group_of).max())
        rows = np.empty((len(self), self.pairs.shape[1] + pairs.shape[1]), dtype)
        rows[:, : self.pairs.shape[1]], rows[:, self.pairs.shape[1] :] = self.rows, counts
        self.pairs, self.rows = np.hstack([self.pairs, pairs]), rows

    def split_off(self, group: int, size: int) -> int:
        """Moves the group's first molecules to a new group, whose number it returns."""
        moved, self.members[group] = np.split(self.members[group], [size])
        self.group_of[moved] = len(self.members)
        self.members.append(moved)
        return len(self.members) - 1

    def drop_loops(self) -> None:
        """Once every group is one molecule: a walk that comes back early has missed some, which form a loop."""
        self.keep(np.flatnonzero(self.walks().all(axis=1)))

    def walks(self) -> Ints:
        """Once every group is one molecule: for each table, the N groups met on a walk from the imaginary one."""
        tables = np.arange(len(self))
        neighbours_added = np.zeros((self.n + 1, len(self)), np.int16)
        walk = np.zeros((self.n + 1, len(self)), np.int16)
        for one, other, links in [*self.agreed.T, *zip(*self.pairs, self.rows.T, strict=True)]:
            neighbours_added[one] += other * links
            neighbours_added[other] += one * links
            if one == ENDS:
                walk[1] = np.where(links, other, walk[1])
        for step in range(2, self.n + 1):
            walk[step] = neighbours_added[walk[step - 1], tables] - walk[step - 2]
        return walk[1:].T


def ends_spared(pairs: Ints, coloured: Bools) -> Ints:
    """For a link between each pair of groups, how many of its coloured ends make no colour change."""
    one, other = pairs
    spared: Ints = np.where(one == ENDS, 1, 2 * coloured[one]).astype(np.int16) * coloured[other]
    return spared
