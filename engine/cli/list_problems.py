from typing import Any

from engine.cli import options
from engine.cli.output import say, say_json, say_table
from engine.problem import Problem
from engine.registry import default_solver, installed
from engine.wording import listed
from resources.files import FOLDER


def list_problems(json: options.Json = False) -> None:
    """List the problems, with their patterns and solvers."""
    problems = [_describe(problem) for problem in installed().problems.values()]
    if json:
        say_json(problems)
        return
    for problem in problems:
        if problem["gallery"]:
            continue
        say(
            f"{problem['name']}: {problem['title']}, N from {problem['min_n']} to {problem['max_n']}",
            f"patterns: {', '.join(problem['patterns'])}",
        )
        say_table(("Solver", "Idea", "Queries", "Answer", "Sizes"), map(_row, problem["solvers"]))
        say(*_defaults_line(problem["solvers"]), "")
    say("The gallery:")
    say_table(
        ("Problem", "Title", "N", "Solvers"), [_gallery_row(each) for each in problems if each["gallery"]]
    )
    say()
    say(f"Example programs, and an example problem, are in {FOLDER / 'examples'}")


def _describe(problem: Problem) -> dict[str, Any]:
    default_sizes = _default_sizes(problem)
    return {
        "name": problem.name,
        "title": problem.title,
        "gallery": problem.name in installed().gallery,
        "max_cases": problem.max_cases,
        "min_n": problem.min_n,
        "max_n": problem.max_n,
        "patterns": list(problem.patterns()),
        "solvers": [
            {
                "name": solver.name,
                "summary": solver.summary,
                "default": solver is default_solver(problem),
                "default_sizes": default_sizes.get(solver.name),
                "sizes": None if solver.sizes is None else list(solver.sizes),
                "bound": solver.bound,
                "proved": solver.proved,
            }
            for solver in problem.solvers.values()
        ],
    }


def _default_sizes(problem: Problem) -> dict[str, list[int]]:
    """The first and the last N at which each solver is the default."""
    sizes: dict[str, list[int]] = {}
    first = problem.min_n
    for last in sorted({*problem.default_solver_up_to, problem.max_n}) if problem.solvers else ():
        if first <= last <= problem.max_n:
            sizes.setdefault(default_solver(problem, last).name, [first, last])[1] = last
            first = last + 1
    return sizes


def _gallery_row(problem: dict[str, Any]) -> list[str]:
    sizes = " to ".join(dict.fromkeys(f"{problem[end]:,}" for end in ("min_n", "max_n")))
    return [
        problem["name"],
        problem["title"],
        sizes,
        ", ".join(solver["name"] for solver in problem["solvers"]),
    ]


def _defaults_line(solvers: list[dict[str, Any]]) -> list[str]:
    """No line if one solver is the default at every N."""
    spans = sorted((solver["default_sizes"], solver["name"]) for solver in solvers if solver["default_sizes"])
    smaller = [f"{name} up to N = {last:,}" for (_, last), name in spans[:-1]]
    return [f"At small sizes the default is {', then '.join(smaller)}."] if smaller else []


def _row(solver: dict[str, Any]) -> list[str]:
    return [
        solver["name"] + (" (default)" if solver["default"] else ""),
        solver["summary"],
        solver["bound"],
        "proved" if solver["proved"] else "probable",
        "any" if solver["sizes"] is None else listed(solver["sizes"], most=7),
    ]
