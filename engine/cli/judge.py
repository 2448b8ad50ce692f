import os
import sys
from contextlib import redirect_stdout, suppress
from typing import BinaryIO

from engine.cli import options
from engine.cli.output import exit_with, remark, run_lines
from engine.disk import check_writable
from engine.files.runs import save_run
from engine.judge import Judge
from engine.programs.lines import LineGuard
from engine.record import Record
from engine.registry import find_problem
from engine.verdict import Verdict
from engine.wording import queries


def judge(
    problem_name: options.ProblemName,
    n: options.N = None,
    pattern: options.Pattern = None,
    secret: options.SecretText = None,
    secret_file: options.SecretFile = None,
    seed: options.Seed = None,
    save: options.Save = None,
    query_limit: options.QueryLimit = None,
    unlimited: options.Unlimited = False,
) -> None:
    """Be the judge on stdin and stdout, with the verdict on stderr."""
    problem = find_problem(problem_name)
    limits = options.make_limits(None, None, query_limit, unlimited)
    case = options.make_case(problem, n, pattern, secret, secret_file, seed, unlimited)
    if save:
        check_writable(save)
    referee = Judge(case, limits.query_limit(problem, case.n))
    protocol = sys.stdout.fileno()
    with redirect_stdout(sys.stderr):  # whatever a problem file prints is not a reply
        _converse(referee, sys.stdin.buffer, protocol)
    record = Record(case, "stdin", referee.limit, referee.transcript, outcome=referee.outcome)
    remark(*run_lines(record, referee.count))
    if save:
        save_run(record, save)
    exit_with(record.outcome)


def _converse(referee: Judge, player: BinaryIO, protocol: int) -> None:
    guard = LineGuard(referee)
    _send(referee.opening, protocol)
    while referee.outcome is None:
        line = player.readline(guard.max_bytes + 1)
        if not line:
            referee.end(Verdict.NO_ANSWER, f"the input ended with no answer, after {queries(referee.count)}")
        elif (reply := guard.hear(line)) is not None:
            _send(reply, protocol)


def _send(line: str, protocol: int) -> None:
    # A player that has stopped reading may have written its answer already, so judging goes on.
    with suppress(BrokenPipeError):
        os.write(protocol, f"{line}\n".encode())
