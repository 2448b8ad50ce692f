"""Sets of values held as Python integers: bit v is set when the value v is in the set."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np

from engine.arrays import Ints

ValueSet: TypeAlias = int


def members(values: ValueSet) -> Iterator[int]:
    """From the largest down."""
    while values:
        value = values.bit_length() - 1
        yield value
        values ^= 1 << value


def entries(sets: Sequence[ValueSet], n: int) -> tuple[Ints, Ints]:
    """Every member of every set, in order, as two arrays: which set it is in, and its value."""
    words = n // 64 + 1
    packed = np.frombuffer(b"".join([values.to_bytes(8 * words, "little") for values in sets]), "<u8")
    used = np.flatnonzero(packed != 0)
    found = np.flatnonzero(np.unpackbits(packed[used].view(np.uint8), bitorder="little").view(bool))
    which, word = np.divmod(used, words)
    return which[found >> 6], word[found >> 6] * 64 + (found & 63)


class BitPatterns:
    """The values of 1..n that have, or lack, given bits."""

    def __init__(self, n: int) -> None:
        self.everything: ValueSet = (2 << n) - 2
        self.all_bits = (1 << n.bit_length()) - 1
        values = np.arange(n + 1)
        self._with_bit = [
            int.from_bytes(np.packbits(values >> bit & 1, bitorder="little").tobytes(), "little")
            for bit in range(n.bit_length())
        ]
        without_bit = [self.everything ^ part for part in self._with_bit]
        # A table for each byte of a mask, since one for whole masks would take n² bits.
        self._having = self._intersections(self._with_bit[:8]), self._intersections(self._with_bit[8:])
        self._lacking = self._intersections(without_bit[:8]), self._intersections(without_bit[8:])

    def having(self, bits: int) -> ValueSet:
        low, high = self._having
        return low[bits & 255] & high[bits >> 8]

    def lacking(self, bits: int) -> ValueSet:
        low, high = self._lacking
        return low[bits & 255] & high[bits >> 8]

    def shared(self, values: ValueSet, among: int) -> tuple[int, int]:
        """Of the bits `among`, those that all these values have, and those that none has."""
        ones = zeros = 0
        for bit, with_bit in enumerate(self._with_bit):
            if among >> bit & 1:
                part = values & with_bit
                if not part:
                    zeros |= 1 << bit
                elif part == values:
                    ones |= 1 << bit
        return ones, zeros

    def _intersections(self, sets: list[ValueSet]) -> list[ValueSet]:
        table = [self.everything]
        for values in sets:
            table += [part & values for part in table]
        return table
