"""Random colourings of whole groups, and what the ring answered.

Write the colours as spins, +1 and -1. A reply then gives the *agreement*: the sum, over the links of the ring,
of the product of the spins at their two ends. Given a colouring, that is a linear equation in the table.
"""

import numpy as np

from engine import Play
from engine.arrays import Floats, Ints
from solvers.zamboni.halving import Halving, Table
from solvers.zamboni.ring import Ring

OPPOSED = 0.15  # the share of the groups, those split last, whose halves always get opposite colours


class Survey:
    def __init__(self, ring: Ring, halving: Halving, rng: np.random.Generator) -> None:
        self.ring, self.halving, self.rng = ring, halving, rng
        self.depths: list[int] = []  # for each query, after how many splits its groups were taken
        self._agreements: list[int] = []
        self._colours: list[Ints] = []  # packed, in the order of the row

    def __len__(self) -> int:
        return len(self.depths)

    def ask(self, depth: int, reason: str, *, opposed: bool = True) -> Play[None]:
        """Colours at random the groups that there are after `depth` splits."""
        halving = self.halving
        numbers, count = halving.numbers(depth), halving.first_groups + depth
        colours = self.rng.integers(0, 2, count, np.uint8)
        if opposed:  # few queries see the latest splits, and halves of one colour would hide them
            latest = slice(max(0, depth - int(OPPOSED * count)), depth)
            colours[numbers[halving.middle[latest]]] = 1 - colours[numbers[halving.start[latest]]]
        colours = colours[numbers]
        within = yield from self.ring.links_within(colours[halving.places], reason)
        cut = 2 * (int(np.count_nonzero(colours)) - within)
        self.depths.append(depth)
        self._agreements.append(halving.n - 2 * cut)
        self._colours.append(np.packbits(colours))

    def equations(self, queries: Ints) -> tuple[Floats, Floats]:
        """The spins of these queries, a column each and a row per place, and their agreements."""
        packed = np.array([self._colours[query] for query in queries], np.uint8)
        colours = np.unpackbits(packed.reshape(len(queries), (self.halving.n + 7) // 8).T, 0, self.halving.n)
        return 1 - 2 * colours.astype(np.float32), np.array(self._agreements, np.float32)[queries]

    def fits(self, table: Table, since: int = 0) -> bool:
        """Whether the table gives each molecule two links, and the reply to each query that it determines."""
        halving = self.halving
        link_ends = np.bincount(table.pairs.ravel(), np.tile(table.counts, 2), halving.n)
        if (link_ends[halving.groups(table.splits)] != 2 * halving.sizes(table.splits)).any():
            return False
        depths = np.array(self.depths)
        spins, agreements = self.equations(np.flatnonzero((since < depths) & (depths <= table.splits)))
        return np.array_equal(table.counts @ spins[table.pairs].prod(axis=0), agreements)
