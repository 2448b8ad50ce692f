"""Dormitory Passcode: a query is a row of numbers never used before, and the reply its dot product mod p."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.errors import Fault
from engine.line import Line, write_words
from engine.problem import Pattern, Problem, Secret
from engine.ranges import read_ranges
from engine.wording import clipped, counted
from resources import rules_of

if TYPE_CHECKING:
    from engine.knowledge.listing import Listing
    from engine.knowledge.model import Knowledge
    from engine.transcript import Transcript

P = 998_244_353
Row = NDArray[np.uint32]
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


class Passcode(Problem):
    name = "passcode"
    title = "Dormitory Passcode"
    min_n, max_n, unlimited_max_n = 2, 2500, 5000
    default_solver, textbook_solver = "constructed", "elimination"
    awkward_sizes = (2, 3, 2500)
    original_seconds, original_megabytes = 2.0, 1024
    shorthand_help = "N numbers never used before; 11-18 stands for 11 12 … 18"

    def rules(self) -> str:
        return rules_of(self.name)

    def query_limit(self, n: int) -> int:
        return n

    def secret_count(self, n: int) -> int:
        count: int = P**n
        return count

    def reply_count(self, n: int) -> int:
        return P

    def random_secret(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        return rng.integers(P, size=n)

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            **super().patterns(),
            "sorted": lambda n, rng: sorted(self.random_secret(n, rng)),
            "reversed": lambda n, rng: sorted(self.random_secret(n, rng), reverse=True),
            "digits": lambda n, rng: rng.integers(10, size=n),
            "zeros": lambda n, rng: [0] * n,
            "largest": lambda n, rng: [P - 1] * n,
        }

    def check_secret(self, n: int, secret: Secret) -> None:
        super().check_secret(n, secret)
        for place, value in enumerate(secret, 1):
            if not 0 <= value < P:
                raise Fault(f"value {place} is {clipped(str(value))}, outside 0..{P - 1}")

    def read_query(self, n: int, line: Line) -> Row:
        return line.array(n, 0, P - 1).astype(np.uint32)

    def expand_shorthand(self, n: int, text: str) -> str:
        if not re.search(r"[0-9](-|–|\.\.)[0-9]", text):
            return text
        ranges = read_ranges(text)
        if (count := sum(map(len, ranges))) != n:
            raise Fault(f"expected {counted(n, 'argument')}, found {count:,}")
        return write_words(ranges)

    def history_rule(self, n: int) -> UsedNumbers:
        return UsedNumbers(n)

    def reply(self, secret: Secret, query: Row) -> int:
        return self.oracle(secret)(query)

    def deduce(self, transcript: Transcript, listing: Listing | None) -> Knowledge:
        from engine.knowledge.passcode import deduce

        return deduce(transcript)

    def find_rival(self, transcript: Transcript, secret: Secret, knowledge: Knowledge) -> Secret | None:
        from engine.knowledge.passcode import find_rival

        return find_rival(secret, knowledge)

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
