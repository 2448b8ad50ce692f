"""The likeliest ways for a table to go on. A *candidate* gives a value to every lean of the next few splits."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.problems.zamboni import Colouring
from solvers.zamboni.halving import Table
from solvers.zamboni.splitting import Sample, climb
from solvers.zamboni.unknowns import Unknowns

SURE = 0.001  # a lean with less variance than this counts as settled
SAMPLE, CLIMBS = 128, 2  # in the search for a colouring


@dataclass(frozen=True)
class Shortlist:
    unknowns: Unknowns
    splits: int
    agreed: Floats  # a value for each lean of those splits; 0 where the candidates differ
    disputed: Ints  # the leans on which they differ, in order
    rows: Floats  # a row for each candidate, a column for each disputed lean
    chances: Floats

    @classmethod
    def starting(cls, unknowns: Unknowns) -> Self:
        """One candidate, which adds nothing to the table."""
        nothing = np.empty((1, 0), np.float32)
        return cls(unknowns, unknowns.table.splits, nothing[0], np.empty(0, np.intp), nothing, np.ones(1))

    def __len__(self) -> int:
        return len(self.rows)

    def values(self, lean: int) -> Floats:
        """The lean's value in each candidate, or just once if they agree."""
        column = self.disputed.searchsorted(lean)
        if column < len(self.disputed) and self.disputed[column] == lean:
            return self.rows[:, column]
        return self.agreed[lean : lean + 1]

    def fits(self, slopes: Floats, totals: Floats) -> Bools:
        """Which candidates satisfy all these equations."""
        shared = slopes[:, : len(self.agreed)] @ self.agreed - totals
        fits: Bools = np.abs(slopes[:, self.disputed] @ self.rows.T + shared[:, None]).max(axis=0) < 0.5
        return fits

    def extended(self, ancestors: Ints, chosen: Floats, chances: Floats) -> Self:
        """One split further: each new candidate is one of these, and a row of values for that split's leans."""
        new = len(self.agreed) + np.arange(chosen.shape[1])
        return replace(
            self,
            splits=self.splits + 1,
            agreed=np.append(self.agreed, np.zeros(len(new), np.float32)),
            disputed=np.append(self.disputed, new),
            rows=np.hstack([self.rows.take(ancestors, axis=0), chosen]),
            chances=chances,
        )

    def keeping(self, kept: Bools) -> Self | None:
        """These candidates alone, if there are any."""
        if not kept.any():
            return None
        rows, chances, agreed = self.rows.compress(kept, axis=0), self.chances[kept], self.agreed.copy()
        differ = (rows != rows[0]).any(axis=0)
        agreed[self.disputed] = rows[0] * ~differ
        rows = rows.compress(differ, axis=1)
        return replace(
            self, agreed=agreed, disputed=self.disputed[differ], rows=rows, chances=chances / chances.sum()
        )

    def splitting_colours(self, rng: np.random.Generator) -> Colouring:
        """A colour for each group's name. `list-decoding`'s search chooses those that matter, and a coin the rest."""
        n = self.unknowns.halving.n
        drawn = self.rows[rng.choice(len(self), SAMPLE, p=self.chances)]
        pairs, counts = self.unknowns.changes(self.disputed, drawn - drawn[0], self.splits)
        sample = Sample(pairs + 1, counts)  # its group 0 is the imaginary molecule's
        _, coloured = climb(sample, np.tile(np.arange(n + 1), (CLIMBS, 1)), rng)
        colours = rng.integers(0, 2, n, np.uint8)
        colours[sample.groups - 1] = coloured[sample.groups]
        return colours

    def entropy(self) -> float:
        return -float(self.chances @ np.log2(np.maximum(self.chances, 1e-30)))

    def estimate(self) -> tuple[Floats, Floats]:
        """The mean and the variance of each lean."""
        mean, variance = self.agreed.copy(), np.zeros_like(self.agreed)
        mean[self.disputed] = self.chances @ self.rows
        variance[self.disputed] = self.chances @ (self.rows - mean[self.disputed]) ** 2
        return mean, variance

    def settled_splits(self) -> int:
        unsettled = np.flatnonzero(self.estimate()[1] > SURE)
        return int(self.unknowns.split[unsettled[0]]) if len(unsettled) else self.splits

    def likeliest_table(self, splits: int) -> Table:
        leans = self.agreed.copy()
        leans[self.disputed] = self.rows[self.chances.argmax()]
        return self.unknowns.halving.coarsen(self.unknowns.table_with(leans), splits)
