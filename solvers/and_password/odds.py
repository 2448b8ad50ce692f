"""How likely each candidate is. The deduction only says which are possible.

A position is untouched until it is in a query, then open until its value is proved, then solved.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Floats, Ints
from engine.knowledge.and_password.deduction import Deduction
from engine.knowledge.and_password.value_sets import entries

POOL = -1  # the row that the untouched positions share, while there are any
SWEEPS = 4
PROBES_PER_BIT = 3
TINY = 1e-6


@dataclass(frozen=True)
class Odds:
    """A row for each open position, then for each solved one that makes a good probe, then the pool."""

    positions: list[int]  # [row]
    open: int
    untouched: int
    has_bit: Floats  # [value, bit]
    chance: Any  # [row, value], a SciPy sparse array
    one: Floats  # [row, bit]: the chance that the bit is set
    entropy: Floats  # [row], in bits

    def likeliest(self) -> Ints:
        """A value for each open row."""
        row, value = self.chance[: self.open].tocoo().coords
        by_chance = np.lexsort((-self.chance.data[: len(row)], row))
        best: Ints = value[by_chance[self.chance.indptr[: self.open]]]
        return best


class Scales:
    """Weighs the candidates of one deduction, as often as it changes."""

    def __init__(self, deduction: Deduction) -> None:
        self._deduction = deduction
        n = deduction.n
        self._bits = np.arange((n - 1).bit_length())  # a top bit that only N has never shows in a reply
        self._has_bit = (np.arange(n + 1)[:, None] >> self._bits & 1).astype(np.float32)
        self._log_chance_of_zero = np.log(1 - self._has_bit[1:].mean(axis=0))
        self._most_ones_first = np.argsort(-self._has_bit.sum(axis=1), kind="stable")
        self._scale = np.ones(n + 1)  # [value]; kept between weighings, so that a few sweeps are enough

    def weigh(self) -> Odds:
        from scipy.sparse import csr_array

        deduction = self._deduction
        opened, untouched = sorted(deduction.open), len(deduction.untouched)
        positions = opened + self._solved_probes() + ([deduction.pool] if untouched else [])
        row, value = entries([deduction.candidates[position] for position in positions], deduction.n)
        log_weight = np.einsum("eb,eb->e", self._evidence(positions)[row], self._has_bit[value])
        starts = np.searchsorted(row, np.arange(len(positions) + 1))
        table = csr_array((np.exp(log_weight, dtype=float), value, starts), (len(positions), deduction.n + 1))

        self._balance(table, headcount=np.where(np.array(positions) == deduction.pool, untouched, 1))
        chance = table.data * self._scale[value] / (table @ self._scale)[row]
        table.data = chance.astype(np.float32)
        one = (table @ self._has_bit).clip(TINY, 1 - TINY)
        entropy = np.bincount(row, -chance * np.log2(chance)).astype(np.float32)
        return Odds(positions, len(opened), untouched, self._has_bit, table, one, entropy)

    def _balance(self, table: Any, headcount: Ints) -> None:
        """Sinkhorn's scaling: a value that many rows want counts for less, until each is held once in all."""
        by_value = table.T
        for _ in range(SWEEPS):
            demand = by_value @ (headcount / (table @ self._scale))
            self._scale = 1 / np.clip(demand, TINY, 1 / TINY)

    def _evidence(self, positions: list[int]) -> Floats:
        """[row, bit]: the log likelihood of a one. With a zero in a reply, it needs a zero at the other end."""
        deduction = self._deduction
        unexplained_zeros = [
            (row, ~(reply | deduction.zeros[other]))
            for row, position in enumerate(positions)
            for other, reply in deduction.links[position].items()
        ]
        row, zeros = np.array(unexplained_zeros, int).reshape(-1, 2).T
        evidence = np.zeros((len(positions), len(self._bits)), np.float32)
        np.add.at(
            evidence, row, (zeros[:, None] >> self._bits & 1).astype(np.float32) * self._log_chance_of_zero
        )
        return evidence

    def _solved_probes(self) -> list[int]:
        """The solved positions with the most ones, and the best few for each bit, which may be a rare one."""
        deduction = self._deduction
        solved = np.flatnonzero(np.array(deduction.size[: deduction.n]) == 1)
        holder = np.full(deduction.n + 1, -1)
        holder[np.array(deduction.ones)[solved]] = solved
        values = self._most_ones_first[holder[self._most_ones_first] >= 0]
        has_bit = self._has_bit[values]
        wanted = (has_bit * (has_bit.cumsum(axis=0) <= PROBES_PER_BIT)).any(axis=1)
        wanted[: len(self._bits)] = True
        probes: list[int] = holder[values[wanted]].tolist()
        return probes
