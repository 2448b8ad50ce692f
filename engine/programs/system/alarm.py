"""A limit on the CPU time of Python code that runs in this process."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

LOOK_SECONDS = 0.05
CLOCK_TICK = 1 / 64 if sys.platform == "win32" else 0.0  # Windows counts CPU time in these


class OutOfTime(BaseException):
    """Not an Exception, so that the interrupted code's own handlers let it through."""


@contextmanager
def cpu_alarm(seconds: float) -> Iterator[None]:
    """Interrupts the block once it has used this much CPU. Only the main thread can be interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(number: int, frame: FrameType | None) -> None:
        raise OutOfTime

    number = getattr(signal, "SIGPROF", signal.SIGABRT)
    before = signal.signal(number, interrupt)
    try:
        with _timer(seconds, number):
            yield
    finally:
        signal.signal(number, before)


@contextmanager
def _timer(seconds: float, number: signal.Signals) -> Iterator[None]:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    else:  # it has no such timer, so a thread reads the clock
        deadline, is_over = time.process_time() + seconds, threading.Event()

        def watch() -> None:
            while not is_over.wait(LOOK_SECONDS):
                if time.process_time() > deadline:
                    _thread.interrupt_main(number)
                    return

        (thread := threading.Thread(target=watch, name="cpu-alarm", daemon=True)).start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()
