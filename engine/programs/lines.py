"""What stands between a program's bytes and the referee: moves must be text, and of bounded length."""

import math
from collections.abc import Callable

from engine.programs import messages
from engine.referee import Referee
from engine.verdict import Verdict
from engine.watchdog import watchdog

MAX_LINE_MEGABYTES = 4
LINE_BYTES_PER_VALUE = 32  # on top, for each value of the secret
MAX_BLANK_LINES = 20_000  # in a row


class LineGuard:
    def __init__(self, referee: Referee, next_line: Callable[[], bytes | None]) -> None:
        """`next_line` is for the rest of a move of several lines."""
        longest = max(len(case.secret) for case in referee.whole.case.cases)
        self.max_bytes = MAX_LINE_MEGABYTES * 2**20 + LINE_BYTES_PER_VALUE * longest
        self._referee = referee
        self._next_line = next_line
        self._blank_lines = self._bytes = 0  # since the last move

    def hear(self, line: bytes) -> str | None:
        """Like `Referee.hear`."""
        text = self._as_text(line)
        reply = None if text is None else self._referee.hear(text, self._more)
        if reply is not None or line.strip():
            self._blank_lines = self._bytes = 0
        else:
            self._count(line)
        return reply

    def check_start(self, partial: bytes) -> None:
        """Ends the run if no line may start like this."""
        if not messages.is_text(partial):
            self._refuse_bytes(partial)
        elif len(partial) > self.max_bytes:
            self._refuse(
                f"a line goes on for over {MAX_LINE_MEGABYTES} MB: {messages.shown(partial)}", partial
            )

    def _more(self) -> str | None:
        with watchdog.allowing(math.inf):  # the problem's reader is only waiting for the program
            line = self._next_line()
        if line is not None:
            self._count(line)
        return None if line is None or self._referee.judge.outcome else self._as_text(line)

    def _as_text(self, line: bytes) -> str | None:
        if len(line) > self.max_bytes:
            self.check_start(line)
            return None
        try:
            return line.decode()
        except UnicodeDecodeError:
            self._refuse_bytes(line)
            return None

    def _count(self, line: bytes) -> None:
        self._bytes += len(line) + 1
        self._blank_lines = 0 if line.strip() else self._blank_lines + 1
        if self._blank_lines > MAX_BLANK_LINES or (self._blank_lines and self._bytes > self.max_bytes):
            self._refuse("the program writes blank lines without end")
        elif self._bytes > self.max_bytes:
            self._refuse(f"a move goes on for over {MAX_LINE_MEGABYTES} MB")

    def _refuse(self, what: str, output: bytes = b"") -> None:
        judge, rejected = self._referee.judge, output[:200].decode(errors="backslashreplace").strip() or None
        judge.end(Verdict.INVALID_OUTPUT, f"query {judge.count + 1}: {what}", rejected=rejected)

    def _refuse_bytes(self, output: bytes) -> None:
        self._refuse(f"the program wrote bytes that are not text: {repr(output[:20])[1:]}", output)
