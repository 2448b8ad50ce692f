"""Turns what the two sides write into a dialogue's lines, and counts them."""

import re

import msgspec
import numpy as np

from engine.dialogue import JUDGE, MAX_BYTES, MAX_LINES, NEXT_PASS, PLAYER, Piece, Side, Stderr, marked
from engine.programs.stderr import StderrLog

MAX_LINE_BYTES = 16 * 2**20  # a longer line is shown as several

_FIRST_NUMBER = re.compile(rb"<\s*(\d{1,15})\s")


class Counts(msgspec.Struct):
    """No format says what a query is, so each usual measure is kept."""

    turns: int = 0  # of the judge, after its opening
    program_lines: int = 0
    judge_lines: int = 0  # after its opening
    marked: int = 0  # the program's lines that start with ?


class Speaker:
    """One side's output and stderr, for one pass."""

    def __init__(self, side: Side, recorder: "Recorder") -> None:
        self.partial = bytearray()  # since its last newline
        self.stderr = StderrLog()
        self._side, self._mark = side, JUDGE if side is Side.JUDGE else PLAYER
        self._recorder = recorder
        self._text = recorder.text
        self._stderr_offset = 0
        self._has_finished = False
        recorder.speakers[side] = self

    def say(self, output: bytes) -> None:
        if self._has_finished:
            return
        whole, newline, rest = output.rpartition(b"\n")
        if newline:
            if self.partial:
                whole = bytes(self.partial) + whole
                self.partial.clear()
            self._text += marked(self._mark, whole)
        if rest:
            self.partial += rest
            if len(self.partial) > MAX_LINE_BYTES:
                self.say(b"\n")

    def alternate(self, other: "Speaker", outputs: list[bytes]) -> None:
        """Its own output, then the other's, and so on. All but the last end with a newline."""
        speakers, parts = (self, other), [self._mark, b"", other._mark, b""] * (len(outputs) // 2 + 1)
        parts[1 : 2 * len(outputs) : 2] = outputs
        text = b"".join(parts[: 2 * len(outputs)])
        if text.count(b"\n") == len(outputs) and text.endswith(b"\n") and not (self.partial or other.partial):
            self._text += text
        else:
            for index, output in enumerate(outputs):
                speakers[index % 2].say(output)

    def complain(self, text: bytes) -> None:
        if self._has_finished:
            return
        self.catch_up()
        self.stderr.add(text)

    def catch_up(self) -> None:
        """Once another line has come, the stderr before it is complete."""
        if self._recorder.offset != self._stderr_offset:
            self.note_stderr()
            self._stderr_offset = self._recorder.offset

    def note_stderr(self, *, last: bool = False) -> None:
        if self.stderr.pending and (text := self.stderr.take(last=last)):
            self._recorder.stderr.append(Stderr(self._stderr_offset, self._side, text))

    def finish(self) -> None:
        if self.partial:
            self.say(b"\n")
        self.note_stderr(last=True)
        self._has_finished = True


class Recorder:
    """Past the size of a dialogue it keeps no more lines, but still counts them."""

    def __init__(self) -> None:
        self.text = bytearray()  # since the last `drain`
        self.stderr: list[Stderr] = []
        self.speakers: dict[Side, Speaker] = {}
        self.counts = Counts()
        self.opening_number: int | None = None
        self.is_full = False
        self._kept_bytes = self._kept_lines = 0
        self._last_mark = b""
        self._is_opening = True

    @property
    def offset(self) -> int:
        return self._kept_bytes + len(self.text)

    def next_pass(self) -> None:
        """Only just after a `drain`."""
        self.text += NEXT_PASS
        self._is_opening = True

    def drain(self) -> Piece:
        for speaker in self.speakers.values():
            speaker.catch_up()
        text, stderr = bytes(self.text), tuple(sorted(self.stderr, key=lambda piece: piece.offset))
        self.text.clear()
        self.stderr.clear()
        if text:
            self._count(text)
        lines = text.count(b"\n")
        self.is_full |= self._kept_lines + lines > MAX_LINES or self._kept_bytes + len(text) > MAX_BYTES
        if self.is_full:
            return Piece(b"", stderr)
        self._kept_lines, self._kept_bytes = self._kept_lines + lines, self._kept_bytes + len(text)
        return Piece(text, stderr)

    def _count(self, text: bytes) -> None:
        if not self._last_mark and (number := _FIRST_NUMBER.match(text)):
            self.opening_number = int(number[1])
        letters = np.frombuffer(text, np.uint8)
        marks = text[:1] + letters[1:][letters[:-1] == ord("\n")].tobytes()
        counts, replies = self.counts, marks
        if self._is_opening:
            _, begun, replies = marks.partition(PLAYER)
            self._is_opening = not begun
        counts.turns += (self._last_mark + marks).count(PLAYER + JUDGE)
        counts.program_lines += marks.count(PLAYER)
        counts.judge_lines += replies.count(JUDGE)
        counts.marked += text.count(b"\n>?") + text.startswith(b">?")
        self._last_mark = marks[-1:]
