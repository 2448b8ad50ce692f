"""Every line that a problem's reader accepts, found by offering it each value that it asks for."""

from collections.abc import Callable, Sequence
from typing import NoReturn

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.line import Line

MAX_LINES = 100_000


class _Unbounded(BaseException):
    """The reader took a word without saying what it may be. Not an Exception, so no handler of its own hides it."""


class _TrialLine(Line):
    """Gives the words that `picks` selects, then the first choice each time, and notes the choices at each place."""

    def __init__(self, picks: list[int]) -> None:
        super().__init__("")
        self.picks = picks
        self.choices: list[Sequence[int | str]] = []

    def words(self) -> str:
        return " ".join(str(choices[pick]) for choices, pick in zip(self.choices, self.picks, strict=True))

    def word(self, *choices: str) -> str:
        if not choices:
            raise _Unbounded
        return str(self._pick(choices))

    def integers(self, count: int, low: int | None = None, high: int | None = None) -> tuple[int, ...]:
        if low is None or high is None or high - low >= MAX_LINES:
            raise _Unbounded
        return tuple(int(self._pick(range(low, high + 1))) for _ in range(count))

    def array(self, count: int, low: int, high: int) -> Ints:
        return np.array(self.integers(count, low, high), np.int64)

    @property
    def text(self) -> NoReturn:
        raise _Unbounded

    def next_line(self) -> None:
        pass

    def end(self) -> None:
        pass

    def _split(self) -> NoReturn:
        raise _Unbounded  # every other way of reading a line comes through here

    def _pick(self, choices: Sequence[int | str]) -> int | str:
        if not choices:
            raise Fault("no value is allowed here")
        if len(self.choices) == len(self.picks):
            self.picks.append(0)
        self.choices.append(choices)
        return choices[self.picks[len(self.choices) - 1]]


def legal_lines(read: Callable[[Line], object], most: int) -> list[str] | None:
    """None if there are more than `most`, or if the reader does not bound every word that it takes."""
    lines: list[str] = []
    picks: list[int] = []
    for _ in range(MAX_LINES):
        line = _TrialLine(picks)
        try:
            read(line)
            lines.append(line.words())
        except Fault:
            pass
        except _Unbounded:
            return None
        if len(lines) > most:
            return None
        while picks and picks[-1] + 1 == len(line.choices[len(picks) - 1]):
            picks.pop()
        if not picks:
            return lines
        picks[-1] += 1
    return None
