import csv

import pytest

from engine import find_problem
from engine.experiments.limit_report import LimitReport
from engine.experiments.plan import Meant
from engine.experiments.schedule import Whole
from engine.experiments.sizes import default_sizes
from engine.experiments.summary import headings, summarise
from engine.experiments.sweep import Sweep
from engine.experiments.sweep_csv import export_csv
from engine.experiments.sweep_file import open_sweep, save_sweep
from tests.helpers import written
from tests.sweeps import planned

PRICED = """
from engine import Problem, solver

class Priced(Problem):
    name = "priced"
    def random_public(self, n, rng): return [rng.choice([20, 40])]
    def query_limit(self, n): return self.public[0]
    def query_cost(self, query): return 10
    def random_secret(self, n, rng): return [1]
    def read_query(self, n, line): return line.integer(1, 9)
    def reply(self, secret, query): return 0

@solver("priced", "three")
def three(n, rng, public):
    for query in 1, 2, 3:
        yield query
    return [1]
"""


@pytest.mark.usefixtures("no_workers")
def test_a_cost_is_held_against_each_cases_own_limit_in_a_problem_with_no_n(tmp_path):
    request, results = planned(written(tmp_path / "priced.py", PRICED), [], None, 12)
    list(Sweep(Whole(results), request.problem, jobs=1).run())
    save_sweep(results, tmp_path / "sweep")
    results = open_sweep(tmp_path / "sweep")
    limits = [results.limit_of(trial) for trial in sorted(results.trials, key=lambda trial: trial.key)]
    assert set(limits) == {20, 40}
    assert (headings(results.plan)[2], summarise(results)[0].cells()) == (
        "Worst cost",
        ("three", "–", "30", "yes", "0 of 12"),
    )
    export_csv(results, tmp_path / "t.csv")
    rows = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert [(row["queries"], row["cost"], row["verdict"]) for row in rows] == [
        ("3", "30", "accepted" if limit == 40 else "query-limit") for limit in limits
    ]
    results.mark({"three": Meant.PASS})
    assert next(LimitReport(results, 1).lines()).startswith(
        f"At each case's own limit, three fails {limits.count(20)} of 12"
    )


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("tournament", list(range(1, 18))),
        ("bit-change", [8, 32, 128, 512, 2048, 8192, 32_768, 131_072, 200_000]),
        ("prime-or-not", [100]),
    ],
)
def test_the_default_sizes_suit_the_problems_range(name, sizes):
    assert default_sizes(find_problem(name)) == sizes
