"""The checks that every problem and solver must pass. Each raises QueryscopeError, or says what it covered."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

import numpy as np

from engine.case import Case
from engine.errors import Fault, QueryscopeError
from engine.experiments.plan import spread_sizes
from engine.experiments.stress_report import describe_case
from engine.judge import Judge, as_reply
from engine.knowledge.analysis import analyse
from engine.knowledge.listing import all_secrets
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem, Query
from engine.record import Record
from engine.registry import find_solver
from engine.run import start_run
from engine.wording import counted, quoted

JUNK = ("", "x", "0", "-1", "1 x", "1.5 2", "1 " * 70, "9" * 5000, f"1 {2**64 + 2}", "٣ ٤")
SECONDS_PER_SOLVER = 8


def checks(problem: Problem) -> Iterator[tuple[str, Callable[[], str]]]:
    for name, check in (
        ("secrets", check_secrets),
        ("answers", check_answers),
        ("bad lines", check_bad_lines),
        ("queries", check_queries),
        ("list of secrets", check_listing),
    ):
        yield name, partial(check, problem)
    for solver in problem.solvers:
        yield f"solver {solver}", partial(check_solver, problem, solver)


def check_secrets(problem: Problem) -> str:
    for n in _sizes(problem):
        for pattern in problem.patterns():
            case = Case.draw(problem, n, 1, pattern)
            _require(
                case == Case.draw(problem, n, 1, pattern),
                f"{pattern} must draw only from the rng it is given",
            )
            Case.given(problem, case.secret, n=n)
    return "every pattern gives a legal secret, and the same one from the same seed"


def check_answers(problem: Problem) -> str:
    for n in _sizes(problem):
        judge = Judge(case := Case.draw(problem, n, 1), 0)
        judge.hear(problem.answer_line(problem.answer_for(case.secret)))
        why = judge.outcome.message if judge.outcome else "it is not taken for an answer"
        _require(
            bool(judge.outcome and judge.outcome.accepted), f"at N = {n} the right answer is refused: {why}"
        )
    answer = tuple(problem.answer_for(case.secret))
    others = (Case.draw(problem, n, seed).secret for seed in range(2, 30))
    _require(
        not all(problem.is_correct(other, answer) for other in others), "one answer is right for every secret"
    )
    return "the right answer is accepted, and a wrong one is not"


def check_bad_lines(problem: Problem) -> str:
    for n in _sizes(problem)[:3]:
        for marker in problem.query_marker, problem.answer_marker:
            for junk in JUNK:
                judge = Judge(Case.draw(problem, n, 1), None)
                judge.hear(f"{marker} {junk}")
    return "nonsense gets a verdict and never an exception"


def check_queries(problem: Problem) -> str:
    tried = 0
    for n in _sizes(problem)[:3]:
        case = Case.draw(problem, n, 1)
        for query in _sample_queries(case):
            text, reply = problem.write_query(query), as_reply(problem.reply(case.secret, query))
            for copy in problem.parse_query(n, text), problem.unpack(n, problem.pack(query)):
                _require(
                    problem.write_query(copy) == text, f"{quoted(text)} changes when written and read back"
                )
                same = as_reply(problem.oracle(case.secret)(copy)) == reply
                _require(same, f"{quoted(text)} gets different replies from one secret")
            _require(
                len(str(reply).strip().splitlines()) == 1, f"the reply to {quoted(text)} is not one line"
            )
            tried += 1
    return f"{counted(tried, 'query', 'queries')} read back as written, with steady replies"


def check_listing(problem: Problem) -> str:
    largest = None
    for n in range(problem.min_n, min(problem.max_n, problem.min_n + 5) + 1):
        secrets = all_secrets(problem, n)
        if secrets is None:
            break
        rows = list(map(tuple, secrets.tolist()))
        _require(len(set(rows)) == len(rows), f"at N = {n} all_secrets repeats a secret")
        _require(problem.secret_count(n) in (None, len(rows)), f"at N = {n} secret_count is not {len(rows)}")
        for seed in range(20 if len(rows) < 1000 else 2):
            secret = Case.draw(problem, n, seed).secret
            found = any(problem.is_correct(secret, tuple(problem.answer_for(row))) for row in rows)
            _require(found, f"at N = {n} all_secrets leaves out {secret}")
        largest = n
    return f"distinct and complete, checked up to N = {largest}" if largest else "none, so no exact knowledge"


def check_solver(problem: Problem, name: str, seconds: float = SECONDS_PER_SOLVER) -> str:
    """Only the default solver must keep to the query limit: a naive one is there to show what the limit forbids."""
    solver, deadline = find_solver(problem, name), time.monotonic() + seconds
    sizes = [n for n in solver.sizes or _sizes(problem) if n <= problem.max_n]
    runs, largest = 0, None
    for case in _solver_cases(problem, sizes):
        record = check_run(case, name)
        if case.n <= 64 and case.pattern == "random":
            check_repeat(record)
        runs, largest = runs + 1, case.n
        limit = problem.query_limit(case.n)
        if len(record.transcript) > limit:
            over = f"over the limit of {limit:,} at {describe_case(case)}"
            _require(name != find_solver(problem, None).name, f"the default solver is {over}")
            return f"right in {counted(runs, 'run')}, but {over}"
        if time.monotonic() > deadline and name != problem.default_solver:
            break
    return f"accepted in {counted(runs, 'run')}, up to N = {largest}"


def check_run(case: Case, solver: str) -> Record:
    """The run must end in the right answer, however many queries it takes."""
    record = _play(case, solver)
    assert record.outcome is not None
    why = f"{record.outcome.verdict} at {describe_case(case)}: {record.outcome.message}"
    _require(record.outcome.accepted, why)
    return record


def check_repeat(record: Record) -> None:
    """The same seed must give the same run, and the secret must survive what its replies prove."""
    where = describe_case(record.case)
    again = _play(record.case, record.player).transcript
    _require(again.packed() == record.transcript.packed(), f"the same seed gives another run at {where}")
    knowledge = analyse(record.transcript)
    sound = knowledge.listing is None or knowledge.count[-1] > 0
    _require(sound and not np.any(np.diff(knowledge.bits) > 1e-6), f"the replies fit no secret at {where}")


def _play(case: Case, solver: str) -> Record:
    with start_run(case, Player(solver), Limits(unlimited=True)) as run:
        run.finish()
    return run.record


def _solver_cases(problem: Problem, sizes: Iterable[int]) -> Iterator[Case]:
    for n in sizes:
        secrets = all_secrets(problem, n)
        if secrets is not None and len(secrets) <= 120:
            yield from (Case(problem, n, tuple(secret), seed) for seed, secret in enumerate(secrets.tolist()))
        for pattern in problem.patterns() if n <= 64 else ["random"]:
            yield Case.draw(problem, n, n, pattern)


def _sample_queries(case: Case) -> list[Query]:
    problem = case.problem
    queries = list(islice(problem.all_queries(case.n), 50))
    with suppress(QueryscopeError):  # a solver's failure is its own check's to report
        transcript = _play(case, find_solver(problem, None, case.n).name).transcript
        queries += [query for query, _ in islice(transcript, 50)]
    return queries


def _sizes(problem: Problem) -> list[int]:
    small = range(problem.min_n, min(problem.max_n, problem.min_n + 5) + 1)
    return sorted({*small, *spread_sizes(problem.min_n, problem.max_n, 10), *problem.awkward_sizes})


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Fault(otherwise)
