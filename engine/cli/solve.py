import sys
from contextlib import redirect_stdout
from typing import Any, NoReturn, TextIO

import typer

from engine.case import check_size, fresh_seed, solver_stream
from engine.cli import options
from engine.cli.output import remark
from engine.errors import QueryscopeError, describe_exception
from engine.line import to_integer
from engine.problem import Problem, Reply
from engine.registry import find_problem, find_solver
from engine.solver import NOTE_TYPES, Ask, Play
from engine.wording import quoted

MAX_LINE = 2**20


def solve(
    problem_name: options.ProblemName, solver: options.SolverName = None, seed: options.Seed = None
) -> None:
    """Play a solver as a contestant, on stdin and stdout."""
    problem = find_problem(problem_name)
    find_solver(problem, solver)  # a wrong name is reported before waiting for the judge
    if seed is None:
        remark(f"seed {(seed := fresh_seed())}")
    n = _read_size(problem)
    chosen, protocol = find_solver(problem, solver, n), sys.stdout
    try:
        with redirect_stdout(sys.stderr):  # whatever the solver prints is not a query
            _converse(problem, chosen(n, solver_stream(seed)), protocol)
    except (typer.Exit, QueryscopeError):
        raise
    except BrokenPipeError:
        _give_up("the judge stopped reading")
    except Exception as error:
        where = describe_exception(error, chosen.file)
        _give_up(f"the solver failed, perhaps on replies that fit no secret: {where}")


def _converse(problem: Problem, play: Play[Any], protocol: TextIO) -> None:
    reply: Reply | None = None
    while True:
        try:
            move = play.send(reply)
        except StopIteration as stop:
            print(problem.answer_line(stop.value), file=protocol, flush=True)
            return
        reply = None
        if type(move) not in NOTE_TYPES:
            print(
                problem.query_line(move.query if isinstance(move, Ask) else move), file=protocol, flush=True
            )
            reply = _read_reply(problem)


def _read_size(problem: Problem) -> int:
    line = _read_line()
    n = to_integer(line.split()[0]) if line else None
    if n is None:
        raise QueryscopeError(f"expected N on the first line of stdin, not {quoted(line)}")
    check_size(problem, n, unlimited=True)
    for _ in problem.opening(n).splitlines()[1:]:
        _read_line()
    return n


def _read_reply(problem: Problem) -> Reply:
    line = _read_line()
    if not line:
        _give_up("the judge's output ended before a reply")
    if line == problem.refusal:
        _give_up(f"the judge refused the query with {line}")
    number = to_integer(line)
    return number if number is not None and str(number) == line else line


def _read_line() -> str:
    """The next line that is not blank; empty at the end of the input."""
    while (line := sys.stdin.buffer.readline(MAX_LINE)).isspace():
        pass
    return line.decode(errors="replace").strip()


def _give_up(why: str) -> NoReturn:
    remark(why)
    raise typer.Exit(1)
