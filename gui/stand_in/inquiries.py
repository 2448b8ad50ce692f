"""What a stand-in asks of the real problem. Each function runs in the host, and returns plain data."""

import inspect
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np

from engine.guards import unguarded
from engine.line import Line
from engine.plugins import Helpers, is_bundled
from engine.problem import HistoryRule, Problem, Query, Subtask
from engine.registry import defaults_by_size, defining_file, helpers_of, problem_of_file
from engine.shapes import Shape
from engine.solver import Solver
from engine.watchdog import watchdog

KEPT_HISTORIES = 8

# What a problem declares, as against what it does.
SETTINGS = (
    *("name", "title", "min_n", "max_n", "unlimited_max_n", "n_is_hidden"),
    *("query_marker", "answer_marker", "refusal", "answer_replies", "winning_reply"),
    *("max_cases", "max_total_n", "cases_share_n", "lists_every_query", "shorthand_help"),
    *("default_solver", "textbook_solver", "textbook_pattern", "awkward_sizes"),
    *("original_seconds", "original_megabytes"),
)


class Outline(NamedTuple):
    settings: dict[str, Any]
    defined: frozenset[str]
    own: frozenset[str]
    subtasks: list[tuple[str, int]]
    keeps_words: bool
    foresees: bool
    has_own_rules: bool  # or else it only adds solvers to an installed problem
    solvers: dict[str, Solver]  # the file's own
    helpers: Helpers


class ShapeOutline(NamedTuple):
    kind: type[Shape]  # the nearest that is bundled
    values: dict[str, Any]  # among them the outlines of the shapes that it is made of
    functions: list[str]


@dataclass(frozen=True)
class DescribedSolver(Solver):
    """All that the window shows of one. It is played by its name, in a worker."""

    file: str = ""
    idea: str = ""


_histories: OrderedDict[int, tuple[HistoryRule, int]] = OrderedDict()  # each with how many queries it has


def outline(path: Path, text: bytes, helpers: Helpers | None) -> Outline:
    problem = problem_of_file(path, text, helpers)
    settings = {name: getattr(problem, name) for name in SETTINGS} | {
        "default_solver_up_to": defaults_by_size(problem),
        "__doc__": type(problem).__doc__,
    }
    return Outline(
        settings,
        frozenset(filter(problem.defines, _members(problem))),
        frozenset(filter(problem.has_own, _members(problem))),
        [(each.name, each.points) for each in problem.subtasks if isinstance(each, Subtask)],
        problem.supplied_paths.keeps_words,
        problem.foresight is not None,
        defining_file(problem) is not None,
        _described(vars(problem)["_file_solvers"]),
        helpers_of(problem) or (),
    )


def solvers(problem: Problem) -> dict[str, Solver]:
    return _described(problem.solvers)


def shape(problem: Problem) -> ShapeOutline:
    return _shape_outline(problem.secret_shape)


def call(problem: Problem, path: Sequence[str], *arguments: Any) -> Any:
    """`path` leads from the problem to a function."""
    return reduce(getattr, path, problem)(*arguments)  # type: ignore[operator]


def call_shape(problem: Problem, path: Sequence[str], *arguments: Any) -> Any:
    with watchdog.watching():
        return call(problem, ("secret_shape", *path), *arguments)


def covers(problem: Problem, subtask: int, n: int) -> bool:
    return bool(problem.subtasks[subtask].covers(n))


def pattern_names(problem: Problem) -> list[str]:
    return list(problem.patterns())


def draw(problem: Problem, pattern: str, n: int, rng: np.random.Generator) -> Any:
    return problem.patterns()[pattern](n, rng)


def try_reading(problem: Problem, n: int, line: Line) -> None:
    problem.read_query(n, line)


def has_history(problem: Problem, n: int) -> bool:
    return problem.history_rule(n) is not None


def check_history(problem: Problem, n: int, key: int, known: int, added: list[Query], query: Query) -> bool:
    """`added` follows the `known` queries. Returns False if those have been forgotten, and must be sent again."""
    rule, count = _histories.pop(key, (None, 0))
    if known and count != known:
        return False
    rule = rule if known else problem.history_rule(n)
    assert rule is not None
    for earlier in added:
        rule.add(earlier)
    _histories[key] = rule, known + len(added)
    if len(_histories) > KEPT_HISTORIES:
        _histories.popitem(last=False)
    rule.check(query)
    return True


def _members(problem: Problem) -> list[str]:
    return [name for name in dir(unguarded(type(problem))) if not name.startswith("_")]


def _described(solvers: dict[str, Solver]) -> dict[str, Solver]:
    return {
        name: DescribedSolver(**vars(replace(solver, method=_unplayable)), file=solver.file, idea=solver.idea)
        for name, solver in solvers.items()
    }


def _unplayable(*arguments: Any) -> NoReturn:
    raise TypeError("a solver of a problem's file is played only in a worker")


def _shape_outline(shape: Shape) -> ShapeOutline:
    kind = next(kind for kind in type(shape).__mro__ if is_bundled(kind.__module__))
    functions = [
        name
        for name, member in inspect.getmembers(kind, inspect.isfunction)
        if not name.startswith("__") and getattr(type(shape), name) is not member
    ]
    functions += [name for name, part in vars(shape).items() if callable(part)]
    values = {
        name: _shape_outline(part) if isinstance(part, Shape) else part
        for name, part in (vars(shape) | {"letters": shape.letters}).items()
        if name not in functions
    }
    return ShapeOutline(kind, values, functions)
