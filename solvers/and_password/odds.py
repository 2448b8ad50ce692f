"""How likely each candidate is. The deduction only says which are possible.

A position is untouched until it is in a query, then open until its value is proved.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.arrays import Floats, Ints
from engine.knowledge.and_password.deduction import Deduction
from engine.knowledge.and_password.value_sets import entries

SWEEPS = 3
PROBES_PER_BIT = 2
TINY = 1e-6


@dataclass(frozen=True)
class Odds:
    """A row for each open position, then for each solved one that is a good probe, then one for all the untouched."""

    positions: list[int]
    open: int
    untouched: int
    has_bit: Floats  # [value, bit]
    chance: Any  # [row, value], sparse
    one: Floats  # [row, bit]: the chance that the bit is set
    entropy: Floats  # [row], in bits
    repeat: Floats  # [row]: the chance that two draws from the row agree
    likeliest: Ints  # [open row]


class Scales:
    """Scales rows and values in turn, until each position holds one value and each value has one position."""

    def __init__(self, deduction: Deduction) -> None:
        self._deduction = deduction
        n = deduction.n
        bits = (n - 1).bit_length()  # a top bit that only N has never shows in a reply
        self._has_bit = (np.arange(n + 1)[:, None] >> np.arange(bits) & 1).astype(np.float32)
        self._log_lacks = np.log(1 - self._has_bit[1:].mean(axis=0))
        self._by_ones = np.argsort(-self._has_bit.sum(axis=1), kind="stable")
        self._holder = np.full(n + 1, -1)
        self._scale = np.ones(n + 1)  # kept between weighings, so that a few sweeps are enough

    def weigh(self) -> Odds:
        from scipy.sparse import csr_array

        deduction = self._deduction
        opened, untouched = sorted(deduction.open), len(deduction.untouched)
        positions = opened + self._solved_probes() + [deduction.pool] * bool(untouched)
        row, value = entries([deduction.candidates[position] for position in positions], deduction.n)
        starts = np.searchsorted(row, np.arange(len(positions) + 1))
        evidence = self._evidence(opened, len(positions))
        weight = np.exp(np.einsum("eb,eb->e", evidence[row], self._has_bit[value]), dtype=float)
        table = csr_array((weight, value, starts), shape=(len(positions), deduction.n + 1))

        headcount = np.where(np.array(positions) == deduction.pool, untouched, 1)
        by_value = table.T
        for _ in range(SWEEPS):
            demand = by_value @ (headcount / (table @ self._scale))
            self._scale = 1 / np.clip(demand, TINY, 1 / TINY)
        chance = weight * self._scale[value] / (table @ self._scale)[row]
        table.data = chance.astype(np.float32)

        likeliest = np.zeros(len(positions), int)
        is_best = chance == np.maximum.reduceat(chance, starts[:-1])[row]
        likeliest[row[is_best]] = value[is_best]
        return Odds(
            positions,
            len(opened),
            untouched,
            self._has_bit,
            table,
            one=(table @ self._has_bit).clip(TINY, 1 - TINY),
            entropy=np.bincount(row, -chance * np.log2(chance)).astype(np.float32),
            repeat=np.bincount(row, chance**2).astype(np.float32),
            likeliest=likeliest[: len(opened)],
        )

    def _evidence(self, opened: list[int], rows: int) -> Floats:
        """[row, bit]: the log likelihood of a one. A zero in a reply counts against it, as the other end needs a zero."""
        deduction = self._deduction
        doubts = [
            (row, deduction.patterns.all_bits & ~(reply | deduction.zeros[other]))
            for row, position in enumerate(opened)
            for other, reply in deduction.links[position].items()
        ]
        row, doubted = np.array(doubts, int).reshape(-1, 2).T
        evidence = np.zeros((rows, len(self._log_lacks)), np.float32)
        np.add.at(evidence, row, (doubted[:, None] >> np.arange(evidence.shape[1]) & 1) * self._log_lacks)
        return evidence

    def _solved_probes(self) -> list[int]:
        """For each bit, the solved positions that have it and the most other ones."""
        deduction = self._deduction
        for position in deduction.changed - {deduction.pool}:
            if deduction.size[position] == 1:
                self._holder[deduction.ones[position]] = position
        deduction.changed.clear()
        values = self._by_ones[self._holder[self._by_ones] >= 0]
        has_bit = self._has_bit[values]
        wanted = (has_bit * (has_bit.cumsum(axis=0) <= PROBES_PER_BIT)).any(axis=1)
        wanted[: has_bit.shape[1]] = True
        return list(self._holder[values[wanted]].tolist())
