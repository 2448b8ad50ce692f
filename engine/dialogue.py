"""A run as plain lines from either side. It is shown as it happened, and never judged again."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import msgspec
import numpy as np

from engine.verdict import Outcome

# Each line starts with one of these, as in the ICPC's `.interaction` files.
JUDGE, PLAYER, NEXT_PASS = b"<", b">", b"---\n"
MAX_LINES = 4_000_000
MAX_BYTES = 128 * 2**20
PIECE_BYTES = 2**19


class Side(StrEnum):
    JUDGE = "judge"
    PLAYER = "program"


class Stderr(msgspec.Struct, frozen=True, array_like=True):
    offset: int  # of the line that came next, in the dialogue's text
    side: Side
    text: str


class Statement(msgspec.Struct, frozen=True):
    text: str
    is_markdown: bool


class CaseFacts(NamedTuple):
    n: int
    pattern: str | None
    limit: int | None
    public: tuple[int, ...]
    secret: tuple[int, ...]
    queries: int
    steps_before: int


@dataclass
class RunFacts:
    """What a saved run holds beside its lines, where its problem is not loaded."""

    problem_file: str | None
    seed: int
    sizes: list[int]  # of every case
    cases: list[CaseFacts] = field(default_factory=list)  # those that were begun
    reasons: dict[int, str] = field(default_factory=dict)  # by step
    phases: list[tuple[int, str]] = field(default_factory=list)  # from its first step

    def place_of(self, step: int) -> tuple[int, int]:
        """The number of its case, and the step within that."""
        number = max(1, bisect_left(self.cases, step, key=lambda case: case.steps_before))
        return number, step - self.cases[number - 1].steps_before


class Piece(NamedTuple):
    """The next part of a dialogue, on its way from one process to another."""

    text: bytes
    stderr: tuple[Stderr, ...] = ()
    outcome: Outcome | None = None
    score: float | None = None


class Lines:
    """Step k is the player's turn k with what the judge said next; step 0 is the judge's opening."""

    def __init__(self) -> None:
        self.text = bytearray()
        self._starts = array("q", [0])  # of each line in the text, and then its end
        self._turns = array("q")  # the first line of each of the player's turns

    def __len__(self) -> int:
        return len(self._starts) - 1

    @property
    def steps(self) -> int:
        return len(self._turns)

    def mark(self, line: int) -> bytes:
        return bytes(self.text[self._starts[line] : self._starts[line] + 1])

    def line(self, line: int, most_bytes: int) -> str:
        start, end = self._starts[line] + 1, self._starts[line + 1] - 1
        shown = self.text[start : min(end, start + most_bytes)].decode(errors="replace").removesuffix("\r")
        return shown + "…" * (end - start > most_bytes)

    def offset(self, line: int) -> int:
        return self._starts[line]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def step_of(self, line: int) -> int:
        return bisect_right(self._turns, line)

    def of_step(self, step: int) -> range:
        first = 0 if step == 0 else self._turns[step - 1] if step <= self.steps else len(self)
        return range(first, self._turns[step] if step < self.steps else len(self))

    def extend(self, text: bytes) -> None:
        """The text may end inside a line, which counts once it is whole."""
        ends = np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + len(self.text) + 1
        self.text += text
        if not ends.size:
            return
        starts = np.concatenate([[self._starts[-1]], ends[:-1]])
        by_player = np.frombuffer(self.text, np.uint8)[starts] == ord(PLAYER)
        before = np.concatenate([[bool(self) and self.mark(len(self) - 1) == PLAYER], by_player[:-1]])
        self._turns.frombytes((np.flatnonzero(by_player & ~before) + len(self)).astype(np.int64).tobytes())
        self._starts.frombytes(ends.astype(np.int64).tobytes())


@dataclass(eq=False)
class Dialogue:
    title: str  # of the problem
    player: str = ""  # only ever shown, never run
    test: str = ""
    test_text: str = ""  # the start of the test's file
    statement: Statement | None = None
    run: RunFacts | None = None
    lines: Lines = field(default_factory=Lines)
    stderr: list[Stderr] = field(default_factory=list)
    outcome: Outcome | None = None
    score: float | None = None

    @property
    def last(self) -> int:
        """The step of the verdict: that of the player's last words, or one more if the judge spoke last."""
        lines = self.lines
        ends_with_player = bool(lines) and lines.mark(len(lines) - 1) == PLAYER
        return lines.steps + (self.outcome is not None and not ends_with_player)

    def step_at(self, offset: int) -> int:
        line = self.lines.line_at(offset)
        return self.last if line >= len(self.lines) else self.lines.step_of(line)

    def extend(self, piece: Piece) -> None:
        self.lines.extend(piece.text)
        self.stderr += piece.stderr
        if piece.outcome:
            self.outcome, self.score = piece.outcome, piece.score


def in_pieces(text: bytes | bytearray) -> Iterator[Piece]:
    """Each is small enough for the window to take it in between two frames, however long a line is."""
    for start in range(0, len(text), PIECE_BYTES):
        yield Piece(bytes(text[start : start + PIECE_BYTES]))


def marked(mark: bytes, text: bytes) -> bytes:
    """The lines of a text that lacks its last newline, as lines of a dialogue."""
    return mark + text.replace(b"\n", b"\n" + mark) + b"\n"
