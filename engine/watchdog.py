"""Ends a call into a problem's own code that does not return.

Most such calls can be interrupted. One that cannot, such as a long call into C, has its stack written to a report,
and the parent's `Lookout` kills this process. Only wakings and CPU time are counted, so being suspended costs nothing.
"""

import atexit
import faulthandler
import json
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

USUAL_SECONDS = 5.0
LEAST_SECONDS = 0.5
WAKING_SECONDS = 0.1
IGNORED_INTERRUPTS = 4  # after which a call counts as one that cannot be interrupted
STACKS_IN_A_LIMIT = 2
_SIGNAL = getattr(signal, "SIGURG", None) or signal.Signals["SIGBREAK"]


class Stuck(BaseException):
    """Not an Exception, so that the problem's own handlers let it through."""


def still_running(seconds: float) -> str:
    return f"it was still running after {seconds:g} s"


class Watchdog:
    def __init__(self) -> None:
        self.seconds = USUAL_SECONDS
        self._solver_seconds = math.inf  # for one call of a solver's that cannot be interrupted
        self.call: object = None  # a new object for each outermost call, and None between calls
        self.files: set[str] = set()  # whose code is a user's
        self._suspect: object = None
        self._thread: threading.Thread | None = None
        self._report_path: str | None = None
        self._report: int | None = None
        self._heading = "", 0  # the last in the report, and where it ends

    def report_to(self, path: str) -> None:
        """`path` is from the parent's `Lookout`."""
        self._report_path = path

    def start(self) -> None:
        """Only the main thread can be interrupted."""
        if (
            not (self._thread and self._thread.is_alive())
            and threading.current_thread() is threading.main_thread()
        ):
            signal.signal(_SIGNAL, self._interrupt)
            self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
            self._thread.start()

    def add_file(self, file: str) -> None:
        """Before any of its code runs. Until there is one, nothing is reported."""
        self.files.add(file)
        if self._report_path and self._report is None:
            with suppress(OSError):
                self._report = os.open(self._report_path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
                if sys.platform != "win32":
                    signal.signal(signal.SIGVTALRM, self._answer_timer)
                    faulthandler.register(signal.SIGVTALRM, self._report, chain=True)
                    atexit.register(self._stop_reporting)

    def fit_into(self, time_limit: float) -> None:
        """So that the problem's loop is found before the player's time is up."""
        self.seconds = max(LEAST_SECONDS, time_limit / 2)
        self._wind_timer()

    def allow_solver(self, seconds: float) -> None:
        self._solver_seconds = seconds
        self._wind_timer()

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Watches the block as one call, unless it is part of another."""
        call, self.call = self.call, self.call or object()
        try:
            yield
        finally:
            self.call = call and self.call

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """Watches the block as one call with a limit of its own."""
        call, usual, self.call, self.seconds = self.call, self.seconds, object(), seconds
        self._wind_timer()
        try:
            yield
        finally:
            self.call, self.seconds = call and object(), usual
            self._wind_timer()

    def _watch(self) -> None:
        seen, wakings = None, 0
        while True:
            time.sleep(WAKING_SECONDS)
            seen, wakings = self.call, wakings + 1 if self.call is seen else 0
            overdue = -1 if seen is None else wakings - self.seconds / WAKING_SECONDS
            if overdue >= IGNORED_INTERRUPTS and self._report is not None:
                faulthandler.dump_traceback(self._report)
                continue
            self._wind_timer()
            if overdue >= 0:
                self._suspect = seen
                if hasattr(signal, "pthread_kill"):  # which also ends a sleep or a read
                    signal.pthread_kill(threading.main_thread().ident or 0, _SIGNAL)
                else:
                    signal.raise_signal(_SIGNAL)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        if self.call is not None and self.call is self._suspect:
            raise Stuck(still_running(self.seconds))

    def _answer_timer(self, number: int, frame: FrameType | None) -> None:
        """A regex or a vast power keeps the thread from waking, but does run handlers."""
        self._wind_timer()
        self._interrupt(number, frame)
        self._suspect = self.call

    def _wind_timer(self) -> None:
        """The timer needs no Python to write a stack. A heading after that says that Python runs again."""
        if (report := self._report) is None:
            return
        seconds = self.seconds
        period = 0 if seconds == math.inf else seconds / STACKS_IN_A_LIMIT
        heading = json.dumps([os.getpid(), seconds, self._solver_seconds, sorted(self.files)])
        with suppress(OSError):
            if period and (heading, os.lseek(report, 0, os.SEEK_CUR)) != self._heading:
                os.write(report, f"\n{heading}\n".encode())
                self._heading = heading, os.lseek(report, 0, os.SEEK_CUR)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_VIRTUAL, period, period)
        elif period:
            faulthandler.dump_traceback_later(period, repeat=True, file=report)
        else:
            faulthandler.cancel_dump_traceback_later()

    def _stop_reporting(self) -> None:
        """Python drops its handlers as it exits, and the timer would then be fatal."""
        self.seconds = math.inf
        self._wind_timer()

    def _after_fork(self) -> None:
        """A script may fork, and threads stay behind."""
        self._report = self._report_path = None
        if self._thread:
            self.start()


watchdog = Watchdog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=watchdog._after_fork)
