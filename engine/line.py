"""Reading and writing the words of one move."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeAlias

import msgspec
import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.wording import clipped, counted, listed, quoted

INTEGER = re.compile(r"([+-]?)([0-9]+)")
# Longer numbers all read as 10^300, which is out of every range, since converting them takes quadratic time.
MAX_DIGITS = 300

NextLine: TypeAlias = Callable[[], str | None]  # None once there are no more


def to_integer(word: str) -> int | None:
    """The number that a word spells in decimal, or None."""
    match = INTEGER.fullmatch(word)
    if match is None:
        return None
    digits = match[2].lstrip("0") or "0"
    size: int = int(digits) if len(digits) <= MAX_DIGITS else 10**MAX_DIGITS
    return -size if match[1] == "-" else size


def write_words(value: Any) -> str:
    """A number, a word or a sequence of them, as the protocol writes it."""
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "iu":
        return msgspec.json.encode(value.tolist())[1:-1].replace(b",", b" ").decode()
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(int(value) if isinstance(value, bool | np.bool_) else value)
    if type(value) is list and len(value) > 8 and set(map(type, value)) == {int}:
        return repr(value)[1:-1].replace(",", "")  # quicker, for a long reply
    parts = value.values() if isinstance(value, Mapping) else value
    return " ".join([str(part) if type(part) is int else write_words(part) for part in parts])


def _is_plain_row(text: str, count: int) -> bool:
    """Only digits and the spaces between `count` numbers, none of which starts with 0, so no warning is due."""
    codes = np.frombuffer(f" {text}".encode("ascii", "replace"), np.uint8)
    spaces, digits = codes == ord(" "), codes - np.uint8(ord("0"))
    return bool(
        np.count_nonzero(spaces) == count
        and np.count_nonzero(digits <= 9) == len(codes) - count > 0
        and not (spaces[:-1] & (digits[1:] == 0)).any()
    )


class Line:
    """The arguments of a query or an answer, read from left to right.

    Each method raises `Fault` when the next word is not what it asks for. The judge refuses words left unread.
    """

    def __init__(
        self, text: str, more: NextLine | None = None, wanted: Callable[[int], int] | None = None
    ) -> None:
        """`more` is asked only when a word is missing, and only after a `next_line` or with `wanted`.

        `wanted` lets the move be broken anywhere: given how many words it has, it says how many it should.
        """
        self.warnings: list[str] = []
        self._text = text
        self._more, self._wanted = more, wanted
        self._may_break, self._break_is_due = wanted is not None, False
        self._later: list[str] = []
        self._separators: list[str] = []
        self._words: list[str] | None = None  # split on demand, because `array` does not need it
        self._read = 0

    @property
    def text(self) -> str:
        """The words so far, in their lines."""
        return "\n".join(" ".join(line.split()) for line in [*self._text.split("\n"), *self._later])

    @property
    def remaining(self) -> int:
        """How many words are still unread."""
        if self._break_is_due:
            self._take_line()
        elif self._wanted and self._more:
            self._has(self._wanted(len(self._split())) - self._read)
        return len(self._split()) - self._read

    def peek(self) -> str:
        """The next word, left unread; empty at the end of the line."""
        if self._break_is_due or not self._read:
            self._has(1)
        return "".join(self._split()[self._read : self._read + 1])

    def word(self, *choices: str) -> str:
        """The next word, which must be one of `choices` if any are given."""
        word = self._take(1)[0]
        if choices and word not in choices:
            raise Fault(f"argument {self._read} is {quoted(word)}, not {listed(choices, last='or')}")
        return word

    def integer(self, low: int | None = None, high: int | None = None) -> int:
        """The next number, which must lie in low..high."""
        return self.integers(1, low, high)[0]

    def integers(self, count: int, low: int | None = None, high: int | None = None) -> tuple[int, ...]:
        """The next `count` numbers, which must lie in low..high."""
        values = []
        for place, word in enumerate(self._take(count), self._read - count + 1):
            plain = len(word) < 19 and word.isascii() and word.isdigit() and (word[0] != "0" or word == "0")
            value = int(word) if plain else self._unusual_integer(place, word)
            if (low is not None and value < low) or (high is not None and value > high):
                span = f"{'' if low is None else low}..{'' if high is None else high}"
                raise Fault(f"argument {place} is {clipped(word)}, outside {span}")
            values.append(value)
        return tuple(values)

    def distinct(self, count: int, low: int | None = None, high: int | None = None) -> tuple[int, ...]:
        """Like `integers`, and no two may be equal."""
        values = self.integers(count, low, high)
        if len(set(values)) < count:
            twice = next(value for value, times in Counter(values).items() if times > 1)
            raise Fault(f"{twice} is given twice, and the numbers must differ")
        return values

    def array(self, count: int, low: int, high: int) -> Ints:
        """Like `integers`, as an int64 array, and several times faster when they fill a long line."""
        if self._words is None and not self._break_is_due and _is_plain_row(self._text, count):
            values = np.fromstring(self._text, np.int64, sep=" ")  # too long a number reads as the largest
            if len(values) == count and low <= values.min() and values.max() <= min(high, 2**63 - 2):
                self._words = []
                return values
        return np.array(self.integers(count, low, high), np.int64)

    def rest(self) -> list[str]:
        """Every word still unread."""
        return self._take(self.remaining)

    def next_line(self) -> None:
        """The move goes on in another line."""
        self._may_break, self._wanted = True, None
        if self._more and len(self._split()) > self._read:
            self.warn("two lines of a move are written as one")
        else:
            self._break_is_due = True

    def also_split_on(self, separator: str) -> None:
        """Before reading: treat `separator` as a space."""
        self._separators.append(separator)
        self._text = self._text.replace(separator, " ")

    def warn(self, what: str) -> None:
        """Notes a form that is accepted here, although a stricter judge may refuse it."""
        if not self.warnings:
            self.warnings.append(what)

    def end(self) -> None:
        if len(self._split()) > self._read:
            self._wrong_count(self._read)

    def _split(self) -> list[str]:
        if self._words is None:
            self._words = self._text.split()
        return self._words

    def _take(self, count: int) -> list[str]:
        words = self._split()[self._read : self._read + count]
        if len(words) < count:
            if not self._has(count):
                self._wrong_count(self._read + count)
            words = self._split()[self._read : self._read + count]
        self._read += count
        return words

    def _has(self, count: int) -> bool:
        """Whether `count` more words are there, in further lines if the move may be broken."""
        while len(self._split()) - self._read < count:
            if not (self._may_break and self._take_line()):
                return False
        return True

    def _take_line(self) -> bool:
        was_due, self._break_is_due = self._break_is_due, False
        text = self._more() if self._more else None
        if text is None:
            self._more = None
            return False
        if not was_due:
            self.warn("it is broken over lines")
        for separator in self._separators:
            text = text.replace(separator, " ")
        self._later.append(text)
        self._split().extend(text.split())
        return True

    def _wrong_count(self, expected: int) -> NoReturn:
        raise Fault(f"expected {counted(expected, 'argument')}, found {len(self._split()):,}")

    def _unusual_integer(self, place: int, word: str) -> int:
        value = to_integer(word)
        if value is None:
            raise Fault(f"argument {place} is {quoted(word)}, not a whole number")
        if word[0] == "+" or word.removeprefix("-")[0] == "0":
            self.warn("a number is written with a plus sign or a leading zero")
        return value
