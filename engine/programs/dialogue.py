"""The lines that pass between the judge and a program, within the program's limits."""

from collections import deque
from collections.abc import Callable
from time import perf_counter

from engine.programs.system import Child
from engine.programs.watch import LOOK_SECONDS, Breach, Watch

# A wait much longer than was asked for means that Queryscope itself was held up, by Ctrl-Z for one.
LONGEST_WAIT = 4 * LOOK_SECONDS


class Dialogue:
    """Replies go out only when the judge needs another line, so a paused run costs the program nothing."""

    def __init__(self, child: Child, watch: Watch, max_line_bytes: int) -> None:
        self.lines: deque[bytes] = deque()  # complete, and not yet judged
        self.partial = bytearray()  # what follows them
        self.unsent = ""
        self.waited = 0.0  # the program's wall time
        self.breach: Breach | None = None
        self._child = child
        self._watch = watch
        self._max_line_bytes = max_line_bytes
        self._next_look = perf_counter() + LOOK_SECONDS

    @property
    def overflowed(self) -> bool:
        return len(self.partial) > self._max_line_bytes

    def listen(self) -> bool:
        """Waits for more lines. False if none will come: it has ended, passed a limit or overflowed a line."""
        while self._child.exit is None and self.breach is not Breach.DEADLOCK:
            if output := self._receive():
                lines = output.split(b"\n")
                rest = lines.pop()
                if lines and self.partial:
                    lines[0] = b"".join((self.partial, lines[0]))
                    self.partial.clear()
                self.partial += rest
                if lines:
                    self.lines += lines
                    return True
                if self.overflowed:
                    break
        return False

    def overhear(self, enough: Callable[[bytes], bool], *, close_input: bool) -> bytes:
        """What it writes from here on, unjudged, until that is enough, or it ends or passes a limit."""
        heard = bytearray(b"\n".join([*self.lines, bytes(self.partial)]))
        self.lines.clear()
        self.partial.clear()
        if self._child.exit is None:
            heard += self._child.exchange(self.unsent.encode(), 0)
            self.unsent = ""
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

    def _receive(self) -> bytes:
        began = perf_counter()
        output = self._child.exchange(self.unsent.encode(), LOOK_SECONDS)
        now = perf_counter()
        self.unsent = ""
        self.waited += now - began if now - began < LONGEST_WAIT else LONGEST_WAIT
        if now >= self._next_look:
            self._look(silent=not output)
        return output

    def _look(self, *, silent: bool) -> None:
        if self.breach is None and self._child.exit is None:
            self.breach = self._watch.look(self.waited, silent=silent)
            # The lines that it wrote before are still judged, and a fault among them comes first.
            if self.breach not in (None, Breach.DEADLOCK):
                self._child.kill()
        self._next_look = perf_counter() + LOOK_SECONDS * 0.9
