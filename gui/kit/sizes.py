"""The N that a form starts on."""

from engine.problem import Problem

TEACHING_SIZE = 8  # the largest N at which the permutations can be listed


def fitting_size(problem: Problem, n: int, unlimited: bool = False) -> int:
    return max(problem.min_n, min(n, problem.largest_n(unlimited)))


def first_size(problem: Problem) -> int:
    return fitting_size(problem, TEACHING_SIZE)
