"""What the window shows first."""

from dataclasses import dataclass
from pathlib import Path

from engine.case import Case
from engine.experiments.results import Results
from engine.problem import Problem
from engine.record import Record
from gui.scaling.series import Measure

TEACHING_SIZE = 8  # the largest N at which the permutations can be listed


@dataclass
class Opening:
    """With nothing set, it is the case from last time."""

    problem: Problem | None = None
    case: Case | None = None
    solver: str | None = None
    step: int | None = None
    file: Path | None = None
    record: Record | None = None
    results: Results | None = None
    measure: Measure | None = None


def fitting_size(problem: Problem, n: int, unlimited: bool = False) -> int:
    return max(problem.min_n, min(n, problem.largest_n(unlimited)))


def first_size(problem: Problem) -> int:
    return fitting_size(problem, TEACHING_SIZE)
