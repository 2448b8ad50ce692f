import json
import os
import pickle
from pathlib import Path

import pytest

from engine import Case, QueryscopeError, Verdict, find_problem, play
from engine.errors import PluginError
from engine.files.as_saved import open_judged_or_as_saved
from engine.files.runs import open_run, save_run
from tests.helpers import GUESS, cli, written

SOURCE = Path(GUESS).read_text()
SOLVER = """
from engine import solver

@solver("and-password", "mine")
def mine(n, rng):
    print("chatter")
    yield (1, 2)
    return [2, 1, 3]
"""


def line_of(text):
    return SOURCE[: SOURCE.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("title = ", "title = = ", "SyntaxError"),
        ("from engine import Ask", "from engine import Axe", "ImportError"),
        ('title = "Guess the number"', "raise SystemExit(3)", "SystemExit"),
        ("n.bit_length() + 1", "n.bit_length() + one", "NameError"),
        ("rng.integers(1, n + 1)", "rng.integers(1, 0)", "ValueError"),
        ('line.peek() == "parity"', "line.peak()", "AttributeError"),
        ("secret[0] < query", "secret[1] < query", "IndexError"),
        ("def query_limit(self, n):", "def query_limit(self):", "positional argument"),
        (
            "def query_limit(self, n):\n        return",
            "def query_limit(self, n):\n       ",
            "must return a whole number",
        ),
        (
            "class GuessNumber(Problem):",
            "class Empty(Problem): pass\nclass GuessNumber(Problem):",
            "lacks name",
        ),
    ],
)
def test_a_mistake_in_a_problem_is_its_own_and_has_a_line(tmp_path, before, after, words):
    file = written(tmp_path / "guess.py", SOURCE.replace(before, after))
    with pytest.raises(
        PluginError, match=rf"not in the player: guess\.py, line {line_of(before)}: .*{words}"
    ):
        play(Case.draw(find_problem(file), 100, 1), "bisect")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x\0", r"file\.py is not UTF-8 text"),
        ("x = 1", "defines no Problem class and no solver"),
        (
            SOLVER.replace("and-password", "or-password"),
            "has solvers for 'or-password', but there is no such problem",
        ),
        (SOLVER.replace("yield ", ""), r"file\.py, line 3: the solver mine must be a generator"),
        (SOURCE + SOLVER, "must be about one problem"),
        (SOURCE.replace("= 1, 1_000_000", "= 5, 4"), "min_n ≤ max_n"),
    ],
    ids=["binary", "empty", "unknown problem", "no generator", "two problems", "sizes"],
)
def test_a_file_that_makes_no_sense_is_refused(tmp_path, source, words):
    with pytest.raises(PluginError, match=words):
        find_problem(written(tmp_path / "file.py", source))


def test_a_mistake_in_a_solver_is_a_verdict(tmp_path):
    file = written(tmp_path / "guess.py", SOURCE.replace("return [low]", "return [lo]"))
    outcome = play(Case.draw(find_problem(file), 100, 1)).outcome
    assert outcome.verdict is Verdict.RUNTIME_ERROR
    assert f"guess.py, line {line_of('return [low]')}: NameError" in outcome.message


def test_a_file_of_solvers_adds_to_a_bundled_problem_without_changing_it(tmp_path):
    problem = pickle.loads(pickle.dumps(find_problem(written(tmp_path / "mine.py", SOLVER))))
    assert set(problem.solvers) == {"mine", *find_problem("and-password").solvers}
    assert "mine" not in find_problem("and-password").solvers
    save_run(play(Case.given(problem, (2, 1, 3)), "mine"), tmp_path / "run.json")
    assert open_run(tmp_path / "run.json").case.problem is find_problem("and-password")


def test_what_a_solver_prints_stays_out_of_the_result(tmp_path):
    done = cli(
        "run", written(tmp_path / "mine.py", SOLVER), "--solver", "mine", "--secret", "2 1 3", "--json"
    )
    assert (json.loads(done.stdout)["verdict"], done.stderr) == ("accepted", "chatter\n")


def test_an_edited_file_is_read_again(tmp_path):
    file = written(tmp_path / "guess.py", SOURCE)
    assert find_problem(file).title == "Guess the number"
    written(tmp_path / "guess.py", SOURCE.replace("Guess the number", "Edited"))
    os.utime(file, (0, 0))
    assert find_problem(file).title == "Edited"


def test_a_saved_run_opens_without_running_its_problem_file(tmp_path):
    file = written(tmp_path / "guess.py", SOURCE)
    record = play(Case.draw(find_problem(file), 100, 1))
    save_run(record, tmp_path / "run.json")
    written(tmp_path / "guess.py", f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{SOURCE}")
    opened = pickle.loads(pickle.dumps(open_judged_or_as_saved(tmp_path / "run.json")))
    unjudged = cli("replay", tmp_path / "run.json", "--json")
    assert opened.lines.text.decode().split("\n")[:3] == ["<100", ">? 50", f"<{record.transcript.reply(1)}"]
    assert (opened.last, opened.outcome) == (len(record.transcript) + 1, record.outcome)
    assert opened.run.cases[0].secret == record.case.secret
    assert (json.loads(unjudged.stdout)["judged"], (tmp_path / "ran").exists()) == (False, False)
    assert f"--problem {file}" in unjudged.stderr
    judged = json.loads(cli("replay", tmp_path / "run.json", "--json", "--problem", file).stdout)
    differing = {
        key for key, value in judged.items() if json.loads(unjudged.stdout).get(key, "missing") != value
    }
    assert (judged["consistent"], differing - {"wasted"}) == (
        1,
        {"consistent", "determined", "judged", "rival"},
    )
    with pytest.raises(QueryscopeError, match="is a run of 'guess-number', not of zamboni"):
        open_run(tmp_path / "run.json", find_problem("zamboni"))


def test_installed_plug_ins_are_found_and_a_broken_one_is_passed_over(tmp_path):
    for folder in "extras", "extras-1.dist-info":
        (tmp_path / folder).mkdir()
    written(tmp_path / "extras-1.dist-info" / "METADATA", "Name: extras\nVersion: 1")
    written(
        tmp_path / "extras-1.dist-info" / "entry_points.txt", "[queryscope.plugins]\na = extras\nb = absent"
    )
    modules = {
        "__init__": "",
        "broken": "\n1 / 0",
        "guess": SOURCE,
        "mine": SOLVER,
        "offers": "def solvers_for(problem):\n    yield from problem.nothing",
        "sizes": SOURCE.replace("guess-number", "other").replace(
            "def all_secrets(self, n)", "def all_secrets(self)"
        ),
    }
    for name, source in modules.items():
        (tmp_path / "extras" / f"{name}.py").write_text(source)
    done = cli("list", "--json", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    problems = {
        problem["name"]: [solver["name"] for solver in problem["solvers"]]
        for problem in json.loads(done.stdout)
    }
    assert problems["guess-number"] == ["bisect", "most-informative", "optimal"]
    assert {"mine", "all-pairs"} < set(problems["and-password"])
    assert "extras.broken was skipped: broken.py, line 2: ZeroDivisionError" in done.stderr
    assert "absent was skipped" in done.stderr
    assert "offers.py, line 2: AttributeError" in done.stderr
    assert "sizes.py, line" in done.stderr
