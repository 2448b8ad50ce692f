"""Colourings of whole groups, and the equations that their replies give.

Write the colours as spins, +1 and −1. A reply then gives the *agreement*: the sum, over the links of the ring,
of the product of the spins at their two ends. A query's *depth* is the number of splits made before its groups
were coloured, so the table after that many splits predicts its agreement exactly.
"""

import numpy as np

from engine import Play
from engine.arrays import Floats, Ints
from engine.problems.zamboni import Colouring
from solvers.zamboni.halving import Halving
from solvers.zamboni.ring import Ring
from solvers.zamboni.unknowns import Unknowns

OPPOSED = 0.1  # the share of the groups, those split last, whose halves always get opposite colours


class Survey:
    def __init__(self, ring: Ring, halving: Halving, rng: np.random.Generator) -> None:
        self.ring, self.halving, self.rng = ring, halving, rng
        self.depths = np.empty(0, np.intp)
        self._agreements: list[int] = []
        self._spins: list[Ints] = []  # in the order of the row

    def __len__(self) -> int:
        return len(self.depths)

    def ask_at_random(self, depth: int, reason: str, decided: int = 0) -> Play[None]:
        """The first `decided` splits are never opposed, since some mistakes in them would then stay hidden."""
        halving = self.halving
        colours = self.rng.integers(0, 2, halving.n, np.uint8)
        # Few queries see the latest splits, and halves of one colour would hide them.
        latest = slice(max(decided, depth - int(OPPOSED * halving.group_count(depth))), depth)
        colours[halving.middle[latest]] = 1 - colours[halving.start[latest]]
        if depth == decided + 1:  # it would show nothing new otherwise
            colours[halving.middle[decided]] = 1 - colours[halving.start[decided]]
        yield from self.ask(depth, colours, reason)

    def ask(self, depth: int, colours: Colouring, reason: str) -> Play[None]:
        """`colours` has each group's colour under its name."""
        halving = self.halving
        colours = colours[halving.group_at(depth)]
        within = yield from self.ring.links_within(colours[halving.places], reason)
        cut = 2 * (int(np.count_nonzero(colours)) - within)
        self.depths = np.append(self.depths, depth)
        self._agreements.append(halving.n - 2 * cut)
        self._spins.append(1 - 2 * colours.astype(np.int8))

    def latest_is_one_colour(self) -> bool:
        return self._agreements[-1] == self.halving.n

    def deeper_than(self, splits: int) -> Ints:
        """The queries that the table after these splits cannot predict, shallowest first."""
        return np.argsort(self.depths, kind="stable")[np.count_nonzero(self.depths <= splits) :]

    def depth_after(self, splits: int, replies: int) -> int:
        """The depth that takes in so many more replies than these splits do."""
        ahead = self.deeper_than(splits)
        return int(self.depths[ahead[replies]]) if replies < len(ahead) else self.halving.splits

    def equations(self, unknowns: Unknowns, queries: Ints) -> tuple[Floats, Floats, Floats]:
        """Slopes, totals and noise, such that slopes @ leans = totals, give or take noise of that variance.

        A group's halves have the mean spins level + tilt and level − tilt. Multiply that out for two groups,
        and their links add count·level·level to the agreement, and each lean times a product with a tilt in it.
        Splits past the horizon make the noise. Leans that none of the queries reveals get no column.
        """
        table = unknowns.table
        spins, agreements = self._replies(queries)
        groups = self.halving.groups(table.splits)
        first, second = self.halving.means_of_halves(table.splits, spins)
        level, tilt = (first + second) / 2, (first - second) / 2
        one, other = np.searchsorted(groups, table.pairs)

        seen = unknowns.revealed(self.depths[queries].max(initial=0))
        which, entry = unknowns.which[:seen], unknowns.entry[:seen]
        factors = np.vstack([tilt, level])
        slopes = factors[one[entry] + len(groups) * (which == 1)]
        slopes *= factors[other[entry] + len(groups) * (which == 0)]

        counts, explained = table.counts.astype(np.float32), level**2 + tilt**2
        totals = agreements - counts @ (level[one] * level[other])
        return slopes.T.copy(), totals, self.halving.n - counts @ (explained[one] * explained[other])

    def _replies(self, queries: Ints) -> tuple[Ints, Floats]:
        """The spins, with a row per place and a column per query, and the agreements."""
        spins = np.array([self._spins[query] for query in queries], np.int8).reshape(-1, self.halving.n)
        return spins.T.copy(), np.array([self._agreements[query] for query in queries], np.float32)
