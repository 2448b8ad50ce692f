import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from engine import QueryscopeError
from engine.cli.app import app
from tests.helpers import CLI, DATA, GUESS, cli

RUN_KEYS = {"problem", "n", "seed", "solver", "secret", "verdict", "queries", "limit", "message", "warnings"}
SAMPLE = "? 00000\n? 10000\n? 11000\n? 10101\n? 00010\n! 1 4 2 5 3\n"


def invoked(*arguments, stdin=None):
    """In this process, which is quicker; a usage error is raised and not printed."""
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def facts(*arguments):
    return json.loads(invoked(*arguments, "--json").stdout)


def test_list():
    problems = {problem["name"]: problem for problem in facts("list")}
    for problem in problems.values():
        assert {"name", "title", "min_n", "max_n", "patterns", "solvers"} <= set(problem)
        assert all({"name", "summary", "default", "sizes"} <= set(solver) for solver in problem["solvers"])
        assert sum(solver["default"] for solver in problem["solvers"]) == 1
        assert {"random", *["sorted", "reversed"] * (not problem["gallery"])} <= set(problem["patterns"])
    sizes = {solver["name"]: solver["sizes"] for solver in problems["and-password"]["solvers"]}
    assert (sizes["all-pairs"], sizes["all-ones"][:3]) == (None, [3, 7, 15])
    assert "constructed (default)" in invoked("list").stdout


def test_the_seed_that_run_draws_repeats_the_run():
    first = facts("run", "and-password", "--n", 20)
    again = facts("run", "and-password", "--n", 20, "--seed", first["seed"])
    assert {key: first[key] for key in RUN_KEYS} == {key: again[key] for key in RUN_KEYS}
    assert (first["verdict"], first["limit"]) == ("accepted", 5120)


@pytest.mark.parametrize(
    ("options", "status", "verdict", "queries", "limit"),
    [
        ([], 1, "query-limit", 5120, 5120),
        (["--query-limit", 7], 1, "query-limit", 7, 7),
        (["--unlimited"], 0, "accepted", 5151, None),
    ],
)
def test_limits_and_exit_statuses(options, status, verdict, queries, limit):
    done = invoked("run", "and-password", "--n", 102, "--solver", "all-pairs", "--json", *options)
    found = json.loads(done.stdout)
    assert (done.exit_code, found["verdict"], found["queries"], found["limit"]) == (
        status,
        verdict,
        queries,
        limit,
    )


def test_judge_speaks_only_the_protocol_on_stdout_and_replay_finds_the_sample_lucky(tmp_path):
    (tmp_path / "secret").write_text("5\n1 4 2 5 3\n")
    done = cli(
        "judge", "zamboni", "--secret-file", tmp_path / "secret", "--save", tmp_path / "run", input=SAMPLE
    )
    assert (done.returncode, done.stdout) == (0, "5\n0\n1\n3\n2\n2\n")
    assert done.stderr.startswith("accepted")
    found = facts("replay", tmp_path / "run")
    assert set(found) >= RUN_KEYS
    assert [found[key] for key in ("step", "consistent", "determined", "wasted")] == [5, 6, False, [1, 5]]
    assert facts("replay", tmp_path / "run", "--step", 2)["consistent"] == 24
    assert "Lucky: this other secret fits" in invoked("replay", tmp_path / "run").stdout


@pytest.mark.parametrize(
    ("said", "heard", "verdict"),
    [
        (b"? 1 2\n", b"3\n0\n", b"no-answer"),
        (b"? 1 1\n? 1 2\n", b"3\n-1\n", b"invalid-output"),
        (b"\xff\n", b"3\n", b"invalid-output"),
        (b"1" * 5 * 2**20, b"3\n", b"invalid-output"),
        (b"\r\n! 1 2 3", b"3\n", b"wrong-answer"),
    ],
    ids=["no answer", "bad query", "binary", "endless", "wrong"],
)
def test_judge_on_a_faulty_player(said, heard, verdict):
    done = subprocess.run(
        [CLI, "judge", "and-password", "--secret", "2 1 3"], input=said, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr.partition(b":")[0]) == (1, heard, verdict)


@pytest.mark.parametrize("name", ["and-password", "zamboni", "passcode", GUESS])
def test_solve_as_a_program_plays_the_same_run(name):
    case = "run", name, "--n", 12, "--seed", 5
    outside = json.loads(invoked(*case, "--json", "--", CLI, "solve", name, "--seed", 5).stdout)
    assert (outside["verdict"], outside["queries"]) == ("accepted", facts(*case)["queries"])


@pytest.mark.parametrize(
    ("replies", "words"), [("3\n-1\n", "refused the query"), ("3\n0\n", "ended before a reply")]
)
def test_solve_stops_when_the_judge_does(replies, words):
    done = invoked("solve", "and-password", "--solver", "all-pairs", stdin=replies)
    assert done.exit_code == 1
    assert words in done.stderr


def test_replay_gives_null_for_a_count_too_large(tmp_path):
    invoked("run", "passcode", "--n", 3, "--save", tmp_path / "run")
    found = [facts("replay", tmp_path / "run", "--step", step) for step in (1, 2, 3)]
    assert [(at["consistent"], at["determined"]) for at in found] == [
        (None, False),
        (998_244_353, False),
        (1, True),
    ]


def test_check(tmp_path):
    source = (DATA / "guess_number.py").read_text().replace("1_000_000", "8")
    (tmp_path / "right.py").write_text(source)
    (tmp_path / "wrong.py").write_text(source.replace("return [low]", "return [1]"))
    right, wrong = invoked("check", tmp_path / "right.py"), invoked("check", tmp_path / "wrong.py")
    assert (right.exit_code, wrong.exit_code) == (0, 1)
    assert "FAILED  solver bisect: wrong-answer at N = 2" in wrong.stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run sudoku --n 5", "there is no problem 'sudoku'"),
        ("run absent.py --n 5", "there is no file absent.py"),
        ("run zamboni", "give the case with --n"),
        ("run zamboni --n 1", "takes N from 2"),
        ("run zamboni --n 5 --pattern wavy", "has no pattern 'wavy'"),
        ("run zamboni --secret 1,2 --pattern sorted", "only one of"),
        ("run zamboni --n 5 --query-limit 3 --unlimited", "not both"),
        ("run zamboni --n 5 --solver insertion -- true", "not both"),
        ("run zamboni --n 5 --save absent/run.json", "there is no folder"),
        ("sweep zamboni --sizes 5,x", "neither a number nor a range"),
        ("stress zamboni", "give the program"),
        ("solve zamboni", "expected N on stdin"),
        ("replay run_v1.json --step 99", "--step must be"),
    ],
)
def test_bad_usage_is_named(command, words, monkeypatch):
    monkeypatch.chdir(DATA)
    with pytest.raises(QueryscopeError, match=words):
        invoked(*command.split())


@pytest.mark.parametrize(
    "command", ["run zamboni --n 5 -- no-such-command", "run zamboni --n 5 --time-limit nan"]
)
def test_bad_usage_exits_with_2_and_no_traceback(command):
    done = cli(*command.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert "error: " in done.stderr.lower()
    assert "Traceback" not in done.stderr


def test_a_reader_that_has_gone_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([CLI, "list", "--json"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_neither_the_command_line_nor_its_workers_import_qt():
    command = [sys.executable, "-X", "importtime", CLI, "sweep", "zamboni", "--sizes", "4", "--jobs", "1"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert imports.count("engine.experiments.pool") == 2
    assert "PySide6" not in imports
    assert " gui" not in imports
