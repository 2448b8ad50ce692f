"""The candidates of each position, narrowed reply by reply. Positions count from 0.

Every rule is sound: a value is struck only when no permutation that fits the replies has it there.
"""

import numpy as np

from engine.problems.and_password.matching import Matching
from engine.problems.and_password.value_sets import BitPatterns, ValueSet, members

FEW = 32  # a reply is checked value by value once an end has at most this many candidates
PROMPT_CELLS = 2048 * 2048  # past this N², positions with many candidates hear of taken values late


class Deduction:
    """The positions not yet asked about are all alike, so they share one extra row, `pool`."""

    def __init__(self, n: int) -> None:
        self.n = self.pool = n
        self.patterns = BitPatterns(n)
        self.free = self.patterns.everything  # values not yet placed
        self.candidates = [self.free] * (n + 1)
        self.size = [n] * (n + 1)
        self.ones = [0] * (n + 1)  # the bits that every candidate has
        self.zeros = [0] * (n + 1)  # the bits that none has
        self.links: list[dict[int, int]] = [
            {} for _ in range(n + 1)
        ]  # replies with more to give, by other end
        self.untouched = set(range(n))
        self.open: set[int] = set()  # asked about, and not yet solved
        self.changed: set[int] = set()  # rows that have changed since the caller last emptied this
        self._to_revise: set[int] = set()
        self._to_match: set[int] = set()
        self._matching = Matching(self.candidates, self.free)
        self._most_prompt = PROMPT_CELLS // n
        # Copies of the bits, to find in one sweep the rows that may hold a value. All ones matches no value.
        self._index_ones = np.full(n + 1, 0xFFFF, np.uint16)
        self._index_known = np.full(n + 1, 0xFFFF, np.uint16)
        self._rivals_met = 0

    @property
    def solved(self) -> bool:
        return not self.free

    @property
    def matching_work(self) -> int:
        return self._matching.work + self._rivals_met

    def row(self, position: int) -> int:
        return self.pool if position in self.untouched else position

    def foresees(self, i: int, j: int) -> bool:
        """Whether the reply to this query is already certain."""
        i, j = self.row(i), self.row(j)
        known = self.zeros[i] | self.zeros[j] | self.ones[i] & self.ones[j]
        if known == self.patterns.all_bits or j in self.links[i]:
            return True
        if self.size[i] * self.size[j] > FEW:
            return False
        others = list(members(self.candidates[j]))
        return len({v & w for v in members(self.candidates[i]) for w in others if v != w}) == 1

    def record(self, i: int, j: int, reply: int) -> None:
        """Takes in a reply, and follows the cheap rules as far as they go."""
        self._touch(i)
        self._touch(j)
        if len(self.untouched) == 1:
            self._touch(min(self.untouched))
        for here, there in (i, j), (j, i):
            if self.size[here] > 1:
                fitting = self.patterns.having(reply) & self.patterns.lacking(self.ones[there] & ~reply)
                self._narrow(here, fitting)
        self.links[i][j] = self.links[j][i] = reply
        self._propagate()
        if j in self.links[i]:
            self._apply_link(i, j, reply)
            self._propagate()

    def match(self) -> None:
        """Reserves the values of every Hall set for its positions, and follows up, until nothing changes."""
        while self._to_match:
            narrowed = sorted(self._to_match)
            self._to_match.clear()
            for values in self._matching.hall_sets(narrowed):
                owners = {self._matching.borrower[value] for value in members(values)}
                self._rivals_met += len(owners)
                self._reserve(values, *self.patterns.shared(values, self.patterns.all_bits), owners)
            self._propagate()

    def conclude(self) -> None:
        """Catches up on all that was put off for speed."""
        while True:
            before = self.size.copy()
            for position in sorted(self.open):
                self._narrow(position, self.free)
                for other, reply in list(self.links[position].items()):
                    if position < other:
                        self._apply_link(position, other, reply)
            self._propagate()
            self.match()
            if self.size == before:
                return

    def _touch(self, position: int) -> None:
        if position not in self.untouched:
            return
        self.untouched.remove(position)
        self.open.add(position)
        for column in self.candidates, self.size, self.ones, self.zeros:
            column[position] = column[self.pool]
        self._to_revise.add(position)
        self._index(position)

    def _narrow(self, row: int, allowed: ValueSet) -> None:
        left = self.candidates[row] & allowed
        if left != self.candidates[row]:
            if not left:
                raise ValueError("the replies fit no permutation")
            self.candidates[row] = left
            self._to_revise.add(row)

    def _propagate(self) -> None:
        while self._to_revise:
            self._revise(self._to_revise.pop())

    def _revise(self, row: int) -> None:
        """Works out what follows from a row's having fewer candidates."""
        if row == self.pool:
            if self.untouched:
                self._summarise(row)
            return
        if row not in self.open:
            return
        self._narrow(row, self.free)
        self._to_revise.discard(row)
        self._to_match.add(row)
        new_bits = self._summarise(row)
        if self.size[row] == 1:
            self.open.remove(row)
            self.free ^= self.candidates[row]
            self._index_ones[row] = 0xFFFF
            self._reserve(self.candidates[row], self.ones[row], self.zeros[row], {row})
        elif new_bits:
            self._index(row)
        if new_bits or self.size[row] <= FEW:
            for other, reply in list(self.links[row].items()):
                self._apply_link(row, other, reply)

    def _summarise(self, row: int) -> bool:
        """Brings a row's size and known bits up to date, and says whether it has gained a bit."""
        self.changed.add(row)
        self.size[row] = self.candidates[row].bit_count()
        unknown = self.patterns.all_bits ^ self.ones[row] ^ self.zeros[row]
        ones, zeros = self.patterns.shared(self.candidates[row], unknown)
        self.ones[row] |= ones
        self.zeros[row] |= zeros
        return bool(ones | zeros)

    def _index(self, position: int) -> None:
        self._index_ones[position] = self.ones[position]
        self._index_known[position] = self.ones[position] | self.zeros[position]

    def _reserve(self, values: ValueSet, ones: int, zeros: int, owners: set[int]) -> None:
        """Strikes values, which all have these ones and zeros, from every row but their owners'."""
        rest = self.patterns.everything ^ values
        clashes = (self._index_ones ^ ones) & (self._index_known | 0x8000) & (ones | zeros | 0x8000)
        rivals = np.flatnonzero(clashes == 0).tolist()
        for position in rivals:
            if self.size[position] <= self._most_prompt and position not in owners:
                self._narrow(position, rest)
        if self.untouched:
            self._narrow(self.pool, rest)

    def _apply_link(self, i: int, j: int, reply: int) -> None:
        """Outside the reply, the two ends have no bit in common."""
        if reply | self.zeros[i] | self.zeros[j] == self.patterns.all_bits:
            del self.links[i][j], self.links[j][i]  # any two candidates give this reply
            return
        if self.size[i] > self.size[j]:
            i, j = j, i
        lacking = self.patterns.lacking
        if self.size[i] > FEW:
            self._narrow(i, lacking(self.ones[j] & ~reply))
            self._narrow(j, lacking(self.ones[i] & ~reply))
            return
        fit_i = fit_j = 0
        for value in members(self.candidates[i]):
            partners = self.candidates[j] & lacking(value & ~reply)
            if value == reply:  # the only value that could be its own partner
                partners &= ~(1 << value)
            if partners:
                fit_i |= 1 << value
                fit_j |= partners
        self._narrow(i, fit_i)
        self._narrow(j, fit_j)
