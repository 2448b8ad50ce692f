"""A program that has been started under its limits, whichever judge it talks to."""

from collections.abc import Callable, Mapping
from time import perf_counter

from msgspec.structs import replace

from engine.limits import PROGRAM_SECONDS, Limits
from engine.programs import messages
from engine.programs.crashes import Crash, read_crash
from engine.programs.environment import program_environment
from engine.programs.java import BEYOND_HEAP_MEGABYTES, Heap
from engine.programs.program import Program
from engine.programs.system import Launch, launch
from engine.programs.watch import MEGABYTE, WALL_FACTOR, Breach, Watch
from engine.verdict import Usage, Verdict

DEBUG_FACTOR = 3  # a debug build gets this many times the time and the memory
SANITISER_MEGABYTES = 512  # and this besides, for the freed memory that it holds back


class RunningProgram:
    def __init__(
        self,
        program: Program,
        limits: Limits,
        on_stderr: Callable[[bytes], None],
        more_environment: Mapping[str, str] | None = None,
    ) -> None:
        self.program = program
        self.crash: Crash | None = None  # once `failure` or `message` has read one
        factor = DEBUG_FACTOR if program.is_debug else 1
        seconds, megabytes = factor * (limits.seconds or PROGRAM_SECONDS), factor * limits.megabytes
        self._heap_megabytes = megabytes
        self._heap = Heap(megabytes) if program.is_judged_by_heap else None
        megabytes += BEYOND_HEAP_MEGABYTES if self._heap else SANITISER_MEGABYTES * program.is_sanitised
        command = self._heap.command(program.command) if self._heap else program.command
        environment = program_environment(passes_overflows=program.passes_overflows)
        environment.update(more_environment or {})
        try:
            self.child = launch(
                Launch(command, program.folder, environment, seconds, megabytes * MEGABYTE, on_stderr)
            )
        except BaseException:
            self._forget_heap()
            raise
        self.watch = Watch(self.child, seconds, megabytes)
        self._began = perf_counter()

    def usage(self, waited: float) -> Usage:
        """Call it before `close`. `waited` is how long the judge has waited for the program in all."""
        usage = self.watch.usage(waited, perf_counter() - self._began)
        return replace(usage, megabytes=self._heap.peak_megabytes()) if self._heap else usage

    def failure(self, breach: Breach | None, stderr: str, when: str) -> tuple[Verdict, str] | None:
        """The limit of time or memory that it passed, or its crash. `stderr` is the end of what it wrote there."""
        watch, exit = self.watch, self.child.exit
        breach = breach or watch.overuse()
        if breach is Breach.CPU:
            verdict, what = Verdict.TIME_LIMIT, f"passed the limit of {watch.seconds:g} s of CPU"
        elif breach is Breach.SLOW:
            wall = WALL_FACTOR * watch.seconds
            verdict, what = Verdict.TIME_LIMIT, f"was still working at the limit of {wall:g} s of wall time"
        elif breach is Breach.MEMORY:
            verdict, what = Verdict.MEMORY_LIMIT, f"passed the limit of {watch.megabytes:,} MB of memory"
        elif self._heap and messages.filled_its_heap(stderr) and exit:  # in a second thread, it exits with 0
            verdict, what = Verdict.MEMORY_LIMIT, f"passed the limit of {self._heap_megabytes:,} MB of heap"
        elif exit is None or exit.status == 0:
            return None
        elif messages.was_refused_memory(stderr):
            verdict, what = Verdict.MEMORY_LIMIT, "asked for more memory than it could get"
        else:
            return Verdict.RUNTIME_ERROR, self.message(messages.ending(exit.status), stderr, when)
        if breach:
            return verdict, f"the program {what}, {when}{messages.end_of_stderr(stderr)}"
        return verdict, self.message(what, stderr, when)

    def message(self, what: str, stderr: str, when: str) -> str:
        """What the program did and when, after the cause and line that its stderr tells, if it does."""
        self.crash = crash = read_crash(stderr, self.program.sources)
        if crash and crash.is_from_sanitiser:
            return f"{crash}; its checks stopped the program {when}{messages.end_of_stderr(crash.stderr)}"
        if crash and crash.calls:
            what = messages.without_guess(what)
            return f"{crash}; the program {what}, {when}{messages.end_of_stderr(crash.stderr)}"
        return f"the program {what}, {when}{messages.end_of_stderr(stderr)}"

    def close(self) -> None:
        self.child.close()
        self._forget_heap()

    def _forget_heap(self) -> None:
        if self._heap:
            self._heap.close()
