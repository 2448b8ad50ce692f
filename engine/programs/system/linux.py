"""What /proc tells of a program's threads."""

import os
import platform
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from engine.programs.system.child import Waiting
from engine.programs.system.keeper import read_proc

LISTS_CHILDREN = Path("/proc/thread-self/children").exists()

_COMMON_CALLS = {
    "read": (63, 65),
    "futex": (98,),
    "wait": (95, 260),
    "epoll": (22,),
    "ppoll": (73,),
    "select": (72,),
}
_NUMBERS = {
    "x86_64": {
        "read": (0, 19),
        "futex": (202,),
        "wait": (61, 247),
        "epoll": (232, 281),
        "poll": (7,),
        "ppoll": (271,),
        "select": (23, 270),
    },
    "aarch64": _COMMON_CALLS,
    "riscv64": _COMMON_CALLS,
}.get(platform.machine(), {})
_CALLS = {number: call for call, numbers in _NUMBERS.items() for number in numbers}

# Java's own threads wake on timers for ever, and never write a query.
_HOUSEKEEPING = re.compile(
    rb"VM (Thread|Periodic)|GC Thread|G1 |C[12] Compiler|Sweeper thread|Service Thread|Monitor Deflati"
    rb"|Common-Cleaner"
)
_NO_TIMEOUT = 0x80000000  # the sign of an int
_LONG_WAIT_SECONDS = 30  # Go's monitor thread sleeps a minute at a time once all the others are blocked
_FUTEX_OPERATION, _FUTEX_WAIT = 0x7F, 0
_MOST_WATCHED = 1024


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
    """Of these processes and of this thread: a line that is ready also waits while its reader has no core."""
    delays = (read_proc(f"{thread}/schedstat").split()[1:2] for thread in ("thread-self", *_threads(pids)))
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
    call, arguments = _CALLS.get(int(words[0]), ""), [int(word, 16) for word in words[1:7]]
    try:
        awaited = _awaited(thread, call, arguments)
    except (OSError, OverflowError, struct.error):  # it has moved on, or may not be looked at
        return _Doing.RUNNING
    if awaited is None:
        return _Doing.SLEEPING
    sources = [_file_name(thread, number) for number in awaited]
    if all(source.startswith(("pipe:", "anon_inode:[eventfd]")) for source in sources):
        return _Doing.READING_INPUT if pipe in sources else _Doing.WAITING_FOR_ANOTHER
    return _Doing.SLEEPING


def _awaited(thread: str, call: str, arguments: list[int]) -> list[int] | None:
    """The files that a system call waits to read, if any; None if it may return with nothing to wake it."""
    first, second, third, fourth, fifth, _ = arguments
    if call == "read":
        return [first]
    if call == "wait" or (call == "futex" and fourth == 0):  # the fourth argument is the time-out
        return []
    if call == "futex" and second & _FUTEX_OPERATION == _FUTEX_WAIT:
        return [] if struct.unpack("q", _memory(thread, fourth, 8))[0] >= _LONG_WAIT_SECONDS else None
    if call == "epoll" and fourth & _NO_TIMEOUT:
        return list(map(int, re.findall(rb"tfd:\s*(\d+)", read_proc(f"{thread}/fdinfo/{first}"))))
    if (call == "poll" and third & _NO_TIMEOUT) or (call == "ppoll" and third == 0):
        entries = struct.iter_unpack("ihh", _memory(thread, first, 8 * min(second, _MOST_WATCHED)))
        return [number for number, _, _ in entries if number >= 0] or None
    if call == "select" and fifth == 0 and second:
        count = min(first, _MOST_WATCHED)
        bits = int.from_bytes(_memory(thread, second, (count + 7) // 8), "little")
        return [number for number in range(count) if bits >> number & 1] or None
    return None


def _memory(thread: str, address: int, size: int) -> bytes:
    with Path(f"/proc/{thread}/mem").open("rb", buffering=0) as memory:
        memory.seek(address)
        return memory.read(size)


def _file_name(thread: str, number: int) -> str:
    try:
        return os.readlink(f"/proc/{thread}/fd/{number}")  # noqa: PTH115
    except OSError:
        return ""
