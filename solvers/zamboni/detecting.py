"""Lindström's detecting matrices: m weighings find the values of about ½ m log₂ m coins.

Number the weighings 1..m, and read each number as a set of bits. Add up the results of the weighings inside
a set s, those with an odd number of bits positively and the others negatively. A coin is *filed under* s if
whether it is on the scale in weighing q depends on q AND s alone. Such a coin cancels out of the sum for any
set that is not inside s, and can be given any multiplier up to 2^(|s|-1) in the sum for s itself. So several
coins share a set, like the digits of one number, and the sums are read from the largest set down.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints


class Reading(NamedTuple):
    """A sum of the totals, in which the coins not yet read cancel out but for a few."""

    signs: Ints  # of each weighing in the sum
    number: int  # the sum, less the coins already read
    digits: list[tuple[int, int, int]]  # coin, multiplier and value, highest first


class DetectingMatrix:
    def __init__(self, most: Sequence[int]) -> None:
        """For coins whose values lie in 0..most[coin]."""
        self.most = most
        weighings = bisect_left(range(len(most)), True, key=lambda m: _file_coins(most, m) is not None)
        self._files = _file_coins(most, weighings) or {}
        self.on_scale = np.zeros((weighings, len(most)), np.uint8)  # a row per weighing, a column per coin
        numbers = np.arange(1, weighings + 1)
        for bits, digits in self._files.items():
            odd_subsets = numbers[_signs(bits, weighings) > 0]
            for coin, multiplier in digits:
                self.on_scale[:, coin] = np.isin(numbers & bits, odd_subsets[:multiplier], kind="table")

    def decode(self, totals: Sequence[int]) -> Ints:
        """The value of each coin, from the total on the scale in each weighing."""
        values = np.zeros(self.on_scale.shape[1], np.int64)
        for reading in self.readings(totals):
            for coin, _, value in reading.digits:
                values[coin] = value
        return values

    def readings(self, totals: Sequence[int]) -> Iterator[Reading]:
        unexplained = np.array(totals, np.int64)
        for bits in sorted(self._files, reverse=True):
            signs, digits = _signs(bits, len(totals)), []
            number = rest = int(signs @ unexplained)
            for coin, multiplier in reversed(self._files[bits]):
                value, rest = divmod(rest, multiplier)
                unexplained -= np.int64(value) * self.on_scale[:, coin]
                digits.append((coin, multiplier, value))
            yield Reading(signs, number, digits)


def _signs(bits: int, weighings: int) -> Ints:
    """How each weighing counts in the sum for this set: +1, -1, or 0 if it is not inside the set."""
    numbers = np.arange(1, weighings + 1)
    return np.where(numbers & bits == numbers, np.where(np.bitwise_count(numbers) % 2, 1, -1), 0)


def _file_coins(most: Sequence[int], weighings: int) -> dict[int, list[tuple[int, int]]] | None:
    """For each set, its coins and their multipliers, lowest digit first. None if they do not all fit."""
    widest_first = sorted(range(len(most)), key=lambda coin: -most[coin])
    files: dict[int, list[tuple[int, int]]] = {bits: [] for bits in range(1, weighings + 1)}
    multipliers = dict.fromkeys(files, 1)
    for base, coins in groupby(widest_first[weighings:], key=lambda coin: most[coin] + 1):
        bits = 1
        for coin in coins:
            while bits <= weighings and multipliers[bits] * base > 2 ** (bits.bit_count() - 1):
                bits += 1
            if bits > weighings:
                return None
            files[bits].append((coin, multipliers[bits]))
            multipliers[bits] *= base
    # The top digit of a number may be as large as it likes, so those places go to the widest coins.
    for bits, coin in zip(files, widest_first, strict=False):
        files[bits].append((coin, multipliers[bits]))
    return files
