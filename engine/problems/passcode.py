"""Dormitory Passcode: a query is a row of numbers never used before, and the reply its dot product mod p."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Ints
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


class UsedNumbers:
    """The rule that no argument is ever repeated: one bit for each number that may have been used."""

    def __init__(self, n: int) -> None:
        # A short run folds the numbers onto fewer bits. A set bit is then a suspicion, which the rows settle.
        self._mask = np.uint32(2 ** min(30, max(20, (n**4).bit_length())) - 1)
        self._bits = np.zeros(int(self._mask) // 8 + 1, np.uint8)
        self._rows: list[Row] = []

    def check(self, query: Row) -> None:
        ordered = np.sort(query)
        if (ordered[1:] != ordered[:-1]).all() and not self._suspects(ordered).any():
            return
        suspects = self._suspects(query)
        seen: dict[int, int] = {}
        for place, value in enumerate(query.tolist(), 1):
            if value in seen:
                raise Fault(
                    f"argument {place} is {value}, already used as argument {seen[value]} of this query"
                )
            seen[value] = place
            for number, row in enumerate(self._rows if suspects[place - 1] else (), 1):
                if value in row:
                    earlier = f"query {number}, argument {np.argmax(row == value) + 1}"
                    raise Fault(f"argument {place} is {value}, already used in {earlier}")

    def add(self, query: Row) -> None:
        slots = query & self._mask
        places, bits = slots >> 3, np.left_shift(1, slots & 7).astype(np.uint8)
        while len(places):  # of two writes to one byte only the last lands
            self._bits[places] |= bits
            lost = self._bits[places] & bits == 0
            places, bits = places[lost], bits[lost]
        self._rows.append(query)

    def _suspects(self, numbers: Row) -> Bools:
        slots = numbers & self._mask
        suspects: Bools = self._bits.take(slots >> 3) >> (slots & 7) & 1 == 1
        return suspects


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
