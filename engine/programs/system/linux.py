"""What /proc tells of a program's threads."""

import os
import platform
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from engine.programs.system.child import Waiting
from engine.programs.system.keeper import read_proc

LISTS_CHILDREN = Path("/proc/thread-self/children").exists()

_COMMON_CALLS = {63: "read", 65: "read", 98: "futex", 95: "wait", 260: "wait", 22: "epoll"}
_CALLS = {
    "x86_64": {0: "read", 19: "read", 202: "futex", 61: "wait", 247: "wait", 232: "epoll", 281: "epoll"},
    "aarch64": _COMMON_CALLS,
    "riscv64": _COMMON_CALLS,
}.get(platform.machine(), {})

# Java's own threads wake on timers for ever, and never write a query.
_HOUSEKEEPING = re.compile(
    rb"VM (Thread|Periodic)|GC Thread|G1 |C[12] Compiler|Sweeper thread|Service Thread|Monitor Deflati"
    rb"|Common-Cleaner"
)
_NO_TIMEOUT = 0xFFFFFFFF


class _Doing(Enum):
    READING_INPUT = auto()
    WAITING_FOR_ANOTHER = auto()  # only another thread or process of the program can wake it
    SLEEPING = auto()  # it may wake by itself
    RUNNING = auto()


def descendants(pid: int) -> list[int]:
    found = [pid]
    for parent in found:
        for thread in _threads([parent]):
            found += map(int, read_proc(f"{thread}/children").split())
    return found[1:]


def seconds_without_a_core(pids: list[int]) -> float:
    delays = (read_proc(f"{thread}/schedstat").split()[1:2] for thread in _threads(pids))
    return sum(int(delay[0]) for delay in delays if delay) / 1e9


def waiting_on(pipe: str, pids: list[int]) -> Waiting | None:
    """Whether a thread is blocked on this pipe, named as /proc names it, and what the others are doing."""
    doings, progress = set(), []
    for thread in _threads(pids):
        status = read_proc(f"{thread}/status")
        if b"\nState:\tZ" in status:
            continue
        doing = _doing(thread, pipe) if b"\nState:\tS" in status else _Doing.RUNNING
        if doing is not _Doing.RUNNING and _HOUSEKEEPING.match(status, len("Name:\t")):
            continue
        doings.add(doing)
        progress.append((thread, *re.findall(rb"ctxt_switches:\s*(\d+)", status)))
    if _Doing.READING_INPUT not in doings:
        return None
    return Waiting(doings <= {_Doing.READING_INPUT, _Doing.WAITING_FOR_ANOTHER}, tuple(progress))


def _threads(pids: list[int]) -> Iterator[str]:
    for pid in pids:
        with suppress(OSError):
            yield from [f"{pid}/task/{thread.name}" for thread in Path(f"/proc/{pid}/task").iterdir()]


def _doing(thread: str, pipe: str) -> _Doing:
    words = read_proc(f"{thread}/syscall").split()
    if len(words) < 7:
        return _Doing.RUNNING
    call, first, fourth = _CALLS.get(int(words[0])), int(words[1], 16), int(words[4], 16)
    if call == "read":
        source = _file_name(thread, first)
        if source == pipe:
            return _Doing.READING_INPUT
        return _Doing.WAITING_FOR_ANOTHER if source.startswith("pipe:") else _Doing.SLEEPING
    if call == "epoll" and fourth & _NO_TIMEOUT == _NO_TIMEOUT:
        watched = re.findall(rb"tfd:\s*(\d+)", read_proc(f"{thread}/fdinfo/{first}"))
        sources = [_file_name(thread, int(number)) for number in watched]
        if all(source.startswith(("pipe:", "anon_inode:[eventfd]")) for source in sources):
            return _Doing.READING_INPUT if pipe in sources else _Doing.WAITING_FOR_ANOTHER
    if call == "wait" or (call == "futex" and fourth == 0):  # the fourth argument is the time-out
        return _Doing.WAITING_FOR_ANOTHER
    return _Doing.SLEEPING


def _file_name(thread: str, number: int) -> str:
    try:
        return os.readlink(f"/proc/{thread}/fd/{number}")  # noqa: PTH115
    except OSError:
        return ""
