"""Secrets that are numbers: a row, a permutation, or a single one."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations, product

import numpy as np

from engine.errors import Fault, mistake_in_problem
from engine.shapes.shape import OfN, Shape, at, check_length, check_range, check_sizes, power
from engine.vocabulary import Pattern, Secret
from engine.wording import clipped, listed

MAX_LISTED = 2**24  # past this many secrets, even starting a list could fill the memory
MAX_COUNTED_PERMUTATION = 50_000


class Row(Shape):
    """`length` numbers, each in low..high."""

    def __init__(self, low: OfN, high: OfN = None, length: OfN = None) -> None:
        check_sizes(low, high, length)
        self._low, self._high, self._length = low, high, length

    def length(self, n: int) -> int:
        return at(n, self._length)

    def values(self, n: int) -> range:
        low, high = at(n, self._low), at(n, self._high)
        if low > high:
            raise mistake_in_problem(
                f"at N = {n} secret_shape takes values in {low}..{high}, and there are none"
            )
        return range(low, high + 1)

    def draw(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        values = self.values(n)
        if values.start < -(2**63) or values.stop > 2**63:
            raise mistake_in_problem(
                "secret_shape draws only values of up to 63 bits, so write random_secret"
            )
        return rng.integers(values.start, values.stop - 1, self.length(n), endpoint=True)

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            "smallest": lambda n, rng: [self.values(n)[0]] * self.length(n),
            "largest": lambda n, rng: [self.values(n)[-1]] * self.length(n),
        }

    def every(self, n: int) -> Iterable[Sequence[int]]:
        is_few = (self.count(n) or math.inf) <= MAX_LISTED
        return product(self.values(n), repeat=self.length(n)) if is_few else ()

    def count(self, n: int) -> int | None:
        values = self.values(n)
        return power(values.stop - values.start, self.length(n))

    def check(self, n: int, secret: Secret) -> None:
        values = self.values(n)
        check_length(n, secret, self.length(n))
        check_range(secret, values.start, values.stop - 1)

    def size_of(self, secret: Secret, sizes: range) -> int | None:
        if not callable(self._length):
            return len(secret) if self._length is None else None
        return sizes[min(len(sizes) - 1, bisect_left(sizes, len(secret), key=self.length))]


class Number(Row):
    """One number in low..high, which the board shows as one of that many items."""

    def __init__(self, low: OfN = 1, high: OfN = None) -> None:
        super().__init__(low, high, 1)

    def items(self, n: int) -> int:
        return self.values(n)[-1]

    def every(self, n: int) -> Iterable[Sequence[int]]:
        return ((value,) for value in self.values(n))


class Permutation(Row):
    """The N numbers from `first` up, in some order."""

    def __init__(self, first: int = 1) -> None:
        super().__init__(first, lambda n: first + n - 1)

    def draw(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        return rng.permutation(n) + at(n, self._low)

    def patterns(self) -> Mapping[str, Pattern]:
        return {"sorted": lambda n, rng: self.values(n), "reversed": lambda n, rng: reversed(self.values(n))}

    def every(self, n: int) -> Iterable[Sequence[int]]:
        return permutations(self.values(n))

    def count(self, n: int) -> int | None:
        return math.factorial(n) if n <= MAX_COUNTED_PERMUTATION else None

    def check(self, n: int, secret: Secret) -> None:
        check_length(n, secret, n)
        values, seen = self.values(n), Counter(secret)
        missing = [value for value in values if value not in seen]
        if not missing:
            return
        value = next(value for value in secret if value not in values or seen[value] > 1)
        if value not in values:
            wrong = f"{clipped(str(value))} is outside {values[0]}..{values[-1]}"
        else:
            wrong = f"{value} appears {'twice' if seen[value] == 2 else f'{seen[value]} times'}"
        raise Fault(f"{wrong} and {listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
