"""Some of one player's trials, as columns of numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats
from engine.experiments.plan import Trial

COLUMNS = 8


class Curve(NamedTuple):
    """An item per size. Failed trials are never averaged: their counts are not the cost of an answer."""

    n: Floats
    mean: Floats  # these three are NaN where no trial was solved
    least: Floats
    most: Floats
    over: Bools  # whether a solved trial is over the limit
    failed: Floats  # how far a failed trial came, or NaN


class Sample:
    def __init__(self, columns: Floats, trials: Sequence[Trial]) -> None:
        """`Results.add` fills the columns. The last has each trial's place in `trials`."""
        self._columns, self._trials = columns, trials
        self.n, self.spent, self.seconds, self.limit, solved, self.pattern, self._number, self._place = (
            columns
        )
        self.solved: Bools = solved > 0
        self._curve: tuple[object, Curve] | None = None  # the latest, which the plot and the table share

    def __len__(self) -> int:
        return len(self.n)

    def where(self, chosen: Bools) -> "Sample":
        return Sample(self._columns[:, chosen], self._trials)

    def at(self, n: int) -> "Sample":
        return self.where(self.n == n)

    def values(self, of_time: bool) -> Floats:
        values: Floats = self.seconds if of_time else self.spent
        return values

    def over(self, limit: int | None = None) -> Bools:
        """Against each trial's own limit, unless another is given."""
        over: Bools = self.spent > (self.limit if limit is None else limit)
        return over

    def failures(self) -> list[Trial]:
        return [self._trials[place] for place in self._place[~self.solved].astype(int).tolist()]

    def highest(self, values: Floats) -> Trial | None:
        """The solved trial with the highest value."""
        return self._first(self.solved & (values == values.max(where=self.solved, initial=-np.inf)))

    def worst(self, of_time: bool = False) -> Trial | None:
        """A failure is worse than any count."""
        return self._first(~self.solved) or self.highest(self.values(of_time))

    def curve(self, of_time: bool = False, limit: int | None = None) -> Curve:
        if self._curve is None or self._curve[0] != (of_time, limit):
            self._curve = (of_time, limit), self._by_size(of_time, limit)
        return self._curve[1]

    def _by_size(self, of_time: bool, limit: int | None) -> Curve:
        order = np.argsort(self.n, kind="stable")
        starts = np.flatnonzero(np.diff(self.n[order], prepend=-1))
        values, solved = self.values(of_time)[order], self.solved[order]
        good, bad = np.where(solved, values, np.nan), np.where(solved, np.nan, values)
        counts = np.add.reduceat(solved, starts, dtype=float)
        return Curve(
            self.n[order[starts]],
            np.add.reduceat(values * solved, starts) / np.where(counts > 0, counts, np.nan),
            np.fmin.reduceat(good, starts),
            np.fmax.reduceat(good, starts),
            np.logical_or.reduceat(self.over(limit)[order] & solved, starts),
            np.fmax.reduceat(bad, starts),
        )

    def _first(self, chosen: Bools) -> Trial | None:
        """In the order of the plan, whichever finished first."""
        order = np.lexsort((self._number[chosen], self.pattern[chosen], self.n[chosen]))
        return self._trials[int(self._place[chosen][order[0]])] if len(order) else None
