"""And Password: a query names two positions, and the reply is the bitwise AND of their values."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.line import Line
from engine.permutation import PermutationProblem
from engine.problem import Answer, Pattern, Secret, Subtask
from resources import rules_of

if TYPE_CHECKING:
    from engine.knowledge.listing import Listing
    from engine.knowledge.model import Knowledge
    from engine.transcript import Transcript

Pair = tuple[int, int]
_PACKED = struct.Struct("<HH")


class AndPassword(PermutationProblem):
    name = "and-password"
    title = "And Password"
    min_n, max_n, unlimited_max_n = 3, 2048, 20_480
    refusal = "-1"
    default_solver, textbook_solver = "entropy", "two-probes"
    awkward_sizes = (129, 192, 254, 255, 256, 1025, 1536, 2046, 2047, 2048)
    original_seconds, original_megabytes = 1.0, 64
    subtasks = (
        Subtask("N ≤ 20", 30, lambda n: n <= 20),
        Subtask("N one less than a power of two", 30, lambda n: n & (n + 1) == 0),
        Subtask("any N", 40, lambda n: True),
    )

    def rules(self) -> str:
        return rules_of(self.name)

    def query_limit(self, n: int) -> int:
        return 5120

    def reply_count(self, n: int) -> int:
        return n  # the AND of two different values is below the larger

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            **super().patterns(),
            "few-ones-first": lambda n, rng: sorted(self.values(n), key=int.bit_count),
            "many-ones-first": lambda n, rng: sorted(self.values(n), key=int.bit_count, reverse=True),
            "complements": lambda n, rng: sorted(
                self.values(n), key=lambda v: min(v, ~v % 2 ** n.bit_length())
            ),
        }

    def read_query(self, n: int, line: Line) -> Pair:
        i, j = line.integers(2, 1, n)
        if i == j:
            raise Fault(f"both positions are {i}, and they must differ")
        return i, j

    def reply(self, secret: Secret, query: Pair) -> int:
        return secret[query[0] - 1] & secret[query[1] - 1]

    def read_answer(self, n: int, line: Line) -> Answer:
        line.also_split_on(",")  # the statement writes commas, and its sample spaces
        return super().read_answer(n, line)

    def all_queries(self, n: int) -> Iterable[Pair]:
        return combinations(self.values(n), 2)

    def deduce(self, transcript: Transcript, listing: Listing | None) -> Knowledge:
        from engine.knowledge.and_password import deduce

        return deduce(transcript, listing)

    def find_rival(self, transcript: Transcript, secret: Secret, knowledge: Knowledge) -> Secret | None:
        from engine.knowledge.and_password import find_rival

        return find_rival(transcript, secret, knowledge)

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
        return {str(position): position for position in self.values(self.max_n)}

    def replies(self, secrets: Ints, query: Pair) -> Ints:
        return secrets[:, query[0] - 1] & secrets[:, query[1] - 1]

    def pack(self, query: Pair) -> bytes:
        return _PACKED.pack(*query)

    def unpack(self, n: int, packed: bytes) -> Pair:
        return _PACKED.unpack(packed)


def pairs_of(transcript: Transcript) -> Ints:
    """A row (i, j) per query, counted from 1."""
    return np.frombuffer(transcript.packed(), "<u2").reshape(-1, 2).astype(np.int64)
