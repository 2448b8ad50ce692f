import typer

from engine.cli import options
from engine.cli.output import say
from engine.errors import QueryscopeError
from engine.experiments.conformance import checks
from engine.registry import find_problem


def check(problem_name: options.ProblemName) -> None:
    """Run the conformance checks on a problem and its solvers."""
    failed = False
    for name, run_check in checks(find_problem(problem_name)):
        try:
            say(f"ok      {name}: {run_check()}")
        except QueryscopeError as error:
            say(f"FAILED  {name}: {error}")
            failed = True
    raise typer.Exit(1 if failed else 0)
