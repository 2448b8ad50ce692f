"""The N that a form starts on."""

from bisect import bisect_right

from engine.case import Case
from engine.problem import Problem

TEACHING_SIZE = 8  # the largest N at which the permutations can be listed
TEACHING_SEED = 23  # the first launch's run is short, and needs both of its probes


def fitting_size(problem: Problem, n: int, unlimited: bool = False) -> int:
    return max(problem.min_n, min(n, problem.largest_n(unlimited)))


def first_size(problem: Problem) -> int:
    return _heaviest_within(problem, TEACHING_SIZE, False)


def like_size(problem: Problem, other: Case, unlimited: bool) -> int:
    """About as large as a case of another problem, where N may count something else."""
    had_choice = other.problem.min_n < other.problem.max_n
    return _heaviest_within(
        problem, other.problem.weight_of(other.n) if had_choice else TEACHING_SIZE, unlimited
    )


def _heaviest_within(problem: Problem, weight: int, unlimited: bool) -> int:
    sizes = range(problem.min_n, problem.largest_n(unlimited) + 1)
    return sizes[max(1, bisect_right(sizes, weight, key=problem.weight_of)) - 1]
