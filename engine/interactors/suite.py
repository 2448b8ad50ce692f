"""A set of tests with whatever judges them, and the solutions to grade on it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from engine.interactors.building import Source
from engine.interactors.expectations import Expectation
from engine.interactors.recorder import Counts
from engine.limits import Limits
from engine.player import Player
from engine.verdict import Outcome


@dataclass(frozen=True)
class Test:
    name: str
    group: str
    numbers: tuple[int | None, ...]  # its first few words, where they are numbers

    @property
    def identity(self) -> object:
        """Tests that agree in it are run once."""
        return self.name


@dataclass(frozen=True)
class FileTest(Test):
    input: Path | None
    answer: Path | None = None
    judge_arguments: tuple[str, ...] = ()
    program_arguments: tuple[str, ...] = ()

    @property
    def identity(self) -> object:
        return self.input, self.answer, self.judge_arguments, self.program_arguments


@dataclass(frozen=True)
class Solution:
    name: str
    source: Source | Player  # a package's own; or the user's program, or a solver
    expectation: Expectation = field(default_factory=Expectation)


class Result(NamedTuple):
    outcome: Outcome
    counts: Counts
    score: float | None = None
    opening_number: int | None = None
    file: Path | None = None  # where the run was saved

    @property
    def seconds(self) -> float:
        return self.outcome.usage.cpu_seconds if self.outcome.usage else 0.0


class Keeping(NamedTuple):
    file: Path
    always: bool  # otherwise only a run that failed or is short


class Subtask(NamedTuple):
    name: str
    points: int
    tests: frozenset[str]


class Examiner(ABC):
    """Runs one test in a worker process, so it must survive pickling."""

    @abstractmethod
    def run(self, test: Test, player: Player, limits: Limits, keeping: Keeping | None) -> Result: ...


@dataclass(frozen=True, kw_only=True)
class Suite(ABC):
    title: str
    tests: tuple[Test, ...]
    solutions: tuple[Solution, ...] = ()  # its own
    limits: Limits = field(default_factory=Limits)
    time_factor: float | None = None  # with no time limit stated, it is this times the slowest accepted run
    subtasks: tuple[Subtask, ...] = ()
    notes: tuple[str, ...] = ()  # on the parts that are not run

    @abstractmethod
    def build(self) -> Examiner: ...

    def takes(self, solution: Solution, test: Test) -> bool:
        return True

    def files(self) -> list[Path]:
        """Those outside a package that make its judge and tests."""
        return []
