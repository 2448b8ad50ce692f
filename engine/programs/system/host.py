"""Chooses how a program is started on this system."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs.system.child import Child, Launch

EXECUTABLE_SUFFIX = ".exe" if sys.platform == "win32" else ""
BACKSLASH_ESCAPES = sys.platform != "win32"
STACK_BYTES = 256 * 2**20  # contest judges allow deep recursion

_UNKNOWN = "of no language that Queryscope knows; put its interpreter before it, or add it to languages.toml"
# It starts a command and exits, so that the command is no descendant of Queryscope and is not ended with it.
_GO_BETWEEN = """
import os, subprocess, sys
if hasattr(os, "nice"):
    os.nice(10)
flags = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
subprocess.Popen(sys.argv[1:], creationflags=flags)
"""


def launch(what: Launch) -> Child:
    if sys.platform == "win32":
        from engine.programs.system.threaded import ThreadedChild as NativeChild
    else:
        from engine.programs.system.unix import UnixChild as NativeChild
    try:
        return NativeChild(what)
    except OSError as error:
        raise QueryscopeError(
            f"cannot run {what.command[0]}: {(error.strerror or str(error)).lower()}"
        ) from None


def start_detached(command: Sequence[str]) -> None:
    """Starts work that nothing depends on, at a low priority and with no streams."""
    with suppress(OSError):
        subprocess.run(
            [sys.executable, "-I", "-S", "-c", _GO_BETWEEN, *command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )


def why_not_runnable(file: Path) -> str | None:
    """What would keep this file from starting, as far as that shows without starting it."""
    if sys.platform == "win32":
        is_program = file.suffix.lower() in (".exe", ".com", ".bat", ".cmd")
        return None if is_program else f"it is not a program, and {_UNKNOWN}"
    if not os.access(file, os.R_OK):
        return None if os.access(file, os.X_OK) else "it is not executable"
    with file.open("rb") as opened:
        start = opened.read(256)
    if not os.access(file, os.X_OK):
        is_program = start.startswith(b"#!") or b"\0" in start
        return "it is not executable; use chmod +x" if is_program else f"it is not executable, and {_UNKNOWN}"
    if start.startswith(b"#!"):
        words = os.fsdecode(start[2:].partition(b"\n")[0]).replace("\t", " ").split(" ")
        interpreter = next(filter(None, words), "")
        return None if shutil.which(interpreter) else f"its #! line names {interpreter!r}, which is not there"
    return None if b"\0" in start else "it is text with no #! line; put its interpreter before it"
