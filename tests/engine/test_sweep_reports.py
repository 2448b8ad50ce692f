import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine import Verdict, find_problem
from engine.experiments.limit_report import LimitReport, chance_of, percent
from engine.experiments.plan import Meant, Size, Trial
from engine.experiments.summary import summarise
from engine.experiments.sweep_file import open_sweep
from engine.experiments.worst_n import WorstN, closest
from tests.helpers import DATA
from tests.sweeps import made_up

COUNTS = st.lists(st.one_of(st.none(), *[st.integers(0, 12)] * 9), min_size=1, max_size=4)


def marked(passing, failing, limit=100, **options):
    results = made_up({name: {64: row} for name, row in (passing | failing).items()}, limit, **options)
    results.mark(dict.fromkeys(passing, Meant.PASS) | dict.fromkeys(failing, Meant.FAIL))
    return results


def over_limit(results, **options):
    return [row.cells()[3] for row in summarise(results, **options)]


def test_the_table_takes_another_limit():
    results = open_sweep(DATA / "sweep_v1.jsonl")
    assert [row.first_over_limit for row in summarise(results)] == [128, None]
    assert [row.first_over_limit for row in summarise(results, limit=27)] == [8, 128]
    assert over_limit(results)[1] == "not up to N = 128"


def test_the_table_says_how_far_it_measured_and_estimates_the_rest():
    sizes = 32, 64, 128, 256
    counts = {
        "square": {n: [n * n // 4] for n in sizes},
        "line": {n: [3 * n] for n in sizes},
        "square to the end": {n: [n * n // 4] for n in (*sizes, 1000)},
        "line to the end": {n: [3 * n] for n in (*sizes, 1000)},
    }
    assert over_limit(made_up(counts, 25_000, 1000)) == [
        "not up to N = 256; from N ≈ 320 (estimate)",  # N² / 4 passes 25,000 at 317
        "not up to N = 256",
        "from N = 1000 (estimate: 320)",
        "never",
    ]


def test_a_quick_sweeps_own_lack_of_time_is_not_put_as_the_players():
    results = made_up({"a": {8: [20], 40: [90]}, "b": {8: [28]}})
    results.plan = replace(results.plan, quick=True)
    assert [row.cells()[4] for row in summarise(results)] == ["0 of 2", "0 of 1; no time for larger N"]


@given(st.lists(COUNTS, min_size=1, max_size=2), st.lists(COUNTS, min_size=1, max_size=2))
def test_the_separating_limits_are_those_that_trying_each_finds(passing, failing):
    def limits_where(enough):
        def losses(row, limit):
            return [count is None or count > limit for count in row]

        return [
            limit
            for limit in range(20)
            if not any(any(losses(row, limit)) for row in passing)
            and all(enough(losses(row, limit)) for row in failing)
        ]

    named = (
        {f"{kind}{k}": row for k, row in enumerate(rows)} for kind, rows in (("p", passing), ("f", failing))
    )
    report = LimitReport(marked(*named), 64)
    for span, enough in (report.separating, any), (report.surely_separating, all):
        assert [limit for limit in range(20) if span and span.least <= limit <= span.most] == limits_where(
            enough
        )
    assert report.headline().startswith("No limit") == (not limits_where(any))


@pytest.mark.parametrize(("failures", "trials"), [(0, 1), (0, 50), (1, 10), (7, 300), (9, 10)])
def test_at_the_bound_so_few_failures_come_one_time_in_twenty(failures, trials):
    p = chance_of(failures, trials).at_most
    assert sum(
        math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(failures + 1)
    ) == pytest.approx(0.05)


def test_a_bound_is_never_rounded_down():
    assert [percent(share, math.ceil) for share in (0.0581, 0.000_012_01, 0.5, 1)] == [
        "5.9%",
        "0.0013%",
        "50%",
        "100%",
    ]


def test_the_report_names_the_patterns_and_bounds_the_chance():
    results = marked({"fast": [80, 90] * 25}, {"slow": [95, 150] * 25}, patterns=("random", "sorted"))
    report = LimitReport(results, 64, tests=10)
    assert report.headline() == "Any limit from 90 to 149 separates them at N = 64, so 100 does."
    sure, fast, slow, _ = report.lines()
    assert sure.startswith("Up to 94, those meant to fail lose every trial")
    assert "fast fails 0 of 50 trials" in fast
    assert "one test is at most 5.9%; of failing a set of 10, at most 46%" in fast
    assert slow.endswith("slow is defeated by sorted (25 of 25), not by random.")
    assert "fast fails 25 of 50 trials, on sorted (25 of 25)" in "".join(LimitReport(results, 64, 85).lines())
    assert LimitReport(results, 64, pattern="sorted").surely_separating == (90, 149)


@pytest.mark.parametrize("peak", [700, 1377])
def test_the_search_spends_its_trials_near_the_worst_size(peak):
    results = made_up({"two-probes": {8: [100]}})
    search = WorstN(results, find_problem("and-password"), ["two-probes"], 3600)
    for (key,), _ in zip(search.batches(), range(400), strict=False):
        count = round(2500 + 2500 * math.exp(-abs(key.n - peak) / 150)) + results.plan.seed_of(key) % 30
        results.add(trial := Trial(*key, 0, count, Verdict.ACCEPTED, 0, extra=Size(key.n, 5120, None)))
        search.heard(key, trial, 0.01)
    assert abs(closest(results, "two-probes").trial.n - peak) <= 5
    assert sum(abs(trial.n - peak) < 100 for trial in results.trials) > 200  # a tenth of the sizes
