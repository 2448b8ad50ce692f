"""How to start a program on a file of a run's replies, with no judge, so that a debugger can hold it."""

import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.debugging.difference import first_difference
from engine.debugging.same_case import same_case
from engine.limits import Limits
from engine.player import Player
from engine.programs.program import Program
from engine.programs.sources import showable
from engine.programs.system import STACK_BYTES
from engine.record import Record
from engine.run import start_run

# A finding then stops in the debugger. The leak check cannot work under one.
UNDER_A_DEBUGGER = "detect_leaks=0:halt_on_error=1:abort_on_error=1"


class Instructions(NamedTuple):
    command: str  # starts it on the file
    debugger: str  # the same under gdb or lldb; empty unless it is a compiled program
    ide: str
    warning: str  # empty unless it asks other queries than the file answers

    def lines(self) -> list[str]:
        under = [f"Under a debugger:\n  {self.debugger}"] if self.debugger else []
        warning = [f"Warning: {self.warning}."] if self.warning else []
        return [*warning, f"To run it on them:\n  {self.command}", *under, self.ide]


def instructions(record: Record, player: Player, limits: Limits, replies: Path) -> Instructions:
    """It makes a debug build where the language has one, and runs it once to see whether it asks the same."""
    debug = Player.of_program(player.words, debug=True).built()
    assert debug.program is not None
    program, file = debug.program, str(replies.absolute())
    is_compiled = program.is_debug or not program.sources
    ide = f"In an IDE, set the run's standard input to {file} (in CLion, PyCharm and IntelliJ: Redirect input from)."
    return Instructions(
        showable(f"{_settings(program)}{_joined(program.command)} < {_joined([file])}"),
        showable(_settings(program) + _under_debugger(program.command, file)) if is_compiled else "",
        showable(ide),
        _asks_differently(record, replace(debug, program=replace(program, passes_overflows=True)), limits),
    )


def _asks_differently(record: Record, player: Player, limits: Limits) -> str:
    time.sleep(1.01 - time.time() % 1)  # or srand(time(0)) could give the same seed, for the last time
    with start_run(same_case(record), player, limits) as run:
        run.finish()
    difference = first_difference(record, run.record)
    if difference is None or difference.now is None:  # a debug build may well stop sooner
        return ""
    if difference.before is None:
        return f"run again, the program goes on to {difference.place}, to which the file has no reply"
    return (
        f"run again, the program asks differently at {difference.place}, so these replies do not fit from there on; "
        "if it is seeded by the clock, give it a fixed seed and export again"
    )


def _settings(program: Program) -> str:
    """What a shell lacks of the way that Queryscope starts it."""
    stack = f"ulimit -s {STACK_BYTES // 1024}; " if sys.platform == "linux" else ""
    checks = f"ASAN_OPTIONS={UNDER_A_DEBUGGER} UBSAN_OPTIONS={UNDER_A_DEBUGGER} "
    return stack + checks * (program.is_sanitised and sys.platform != "win32")


def _under_debugger(command: Sequence[str], file: str) -> str:
    if sys.platform == "darwin":
        return _joined(["lldb", "-o", f"process launch --stdin {shlex.quote(file)}", "--", *command])
    # Arguments go after `run`, since a redirection there would replace those of --args.
    return _joined(["gdb", "-q", "-ex", f"{_joined(['run', *command[1:]])} < {_joined([file])}", command[0]])


def _joined(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
