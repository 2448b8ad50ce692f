"""Starting the processes of a match: the judge, the program, and those that only run to their end."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from engine.errors import QueryscopeError
from engine.interactors.recorder import Speaker
from engine.limits import Limits
from engine.programs.program import Program
from engine.programs.running import RunningProgram
from engine.programs.stderr import StderrLog
from engine.programs.system import PASSING_SECONDS
from engine.programs.watch import LOOK_SECONDS

JUDGE_MEGABYTES = 4096

_WRITES_NO_CACHES = {"PYTHONDONTWRITEBYTECODE": "1"}  # they would go into the package


def called(program: Program, arguments: Iterable[str], empty: Path) -> Program:
    """A package's program has no folder of its own, and runs in the empty one."""
    if not program.folder:
        empty.mkdir(exist_ok=True)
    return replace(program, command=(*program.command, *arguments), folder=program.folder or str(empty))


def run_to_end(program: Program, seconds: float) -> tuple[int, str]:
    """Its exit status, and the end of all that it wrote."""
    said, left = StderrLog(), seconds
    with closing(
        RunningProgram(program, Limits(seconds, JUDGE_MEGABYTES), said.add, _WRITES_NO_CACHES)
    ) as running:
        child = running.child
        child.close_input()
        while child.exit is None:
            if left < 0 and left + child.seconds_without_a_core() < 0:
                raise QueryscopeError(f"it was stopped after {seconds:g} s")
            began = perf_counter()
            said.add(child.exchange(b"", LOOK_SECONDS))
            left -= min(perf_counter() - began, 2 * LOOK_SECONDS)
        return child.exit.status, said.tail


class Party:
    """One of the two sides of a pass."""

    def __init__(self, program: Program, limits: Limits, speaker: Speaker) -> None:
        self.running = RunningProgram(program, limits, speaker.complain, _WRITES_NO_CACHES)
        self.child, self.seconds = self.running.child, self.running.watch.seconds
        self.speaker = speaker
        self.waited = 0.0  # the time that the other side has spent waiting for it
        self._cpu_seconds = 0.0
        self._next_measure = perf_counter() + self.seconds  # it cannot have used its CPU time before

    def charge(self, wait: float) -> None:
        if wait > PASSING_SECONDS:
            self.waited += wait

    def is_reading(self) -> bool:
        """Whether it has used all that it was sent, and wants more. Some systems can only tell that it rests."""
        if self.child.backlog:
            return False
        return self.child.waiting_for_input() is not None if self.child.sees_waiting else self.is_resting()

    def is_resting(self) -> bool:
        """Whether it has used no CPU since it was last asked."""
        before, self._cpu_seconds = self._cpu_seconds, self.child.measure()[0]
        return before == self._cpu_seconds

    def is_out_of_time(self) -> bool:
        if perf_counter() > self._next_measure:
            self._next_measure = perf_counter() + (left := self.seconds - self.child.measure()[0])
            if left < 0:
                return True
        return self.waited > self.seconds and self.waited - self.child.seconds_without_a_core() > self.seconds

    def stop(self) -> None:
        """What it had written by now is still recorded."""
        self.child.kill()
        while self.child.exit is None:
            self.speaker.say(self.child.exchange(b"", LOOK_SECONDS))
        self.speaker.finish()

    def close(self) -> None:
        with closing(self.running):
            self.stop()
