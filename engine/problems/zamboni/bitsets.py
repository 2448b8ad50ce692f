"""Sets of small numbers as the bits of an int, where a union or an intersection is one operation."""

from collections.abc import Iterator

import numpy as np

from engine.arrays import Bools


def members(bits: int) -> Iterator[int]:
    """From the largest down."""
    while bits:
        member = bits.bit_length() - 1
        yield member
        bits ^= 1 << member


def largest(bits: int) -> int:
    return bits.bit_length() - 1


def as_flags(bits: int, size: int) -> Bools:
    packed = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)
