"""Zamboni's colourings, checked, answered and stored as arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.fast_paths import FastPaths
from engine.problem import Secret

Colouring = NDArray[np.uint8]  # 0 or 1 for each molecule, in the order of their labels


class ZamboniPaths(FastPaths):
    def check_query(self, n: int, query: Any) -> Colouring:
        if isinstance(query, np.ndarray) and query.shape == (n,):
            if query.dtype == np.bool_:
                return query.view(np.uint8)
            if query.dtype == np.uint8 and query.max() <= 1:
                return query
        checked: Colouring = super().check_query(n, query)
        return checked

    def oracle(self, secret: Secret) -> Callable[[Colouring], int]:
        path = np.array(secret) - 1

        def count_changes(query: Colouring) -> int:
            colours = query.take(path)
            return int(np.count_nonzero(colours[1:] != colours[:-1]))

        return count_changes

    def replies(self, secrets: Ints, query: Colouring) -> Ints:
        colours = query[secrets - 1]
        changes: Ints = np.count_nonzero(colours[:, 1:] != colours[:, :-1], axis=1)
        return changes

    def pack(self, query: Colouring) -> bytes:
        return np.packbits(query).tobytes()

    def unpack(self, n: int, packed: bytes) -> Colouring:
        return np.unpackbits(np.frombuffer(packed, np.uint8), count=n)
