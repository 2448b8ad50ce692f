"""Finding problems and solvers, by name among those installed or by the path of a file."""

import copyreg
import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from engine.disk import read_bytes
from engine.errors import PluginError, QueryscopeError
from engine.guards import running_code_of, unguarded
from engine.plugins import (
    Helpers,
    classes_in,
    entry_modules,
    import_plug_in,
    is_bundled,
    problems_in,
    read_helpers,
    run_file,
)
from engine.problem import Problem
from engine.solver import Solver
from engine.vocabulary import Public
from engine.wording import listed, quoted

GALLERY = "resources.gallery"
MAX_FILE_MEGABYTES = 64

# From the arguments of `problem_of_file` to the problem, and the helpers that it imported.
Loader: TypeAlias = Callable[[Path, bytes, Helpers | None], tuple[Problem, Helpers]]

_loaded: dict[tuple[Path, bytes, Helpers], Problem] = {}


@dataclass
class Registry:
    problems: dict[str, Problem] = field(default_factory=dict)
    gallery: list[str] = field(default_factory=list)  # the last of the problems
    solvers: list[Solver] = field(default_factory=list)
    # A module's `solvers_for(problem)` offers solvers to problems that it does not know by name.
    offers: list[Callable[[Problem], Iterable[Solver]]] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # modules still to be imported, the next one last
    loader: Loader | None = None  # in place of running a file in this process

    def read_until(self, name: str | None) -> None:
        """Imports modules until this problem is found, so that judging a program never waits for the solvers."""
        while self.unread and name not in self.problems:
            module, children = import_plug_in(self.unread.pop(), self.failures)
            self.unread += children[::-1]
            if module is None:
                continue
            if module.__name__.startswith(GALLERY):
                names = {kind.name for kind in classes_in(module, Problem)}
                if names & set(self.problems):  # a plug-in has taken the name
                    continue
                self.gallery += names
            self._add(module)

    def _add(self, module: ModuleType) -> None:
        try:
            for problem in problems_in(module):
                problem.patterns()  # a mistake here would stop every list of the problems
                self.problems.setdefault(problem.name, _found_at(problem.name, None, problem))
            self.solvers += _solvers_in(module)
        except PluginError as error:
            self.failures.append(f"the plug-in {module.__name__} was skipped: {error}")
        if hasattr(module, "solvers_for"):
            self.offers.append(module.solvers_for)


@cache
def read_so_far() -> Registry:
    return Registry(unread=[GALLERY, *entry_modules("queryscope.plugins")[::-1]])


def load_files_with(loader: Loader | None) -> None:
    read_so_far().loader = loader
    _loaded.clear()


def has_plug_ins() -> bool:
    return not all(map(is_bundled, read_so_far().unread))


def installed() -> Registry:
    read_so_far().read_until(None)
    return read_so_far()


def installed_problem(name: str) -> Problem | None:
    read_so_far().read_until(name)
    return read_so_far().problems.get(name)


def installed_solvers(problem: Problem) -> dict[str, Solver]:
    registry = installed()
    namesake = registry.problems.get(problem.name)
    # A user's file may reuse the name of an installed problem for other rules.
    is_meant = namesake is None or problem.keeps_rules_of(unguarded(type(namesake)))
    solvers = [solver for solver in registry.solvers if is_meant and solver.problem == problem.name]
    for offer in registry.offers:
        try:
            with nullcontext() if is_bundled(offer.__module__) else running_code_of(inspect.getfile(offer)):
                solvers += offer(problem)
        except PluginError as error:
            registry.failures.append(f"{offer.__module__} offers no solver for {problem.name}: {error}")
    own: dict[str, Solver] = vars(problem).get("_file_solvers", {})
    return own | {solver.name: solver for solver in solvers if solver.name not in own}


Problem.find_solvers = installed_solvers


def defining_file(problem: Problem) -> str | None:
    """The user's file that holds the problem's rules; None if they are installed."""
    return None if type(problem) is type(installed_problem(problem.name)) else problem.source or None


def helpers_of(problem: Problem) -> Helpers | None:
    """None unless it was loaded from a file."""
    texts: tuple[bytes, Helpers] | None = vars(problem).get("_file_texts")
    return texts[1] if texts else None


def files_of(problem: Problem) -> list[Path]:
    """The user's files that were run to load it."""
    helpers = helpers_of(problem)
    return [] if helpers is None else [Path(problem.source), *dict(helpers)]


def find_problem(name: str) -> Problem:
    """An installed problem by its name, or the problem that a Python file defines or adds solvers to."""
    path = Path(name)
    if path.suffix.lower() != ".py":
        if problem := installed_problem(name) or installed_problem(name.replace("_", "-")):
            return problem
        known = listed(list(installed().problems), most=30, last="or")
        raise QueryscopeError(f"there is no problem {quoted(name)}; give {known}, or the path of a .py file")
    if not path.is_file():
        raise QueryscopeError(f"there is no file {name}")
    return problem_of_file(path.resolve(), read_bytes(path, MAX_FILE_MEGABYTES))


def defaults_by_size(problem: Problem) -> Mapping[int, str]:
    """A subclass that names a default of its own means it for every N."""
    names = {"default_solver", "default_solver_up_to"}
    owner = next(kind for kind in type(problem).__mro__ if vars(kind).keys() & names)
    return dict(vars(owner).get("default_solver_up_to", {}))


def default_solver(problem: Problem, *sizes: int) -> Solver:
    """The one that asks fewest at the largest of these sizes and takes them all; with none, at the largest N."""
    solvers = problem.solvers
    if not solvers:
        raise QueryscopeError(f"{problem.name} has no solver; play it by hand or with a program")
    up_to = defaults_by_size(problem)
    # A default whose plug-in is broken must not take the other solvers with it.
    preferred = (
        *(up_to[top] for top in sorted(up_to) if max(sizes, default=problem.max_n) <= top),
        problem.default_solver,
        problem.textbook_solver,
        *sorted(solvers, key=lambda each: solvers[each].on_request),
    )
    choices = [solvers[name] for name in preferred if name in solvers]
    able = (choice for choice in choices if not choice.on_request and all(map(choice.takes, sizes)))
    return next(able, choices[0])


def find_solver(problem: Problem, name: str | None, n: int | None = None) -> Solver:
    """The named solver, or the problem's default. With `n`, it must take that size."""
    solvers = problem.solvers
    if not (name and solvers):
        name = default_solver(problem, *([] if n is None else [n])).name
    if name not in solvers:
        known = listed(list(solvers), most=20)
        raise QueryscopeError(f"{problem.name} has no solver {quoted(name)}; it has {known}")
    solver = solvers[name]
    if n is not None and solver.sizes is not None and not solver.takes(n):
        raise QueryscopeError(f"{name} takes only N = {listed(solver.sizes, most=14, last='or')}, not {n}")
    return solver


def _found_at(source: str, texts: tuple[bytes, Helpers] | None, problem: Problem) -> Problem:
    """A worker process gets the files' texts along with the problem, and so keeps to the same rules after an edit."""

    def reduce(found: Problem) -> tuple[Callable[..., Problem], tuple[object, ...]]:
        public = found.public if found.unbound is not found else None
        return _find_again, (found.source, vars(found).get("_file_texts"), public)

    copyreg.pickle(type(problem), reduce)
    vars(problem).update(source=source, _file_texts=texts)
    return problem


def _find_again(source: str, texts: tuple[bytes, Helpers] | None, public: Public | None) -> Problem:
    problem = find_problem(source) if texts is None else problem_of_file(Path(source), *texts)
    return problem if public is None else problem.with_public(public)


def _solvers_in(module: ModuleType) -> list[Solver]:
    solvers = [value for value in vars(module).values() if isinstance(value, Solver)]
    for solver in solvers:
        if not inspect.isgeneratorfunction(solver.method):
            code = solver.method.__code__
            where = f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
            raise PluginError(f"{where}: the solver {solver.name} must be a generator: `reply = yield query`")
    return solvers


def problem_of_file(path: Path, text: bytes, helpers: Helpers | None = None) -> Problem:
    """Without `helpers`, it is loaded again if one of them has changed."""
    if helpers is None:
        earlier = (key[2] for key in _loaded if key[:2] == (path, text))
        helpers = next((each for each in earlier if read_helpers(dict(each)) == each), None)
    if helpers is None or (path, text, helpers) not in _loaded:
        problem, imported = (read_so_far().loader or _load_here)(path, text, helpers)
        helpers = imported if helpers is None else helpers
        _loaded.setdefault((path, text, helpers), _found_at(str(path), (text, helpers), problem))
    return _loaded[path, text, helpers]


def with_more_solvers(name: str, solvers: dict[str, Solver]) -> Problem:
    """A copy of an installed problem."""
    problem = installed_problem(name)
    assert problem is not None
    return problem.fresh_copy(_file_solvers=solvers)


def _load_here(path: Path, text: bytes, kept: Helpers | None) -> tuple[Problem, Helpers]:
    module, helpers = run_file(path, text, kept or ())
    problems, solvers = problems_in(module), _solvers_in(module)
    names = sorted({problem.name for problem in problems} | {solver.problem for solver in solvers})
    if not names:
        raise PluginError(f"{path.name} defines no Problem class and no solver")
    if len(names) > 1:
        raise PluginError(f"{path.name} must be about one problem, but it names {listed(names)}")
    by_name = {solver.name: solver for solver in solvers}
    if problems:
        vars(problems[-1])["_file_solvers"] = by_name
        return problems[-1], helpers
    if installed_problem(names[0]) is None:
        raise PluginError(f"{path.name} has solvers for {quoted(names[0])}, but there is no such problem")
    return with_more_solvers(names[0], by_name), helpers
