from typing import Any

from engine.cli import options
from engine.cli.output import say, say_json, say_table
from engine.problem import Problem
from engine.registry import find_solver, installed
from engine.wording import listed
from resources import FOLDER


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
        say()
    say("The gallery:")
    say_table(
        ("Problem", "Title", "N", "Solvers"), [_gallery_row(each) for each in problems if each["gallery"]]
    )
    say()
    say(f"Example programs, and an example problem, are in {FOLDER / 'examples'}")


def _describe(problem: Problem) -> dict[str, Any]:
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
                "default": solver is find_solver(problem, None),
                "sizes": None if solver.sizes is None else list(solver.sizes),
                "bound": solver.bound,
                "proved": solver.proved,
            }
            for solver in problem.solvers.values()
        ],
    }


def _gallery_row(problem: dict[str, Any]) -> list[str]:
    sizes = " to ".join(dict.fromkeys(f"{problem[end]:,}" for end in ("min_n", "max_n")))
    return [
        problem["name"],
        problem["title"],
        sizes,
        ", ".join(solver["name"] for solver in problem["solvers"]),
    ]


def _row(solver: dict[str, Any]) -> list[str]:
    return [
        solver["name"] + (" (default)" if solver["default"] else ""),
        solver["summary"],
        solver["bound"],
        "proved" if solver["proved"] else "probable",
        "any" if solver["sizes"] is None else listed(solver["sizes"], most=7),
    ]
