"""What every shape can do. By itself it is a row of numbers of which nothing more is known."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from engine.errors import Fault, PluginError, describe_exception, mistake_in_problem
from engine.line import Line, write_words
from engine.vocabulary import Answer, Pattern, Secret
from engine.watchdog import Stuck, watchdog
from engine.wording import clipped, counted, spaced

OfN: TypeAlias = int | Callable[[int], int] | None  # a number, a function of N, or None for N itself

MAX_COUNTED_BITS = 2**20  # a larger number of secrets takes too long to work out


def at(n: int, value: OfN) -> int:
    if not callable(value):
        return n if value is None else value
    try:
        with watchdog.watching():
            result = value(n)
    except PluginError:
        raise
    except (Exception, Stuck) as error:
        raise mistake_in_problem(describe_exception(error)) from error
    if not hasattr(result, "__index__"):
        raise mistake_in_problem(
            f"at N = {n} a size or bound of secret_shape is {result!r:.40}, not a whole number"
        )
    return int(result)


def check_sizes(*sizes: OfN) -> None:
    """As a shape is made, so that the mistake has the line that declares it."""
    for size in sizes:
        if not (size is None or callable(size) or hasattr(size, "__index__")):
            raise TypeError(f"a size or bound must be a whole number or a function of N, not {size!r}")


def power(base: int, exponent: int) -> int | None:
    return int(base**exponent) if exponent * base.bit_length() <= MAX_COUNTED_BITS else None


def pairs_in(numbers: Sequence[Any]) -> list[tuple[int, int]]:
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def sorted_flat(pairs: Iterable[Iterable[int]]) -> Secret:
    return tuple(number for pair in sorted(map(tuple, pairs)) for number in pair)


def check_length(n: int, values: Sequence[object], length: int, noun: str = "value") -> None:
    if len(values) != length:
        raise Fault(f"N = {n} needs {counted(length, noun)}, not {len(values):,}")


def check_range(values: Sequence[int], low: int, high: int) -> None:
    if values and not low <= min(values) <= max(values) <= high:
        place, value = next(item for item in enumerate(values, 1) if not low <= item[1] <= high)
        raise Fault(f"value {place} is {clipped(str(value))}, outside {low}..{high}")


class Shape:
    letters = ""  # where the secret is written in letters: those for the values 0, 1, …

    # The secrets

    def length(self, n: int) -> int | None:
        """How many numbers a secret has, where the shape fixes that."""
        return None

    def items(self, n: int) -> int | None:
        """How many things a query can name: places, nodes, or a grid's rows."""
        return self.length(n)

    def facts_in(self, n: int) -> int | None:
        """How many different facts from `Problem.reveals` fix the whole secret."""
        return self.length(n)

    def draw(self, n: int, rng: np.random.Generator) -> Iterable[int] | None:
        return None

    def patterns(self) -> Mapping[str, Pattern]:
        return {}

    def every(self, n: int) -> Iterable[Sequence[int]]:
        return ()

    def count(self, n: int) -> int | None:
        return None

    def canonical(self, values: Iterable[int]) -> Secret:
        """The one form of a secret that can be written in several."""
        return tuple(map(int, values.tolist() if isinstance(values, np.ndarray) else values))

    def check(self, n: int, secret: Secret) -> None:
        """Raises `Fault` unless the secret has this shape."""

    def shows(self, secret: Secret, fact: tuple[int, int]) -> bool:
        """Whether a fact from `Problem.reveals`, by default (place, value), is true of the secret."""
        return 0 < fact[0] <= len(secret) and secret[fact[0] - 1] == fact[1]

    # As text

    def write(self, n: int, secret: Secret) -> str:
        return write_words(secret)

    def brief(self, secret: Sequence[int], most: int = 24) -> str:
        """The start of it, on one line."""
        return spaced(secret, most)

    def from_letters(self, rows: list[list[int]]) -> tuple[int | None, list[int]]:
        """N, if the typed lines show it, and the secret."""
        return None, [value for row in rows for value in row]

    def size_of(self, secret: Secret, sizes: range) -> int | None:
        """The N that a secret shows by itself."""
        return len(secret)

    # As an answer

    def answer(self, secret: Secret) -> Answer:
        return secret

    def claimed(self, answer: Answer) -> Secret | None:
        """The secret that an answer names."""
        numbers = tuple(value for value in answer if isinstance(value, int))
        return numbers if numbers == answer else None

    def read_answer(self, n: int, line: Line) -> Answer | None:
        """None where it is a plain row of words."""
        return None

    def write_answer(self, answer: Any) -> str:
        return write_words(answer)

    def difference(self, given: Answer, right: Answer) -> str:
        for place, (value, wanted) in enumerate(zip(given, right, strict=False), 1):
            if value != wanted:
                return f"value {place} is {clipped(str(value))} where the judge has {clipped(str(wanted))}"
        return ""
