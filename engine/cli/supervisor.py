"""A command that may run a user's Python goes on in a child process, which this one kills if that code hangs."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from queue import Empty, SimpleQueue
from types import FrameType
from typing import NoReturn

from engine.cli.output import remark
from engine.programs.lookout import LOOK_SECONDS, Lookout
from engine.programs.messages import ending
from engine.programs.system import be_killed_with_parent, kill_tree
from engine.registry import has_plug_ins
from engine.watchdog import watchdog

ECHO_SECONDS = 0.5  # a signal to the whole group reaches the child twice, the second time from its parent
_REPORT = "QUERYSCOPE_REPORT"  # set for a child that had to be started anew
_PARENT = "QUERYSCOPE_PARENT"  # likewise, since on Windows a launcher may stand between the two


def supervise_if_needed() -> None:
    """It returns only in the process that is to do the work. Call it before any thread is started."""
    parent = int(os.environ.pop(_PARENT, os.getpid()))
    if not (report := os.environ.pop(_REPORT, None)):
        if not _needs_a_supervisor(sys.argv[1:]):
            return
        lookout = Lookout()
        if sys.platform != "linux":  # forking is missing or unsafe
            command = [sys.executable, *sys.orig_argv[1:]]
            child = subprocess.Popen(command, env={**os.environ, _REPORT: lookout.path, _PARENT: str(parent)})
            _supervise(child.pid, child.wait, lookout)
        if pid := os.fork():
            _supervise(pid, lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), lookout)
        report = lookout.path
    be_killed_with_parent(parent)
    watchdog.report_to(report)
    _on_interrupt(lambda count: signal.default_int_handler(signal.SIGINT, None))


def _needs_a_supervisor(words: list[str]) -> bool:
    if sys.orig_argv[-len(words) :] != words:  # another program calls the command, and must not be forked
        return False
    return any(word.lower().endswith(".py") for word in takewhile("--".__ne__, words)) or has_plug_ins()


def _supervise(pid: int, wait: Callable[[], int], lookout: Lookout) -> NoReturn:
    endings = SimpleQueue[int]()

    def pass_on(count: int) -> None:
        if count > 1:  # the child may be deep in C
            endings.put(130)
            kill_tree(pid)
        elif sys.platform != "win32":  # there it hears Ctrl-C by itself
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGINT)

    _on_interrupt(pass_on)
    for stream in 0, 1:  # the peer of `judge` must see the child close them
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=lambda: endings.put(wait()), daemon=True).start()
    status = None
    while status is None:
        with suppress(Empty):
            status = endings.get(timeout=LOOK_SECONDS)
        if status is None and (hang := lookout.end_hang()):
            remark(f"error: {hang.message}")
            status = 2
    lookout.close()
    if status < 0 and -status not in (signal.SIGINT, signal.SIGTERM):  # a shell would have said so
        remark(f"error: the process that ran the command {ending(status)}")
    os._exit(status if status >= 0 else 128 - status)  # the child has done the tidying up


def _on_interrupt(act: Callable[[int], object]) -> None:
    """`act` is told how many there have been."""
    times: list[float] = []

    def handle(number: int, frame: FrameType | None) -> None:
        if not times or time.monotonic() > times[-1] + ECHO_SECONDS:
            times.append(time.monotonic())
            act(len(times))

    for number in signal.SIGINT, signal.SIGTERM:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, handle)
