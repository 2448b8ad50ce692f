"""Chooses how a program is started on this system."""

import os
import shutil
import sys
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs.system.child import Child, Launch

EXECUTABLE_SUFFIX = ".exe" if sys.platform == "win32" else ""
BACKSLASH_ESCAPES = sys.platform != "win32"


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


def why_not_runnable(file: Path) -> str | None:
    """What would keep this file from starting, as far as that shows without starting it."""
    if sys.platform == "win32":
        is_program = file.suffix.lower() in (".exe", ".com", ".bat", ".cmd")
        return None if is_program else "it is not a program; put its interpreter before it"
    if not os.access(file, os.X_OK):
        return "it is not executable; put its interpreter before it, or use chmod +x"
    if not os.access(file, os.R_OK):
        return None
    with file.open("rb") as opened:
        start = opened.read(256)
    if start.startswith(b"#!"):
        words = os.fsdecode(start[2:].partition(b"\n")[0]).replace("\t", " ").split(" ")
        interpreter = next(filter(None, words), "")
        return None if shutil.which(interpreter) else f"its #! line names {interpreter!r}, which is not there"
    return None if b"\0" in start else "it is text with no #! line; put its interpreter before it"
