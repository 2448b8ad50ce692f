"""Passcode's rows, checked, answered and stored as arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.fast_paths import FastPaths
from engine.problem import Secret
from engine.transcript import Transcript

P = 998_244_353
Row = NDArray[np.uint32]


class PasscodePaths(FastPaths):
    def check_query(self, n: int, query: Any) -> Row:
        is_row = isinstance(query, np.ndarray) and query.shape == (n,) and query.dtype.kind in "iu"
        if is_row and query.min() >= 0 and query.max() < P:
            return np.array(query, np.uint32)
        checked: Row = super().check_query(n, query)
        return checked

    def oracle(self, secret: Secret) -> Callable[[Row], int]:
        # In halves of 15 bits, the sum of even 5,000 products fits in 64 bits.
        halves = np.array(np.divmod(secret, 2**15), np.int64)

        def dot(query: Row) -> int:
            high, low = (halves @ query.astype(np.int64)).tolist()
            return int(high * 2**15 + low) % P

        return dot

    def pack(self, query: Row) -> bytes:
        return query.tobytes()

    def unpack(self, n: int, packed: bytes) -> Row:
        return np.frombuffer(packed, np.uint32)


def matrix_of(transcript: Transcript) -> Ints:
    """A row per query."""
    return np.frombuffer(transcript.packed(), np.uint32).reshape(-1, transcript.n)
