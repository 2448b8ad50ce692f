"""What is proved about each position, and from which step. Positions count from 0."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints


@dataclass(frozen=True)
class AndFacts:
    """An array named `..._from` holds the step from which a fact is proved, or NEVER."""

    one_from: Ints  # [position, bit]
    zero_from: Ints  # [position, bit]
    value_from: Ints  # [position]
    value: Ints  # [position]; 0 where it is never proved
    # The rest is for `candidates`. A strike rules a value out in a way that the arrays above do not show.
    strikes: Ints  # three rows: position, value and step, sorted by position
    asked_from: Ints  # [position]
    reserved_from: Ints  # [value]: no position that was still to be asked about can hold it

    def candidates(self, position: int, step: int) -> Ints:
        """In rising order, the values not ruled out. They include every value that the position can hold."""
        if self.value_from[position] <= step:
            return self.value[position : position + 1].copy()
        weights = 1 << np.arange(self.one_from.shape[1])
        ones = weights[self.one_from[position] <= step].sum()
        zeros = weights[self.zero_from[position] <= step].sum()
        possible = np.arange(len(self.value) + 1) & (ones | zeros) == ones
        possible &= self.reserved_from > min(step, self.asked_from[position] - 1)
        possible[self.value[self.value_from <= step]] = False
        possible[0] = False
        first, last = np.searchsorted(self.strikes[0], np.array([position, position + 1], self.strikes.dtype))
        _, values, steps = self.strikes[:, first:last]
        possible[values[steps <= step]] = False
        return np.flatnonzero(possible)
