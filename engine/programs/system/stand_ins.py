"""In place of `windows`, so that the threads which serve a program there can be tested on any system."""

import os
import select

from engine.programs.system.child import measure_processes
from engine.programs.system.tree import family_of, kill_tree

CREATION_FLAGS = 0

roomy_pipe = os.pipe


class Job:
    def __init__(self) -> None:
        self._roots: list[int] = []

    def adopt(self, pid: int) -> None:
        self._roots.append(pid)

    def processes(self) -> list[int]:
        return [pid for root in self._roots for pid in family_of(root)]

    def measure(self) -> tuple[float, int]:
        return measure_processes(self.processes())

    def kill(self) -> None:
        for root in self._roots:
            kill_tree(root)

    def close(self) -> None:
        self._roots = []


def can_read(pipe: int) -> bool:
    return bool(select.select([pipe], [], [], 0)[0])
