"""And Password's queries, checked and stored quickly."""

import struct
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.fast_paths import FastPaths
from engine.transcript import Transcript
from engine.vocabulary import Secret

Pair = tuple[int, int]
_PACKED = struct.Struct("<HH")


class AndPasswordPaths(FastPaths):
    def check_query(self, n: int, query: Any) -> Pair:
        if type(query) is tuple and len(query) == 2:
            i, j = query
            if type(i) is int and type(j) is int and 0 < i <= n and 0 < j <= n and i != j:
                return i, j
        checked: Pair = super().check_query(n, query)
        return checked

    def skim_query(self, n: int, line: str) -> Pair | None:
        try:
            marker, first, second = line.split()
            i, j = self._positions[first], self._positions[second]
        except (ValueError, KeyError):
            return None
        return (i, j) if marker == "?" and i != j and i <= n and j <= n else None

    @cached_property
    def _positions(self) -> dict[str, int]:
        """By their plain spelling: one look-up both converts a word and vouches for its form."""
        return {str(position): position for position in range(1, self.rules.max_n + 1)}

    def oracle(self, secret: Secret) -> Callable[[Pair], int]:
        values = 0, *secret
        return lambda query: values[query[0]] & values[query[1]]

    def replies(self, secrets: Ints, query: Pair) -> Ints:
        return secrets[:, query[0] - 1] & secrets[:, query[1] - 1]

    def pack(self, query: Pair) -> bytes:
        return _PACKED.pack(*query)

    def unpack(self, n: int, packed: bytes) -> Pair:
        return _PACKED.unpack(packed)


def pairs_of(transcript: Transcript) -> Ints:
    """A row (i, j) per query, counted from 1."""
    return np.frombuffer(transcript.packed(), "<u2").reshape(-1, 2).astype(np.int64)
