"""A person plays against an interactor.

The match runs in a worker, and the window adds each typed line to a file that the match follows. So undo is
only a shorter file and a fresh match.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from time import perf_counter

from engine.dialogue import JUDGE, Lines, Side
from engine.interactors.conventions import Calls, Interactor
from engine.interactors.match import JUDGE_SECONDS, Match, Pass
from engine.interactors.recorder import Speaker
from engine.interactors.suite import FileTest

END_OF_OUTPUT = "\x04"  # a line of the file that stands for the player's exit
LOOK_SECONDS = 0.02
UNSEEN_SECONDS = 0.3  # of silence, after which a line is sent to a judge that is not seen to read
STARTING_SECONDS = 3.0  # the same at first, where reading can be seen, since a judge may be slow to start


class HandMatch(Match):
    def __init__(self, interactor: Interactor, test: FileTest, typed: Path) -> None:
        super().__init__(interactor, test, JUDGE_SECONDS)
        self.played = 0  # of the file's lines
        self.is_waiting = False  # for one more
        self._typed = typed
        self._read_bytes = 0
        self._lines: deque[bytes] = deque()

    def _pass(self, calls: Calls, scratch: Path) -> Pass:
        person, has_ended, quiet = Speaker(Side.PLAYER, self.recorder), False, 0.0
        with closing(self._start_judge(calls, scratch)) as judge:
            line, unseen = b"", STARTING_SECONDS if judge.child.sees_waiting else UNSEEN_SECONDS
            while judge.child.exit is None and not judge.is_out_of_time():
                began = perf_counter()
                output, line = judge.child.exchange(line, 0.001 if self._lines else LOOK_SECONDS), b""
                spent = min(perf_counter() - began, 2 * LOOK_SECONDS)
                judge.speaker.say(output)
                quiet = 0.0 if output else quiet + spent
                reads = bool(quiet) and judge.child.exit is None and judge.is_reading()
                judge.waited += 0 if reads and not has_ended else spent
                self.is_waiting = False
                if (reads or quiet > unseen) and not has_ended:
                    unseen = UNSEEN_SECONDS
                    judge.speaker.note_stderr()
                    line = self._next_line()
                    self.is_waiting, quiet = not line, 0.0 if line else quiet
                    if line.rstrip(b"\n") == END_OF_OUTPUT.encode():
                        line, has_ended = b"", True
                        judge.child.close_input()
                    if line and judge.speaker.partial:  # a prompt
                        judge.speaker.say(b"\n")
                    person.say(line)
                yield
            self.is_waiting = False
            return self._ruling(calls, judge)

    def _next_line(self) -> bytes:
        if not self._lines:
            with self._typed.open("rb") as file:
                file.seek(self._read_bytes)
                self._lines += (line for line in file if line.endswith(b"\n"))
            self._read_bytes += sum(map(len, self._lines))
        self.played += bool(self._lines)
        return self._lines.popleft() if self._lines else b""


def first_other_answer(before: Lines, after: Lines) -> int | None:
    """The first line of `after` in which the judge says something else than it did in `before`."""
    for then, now in zip(_judge_lines(before), _judge_lines(after), strict=False):
        if before.line(then, len(before.text)) != after.line(now, len(after.text)):
            return now
    return None


def _judge_lines(lines: Lines) -> Iterator[int]:
    return (line for line in range(len(lines)) if lines.mark(line) == JUDGE)
