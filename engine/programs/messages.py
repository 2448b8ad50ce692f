"""The sentences that say what became of a program, and what to fix."""

import codecs
import re
import signal

from engine.problem import Problem
from engine.verdict import Usage
from engine.wording import clipped, quoted

MAX_STDERR_LINES = 6
MAX_STDERR_WIDTH = 200
STALLED = (
    "the program has written nothing and done no work for 2 s, so it is most likely waiting for input: "
    "flush after each line, and read just one reply for each query"
)

_CAUSES = {
    "SIGSEGV": "a bad index or pointer, or recursion too deep",
    "SIGBUS": "a bad pointer",
    "SIGABRT": "a failed assertion or an uncaught exception",
    "SIGFPE": "an integer division by zero",
    "SIGILL": "often a function that ends without returning its value",
    "SIGTRAP": "often a function that ends without returning its value",
    "SIGKILL": "sent from outside, perhaps because the machine ran out of memory",
}
_WINDOWS_FAILURES = 0xC0000000
_WINDOWS_CAUSES = {
    0xC0000005: "a bad index or pointer",
    0xC000001D: _CAUSES["SIGILL"],
    0xC0000094: _CAUSES["SIGFPE"],
    0xC00000FD: "a stack overflow",
    0xC0000135: "a DLL that it needs was not found; link it with -static",
    0xC0000139: "it found the wrong version of a DLL; link it with -static",
    0xC0000374: "a write outside an allocated array",
    0xC0000409: _CAUSES["SIGABRT"],
}
_CASE = re.compile(r"(?:case [\d,]+ of [\d,]+: )?")
_CRASH = re.compile(
    _CASE.pattern + r"the program (?:was killed by SIG(?:SEGV|BUS|ABRT|FPE|ILL|TRAP)|crashed with status)"
)
_GUESS = re.compile(
    "|".join(re.escape(f" ({cause})") for cause in (*_CAUSES.values(), *_WINDOWS_CAUSES.values()))
)
_OUT_OF_MEMORY = re.compile(
    r"std::bad_alloc|^MemoryError|OutOfMemoryError|memory allocation of \d+", re.MULTILINE
)


def ending(status: int) -> str:
    """`exited with status 3`, `was killed by SIGFPE (an integer division by zero)`."""
    if status >= _WINDOWS_FAILURES:
        cause = _WINDOWS_CAUSES.get(status)
        return f"crashed with status 0x{status:X}" + (f" ({cause})" if cause else "")
    if status >= 0:
        return f"exited with status {status}"
    name = {known.value: known.name for known in signal.Signals}.get(-status, f"signal {-status}")
    return f"was killed by {name}" + (f" ({_CAUSES[name]})" if name in _CAUSES else "")


def is_crash_without_a_line(message: str) -> bool:
    return _CRASH.match(message) is not None


def led_by(cause: str, message: str) -> str:
    """The message with its true cause in front, though after the number of its case."""
    case = _CASE.match(message)
    start = case.end() if case else 0
    return f"{message[:start]}{cause}; {without_guess(message[start:])}"


def without_guess(text: str) -> str:
    """Without the usual causes of its signal, for when the true one is known."""
    return _GUESS.sub("", text, count=1)


def is_text(partial: bytes) -> bool:
    """Whether this can be the start of a line. It may stop in the middle of a character."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(partial)
    except UnicodeDecodeError:
        return False
    return b"\0" not in partial


def shown(output: bytes | bytearray) -> str:
    """The first line of some output, quoted."""
    return quoted(output.strip()[:400].partition(b"\n")[0].decode(errors="replace").strip())


def end_of_stderr(tail: str) -> str:
    """A clause to end a message with; empty if there was no stderr."""
    lines = [clipped(line.rstrip(), MAX_STDERR_WIDTH) for line in tail[-4000:].splitlines() if line.strip()]
    return "\n".join(["; its stderr ends:", *lines[-MAX_STDERR_LINES:]]) if lines else ""


def was_refused_memory(stderr_tail: str) -> bool:
    return _OUT_OF_MEMORY.search(stderr_tail[-4000:]) is not None


def filled_its_heap(stderr_tail: str) -> bool:
    return "java.lang.OutOfMemoryError: Java heap space" in stderr_tail


def unfinished_line(partial: bytes) -> str:
    return f"it wrote {shown(partial)} with no newline: end each line with one, then flush"


def why_deadlocked(released: bytes, *, has_ended: bool) -> str:
    """`released` is what it wrote once its input was closed: a program flushes as it exits."""
    if released.strip():
        return (
            f"{shown(released)} came out only when its input was closed: if it printed that before reading, "
            "flush after each line; if not, it reads once too often"
        )
    if has_ended:
        return (
            "nothing more came out when its input was closed: it reads once too often, "
            "or has a writer to flush that exiting does not, such as Java's PrintWriter"
        )
    return "flush after each line, and read just one reply for each query"


def original_limit_warnings(problem: Problem, usage: Usage) -> list[str]:
    warnings = []
    if problem.original_seconds and usage.cpu_seconds > problem.original_seconds:
        warnings.append(
            f"it used {usage.cpu_seconds:.2f} s of CPU; the original judge allows {problem.original_seconds:g} s"
        )
    if problem.original_megabytes and (usage.megabytes or 0) > problem.original_megabytes:
        warnings.append(
            f"it used {usage.megabytes:,.0f} MB; the original judge allows {problem.original_megabytes:,} MB"
        )
    return warnings
