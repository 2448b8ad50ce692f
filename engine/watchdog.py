"""Interrupts a call into a problem's own code that does not return.

It counts its own wakings and not the clock, so time spent suspended is held against nobody.
"""

import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

USUAL_SECONDS = 5.0
LEAST_SECONDS = 0.5
WAKING_SECONDS = 0.1
_SIGNAL = getattr(signal, "SIGURG", None) or signal.Signals["SIGBREAK"]


class Stuck(BaseException):
    """Not an Exception, so that the problem's own handlers let it through."""


class Watchdog:
    def __init__(self) -> None:
        self.seconds = USUAL_SECONDS
        self.call: object = None  # a new object for each outermost call, and None between calls
        self._suspect: object = None
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Only the main thread can be interrupted."""
        if (
            not (self._thread and self._thread.is_alive())
            and threading.current_thread() is threading.main_thread()
        ):
            signal.signal(_SIGNAL, self._interrupt)
            self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
            self._thread.start()

    def fit_into(self, time_limit: float) -> None:
        """So that the problem's loop is found before the player's time is up."""
        self.seconds = max(LEAST_SECONDS, time_limit / 2)

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Watches the block as one call with a limit of its own."""
        call, usual, self.call, self.seconds = self.call, self.seconds, object(), seconds
        try:
            yield
        finally:
            self.call, self.seconds = call and object(), usual

    def _watch(self) -> None:
        seen, wakings = None, 0
        while True:
            time.sleep(WAKING_SECONDS)
            seen, wakings = self.call, wakings + 1 if self.call is seen else 0
            if seen is not None and wakings * WAKING_SECONDS >= self.seconds:
                self._suspect = seen
                if hasattr(signal, "pthread_kill"):  # which also ends a sleep or a read
                    signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)
                else:
                    signal.raise_signal(_SIGNAL)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        if self.call is not None and self.call is self._suspect:
            raise Stuck(f"it was still running after {self.seconds:g} s")


watchdog = Watchdog()
if hasattr(os, "register_at_fork"):  # a script may fork, and threads stay behind
    os.register_at_fork(after_in_child=watchdog.start)
