import csv
import json
import subprocess
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from engine import Case, QueryscopeError, Verdict, find_problem, play
from engine.errors import PluginError
from engine.experiments import pool, quick, schedule
from engine.experiments.kept_runs import kept_run
from engine.experiments.plan import Trial, spread_sizes
from engine.experiments.quick import Quick
from engine.experiments.schedule import More, Whole
from engine.experiments.sizes import default_sizes, read_sizes
from engine.experiments.summary import summarise
from engine.experiments.sweep import Sweep
from engine.experiments.sweep_csv import export_csv
from engine.experiments.sweep_file import open_sweep, save_sweep
from engine.files.runs import open_run
from engine.limits import Limits
from engine.programs.system.tree import family_of
from tests.helpers import CLI, EXAMPLES, GUESS, eventually, is_gone, written
from tests.sweeps import in_process, planned

TROUBLED = """
import os, time
from pathlib import Path
from engine import solver
from solvers.and_password.all_pairs import solve

def troubled(name, trouble):
    def method(n, rng):
        if n == 5:
            trouble()
        return (yield from solve(n, rng))
    return solver("and-password", name)(method)

def spin():
    while True: pass

def wait_for_the_gate():
    while not Path(__file__).with_name("gate").exists(): time.sleep(0.02)

dies = troubled("dies", lambda: os.kill(os.getpid(), 9))
spins = troubled("spins", spin)
raises = troubled("=raises", lambda: 1 / 0)
waits = troubled("waits", wait_for_the_gate)

@solver("and-password", "dies-if-sorted")
def dies_if_sorted(n, rng):
    answer = yield from solve(n, rng)
    return os._exit(1) if answer == sorted(answer) else answer
"""


def swept(*arguments, jobs=1, keep_in=None, **options):
    request, results = planned(*arguments, **options)
    running = Sweep(Whole(results), request.problem, request.programs, keep_in, jobs)
    assert list(running.run()) == results.trials
    assert running.progress() == (len(results.trials), len(results.trials), 0, 1)
    return results


def counts(results):
    return {trial.key: (trial.seed, trial.queries, trial.verdict) for trial in results.trials}


@pytest.fixture
def troubled(tmp_path):
    return written(tmp_path / "troubled.py", TROUBLED)


def test_a_trial_depends_on_its_own_seed_alone(request):
    whole = swept("and-password", ["two-probes", "all-ones"], [7, 20, 31], 3, ["random", "sorted"], jobs=2)
    request.getfixturevalue("no_workers")
    part = swept("and-password", ["two-probes"], [20], 2, ["sorted"])
    assert len(whole.trials) == 30
    assert counts(part).items() < counts(whole).items()
    assert len({(trial.pattern, trial.n, trial.trial, trial.seed) for trial in whole.trials}) == 18
    for trial in whole.trials:
        case = Case.draw(find_problem("and-password"), trial.n, trial.seed, trial.pattern)
        assert len(play(case, trial.solver).transcript) == trial.queries


@pytest.mark.usefixtures("no_workers")
def test_run_reproduces_a_row_past_the_statements_size_and_limit(tmp_path):
    arguments = "and-password", "--solver", "two-probes"
    done = in_process("sweep", *arguments, "--sizes", "3000", "--trials", 1, "--csv", tmp_path / "out.csv")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert list(row) == [
        "problem",
        "solver",
        "pattern",
        "n",
        "trial",
        "seed",
        "queries",
        "verdict",
        "seconds",
    ]
    assert (done.exit_code, row["verdict"]) == (0, "query-limit")
    assert "from N = 3000" in done.stdout
    case = [word for key in ("n", "pattern", "seed") for word in (f"--{key}", row[key])]
    assert json.loads(in_process("run", *arguments, *case, "--unlimited", "--json").stdout)["queries"] == int(
        row["queries"]
    )


def test_a_worker_that_dies_costs_one_trial(troubled):
    results = swept(troubled, ["dies"], [4, 5, 6], 1, jobs=2)
    (failed,) = [trial for trial in results.trials if not trial.solved]
    assert (len(results.trials), failed.n, failed.verdict) == (3, 5, Verdict.RUNTIME_ERROR)


def test_a_death_among_cheap_trials_sent_together_still_costs_one(troubled, monkeypatch):
    monkeypatch.setattr(schedule, "BATCH_SECONDS", 3600)
    results = swept(troubled, ["dies-if-sorted"], [4], 1, ["random", "reversed", "sorted", "many-ones-first"])
    assert len(results.trials) == 4
    assert [trial.pattern for trial in results.trials if not trial.solved] == ["sorted"]


@pytest.mark.usefixtures("no_workers")
def test_a_solver_out_of_time_is_skipped_at_larger_sizes_and_failures_are_not_averaged(troubled, tmp_path):
    results = swept(troubled, ["spins", "=raises"], [4, 5, 6, 7], 1, seconds=0.3)
    spins, raises = (row.cells() for row in summarise(results))
    assert spins[4] == "1 of 2 (time-limit); skipped from N = 6"
    assert (raises[4], raises[2]) == ("1 of 4 (runtime-error)", "21 at N = 7")
    assert np.isnan(results.sample("=raises").curve().mean).tolist() == [False, True, False, False]
    export_csv(results, tmp_path / "out.csv")
    assert "and-password,'=raises,random,5,1," in (tmp_path / "out.csv").read_text()


def test_a_problem_that_loops_is_blamed_and_not_the_solver(tmp_path):
    source = (
        Path(GUESS)
        .read_text()
        .replace(
            "def reply(self, secret, query):", "def reply(self, secret, query):\n        while True: pass"
        )
    )
    with pytest.raises(PluginError, match=r"loop\.py, line \d+: it was still running"):
        swept(written(tmp_path / "loop.py", source), [], [9], 1, seconds=2)


def test_cancelling_keeps_what_is_done(troubled):
    request, results = planned(troubled, ["waits"], [4, 5], 1)
    with closing(Sweep(Whole(results), request.problem, jobs=2).run()) as trials:
        next(trials)
    assert ([trial.n for trial in results.trials], results.pending(results.player("waits"))) == ([4], {5: 1})


@pytest.mark.usefixtures("no_workers")
def test_the_same_command_carries_on_after_a_kill_and_another_is_refused(troubled, tmp_path):
    file = tmp_path / "sweep.jsonl"
    command = ["sweep", troubled, "--solver", "waits", "--sizes", "3-6", "--jobs", "1", "--save", str(file)]
    with subprocess.Popen([CLI, *command], stderr=subprocess.DEVNULL) as first:
        try:
            eventually(lambda: file.exists() and file.read_bytes().count(b"\n") == 11)
            with pytest.raises(QueryscopeError, match="another sweep is writing to"):
                in_process(*command)
        finally:
            family = family_of(first.pid)
            first.kill()
    eventually(lambda: all(map(is_gone, family)))
    before = file.read_bytes()
    file.write_bytes(before + b'{"solver":"wai')
    (tmp_path / "gate").touch()
    assert "carrying on from the 10 trials" in in_process(*command).stderr
    after = file.read_bytes()
    assert after.startswith(before)
    assert sorted(trial.n for trial in open_sweep(file).trials if trial.solved) == sorted([3, 4, 5, 6] * 5)
    assert not list(tmp_path.glob(".*"))
    with pytest.raises(QueryscopeError, match=r"holds a different sweep \(it differs in its trials\)"):
        in_process(*command, "--trials", 6)
    assert file.read_bytes() == after


@pytest.mark.usefixtures("no_workers")
def test_each_programs_worst_and_failed_runs_are_kept(tmp_path):
    faulty, sound = programs = EXAMPLES / "and_password_faulty.py", EXAMPLES / "and_password.py"
    results = swept("and-password", [], [4, 5], 3, programs=programs, keep_in=tmp_path / "runs")
    kept = [*results.sample(faulty.name).failures(), results.sample(faulty.name).at(5).worst()]
    kept += [results.sample(sound.name).at(n).worst() for n in (4, 5)]
    files = [kept_run(tmp_path / "runs", results.plan, trial.key) for trial in kept]
    assert sorted((tmp_path / "runs").iterdir()) == sorted(files)
    runs = list(map(open_run, files))
    assert [run.outcome.verdict for run in runs] == [Verdict.WRONG_ANSWER] * 3 + [Verdict.ACCEPTED] * 3
    assert [(run.player, len(run.transcript)) for run in runs] == [
        (each.solver, each.queries) for each in kept
    ]


@pytest.mark.usefixtures("no_workers")
def test_of_equal_runs_the_first_is_kept_even_if_it_finishes_last(tmp_path):
    request, results = planned("and-password", [], [3], programs=[EXAMPLES / "and_password_faulty.py"])
    first, second = results.plan.keys()
    results.add(Trial(*second, 0, 3, Verdict.ACCEPTED, 0))
    (trial,) = Sweep(Whole(results), request.problem, request.programs, tmp_path, 1).run()
    assert results.sample(first.solver).worst() == trial
    assert list(tmp_path.iterdir()) == [kept_run(tmp_path, results.plan, first)]


def test_time_spent_suspended_is_not_a_trials(monkeypatch):
    wait, clock, lost = pool.wait, time.monotonic, [0]

    def wait_with_the_lid_shut(*arguments):
        lost[0] += 3600
        return wait(*arguments)

    monkeypatch.setattr(pool, "wait", wait_with_the_lid_shut)
    monkeypatch.setattr(time, "monotonic", lambda: clock() + lost[0])
    monkeypatch.setattr(time, "time", lambda: 2e9 + clock() + lost[0])
    with pool.Pool(time.sleep, Limits(), 1) as workers:
        assert list(workers.results([0.3], lambda task: True)) == [(0.3, None)]


@pytest.mark.usefixtures("no_workers")
def test_a_quick_sweep_drops_a_solver_far_over_the_limit_and_takes_the_rest_to_the_end(monkeypatch):
    monkeypatch.setattr(quick, "QUICK_SECONDS", 3600)
    request, results = planned("and-password", ["all-pairs", "two-probes"], None, None)
    results.plan = replace(results.plan, trials=1)
    list(Sweep(Quick(results), request.problem).run())
    slow, fast = summarise(results)
    assert (slow.first_over_limit, slow.estimated_over_limit) == (128, 100)
    assert slow.measured_up_to <= 512
    assert "far over" in slow.cells()[4]
    assert (fast.cells()[3], fast.measured_up_to, results.count_pending()) == ("never", 2048, 0)


@pytest.mark.usefixtures("no_workers")
def test_a_quick_sweep_gives_no_verdict_on_a_trial_that_it_had_no_time_for(troubled, monkeypatch):
    monkeypatch.setattr(quick, "SOLVER_PATIENCE", 0.05)
    request, results = planned(troubled, ["spins"], [4, 5, 6], 1)
    plan, given_up = Quick(results), []
    heard = plan.heard

    def end_once_given_up(key, trial, seconds):
        given_up.extend([] if trial else [key.n])
        heard(key, trial, seconds)

    monkeypatch.setattr(plan, "heard", end_once_given_up)
    monkeypatch.setattr(Quick, "seconds_left", property(lambda _: -1 if given_up else 3600))
    list(Sweep(plan, request.problem, jobs=1).run())
    assert (given_up, [(trial.n, trial.solved) for trial in results.trials]) == ([5], [(4, True)])


@pytest.mark.usefixtures("no_workers")
def test_more_trials_follow_the_plans_own_and_are_saved_with_them(tmp_path):
    request, results = planned("and-password", ["two-probes", "all-pairs"], [8], 2)
    for n, patterns in (8, ["random"]), (9, ["random", "sorted"]):
        list(Sweep(More(results, ["two-probes"], n, patterns, 3), request.problem, jobs=1).run())
    assert [(trial.n, trial.trial, trial.extra is not None) for trial in results.trials[:4]] == [
        (8, 1, False),
        (8, 2, False),
        (8, 3, True),
        (9, 1, True),
    ]
    save_sweep(results, tmp_path / "sweep")
    again = open_sweep(tmp_path / "sweep")
    assert (again.trials, list(again.patterns), again.sizes[9].limit) == (
        results.trials,
        ["random", "sorted"],
        5120,
    )
    assert (len(again.trials), again.count_pending()) == (9, 2)


def test_sizes():
    assert default_sizes(find_problem("zamboni")) == [8, 16, 32, 64, 128, 256, 512, 513, 1000]
    assert read_sizes("3-5, 16;64") == [3, 4, 5, 16, 64]
    assert spread_sizes(10, 1000, 3) == [10, 100, 1000]
    assert spread_sizes(10, 30, 3, by_ratio=False) == [10, 20, 30]


@pytest.mark.parametrize(
    ("solvers", "sizes", "trials", "words"),
    [
        ([], [], 1, "from 1 to 5,000 sizes"),
        ([], [20_481], 1, "to 20,480"),
        (["all-ones"], [8], 1, "all-ones takes only"),
        (["best"], [8], 1, "has no solver 'best'"),
        ([], [8, 9], 10**6, "the most is 1,000,000"),
    ],
)
def test_a_plan_that_cannot_be_run_is_refused(solvers, sizes, trials, words):
    with pytest.raises(QueryscopeError, match=words):
        planned("and-password", solvers, sizes, trials)


def test_a_trial_that_imported_a_library_is_timed_again(tmp_path):
    source = f"""
        from engine import solver
        from solvers.and_password.all_pairs import solve

        @solver("and-password", "late")
        def late(n, rng):
            import tabnanny
            open({str(tmp_path / "plays")!r}, "a").write("x")
            return (yield from solve(n, rng))
        """
    results = swept(str(written(tmp_path / "late.py", source)), ["late"], [4], 3)
    assert len(results.trials) == 3
    assert (tmp_path / "plays").read_text() == "x" * 4
