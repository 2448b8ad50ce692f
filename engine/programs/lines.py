"""What stands between a program's bytes and the judge: lines must be text, and of bounded length and number."""

from engine.judge import Judge
from engine.programs import messages
from engine.verdict import Verdict

MAX_LINE_MEGABYTES = 4
LINE_BYTES_PER_VALUE = 32  # on top, for each value of the secret
MAX_BLANK_LINES = 20_000  # in a row


class LineGuard:
    def __init__(self, judge: Judge) -> None:
        self.max_bytes = MAX_LINE_MEGABYTES * 2**20 + LINE_BYTES_PER_VALUE * len(judge.case.secret)
        self._judge = judge
        self._blank_lines = self._blank_bytes = 0

    def hear(self, line: bytes) -> str | None:
        """Like `Judge.hear`."""
        if len(line) > self.max_bytes:
            self.check_start(line)
            return None
        try:
            text = line.decode()
        except UnicodeDecodeError:
            self._refuse_bytes(line)
            return None
        reply = self._judge.hear(text)
        if reply is not None:
            self._blank_lines = self._blank_bytes = 0
        elif self._judge.outcome is None:
            self._blank_lines += 1
            self._blank_bytes += len(line)
            if self._blank_lines > MAX_BLANK_LINES or self._blank_bytes > self.max_bytes:
                self._refuse("the program writes blank lines without end")
        return reply

    def check_start(self, partial: bytes) -> None:
        """Ends the run if no line may start like this."""
        if not messages.is_text(partial):
            self._refuse_bytes(partial)
        elif len(partial) > self.max_bytes:
            self._refuse(
                f"a line goes on for over {MAX_LINE_MEGABYTES} MB: {messages.shown(partial)}", partial
            )

    def _refuse(self, what: str, output: bytes = b"") -> None:
        rejected = output[:200].decode(errors="backslashreplace").strip() or None
        self._judge.end(Verdict.INVALID_OUTPUT, f"query {self._judge.count + 1}: {what}", rejected=rejected)

    def _refuse_bytes(self, output: bytes) -> None:
        self._refuse(f"the program wrote bytes that are not text: {repr(output[:20])[1:]}", output)
