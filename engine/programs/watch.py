"""Holds a running program to its limits, and notices when it and the judge are waiting for each other."""

from enum import Enum, auto

from engine.programs.system import Child, Waiting
from engine.verdict import Usage

LOOK_SECONDS = 0.05
WALL_FACTOR = 3
DEADLOCK_LOOKS = 6  # threads are looked at one by one, so a single look could miss one waking another
BUSY_SHARE = 0.25  # of a core: above it, a program that runs out of wall time is slow rather than idle
STALL_SECONDS = 2.0
STALL_CPU_SECONDS = 0.05  # a runtime's own threads use a little even then
MEGABYTE = 2**20


class Breach(Enum):
    CPU = auto()
    MEMORY = auto()
    DEADLOCK = auto()
    ASLEEP = auto()
    SLOW = auto()


class Watch:
    def __init__(self, child: Child, seconds: float, megabytes: int) -> None:
        self.seconds = seconds
        self.megabytes = megabytes
        self.waiting: Waiting | None = None  # at the last look
        self.is_stalled = False  # it has been silent and at rest for a while, which any system can tell
        self._child = child
        self._last_active = 0.0, 0.0  # the time waited then, and its CPU time
        self._cpu_seconds = 0.0
        self._peak_bytes = 0
        self._same_looks = 0
        self._cpu_before_last_stretch = 0.0

    def look(self, waited: float, *, silent: bool) -> Breach | None:
        """`waited` is how long the judge has waited for it in all; `silent`, that it has written nothing lately."""
        self._count(*self._child.measure())
        if breach := self.overuse():
            return breach
        if not silent or self._cpu_seconds > self._last_active[1] + STALL_CPU_SECONDS:
            self._last_active = waited, self._cpu_seconds
        self.is_stalled = waited - self._last_active[0] > STALL_SECONDS
        before, self.waiting = self.waiting, self._child.waiting_for_input() if silent else None
        is_stuck = self.waiting is not None and self.waiting.alone and self.waiting == before
        self._same_looks = self._same_looks + 1 if is_stuck else 0
        if self._same_looks >= DEADLOCK_LOOKS:
            return Breach.DEADLOCK
        return self._out_of_wall_time(waited)

    def overuse(self) -> Breach | None:
        if self._child.exit is not None:
            self._count(self._child.exit.cpu_seconds, self._child.exit.peak_bytes)
        if self._peak_bytes > self.megabytes * MEGABYTE:
            return Breach.MEMORY
        return Breach.CPU if self._cpu_seconds > self.seconds else None

    def usage(self, waited: float, elapsed: float) -> Usage:
        self.overuse()
        # One that does not wait for its replies also works while the judge does.
        wall = max(waited, min(self._cpu_seconds, elapsed))
        return Usage(self._cpu_seconds, wall, self._peak_bytes / MEGABYTE or None)

    def _count(self, cpu_seconds: float, size: int) -> None:
        self._cpu_seconds = max(self._cpu_seconds, cpu_seconds)
        self._peak_bytes = max(self._peak_bytes, size)

    def _out_of_wall_time(self, waited: float) -> Breach | None:
        bound = WALL_FACTOR * self.seconds
        if waited > bound - self.seconds:
            waited -= self._child.seconds_without_a_core()  # a busy machine is not the program's fault
        if waited <= bound - self.seconds:
            self._cpu_before_last_stretch = self._cpu_seconds
        if waited <= bound:
            return None
        is_busy = self._cpu_seconds - self._cpu_before_last_stretch > BUSY_SHARE * self.seconds
        return Breach.SLOW if is_busy else Breach.ASLEEP
