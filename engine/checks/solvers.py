"""Checks of a solver."""

import time
from collections.abc import Iterator
from functools import partial

import numpy as np

from engine.case import Case, most_cases
from engine.checks.moves import check_revealed
from engine.checks.samples import Samples, require
from engine.experiments.stress_report import describe_case
from engine.knowledge.analysis import analyse
from engine.knowledge.listing import all_secrets
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem
from engine.record import Record
from engine.registry import find_solver
from engine.run import start_run
from engine.verdict import Verdict
from engine.wording import counted

SECONDS = 1.5  # for the sizes short of the largest
SMALL_N = 64
EXHAUSTIVE_SECRETS = 120


def check_solver(samples: Samples, name: str) -> str:
    """Only the default solver must keep to the query limit: a naive one is there to show what the limit forbids."""
    problem, solver = samples.problem, find_solver(samples.problem, name)
    sizes = [n for n in solver.sizes or samples.sizes if problem.min_n <= n <= samples.sizes[-1]]
    require(sizes, "it takes no size that the problem has")
    is_default = solver is find_solver(problem, None)
    is_generic = isinstance(solver.method, partial)  # one that is offered to every problem
    runs, largest = 0, 0
    for case in _cases(samples, sizes, to_the_end=is_default and not is_generic):
        record = _play(case, name)
        assert record.last.outcome is not None
        so_far = f"right in {counted(runs, 'run')}, but " if runs else ""
        if is_generic and record.last.outcome.verdict is Verdict.NO_ANSWER:
            return f"{so_far}the listed queries do not settle {describe_case(case)}"
        if (over := _over_limit(record)) is not None:
            require(is_generic or not is_default, f"the default solver is {over}")
            return so_far + over
        _require_accepted(record)
        if len(case.secret) <= SMALL_N and case.pattern == "random" and not case.later:
            check_repeat(record)
        runs, largest = runs + 1, max(largest, case.n)
    return f"accepted in {counted(runs, 'run')}" + f", up to N = {largest}" * problem.has_n


def check_run(case: Case, solver: str) -> Record:
    """The run must end in the right answer, however many queries it takes."""
    return _require_accepted(_play(case, solver))


def check_repeat(record: Record) -> None:
    """The same seed must give the same run, and what its replies prove must be true and only grow."""
    where = describe_case(record.case)
    again = _play(record.case, record.player).transcript
    require(again.packed() == record.transcript.packed(), f"the same seed gives another run at {where}")
    check_revealed(record.case, record.transcript)
    require(
        not np.any(np.diff(analyse(record.transcript).bits) > 1e-6),
        f"a reply undoes what was proved at {where}",
    )


def _play(case: Case, solver: str) -> Record:
    with start_run(case, Player(solver), Limits(unlimited=True), draw=len(case.secret) <= SMALL_N) as run:
        run.finish()
    return run.record


def _require_accepted(record: Record) -> Record:
    outcome = record.last.outcome
    assert outcome is not None
    require(outcome.accepted, f"{outcome.verdict} at {describe_case(record.case)}: {outcome.message}")
    require(not outcome.warnings, f"at {describe_case(record.case)}: {'; '.join(outcome.warnings)}")
    return record


def _over_limit(whole: Record) -> str | None:
    """For a run that is right, or that was stopped only by the size of its transcript."""
    if whole.last.outcome and whole.last.outcome.verdict not in (Verdict.ACCEPTED, Verdict.QUERY_LIMIT):
        return None
    first = whole.case
    spent = [record.transcript.spent(len(record.transcript)) for record in whole.records]
    limits = [case.problem.query_limit(case.n) for case in first.cases]
    shared = first.problem.shared_limit(len(first.cases), first.n)
    for used, limit in (*zip(spent, limits, strict=False), (sum(spent), shared)):
        if limit is not None and used > limit:
            return f"over the limit of {limit:,} at {describe_case(first)}"
    return None


def _cases(samples: Samples, sizes: list[int], to_the_end: bool) -> Iterator[Case]:
    """From the smallest size up until the time is used; and the largest, if it must go to the end."""
    deadline, reached = time.monotonic() + SECONDS, None
    for n in samples.each(sizes):
        for case in _cases_at(samples.problem, n, several=n - samples.problem.min_n == sizes.index(n)):
            if time.monotonic() > deadline:
                if to_the_end and reached != sizes[-1]:
                    yield from (Case.draw(samples.problem, n, 1) for n in samples.each(sizes[-1:]))
                return
            yield case
            reached = n


def _cases_at(problem: Problem, n: int, several: bool) -> Iterator[Case]:
    patterns = problem.patterns() if problem.secret_length(n) <= SMALL_N else ["random"]
    yield from (Case.draw(problem, n, n, pattern) for pattern in patterns)
    if several and problem.max_cases > 1:
        yield Case.draw(problem, n, n).first_of(min(3, most_cases(problem, n)))
    typical = problem.typical(n)
    if problem.n_is_hidden or (typical.secret_count(n) or 0) > EXHAUSTIVE_SECRETS:
        return
    secrets = all_secrets(typical, n)
    if secrets is not None and len(secrets) <= EXHAUSTIVE_SECRETS:
        yield from (Case(typical, n, tuple(row), seed) for seed, row in enumerate(secrets.tolist()))
