"""What Python does not offer on Windows: a job object, and a look into a pipe. Every call's result is checked."""

import ctypes
import os
import sys
import time
from contextlib import suppress
from ctypes import byref, c_int64, c_size_t, c_uint32, c_uint64, c_void_p, sizeof
from threading import Lock
from typing import Any

import psutil

from engine.programs.system.child import MAX_PIPE_BYTES

assert sys.platform == "win32"

import _winapi  # noqa: E402
import msvcrt  # noqa: E402

ACCOUNTING, PROCESS_IDS, EXTENDED_LIMITS = 1, 3, 9
KILL_ON_JOB_CLOSE, DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
TO_ASSIGN, TO_MEASURE = 0x100 | 0x1, 0x1000 | 0x10  # access rights
CREATION_FLAGS = 0x4 | 0x08000000  # suspended, and with no console window
TICKS_PER_SECOND = 10**7
MOST_PROCESSES = 1024
THREAD_LOOK_SECONDS = 1.0


class _Accounting(ctypes.Structure):
    _fields_ = (("user", c_int64), ("kernel", c_int64), ("period", c_int64 * 2), ("counts", c_uint32 * 4))


class _ProcessIds(ctypes.Structure):
    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * MOST_PROCESSES))


class _Limits(ctypes.Structure):
    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("io", c_uint64 * 6),
        ("memory", c_size_t * 4),
    )


class _Memory(ctypes.Structure):
    _fields_ = (("header", c_uint32 * 2), ("peak", c_size_t), ("resident", c_size_t), ("rest", c_size_t * 6))


_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p


def _call(name: str, *arguments: object) -> Any:
    if not (result := getattr(_kernel, name)(*arguments)):
        error = ctypes.WinError(ctypes.get_last_error())
        raise OSError(f"{name} failed: {error.strerror}")
    return result


class Job:
    """Holds a program's processes together, adds up what they use, and ends them if Queryscope dies."""

    def __init__(self) -> None:
        self._handle = c_void_p(_call("CreateJobObjectW", None, None))
        self._members: dict[int, c_void_p] = {}  # an open handle keeps a process's figures after it has ended
        self._lock = Lock()
        self._thread_seconds, self._threads_due = 0.0, time.monotonic() + THREAD_LOOK_SECONDS
        limits = _Limits(flags=KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION)
        _call("SetInformationJobObject", self._handle, EXTENDED_LIMITS, byref(limits), sizeof(limits))

    def adopt(self, pid: int) -> None:
        """Takes a process that was created suspended, and so has started no other, and lets it run."""
        self._members[pid] = c_void_p(_call("OpenProcess", TO_ASSIGN | TO_MEASURE, False, pid))
        _call("AssignProcessToJobObject", self._handle, self._members[pid])
        try:
            psutil.Process(pid).resume()
        except psutil.Error as error:
            raise OSError(f"it could not be resumed: {error}") from None

    def processes(self) -> list[int]:
        found = _ProcessIds()
        with self._lock:
            if self._handle:
                with suppress(OSError):  # there are more than fit, and the first are listed all the same
                    self._query(PROCESS_IDS, found)
            pids: list[int] = found.ids[: found.listed]
            for pid in set(pids).difference(self._members):
                with suppress(OSError):  # it has just ended
                    self._members[pid] = c_void_p(_call("OpenProcess", TO_MEASURE, False, pid))
        return pids

    def measure(self) -> tuple[float, int]:
        """The CPU seconds so far; and the resident bytes now, or the peak of one process if that is more."""
        pids, times, resident, peak = self.processes(), _Accounting(), 0, 0
        with self._lock:
            if self._handle:
                self._query(ACCOUNTING, times)
            for pid, process in self._members.items():
                memory = _Memory()
                with suppress(OSError):  # one that is ending may refuse, and then counts as 0
                    _call("K32GetProcessMemoryInfo", process, byref(memory), sizeof(memory))
                resident, peak = resident + memory.resident * (pid in pids), max(peak, memory.peak)
        return (times.user + times.kernel) / TICKS_PER_SECOND or self._seconds_of_threads(pids), max(
            resident, peak
        )

    def kill(self) -> None:
        with self._lock:
            if self._handle:
                _call("TerminateJobObject", self._handle, 1)

    def close(self) -> None:
        """Ends whatever is left of it."""
        with self._lock:
            handles, self._handle, self._members = [self._handle, *self._members.values()], c_void_p(), {}
            for handle in filter(None, handles):
                _call("CloseHandle", handle)

    def _query(self, kind: int, into: ctypes.Structure) -> None:
        _call("QueryInformationJobObject", self._handle, kind, byref(into), sizeof(into), None)

    def _seconds_of_threads(self, pids: list[int]) -> float:
        """For Wine, whose jobs keep no accounts. It is slow to find, so it is not found at every look."""
        if time.monotonic() > self._threads_due:
            with suppress(psutil.Error, OSError):
                threads = [thread for pid in pids for thread in psutil.Process(pid).threads()]
                self._thread_seconds = sum(thread.user_time + thread.system_time for thread in threads)
            self._threads_due = time.monotonic() + THREAD_LOOK_SECONDS
        return self._thread_seconds


def roomy_pipe() -> tuple[int, int]:
    """Like `os.pipe`, whose 4 KB would hold up a writer whenever the reader pauses."""
    reader, writer = _winapi.CreatePipe(None, MAX_PIPE_BYTES)
    return msvcrt.open_osfhandle(reader, os.O_RDONLY), msvcrt.open_osfhandle(writer, os.O_WRONLY)


def can_read(pipe: int) -> bool:
    """Whether reading would return at once, with bytes or at the end."""
    try:
        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0] != 0
    except BrokenPipeError:
        return True
