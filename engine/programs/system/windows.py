"""A Windows job object, which holds a program's processes together and ends them if Queryscope dies."""

import ctypes
import sys
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p

ACCOUNTING, EXTENDED_LIMITS = 1, 9
KILL_ON_JOB_CLOSE, DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
PROCESS_SET_QUOTA, PROCESS_TERMINATE = 0x100, 0x1
TICKS_PER_SECOND = 10**7


class _Accounting(ctypes.Structure):
    _fields_ = (("user", c_int64), ("kernel", c_int64), ("period", c_int64 * 2), ("counts", c_uint32 * 4))


class _Limits(ctypes.Structure):
    _fields_ = (
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("processes", c_uint32),
        ("affinity", c_size_t),
        ("classes", c_uint32 * 2),
        ("io", c_uint64 * 6),
        ("memory_limits", c_size_t * 2),
        ("peak_of_a_process", c_size_t),
        ("peak", c_size_t),
    )


if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = c_void_p

    class Job:
        def __init__(self, pid: int) -> None:
            self._handle = c_void_p(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION)
            _kernel.SetInformationJobObject(
                self._handle, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            process = c_void_p(_kernel.OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, False, pid))
            _kernel.AssignProcessToJobObject(self._handle, process)
            _kernel.CloseHandle(process)

        def end(self) -> tuple[float, int]:
            """Ends what is left of it, and returns its CPU seconds and peak bytes."""
            times, limits = _Accounting(), _Limits()
            for kind, into in ((ACCOUNTING, times), (EXTENDED_LIMITS, limits)):
                _kernel.QueryInformationJobObject(
                    self._handle, kind, ctypes.byref(into), ctypes.sizeof(into), None
                )
            _kernel.CloseHandle(self._handle)
            return (times.user + times.kernel) / TICKS_PER_SECOND, limits.peak
