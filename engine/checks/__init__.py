"""The checks that every problem and solver must pass. Each raises QueryscopeError, or says what it covered."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.checks import moves, secrets
from engine.checks.samples import Samples
from engine.checks.solvers import check_solver
from engine.problem import Problem

RULE_CHECKS: dict[str, Callable[[Samples], str]] = {
    "secrets": secrets.check_secrets,
    "opening": moves.check_opening,
    "answers": moves.check_answers,
    "bad lines": moves.check_bad_lines,
    "queries": moves.check_queries,
    "fast paths": moves.check_fast_paths,
    "list of secrets": secrets.check_listing,
}


def checks(
    problem: Problem, tell: Callable[[str], object] = lambda doing: None
) -> Iterator[tuple[str, Callable[[], str]]]:
    """`tell` hears of each N as a check turns to it."""
    solvers = [name for name, solver in problem.solvers.items() if not solver.on_request]
    every = RULE_CHECKS | {f"solver {name}": partial(check_solver, name=name) for name in solvers}
    samples = Samples(problem)

    def run(name: str) -> str:
        samples.on_size = lambda n: tell(f"{name}, N = {n:,}")
        return every[name](samples)

    return ((name, partial(run, name)) for name in every)
