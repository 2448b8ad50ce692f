"""The lines that pass between the judge and a program, within the program's limits."""

from collections import deque
from collections.abc import Callable
from time import perf_counter, thread_time

from engine.programs.system import Child, Turn
from engine.programs.watch import LOOK_SECONDS, Breach, Watch

# A wait much longer than was asked for means that Queryscope itself was held up, by Ctrl-Z for one.
LONGEST_WAIT = 4 * LOOK_SECONDS


class Dialogue:
    """Replies go out only when the judge needs another line, so a paused run costs the program nothing."""

    def __init__(self, child: Child, watch: Watch, max_line_bytes: int) -> None:
        self._lines: deque[bytes] = deque()  # complete, and not yet judged
        self.partial = bytearray()  # what follows them
        self.unsent = b""
        self.waited = 0.0  # the program's wall time
        self.breach: Breach | None = None
        self.times_heard = 0
        self.on_look: Callable[[], object] = lambda: None  # called many times a second while the judge waits
        self._child = child
        self._heard_at_last_look = 0
        self._watch = watch
        self._max_line_bytes = max_line_bytes
        self._next_look = perf_counter() + LOOK_SECONDS

    @property
    def overflowed(self) -> bool:
        return len(self.partial) > self._max_line_bytes

    def next_line(self) -> bytes | None:
        """None if no more will come: the program has ended, passed a limit or overflowed a line."""
        while not self._lines:
            if (
                self._child.exit is not None
                or self.breach is Breach.DEADLOCK
                or (self.partial and self.overflowed)
            ):
                return None
            output = self._receive()
            line, newline, rest = output.partition(b"\n")
            if newline and not rest and not self.partial:  # the usual case, made quick
                return line
            self._keep(output)
        return self._lines.popleft()

    def rally(self, answer: Callable[[bytes], bytes]) -> Turn | None:
        """Until the next look, sends the `answer` to each line that comes alone and has one. It returns the last."""
        if self._lines or self.partial or not self.unsent:
            return None
        began, worked = perf_counter(), thread_time()
        last, output, self.unsent = self._child.rally(self.unsent, answer, self._next_look)
        self.waited += min(max(0.0, perf_counter() - began - (thread_time() - worked)), LONGEST_WAIT)
        self.times_heard += bool(last or output)
        self._keep(output)
        return last

    def read_rest(self, enough: Callable[[bytes], bool], *, close_input: bool) -> bytes:
        """What it writes from here on, unjudged, until that is enough, or it ends or passes a limit."""
        heard = bytearray(b"\n".join([*self._lines, bytes(self.partial)]))
        self._lines.clear()
        self.partial.clear()
        if self._child.exit is None:
            heard += (output := self._child.exchange(self.unsent, 0))
            self.times_heard += bool(output)
            self.unsent = b""
            if close_input:
                self._child.close_input()
        while (
            self._child.exit is None and len(heard) <= self._max_line_bytes and not enough(bytes(heard[:200]))
        ):
            heard += self._receive()
        return bytes(heard)

    def stop(self) -> None:
        self._child.kill()
        while self._child.exit is None:
            self._child.exchange(b"", LOOK_SECONDS)

    def _keep(self, output: bytes) -> None:
        first, *later = output.split(b"\n")
        self.partial += first
        if later:
            self._lines += [bytes(self.partial), *later[:-1]]
            self.partial[:] = later[-1]

    def _receive(self) -> bytes:
        began = perf_counter()
        output = self._child.exchange(self.unsent, LOOK_SECONDS)
        now = perf_counter()
        self.unsent = b""
        self.waited += now - began if now - began < LONGEST_WAIT else LONGEST_WAIT
        self.times_heard += bool(output)
        if now >= self._next_look:
            self._look()
        return output

    def _look(self) -> None:
        silent, self._heard_at_last_look = self.times_heard == self._heard_at_last_look, self.times_heard
        if self.breach is None and self._child.exit is None:
            self.breach = self._watch.look(self.waited, silent=silent)
            # The lines that it wrote before are still judged, and a fault among them comes first.
            if self.breach not in (None, Breach.DEADLOCK):
                self._child.kill()
        self.on_look()
        self._next_look = perf_counter() + LOOK_SECONDS * 0.9
