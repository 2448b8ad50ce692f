"""A running program, as every system must present it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import NamedTuple, Self

import psutil

CHUNK_BYTES = 2**16
MAX_PIPE_BYTES = 2**20
PASSING_SECONDS = 0.001  # a shorter wait is mostly the line's own way there and back

Turn = tuple[bytes, bytes]  # what a program wrote, and the answer


class Launch(NamedTuple):
    """What to start. The limits are a backstop, for the moments when nobody is watching."""

    command: tuple[str, ...]
    folder: str
    environment: Mapping[str, str]
    cpu_seconds: float
    memory_bytes: int
    on_stderr: Callable[[bytes], None]


class Exit(NamedTuple):
    status: int  # minus the number of the signal, if one ended it
    cpu_seconds: float
    peak_bytes: int


class Waiting(NamedTuple):
    """A thread of the program is blocked reading its standard input."""

    alone: bool  # no other thread can go on by itself
    progress: Hashable  # differs between two looks if any of its threads ran in between


class Child(ABC):
    """A program and whatever it starts. When the program ends, the rest are ended too."""

    exit: Exit | None = None  # set along with the last of its output
    output_ended = False  # it has closed its output, and all of it has been handed over
    sees_waiting = False  # whether `waiting_for_input` can tell

    @property
    @abstractmethod
    def backlog(self) -> int:
        """The bytes that were sent, and are not yet in its pipe."""

    @abstractmethod
    def exchange(self, data: bytes, seconds: float) -> bytes:
        """Sends `data` without blocking, and returns the output that comes within `seconds`, if any.

        Whatever went to stderr before that output is handed to `on_stderr` first.
        """

    # Two quick ways through many short turns, where the system has them. Each sends `line` first, and goes on until
    # anything else happens or `perf_counter` passes `until`. The last of its results is what is still to be sent.

    def rally(
        self, line: bytes, answer: Callable[[bytes], bytes], until: float
    ) -> tuple[Turn | None, bytes, bytes]:
        """Sends the `answer` to each output. It returns the last such turn, and the output that had no answer."""
        return None, b"", line

    def volley(self, other: Self, line: bytes, until: float) -> tuple[list[bytes], float, bytes]:
        """Passes each one's output to the other. It returns those, and when the wait for the last began.

        None of the earlier ones took longer than PASSING_SECONDS.
        """
        return [], 0.0, line

    @abstractmethod
    def wake_for(self, other: Self) -> None:
        """From now on `exchange` also returns early when the other has something to hand over."""

    @abstractmethod
    def hold_output(self, held: bool) -> None:
        """While its output is held it is not read, so that a flood blocks the writer."""

    @abstractmethod
    def close_input(self) -> None:
        """Ends its input, after everything that was sent."""

    @abstractmethod
    def kill(self) -> None:
        """Ends it. What it had written still comes from `exchange`, and then `exit`."""

    @abstractmethod
    def close(self) -> None:
        """Ends it, waits until it is gone, and frees the pipes."""

    @abstractmethod
    def processes(self) -> list[int]: ...

    def measure(self) -> tuple[float, int]:
        """The CPU seconds used so far, and the bytes of memory in use."""
        return measure_processes(self.processes())

    def may_have_read(self) -> bool:
        """False only if it is known to have taken none of the input that it was sent."""
        return True

    def waiting_for_input(self) -> Waiting | None:
        """None if it is not, or if the system cannot tell."""
        return None

    def seconds_without_a_core(self) -> float:
        """How long it was ready to run while the machine was busy, where the system can tell."""
        return 0.0


def measure_processes(pids: list[int]) -> tuple[float, int]:
    seconds, size = 0.0, 0
    for pid in pids:
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            seconds += sum(process.cpu_times()[:4])  # its own, and those of children that have ended
            size += process.memory_info().rss
    return seconds, size
