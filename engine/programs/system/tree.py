"""Ending a process together with everything that it started."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from types import FrameType

import psutil

DYING_SECONDS = 2.0
PARENT_CHECK_SECONDS = 0.1
PR_SET_PDEATHSIG = 1

many_runs_follow = (
    threading.Event()
)  # in this process, so what starts a program is worth keeping between them


def kill_tree(pid: int) -> None:
    """Ends a process and its descendants. Collecting its exit status is left to its parent."""
    with suppress(psutil.NoSuchProcess):
        _kill_below(psutil.Process(pid), itself=True)


def family_of(pid: int) -> list[int]:
    """A process and its descendants; empty if it has gone."""
    with suppress(psutil.Error):
        return [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]
    return []


def kill_descendants() -> None:
    _kill_below(psutil.Process(), itself=False)


def die_with_parent() -> None:
    """For a worker process: when its parent dies, by whatever means, it ends its descendants and itself."""
    many_runs_follow.set()
    threading.Thread(target=_follow_parent, args=(os.getppid(),), name="die-with-parent", daemon=True).start()


def be_killed_with_parent(parent_pid: int) -> None:
    """For a child of the main thread that has nothing to tidy up. On Linux it works even while no Python can run."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
    else:
        threading.Thread(target=_follow_parent, args=(parent_pid,), daemon=True).start()


def end_descendants_on_sigterm() -> None:
    """SIGTERM still ends this process, but its descendants go first. Call it from the main thread."""

    def end(number: int, frame: FrameType | None) -> None:
        kill_descendants()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    signal.signal(signal.SIGTERM, end)


@contextmanager
def shielded_from_interrupts() -> Iterator[None]:
    """A process started in this block never gets Ctrl-C, not even before it can set handlers of its own."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent(parent_pid: int) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    else:
        while psutil.pid_exists(parent_pid) if sys.platform == "win32" else os.getppid() == parent_pid:
            time.sleep(PARENT_CHECK_SECONDS)
    kill_descendants()
    os._exit(1)


def _kill_below(root: psutil.Process, *, itself: bool) -> None:
    # All are stopped before any is killed: a running one could fork, and a dead one lets go of its children.
    stopped: list[psutil.Process] = []
    try:
        fresh = [root] if itself else root.children(recursive=True)
        while fresh:
            stopped += fresh
            for process in fresh:
                with suppress(psutil.Error):
                    process.suspend()
            fresh = list(set(root.children(recursive=True)).difference(stopped))
    finally:
        for process in reversed(stopped):
            with suppress(psutil.Error):
                process.kill()
    deadline = time.monotonic() + DYING_SECONDS
    for process in stopped:
        with suppress(psutil.Error):
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.001)
