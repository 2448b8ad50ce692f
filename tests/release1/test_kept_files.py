import csv
import hashlib
import json
import shutil

import pytest

from engine import Case, find_problem
from tests.release1.places import CLI, FILES, KEPT, WINDOW, kept, started

REPLAYS = kept("replays.json")
SWEEP = ["--sizes", "4,8", "--trials", 2, "--pattern", "random", "--pattern", "sorted", "--jobs", 1]


@pytest.mark.parametrize("name", REPLAYS)
def test_a_kept_run_replays_as_it_did(cli, name):
    rules = ["--problem", FILES / "every_method.py"] * name.startswith("problem-file")
    done = cli("replay", KEPT / "runs" / name, "--json", *rules)
    facts, then = json.loads(done.stdout), REPLAYS[name]
    assert {key: facts[key] for key in then} == then
    assert done.returncode == (then["verdict"] not in ("accepted", None))


def test_a_run_of_a_problem_file_opens_without_the_file(cli):
    facts = json.loads(cli("replay", KEPT / "runs" / "problem-file.json", "--json").stdout)
    assert (facts["judged"], facts["verdict"], facts["queries"]) == (False, "accepted", 5)


@pytest.mark.parametrize("name", ["and-password", "zamboni", "passcode"])
def test_a_seed_gives_the_secret_that_it_gave(name):
    problem = find_problem(name)
    for key, digest in kept("secrets.json")[name].items():
        pattern, n, seed = key.split()
        secret = Case.draw(problem, int(n), int(seed), pattern).secret
        assert hashlib.sha256(repr(secret).encode()).hexdigest()[:12] == digest, key


def trials_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def test_a_half_done_sweep_carries_on(tmp_path):
    file, table = shutil.copy(KEPT / "half-sweep.jsonl", tmp_path / "sweep.jsonl"), tmp_path / "sweep.csv"
    solvers = ["--solver", "all-pairs", "--solver", "two-probes"]
    done = started(CLI, "sweep", "and-password", *SWEEP, *solvers, "--save", file, "--csv", table)
    assert done.returncode == 0, done.stderr
    before, now = trials_of(KEPT / "half-sweep.jsonl"), trials_of(file)
    assert [{key: new[key] for key in old} for old, new in zip(before, now, strict=False)] == before
    keys = ["solver", "pattern", "n", "trial", "seed", "queries", "verdict"]
    whole = sorted([str(trial[key]) for key in keys] for trial in trials_of(KEPT / "whole-sweep.jsonl"))
    assert sorted([str(trial[key]) for key in keys] for trial in now) == whole
    rows = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    assert sorted([row[key] for key in keys] for row in rows) == whole
    assert list(rows[0])[:9] == ["problem", *keys, "seconds"]


def test_the_window_opens_a_kept_run_and_exports_a_kept_sweep(tmp_path):
    run = started(WINDOW, KEPT / "runs" / "program.json", "--step", 2, "--screenshot", tmp_path / "run.png")
    assert (run.returncode, run.stderr) == (0, "")
    assert (tmp_path / "run.png").read_bytes().startswith(b"\x89PNG")
    plot = tmp_path / "plot.svg"
    assert started(WINDOW, KEPT / "half-sweep.jsonl", "--export", plot, "--measure", "per-n").returncode == 0
    assert "two-probes" in plot.read_text(encoding="utf-8")
