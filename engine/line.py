"""Reading and writing the words of one protocol line."""

import re
from collections.abc import Iterable
from typing import Any, NoReturn

import msgspec
import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.wording import clipped, counted, listed, quoted

INTEGER = re.compile(r"([+-]?)([0-9]+)")
# Longer numbers all read as 10^300, which is out of every range, since converting them takes quadratic time.
MAX_DIGITS = 300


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
    return " ".join(map(write_words, value))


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

    def __init__(self, text: str) -> None:
        self.warnings: list[str] = []
        self._text = text
        self._words: list[str] | None = None  # split on demand, because `array` does not need it
        self._read = 0

    @property
    def remaining(self) -> int:
        """How many words are still unread."""
        return len(self._split()) - self._read

    def peek(self) -> str:
        """The next word, left unread; empty at the end of the line."""
        return self._split()[self._read] if self.remaining else ""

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

    def array(self, count: int, low: int, high: int) -> Ints:
        """Like `integers`, as an int64 array, and several times faster when they fill a long line."""
        if self._words is None and _is_plain_row(self._text, count):
            values = np.fromstring(self._text, np.int64, sep=" ")  # too long a number reads as the largest
            if len(values) == count and low <= values.min() and values.max() <= min(high, 2**63 - 2):
                self._words = []
                return values
        return np.array(self.integers(count, low, high), np.int64)

    def rest(self) -> list[str]:
        """Every word still unread."""
        return self._take(self.remaining)

    def also_split_on(self, separator: str) -> None:
        """Before reading: treat `separator` as a space."""
        self._text = self._text.replace(separator, " ")

    def warn(self, what: str) -> None:
        """Notes a form that is accepted here, although a stricter judge may refuse it."""
        if not self.warnings:
            self.warnings.append(what)

    def end(self) -> None:
        if self.remaining:
            self._wrong_count(self._read)

    def _split(self) -> list[str]:
        if self._words is None:
            self._words = self._text.split()
        return self._words

    def _take(self, count: int) -> list[str]:
        words = self._split()[self._read : self._read + count]
        if len(words) < count:
            self._wrong_count(self._read + count)
        self._read += count
        return words

    def _wrong_count(self, expected: int) -> NoReturn:
        raise Fault(f"expected {counted(expected, 'argument')}, found {len(self._split()):,}")

    def _unusual_integer(self, place: int, word: str) -> int:
        value = to_integer(word)
        if value is None:
            raise Fault(f"argument {place} is {quoted(word)}, not a whole number")
        if word[0] == "+" or word.removeprefix("-")[0] == "0":
            self.warn("a number is written with a plus sign or a leading zero")
        return value
