"""Sweeps for the tests and the benchmarks."""

from contextlib import nullcontext

from typer.testing import CliRunner

from engine import Verdict, find_problem
from engine.cli.app import app
from engine.experiments.plan import Plan, PlannedPlayer, Size, Trial
from engine.experiments.planning import Request, build_programs, make_plan
from engine.experiments.results import Results
from engine.limits import Limits
from engine.player import Player


def planned(name, solvers, sizes, trials=2, patterns=(), programs=(), **limits):
    built = list(build_programs(Player(path.name, (str(path),)) for path in programs))
    request = Request(find_problem(name), solvers, built, sizes, patterns, trials, 1, Limits(**limits))
    return request, Results(make_plan(request))


class PoolInProcess(nullcontext):
    """For tests in which no worker dies or is cancelled, since starting one costs more than their trials."""

    def __init__(self, work, limits, jobs):
        super().__init__(self)
        self._work = work

    def results(self, tasks, wanted, deadline=None):
        return ((task, self._work(task)) for task in tasks if task and wanted(task))


def in_process(*words):
    """A command of `queryscope-cli`, whose errors are raised."""
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)


def made_up(counts, limit=5120, largest=2048, patterns=("random",)):
    """Of And Password. `counts` has each player's counts at each N, with None for a time-out.

    The counts at one N go to the patterns in turn.
    """
    sizes = sorted({n for each in counts.values() for n in each})
    trials = max(len(row) for each in counts.values() for row in each.values()) // len(patterns)
    plan = Plan(
        "and-password",
        "And Password",
        None,
        tuple(map(PlannedPlayer, counts)),
        tuple(Size(n, limit, n // 2) for n in sizes),
        patterns,
        trials,
        1,
        Limits(),
        Size(largest, limit, largest // 2),
    )
    results = Results(plan)
    for key in plan.keys():  # noqa: SIM118
        row = counts[key.solver].get(key.n, ())
        if (place := (key.trial - 1) * len(patterns) + patterns.index(key.pattern)) < len(row):
            verdict = Verdict.TIME_LIMIT if row[place] is None else Verdict.ACCEPTED
            count = 50 if row[place] is None else row[place]
            results.add(Trial(*key, plan.seed_of(key), count, verdict, 0.1))
    return results
