"""Errors, each with a message fit to show as it is."""

import sys
import traceback
from pathlib import Path


class QueryscopeError(Exception):
    """Bad input or a bad file: the message names the cause, and no traceback is shown."""


class Fault(QueryscopeError):
    """A query, an answer or a secret breaks the problem's rules."""


class OverLimit(Fault):
    """One query more than the run allows."""


class PluginError(QueryscopeError):
    """A mistake in a problem file or an installed plug-in, never the contestant's fault."""


class KeptWaiting(PluginError):
    """The window gave up on work that calls the rules many times, though each call returned."""


def describe_exception(error: BaseException, file: str | None = None) -> str:
    """The exception and the last line it passed through, inside `file` if it went there at all."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    is_ours = type(error).__module__.startswith("engine.") and not isinstance(error, Exception)
    what = str(error) if is_ours else f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    while is_ours and frames and frames[-1].filename == sys.modules[type(error).__module__].__file__:
        frames.pop()  # the handler that interrupted it
    frames_in_file = [frame for frame in frames if frame.filename == file]
    if not frames:
        return what
    last = (frames_in_file or frames)[-1]
    # A loop that is interrupted just as it turns is on no line.
    where = f"line {last.lineno}" if last.lineno else f"in {last.name}"
    return f"{Path(last.filename).name}, {where}: {what}"


def mistake_in_problem(what: str) -> PluginError:
    return PluginError(f"a mistake in the problem's file, not in the player: {what}")
