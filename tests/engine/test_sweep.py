import csv
import json
import subprocess
from contextlib import closing

import pytest

from engine import Case, QueryscopeError, Verdict, find_problem, play
from engine.experiments import sweep
from engine.experiments.plan import Trial, make_plan, read_sizes, spread_sizes
from engine.experiments.results import Results
from engine.experiments.summary import summarise
from engine.experiments.sweep import Sweep, kept_run
from engine.experiments.sweep_file import export_csv, open_sweep
from engine.files.runs import open_run
from engine.limits import Limits
from engine.player import Player
from tests.helpers import CLI, DATA, EXAMPLES, cli, eventually, written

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


def planned(name, solvers, sizes, trials=2, patterns=(), program=None, **limits):
    return Results(
        make_plan(find_problem(name), solvers, program, sizes, patterns, trials, 1, Limits(**limits))
    )


def swept(name, *arguments, jobs=1, keep_in=None, **options):
    results = planned(name, *arguments, **options)
    running = Sweep(results, find_problem(name), options.get("program"), keep_in)
    assert list(running.run(jobs)) == results.trials
    assert running.progress() == (len(results.trials), len(results.trials), 0)
    return results


def counts(results):
    return {trial.key: (trial.seed, trial.queries, trial.verdict) for trial in results.trials}


@pytest.fixture
def troubled(tmp_path):
    return written(tmp_path / "troubled.py", TROUBLED)


def test_a_trial_depends_on_its_own_seed_alone():
    whole = swept("and-password", ["two-probes", "all-ones"], [7, 20, 31], 3, ["random", "sorted"], jobs=2)
    part = swept("and-password", ["two-probes"], [20], 2, ["sorted"])
    assert len(whole.trials) == 30
    assert counts(part).items() < counts(whole).items()
    assert len({(trial.pattern, trial.n, trial.trial, trial.seed) for trial in whole.trials}) == 18
    for trial in whole.trials:
        case = Case.draw(find_problem("and-password"), trial.n, trial.seed, trial.pattern)
        assert len(play(case, trial.solver).transcript) == trial.queries


def test_run_reproduces_a_row_past_the_statements_size_and_limit(tmp_path):
    arguments = "and-password", "--solver", "two-probes"
    done = cli("sweep", *arguments, "--sizes", "3000", "--trials", 1, "--csv", tmp_path / "out.csv")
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
    assert (done.returncode, row["verdict"]) == (0, "query-limit")
    assert "from N = 3000" in done.stdout
    case = [word for key in ("n", "pattern", "seed") for word in (f"--{key}", row[key])]
    assert json.loads(cli("run", *arguments, *case, "--unlimited", "--json").stdout)["queries"] == int(
        row["queries"]
    )


def test_a_worker_that_dies_costs_one_trial(troubled):
    results = swept(troubled, ["dies"], [4, 5, 6], 1, jobs=2)
    (failed,) = [trial for trial in results.trials if not trial.solved]
    assert (len(results.trials), failed.n, failed.verdict) == (3, 5, Verdict.RUNTIME_ERROR)


def test_a_death_among_cheap_trials_sent_together_still_costs_one(troubled, monkeypatch):
    monkeypatch.setattr(sweep, "BATCH_SECONDS", 3600)
    results = swept(troubled, ["dies-if-sorted"], [4], 1, ["random", "reversed", "sorted", "many-ones-first"])
    assert len(results.trials) == 4
    assert [trial.pattern for trial in results.trials if not trial.solved] == ["sorted"]


def test_a_solver_out_of_time_is_skipped_at_larger_sizes_and_failures_are_not_averaged(troubled, tmp_path):
    results = swept(troubled, ["spins", "=raises"], [4, 5, 6, 7], 1, seconds=0.3)
    spins, raises = summarise(results)
    assert spins.failures == "1 of 2 (time-limit); skipped from N = 6"
    assert (raises.failures, raises.worst) == ("1 of 4 (runtime-error)", "21 at N = 7")
    assert results.point("=raises", 5).queries.worst is None
    export_csv(results, tmp_path / "out.csv")
    assert "and-password,'=raises,random,5,1," in (tmp_path / "out.csv").read_text()


def test_cancelling_keeps_what_is_done(troubled):
    results = planned(troubled, ["waits"], [4, 5], 1)
    with closing(Sweep(results, find_problem(troubled)).run(2)) as trials:
        next(trials)
    assert ([trial.n for trial in results.trials], results.pending("waits")) == ([4], {5: 1})


def test_the_same_command_carries_on_after_a_kill_and_another_is_refused(troubled, tmp_path):
    file = tmp_path / "sweep.jsonl"
    command = ["sweep", troubled, "--solver", "waits", "--sizes", "3-6", "--jobs", "1", "--save", str(file)]
    with subprocess.Popen([CLI, *command], stderr=subprocess.DEVNULL) as first:
        try:
            eventually(lambda: file.exists() and file.read_bytes().count(b"\n") == 11)
        finally:
            first.kill()
    before = file.read_bytes()
    file.write_bytes(before + b'{"solver":"wai')
    (tmp_path / "gate").touch()
    assert "carrying on from the 10 trials" in cli(*command).stderr
    after = file.read_bytes()
    assert after.startswith(before)
    assert [len(point.solved) for point in open_sweep(file).points("waits")] == [5] * 4
    refused = cli(*command, "--trials", 6)
    assert (refused.returncode, file.read_bytes()) == (2, after)
    assert "holds a different sweep (it differs in its trials)" in refused.stderr


def test_a_programs_worst_and_failed_runs_are_kept(tmp_path):
    program = Player.of_program([str(EXAMPLES / "and_password_faulty.py")]).built()
    results = swept("and-password", [], [4, 5], 3, program=program, keep_in=tmp_path / "runs", jobs=2)
    kept = [*results.point(program.name, 4).failed, results.point(program.name, 5).queries.worst]
    files = [kept_run(tmp_path / "runs", results.plan, trial.key) for trial in kept]
    assert sorted((tmp_path / "runs").iterdir()) == sorted(files)
    assert [open_run(file).outcome.verdict for file in files] == [Verdict.WRONG_ANSWER] * 3 + [
        Verdict.ACCEPTED
    ]


def test_of_equal_runs_the_first_is_kept_even_if_it_finishes_last(tmp_path):
    program = Player.of_program([str(EXAMPLES / "and_password_faulty.py")]).built()
    results = planned("and-password", [], [3], program=program)
    first, second = results.plan.keys()
    results.add(Trial(*second, 0, 3, Verdict.ACCEPTED, 0))
    (trial,) = Sweep(results, find_problem("and-password"), program, tmp_path).run(1)
    assert results.point(program.name, 3).queries.worst == trial
    assert list(tmp_path.iterdir()) == [kept_run(tmp_path, results.plan, first)]


def test_the_table_takes_another_limit():
    results = open_sweep(DATA / "sweep_v1.jsonl")
    assert [row.over_limit for row in summarise(results)] == ["from N = 128", "never"]
    assert [row.over_limit for row in summarise(results, limit=27)] == ["from N = 8", "from N = 128"]


def test_sizes():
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
            import colorsys
            open({str(tmp_path / "plays")!r}, "a").write("x")
            return (yield from solve(n, rng))
        """
    results = swept(str(written(tmp_path / "late.py", source)), ["late"], [4], 3)
    assert len(results.trials) == 3
    assert (tmp_path / "plays").read_text() == "x" * 4
