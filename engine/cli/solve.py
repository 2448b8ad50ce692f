import sys
from contextlib import closing
from typing import NoReturn

import typer

from engine.case import fresh_seed, solver_stream
from engine.cli import options
from engine.cli.output import is_closed_pipe, remark, results
from engine.driver import Driver, SolverFailed
from engine.outside_judge import JudgeLeft, OutsideJudge
from engine.problem import Problem, Reply
from engine.registry import find_problem, find_solver

MAX_LINE = 2**26


def solve(
    problem_name: options.ProblemName,
    solver: options.SolverName = None,
    seed: options.Seed = None,
    n: options.N = None,
) -> None:
    """Play a solver as a contestant, on stdin and stdout. --n is only for a judge that does not say N."""
    problem = find_problem(problem_name)
    find_solver(problem, solver)  # a wrong name is reported before waiting for the judge
    if seed is None:
        remark(f"seed {(seed := fresh_seed())}")
    judge, rng = OutsideJudge(problem, _next_line, n), solver_stream(seed)
    named: set[str] = set()
    try:
        for of_case, size in judge.cases():
            chosen = find_solver(problem, solver, size)
            if solver is None and chosen.name not in named:
                remark(f"solver {chosen.name}")
                named.add(chosen.name)
            with closing(Driver(chosen, of_case, size, rng)) as driver:
                _play_case(of_case, driver, judge)
    except JudgeLeft as why:
        _give_up(str(why))
    except SolverFailed as where:
        _give_up(f"the solver failed, perhaps on replies that fit no secret: {where}")


def _play_case(problem: Problem, driver: Driver, judge: OutsideJudge) -> None:
    reply: Reply | None = None
    while driver.advance(reply):
        _send(problem.query_line(driver.query))
        if problem.wins(reply := judge.reply_to(driver.query)):
            return
    if driver.answer is None:
        _give_up("the solver returned no answer")
    _send(problem.answer_line(driver.answer))
    if problem.winning_reply is None:
        judge.hear_verdict()
    elif not problem.wins(judge.reply_to(driver.answer)):
        _give_up("the solver's last guess did not win")


def _send(text: str) -> None:
    try:
        print(text, file=results(), flush=True)
    except OSError as error:
        _give_up("the judge stopped reading" if is_closed_pipe(error) else f"cannot write to stdout: {error}")


def _next_line() -> str | None:
    return sys.stdin.buffer.readline(MAX_LINE).decode(errors="replace") or None


def _give_up(why: str) -> NoReturn:
    remark(why)
    raise typer.Exit(1)
