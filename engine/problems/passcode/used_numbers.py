"""Passcode's rule across queries."""

from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.errors import Fault
from engine.problems.passcode.fast_paths import P, Row

MAX_SET_SIZE = 2**18  # past this many numbers, a bit for every number below p is quicker


class UsedNumbers:
    """The rule that no argument is ever repeated. A small run keeps a set; a large one, 125 MB of bits."""

    def __init__(self, n: int) -> None:
        self._rows = np.empty((n, n), np.uint32)  # read only to say where a repeat was first used
        self._count = 0
        self._set: set[int] = set()
        self._bits: NDArray[np.uint8] | None = None
        self._located: tuple[Row, Ints, Ints] | None = None
        self._use_bits_if_large()

    def check(self, query: Row) -> None:
        if self._bits is None:
            numbers = set(query.tolist())
            legal = len(numbers) == len(query) and self._set.isdisjoint(numbers)
        else:
            ordered = np.sort(query)
            places, bits = self._locate(query)
            legal = not ((ordered[1:] == ordered[:-1]).any() or (self._bits.take(places) & bits).any())
        if not legal:
            self._name_first_repeat(query)

    def add(self, query: Row) -> None:
        if self._count == len(self._rows):  # only past the query limit
            self._rows = np.concatenate([self._rows, self._rows[: self._count // 2 + 1]])
            self._use_bits_if_large()
        self._rows[self._count] = query
        self._count += 1
        if self._bits is None:
            self._set.update(query.tolist())
        else:
            np.add.at(self._bits, *self._locate(query))  # the bits are all new, and adding is faster than OR

    def _use_bits_if_large(self) -> None:
        if self._bits is None and self._rows.size > MAX_SET_SIZE:
            self._set.clear()
            self._bits = np.zeros(P // 8 + 1, np.uint8)
            np.add.at(self._bits, *self._locate(self._rows[: self._count].ravel()))

    def _locate(self, numbers: Row) -> tuple[Ints, Ints]:
        """For each number, its byte and its bit in that byte. `add` follows `check`, so the last are kept."""
        if self._located is None or self._located[0] is not numbers:
            self._located = numbers, (numbers >> 3).astype(np.intp), (1 << (numbers & 7)).astype(np.uint8)
        return self._located[1:]

    def _is_used(self, value: int) -> bool:
        return value in self._set if self._bits is None else bool(self._bits[value >> 3] >> (value & 7) & 1)

    def _name_first_repeat(self, query: Row) -> NoReturn:
        seen: dict[int, int] = {}
        for place, value in enumerate(query.tolist(), 1):
            if value in seen:
                raise Fault(
                    f"argument {place} is {value}, already used as argument {seen[value]} of this query"
                )
            if self._is_used(value):
                break
            seen[value] = place
        row, column = divmod(int(np.argmax(self._rows[: self._count] == value)), len(query))
        raise Fault(f"argument {place} is {value}, already used in query {row + 1}, argument {column + 1}")
