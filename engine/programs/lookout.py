"""The parent's side of the watchdog: it reads a child's report, and kills it in a call that nothing else will end.

A report is a series of headings, each followed by the stacks that were written while Python could not run.
"""

import json
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from engine.errors import mistake_in_problem
from engine.programs.system import kill_tree
from engine.watchdog import STACKS_IN_A_LIMIT, still_running

LOOK_SECONDS = 0.05

_HEADING = re.compile(r"^\[.*\]$", re.MULTILINE)
_THREAD = re.compile(r"^.*\(most recent call first\):$", re.MULTILINE)
_FRAME = re.compile(r'^  File "(.*)", line (\S+) in (.*)$', re.MULTILINE)


class Hang(NamedTuple):
    message: str
    is_solvers: bool


class _Frame(NamedTuple):
    file: str
    line: str
    function: str

    def is_in(self, module: str) -> bool:
        return PureWindowsPath(self.file).parts[-2:] == (
            "engine",
            f"{module}.py",
        )  # it splits at both slashes


class Lookout:
    """For one child process, which passes `path` to `watchdog.report_to`."""

    def __init__(self) -> None:
        self.path = str(Path(tempfile.gettempdir(), f"queryscope-{os.urandom(12).hex()}"))
        self._report: int | None = None
        self._text = ""
        self._hang: Hang | None = None

    def end_hang(self) -> Hang | None:
        """Kills the child if it hangs, and from then on says why."""
        if self._hang is None and (news := self._news()):
            self._text += news
            if headings := list(_HEADING.finditer(self._text)):
                self._text = self._text[headings[-1].start() :]
                pid, *limits = json.loads(headings[-1][0])
                if hang := self._find_hang(*limits):
                    self._hang = hang
                    kill_tree(pid)
        return self._hang

    def close(self) -> None:
        if self._report is not None:
            os.close(self._report)
            self._report = None
        self._remove()

    def _find_hang(self, seconds: float, solver_seconds: float, files: list[str]) -> Hang | None:
        by_written_name = {file.encode("ascii", "backslashreplace").decode(): file for file in files}
        threads = ([*map(_Frame._make, _FRAME.findall(text))] for text in _THREAD.split(self._text))
        # The main thread's, and only if it has been written to its end, or as far as stacks are written.
        stacks = [stack for stack in threads if len(stack) >= 100 or _is_main(stack)]
        if len(stacks) < STACKS_IN_A_LIMIT:
            return None
        stack = stacks[-1]
        if not (own := next((frame for frame in stack if frame.file in by_written_name), None)):
            return None
        where = f"{Path(by_written_name[own.file]).name}, "
        where += f"line {own.line}" if own.line.isdigit() else f"in {own.function}"
        is_played = any(frame.is_in("driver") or frame.is_in("notes") for frame in stack)
        if not is_played or any(frame.is_in("guards") for frame in stack):
            return Hang(str(mistake_in_problem(f"{where}: {still_running(seconds)}")), False)
        if len(stacks) * seconds / STACKS_IN_A_LIMIT < solver_seconds:
            return None
        return Hang(f"the solver was killed in one long call: {where}: {still_running(solver_seconds)}", True)

    def _news(self) -> str:
        if self._report is None:
            try:
                self._report = os.open(self.path, os.O_RDONLY)
            except OSError:  # the child has run no code of a user's
                return ""
            self._remove()  # at once where that is allowed, so that a kill leaves nothing behind
        return os.read(self._report, 2**20).decode("ascii", "replace")

    def _remove(self) -> None:
        with suppress(OSError):
            Path(self.path).unlink()


def _is_main(stack: list[_Frame]) -> bool:
    return bool(stack) and stack[-1].function in ("<module>", "_run_module_as_main")
