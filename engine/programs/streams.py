"""Two ways in which a source written for a test file fails to talk to a judge, and how to tell them."""

import re
from contextlib import closing, suppress
from pathlib import Path

from engine.case import Case
from engine.errors import QueryscopeError
from engine.limits import Limits
from engine.programs.dialogue import Dialogue
from engine.programs.program import Program
from engine.programs.running import RunningProgram
from engine.programs.sources import source_text
from engine.programs.watch import Breach
from engine.referee import Referee

TRIAL_LIMITS = Limits(seconds=3.0)
# Enough replies for a program that never flushes to fill its buffer; if short, too few to fill a block of 64 KB.
TRIAL_BYTES, FEWEST_TRIAL_REPLIES, MOST_TRIAL_BYTES = 60_000, 4096, 2**25
MOST_EXECUTABLE_BYTES = 2**26

READS_ALL_FIRST = (
    "the program reads all of its input before it writes, but the judge sends a reply only after a query: "
    "read one line or number at a time"
)

_COMMENT = re.compile(r"//.*|/\*(?s:.*?)\*/|^[ \t]*#(?![ \t]*define).*", re.MULTILINE)
_REDIRECT = re.compile(
    r"\bfreopen\s*\([^;]{0,200}?\b(?P<c>stdin|stdout)\s*\)"
    r"|\bsys\.(?P<python>stdin|stdout)\s*=\s*open\((?!\s*[01]\b)"
)


def why_redirected(program: Program, *, has_written: bool, has_read: bool | None) -> str | None:
    """For a program that has failed: the redirection in its source that fits what it never did.

    `has_read` is None where the system cannot tell.
    """
    if has_written and has_read is not False:
        return None
    with suppress(QueryscopeError, OSError):
        code = "\n".join(_COMMENT.sub("", source_text(source)) for source in program.sources)
        calls = {call["c"] or call["python"]: call for call in _REDIRECT.finditer(code)}
        if has_read and "stdin" in calls:
            return None  # so the calls are under a condition that was false
        stream = "stdout" if "stdout" in calls and not has_written else "stdin" if has_read is False else ""
        if stream in calls and calls[stream]["python"]:
            return f"the cause is `sys.{stream} = open(…)`, which cuts it off from the judge"
        if stream in calls and _calls_freopen(Path(program.command[0])):
            return (
                f"the cause is freopen, which ties {stream} to a file and not to the judge: "
                "remove it, or put it under #ifndef ONLINE_JUDGE"
            )
    return None


def reads_all_first(program: Program, case: Case, released: bytes) -> bool:
    """For a program that waited before its first line, and wrote `released` once its input was closed.

    It is run again, with many replies in advance. One that only fails to flush then fills its buffer or comes
    to its end. This kind takes them all, and waits on.
    """
    referee = Referee(case, "", Limits(), keep=False)
    opening = f"{referee.opening}\n".lstrip()
    reply = referee.hear(released.strip().partition(b"\n")[0].decode(errors="replace"))
    line = f"{reply if reply and referee.outcome is None else 0}\n".encode()
    count = min(max(TRIAL_BYTES // len(line), FEWEST_TRIAL_REPLIES), MOST_TRIAL_BYTES // len(line))
    with closing(RunningProgram(program, TRIAL_LIMITS, lambda text: None)) as running:
        dialogue = Dialogue(running.child, running.watch, 0)
        dialogue.unsent = opening.encode() + line * count
        dialogue.next_line()
        return dialogue.breach is Breach.DEADLOCK and not dialogue.times_heard


def _calls_freopen(executable: Path) -> bool:
    """The name is there only if a call was compiled, so one under an #ifdef that was off does not count."""
    with executable.open("rb") as file:
        return b"freopen" in file.read(MOST_EXECUTABLE_BYTES)
