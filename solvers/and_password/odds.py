"""How likely each candidate is. The deduction only says which are possible.

A position is untouched until it is in a query, then open until its value is proved, then solved.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Floats, Ints
from engine.problems.and_password.deduction import Deduction
from solvers.and_password.candidates import Candidates

POOL = -1  # the row that the untouched positions share, while there are any
SWEEPS = 4
PROBES_PER_BIT = 3
TINY = 1e-6


@dataclass(frozen=True)
class Odds:
    """A row for each open position, then for each solved one that makes a good probe, then the pool."""

    positions: Ints  # [row]
    open: int
    untouched: int
    has_bit: Floats  # [value, bit]
    chance: Any  # [row, value], a SciPy sparse array
    one: Floats  # [row, bit]: the chance that the bit is set
    entropy: Floats  # [row], in bits

    def likeliest(self) -> Ints:
        """A value for each open row."""
        chance, starts = self.chance.data, self.chance.indptr
        peaks = np.flatnonzero(chance == np.repeat(np.maximum.reduceat(chance, starts[:-1]), np.diff(starts)))
        best: Ints = self.chance.indices[peaks[np.searchsorted(peaks, starts[: self.open])]]
        return best


class Scales:
    """Weighs the candidates of one deduction, as often as it changes."""

    def __init__(self, deduction: Deduction, candidates: Candidates) -> None:
        self._deduction = deduction
        self._candidates = candidates
        n = deduction.n
        self._bits = np.arange((n - 1).bit_length())  # a top bit that only N has never shows in a reply
        self._has_bit = (np.arange(n + 1)[:, None] >> self._bits & 1).astype(np.float32)
        self._log_chance_of_zero = np.log(1 - self._has_bit[1:].mean(axis=0))
        self._most_ones_first = np.argsort(-self._has_bit.sum(axis=1), kind="stable")
        self._scale = np.ones(n + 1)  # [value]; kept between weighings, so that a few sweeps are enough

    def weigh(self) -> Odds:
        from scipy.sparse import csr_array

        untouched = len(self._deduction.untouched)
        positions, row, value = self._candidates.rows(self._solved_probes())
        evidence = self._evidence(positions).take(row, axis=0)
        log_weight = np.einsum("eb,eb->e", evidence, self._has_bit.take(value, axis=0))
        starts = np.searchsorted(row, np.arange(len(positions) + 1))
        shape = len(positions), len(self._scale)
        table = csr_array((np.exp(log_weight, dtype=float), value, starts), shape)

        self._balance(table, headcount=np.where(positions == self._deduction.pool, untouched, 1))
        chance = table.data * self._scale[value] / (table @ self._scale)[row]
        table.data = chance.astype(np.float32)
        one = (table @ self._has_bit).clip(TINY, 1 - TINY)
        entropy = np.bincount(row, -chance * np.log2(chance)).astype(np.float32)
        return Odds(positions, len(self._deduction.open), untouched, self._has_bit, table, one, entropy)

    def _balance(self, table: Any, headcount: Ints) -> None:
        """Sinkhorn's scaling: a value that many rows want counts for less, until each is held once in all."""
        by_value = table.T
        for _ in range(SWEEPS):
            demand = by_value @ (headcount / (table @ self._scale))
            self._scale = 1 / np.clip(demand, TINY, 1 / TINY)

    def _evidence(self, positions: Ints) -> Floats:
        """[row, bit]: the log likelihood of a one. With a zero in a reply, it needs a zero at the other end."""
        deduction = self._deduction
        unexplained_zeros = [
            (row, ~(reply | deduction.zeros[other]))
            for row, position in enumerate(positions.tolist())
            if deduction.links[position]
            for other, reply in deduction.links[position].items()
        ]
        row, zeros = np.array(unexplained_zeros, int).reshape(-1, 2).T
        evidence = np.zeros((len(positions), len(self._bits)), np.float32)
        doubted = (zeros[:, None] >> self._bits & 1).astype(np.float32)
        np.add.at(evidence, row, doubted * self._log_chance_of_zero)
        return evidence

    def _solved_probes(self) -> Ints:
        """The solved values with the most ones, and the best few for each bit, which may be a rare one."""
        values = self._most_ones_first[self._candidates.holder[self._most_ones_first] >= 0]
        wanted = np.arange(len(values)) < len(self._bits)
        for bit in self._bits:
            wanted[np.flatnonzero(values & 1 << bit)[:PROBES_PER_BIT]] = True
        return values[wanted]
