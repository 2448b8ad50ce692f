import json
import os
import re
import sys

import pytest
from PySide6.QtGui import QImage

from tests.release1.places import CLI, FILES, WINDOW, kept, started

NAMES = kept("names.json")


@pytest.mark.parametrize("command", NAMES["flags"])
def test_a_command_keeps_its_flags(cli, command):
    done = started(WINDOW, "--help") if command == "queryscope" else cli(command, "--help")
    assert set(re.findall(r"--[a-z-]+", done.stdout)) >= set(NAMES["flags"][command])


def test_the_list_keeps_its_problems_patterns_and_solvers(cli):
    problems = {problem["name"]: problem for problem in json.loads(cli("list", "--json").stdout)}
    for name, then in NAMES["problems"].items():
        now = problems[name]
        assert set(now) >= {"name", "title", "min_n", "max_n", "patterns", "solvers"}
        assert [now["min_n"], now["max_n"]] == then["sizes"]
        assert set(now["patterns"]) >= set(then["patterns"])
        assert {solver["name"] for solver in now["solvers"]} >= set(then["solvers"])
        assert set(now["solvers"][0]) >= {"name", "summary", "default", "bound", "proved", "sizes"}


def test_run_keeps_its_keys_and_saves_the_same_form(cli, tmp_path):
    case = ["--n", 5, "--seed", 3, "--solver", "backwards"]
    done = cli("run", FILES / "every_method.py", *case, "--json", "--save", tmp_path / "run.json")
    assert set(json.loads(done.stdout)) >= set(NAMES["run"])
    now, then = json.loads((tmp_path / "run.json").read_text()), kept("runs/problem-file.json")
    for key in "format", "problem", "n", "seed", "pattern", "player", "limit", "secret", "steps", "phases":
        assert now[key] == then[key]
    assert set(json.loads(cli("replay", tmp_path / "run.json", "--json").stdout)) >= set(NAMES["run"])


def test_stress_keeps_its_keys_and_scores_subtasks():
    done = started(
        CLI, "stress", FILES / "every_method.py", "--solver", "bare-numbers", "--seed", 1, "--json"
    )
    facts = json.loads(done.stdout)
    assert set(facts) >= {*NAMES["run"], "runs", "lucky", "subtasks", "report"}
    assert (done.returncode, facts["verdict"], facts["n"]) == (1, "wrong-answer", 3)
    assert [subtask["subtask"] for subtask in facts["subtasks"]] == ["few", "any"]
    assert set(facts["subtasks"][0]) >= {"subtask", "points", "out_of", "result"}


def test_judge_and_solve_speak_a_protocol_with_two_opening_lines():
    file = FILES / "every_method.py"
    judge = started(CLI, "judge", file, "--secret", "1 0", input="ask lamp 2\nask lamp 2\n")
    assert (judge.returncode, judge.stdout) == (1, "2 3\nlamps ready\noff\nno\n")
    solve = started(CLI, "solve", file, "--solver", "forwards", input="2 3\nlamps ready\non\noff\n")
    assert (solve.returncode, solve.stdout) == (0, "ask lamp 1\nask lamp 2\nsay lit 1\n")


@pytest.mark.skipif(sys.platform != "linux", reason="the settings are elsewhere")
def test_a_language_of_the_users_own_is_built_and_run(tmp_path):
    (tmp_path / "queryscope").mkdir()
    (tmp_path / "queryscope" / "languages.toml").write_text(
        '[mine]\nsuffixes = [".mine"]\nbuild = ["cp", "{source}", "{output}"]\nrun = ["{python}", "{output}"]\n'
    )
    (tmp_path / "talker.mine").write_text((FILES / "talker.py").read_text())
    limits = ["--time-limit", 20, "--memory-limit", 500, "--query-limit", 3]
    words = [
        CLI,
        "run",
        "and-password",
        "--secret",
        "2 1 3",
        *limits,
        "--json",
        "--",
        tmp_path / "talker.mine",
    ]
    done = started(*words, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)})
    assert json.loads(done.stdout)["verdict"] == "accepted"


def test_an_installed_plug_in_brings_its_problem_solvers_and_board(tmp_path):
    path = os.pathsep.join(filter(None, [str(FILES / "plugin"), os.environ.get("PYTHONPATH")]))
    case = ["--problem", "dials", "--secret", "2 0 3 1", "--solver", "offered", "--step", 2]
    done = started(WINDOW, *case, "--screenshot", tmp_path / "a.png", env=os.environ | {"PYTHONPATH": path})
    assert (done.returncode, done.stderr) == (0, "")
    scene = json.loads(done.stdout.splitlines()[-1])
    assert scene.pop("known")[:2] == [2, "ready"]
    assert scene == {
        "problem": "dials",
        "n": 4,
        "length": 4,
        "secret": [2, 0, 3, 1],
        "step": 2,
        "query": 2,
        "reply": 0,
        "belief": "read so far",
        "absent": [None] * 4,
        "drafts": [None] * 2,
        "replies": [2, 0],
    }
    picture = QImage(str(tmp_path / "a.png"))
    spots = [(x, y) for x in range(0, picture.width(), 20) for y in range(0, picture.height(), 20)]
    assert "#ff00ff" in {picture.pixelColor(*spot).name() for spot in spots}
