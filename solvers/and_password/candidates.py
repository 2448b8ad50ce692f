"""The deduction's candidates as arrays. Only the rows that have changed are copied again."""

import numpy as np

from engine.arrays import Ints
from engine.problems.and_password.deduction import Deduction
from engine.problems.and_password.value_sets import entries


class Candidates:
    def __init__(self, deduction: Deduction) -> None:
        self._deduction = deduction
        self.holder = np.full(deduction.n + 1, -1)  # [value]: the position proved to hold it
        # An entry for each candidate of each open position, sorted by position.
        self._position = self._value = np.zeros(0, int)

    def update(self) -> None:
        """Takes in `deduction.changed`, and empties it."""
        deduction = self._deduction
        narrowed = sorted(deduction.changed & deduction.open)
        for position in deduction.changed - deduction.open - {deduction.pool}:
            self.holder[deduction.ones[position]] = position
        kept = ~np.isin(self._position, np.array(list(deduction.changed), int), kind="table")
        deduction.changed.clear()
        which, value = entries([deduction.candidates[position] for position in narrowed], deduction.n)
        positions = np.concatenate([self._position[kept], np.array(narrowed, int)[which]])
        order = np.argsort(positions, kind="stable")
        self._position, self._value = positions[order], np.concatenate([self._value[kept], value])[order]

    def rows(self, solved_values: Ints) -> tuple[Ints, Ints, Ints]:
        """The position of each row, then the row and value of each entry: open, these solved, and the pool."""
        deduction = self._deduction
        _, pooled = entries([deduction.candidates[deduction.pool] if deduction.untouched else 0], deduction.n)
        pool = np.full(len(pooled), deduction.pool)
        position = np.concatenate([self._position, self.holder[solved_values], pool])
        value = np.concatenate([self._value, solved_values, pooled])
        starts_row = np.diff(position, prepend=-1) != 0
        return position[starts_row], starts_row.cumsum() - 1, value

    def proved_values(self) -> Ints:
        """For each position its value, or -1."""
        values, placed = np.full(self._deduction.n, -1), np.flatnonzero(self.holder >= 0)
        values[self.holder[placed]] = placed
        return values
