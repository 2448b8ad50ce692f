"""Finding problems and solvers, by name among those installed or by the path of a file."""

import copyreg
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType

from engine.errors import PluginError, QueryscopeError
from engine.plugins import installed_modules, problems_in, run_file, running_code_of
from engine.problem import Problem
from engine.solver import Solver
from engine.wording import listed, quoted


@dataclass
class Registry:
    problems: dict[str, Problem] = field(default_factory=dict)
    solvers: list[Solver] = field(default_factory=list)
    # A module's `solvers_for(problem)` offers solvers to problems that it does not know by name.
    offers: list[Callable[[Problem], Iterable[Solver]]] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


@cache
def installed() -> Registry:
    registry = Registry()
    for module in installed_modules("queryscope.plugins", registry.failures):
        try:
            for problem in problems_in(module):
                problem.patterns()  # a mistake here would stop every list of the problems
                registry.problems.setdefault(problem.name, _found_at(problem.name, problem))
            registry.solvers += _solvers_in(module)
        except PluginError as error:
            registry.failures.append(f"the plug-in {module.__name__} was skipped: {error}")
        if hasattr(module, "solvers_for"):
            registry.offers.append(module.solvers_for)
    return registry


def installed_solvers(problem: Problem) -> dict[str, Solver]:
    registry = installed()
    solvers = [solver for solver in registry.solvers if solver.problem == problem.name]
    for offer in registry.offers:
        try:
            with running_code_of(inspect.getfile(offer)):
                solvers += offer(problem)
        except PluginError as error:
            registry.failures.append(f"{offer.__module__} offers no solver for {problem.name}: {error}")
    return {solver.name: solver for solver in solvers}


Problem.find_solvers = installed_solvers


def defining_file(problem: Problem) -> str | None:
    """The user's file that holds the problem's rules; None if they are installed."""
    return None if type(problem) is type(installed().problems.get(problem.name)) else problem.source or None


def find_problem(name: str) -> Problem:
    """An installed problem by its name, or the problem that a Python file defines or adds solvers to."""
    problems = installed().problems
    if name in problems:
        return problems[name]
    path = Path(name)
    if path.suffix.lower() != ".py":
        known = listed(list(problems), most=20, last="or")
        raise QueryscopeError(f"there is no problem {quoted(name)}; give {known}, or the path of a .py file")
    if not path.is_file():
        raise QueryscopeError(f"there is no file {name}")
    return _problem_of_file(path.resolve(), path.stat().st_mtime_ns)


def find_solver(problem: Problem, name: str | None, n: int | None = None) -> Solver:
    """The named solver, or the problem's default. With `n`, it must take that size."""
    solvers = problem.solvers
    if not solvers:
        raise QueryscopeError(f"{problem.name} has no solver; play it by hand or with a program")
    # A default whose plug-in is broken must not take the other solvers with it.
    preferred = problem.default_solver, problem.textbook_solver, *solvers
    name = name or next(choice for choice in preferred if choice and choice in solvers)
    if name not in solvers:
        known = listed(list(solvers), most=20)
        raise QueryscopeError(f"{problem.name} has no solver {quoted(name)}; it has {known}")
    solver = solvers[name]
    if n is not None and solver.sizes is not None and not solver.takes(n):
        raise QueryscopeError(f"{name} takes only N = {listed(solver.sizes, most=14, last='or')}, not {n}")
    return solver


def _found_at(source: str, problem: Problem) -> Problem:
    # A class from a user's file cannot be imported by name, so a worker process looks it up again.
    copyreg.pickle(type(problem), lambda found: (find_problem, (found.source,)))
    problem.source = source
    return problem


def _solvers_in(module: ModuleType) -> list[Solver]:
    solvers = [value for value in vars(module).values() if isinstance(value, Solver)]
    for solver in solvers:
        if not inspect.isgeneratorfunction(solver.method):
            code = solver.method.__code__
            where = f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
            raise PluginError(f"{where}: the solver {solver.name} must be a generator: `reply = yield query`")
    return solvers


@lru_cache(maxsize=16)
def _problem_of_file(path: Path, modified: int) -> Problem:
    module = run_file(path)
    problems, solvers = problems_in(module), _solvers_in(module)
    names = sorted({problem.name for problem in problems} | {solver.problem for solver in solvers})
    if not names:
        raise PluginError(f"{path.name} defines no Problem class and no solver")
    if len(names) > 1:
        raise PluginError(f"{path.name} must be about one problem, but it names {listed(names)}")
    if problems:
        problem = problems[-1]
    elif names[0] in installed().problems:
        problem = object.__new__(type(installed().problems[names[0]]))
        vars(problem).update(vars(installed().problems[names[0]]))
    else:
        raise PluginError(f"{path.name} has solvers for {quoted(names[0])}, but there is no such problem")
    _found_at(str(path), problem)
    own = {solver.name: solver for solver in solvers}
    problem.solvers = own | {name: s for name, s in installed_solvers(problem).items() if name not in own}
    return problem
