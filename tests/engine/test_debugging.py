"""From a save to the verdict, and from a run to a debugger."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Case, find_problem
from engine.debugging.debugger import instructions
from engine.debugging.difference import Change, first_difference
from engine.files.exports import export_replies
from engine.limits import Limits
from engine.notes import Notes
from engine.player import Player
from engine.programs.edits import Edits
from engine.programs.marked_lines import MarkedLines
from engine.record import Record
from engine.run import start_run
from tests.helpers import CLI, DATA, eventually, judged, written
from tests.programs import need, on_unix, small_case


def asking(*pairs):
    return "input()\n" + "".join(f"input('? {pair}\\n')\n" for pair in pairs) + "print('! 2 1 3')"


def record_of(player, case=None):
    with start_run(case or small_case(), player, Limits()) as run:
        run.finish()
    return run.record


def test_a_save_is_seen_once_however_the_editor_makes_it(tmp_path):
    source, module = tmp_path / "a.py", tmp_path / "helper.py"
    written(source, "pass")
    edits = Edits([str(source)])

    def looks():
        return [edits.saved() for _ in range(3)].count(True)

    assert looks() == 0
    source.rename(tmp_path / "a.py~")
    assert looks() == 0
    written(module, "")
    Path(written(tmp_path / "a.tmp", "import helper")).rename(source)
    assert looks() == 1
    written(module, "x = 1")
    assert looks() == 1


@pytest.mark.parametrize("command", ["a.py", "python -B a.py", "./mine", "java -jar mine"])
def test_a_file_that_the_program_may_write_is_not_watched(tmp_path, monkeypatch, command):
    if command.startswith("java"):
        need("java")
    monkeypatch.chdir(tmp_path)
    for name in "a.py", "mine", "log.txt":
        written(tmp_path / name, "")
    words = command.split()
    assert Edits([*words, "log.txt"]).files == [tmp_path / words[-1]]


@pytest.mark.parametrize(
    ("before", "now", "words"),
    [
        (["1 2", "1 3"], ["1 2", "2 3"], "query 2 is the first that differs from the run before: '? 2 3', where"),
        (["1 2"] * 2000, ["1 2"] * 1500, "query 1,501 is the first that differs from the run before: '? 1 2' is gone"),
        ([], ["1 2"], "'? 1 2' is new"),
        (["1 2"], ["1 2"], "no query differs"),
    ],
)  # fmt: skip
def test_the_first_query_that_differs(before, now, words):
    judges = [judged("and-password", (2, 1, 3), [f"? {pair}" for pair in pairs]) for pairs in (before, now)]
    records = [Record(judge.case, "mine", None, judge.transcript) for judge in judges]
    assert words in str(Change(first_difference(*records)))


def test_watch_outlasts_a_hang_and_points_out_the_change(tmp_path):
    source, started = tmp_path / "a.py", tmp_path / "started"
    written(source, asking("1 2", "1 3"))
    command = [CLI, "run", "and-password", "--secret", "2 1 3", "--time-limit", "600", "--watch", "--json"]
    with subprocess.Popen([*command, "--", source], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(process.stdout.readline())["queries"] == 2
            written(source, f"import time; open({str(started)!r}, 'w'); time.sleep(3600)")
            eventually(started.exists)
            Path(written(tmp_path / "a.tmp", asking("1 2", "2 3"))).replace(source)
            difference = json.loads(process.stdout.readline())["first_difference"]
        finally:
            process.terminate()
    assert difference == {"case": None, "step": 2, "before": "? 1 3", "now": "? 2 3"}


@on_unix
def test_the_command_runs_the_program_on_the_replies_of_several_cases(tmp_path):
    player = Player.of_program([str(DATA / "contest" / "gcd_queries.py")])
    record = record_of(player, Case.draw(find_problem("gcd-queries"), 6, 1).first_of(3))
    export_replies(record, replies := tmp_path / "my replies.txt")
    found = instructions(record, player, Limits(), replies)
    done = subprocess.run(found.command, shell=True, capture_output=True, text=True, check=True)
    asked = [
        each.transcript.line(step + 1) for each in record.records for step in range(len(each.transcript))
    ]
    assert [line for line in done.stdout.splitlines() if line.startswith("?")] == asked
    assert found.warning == ""


def test_a_program_that_is_seeded_by_the_clock_is_said_to_ask_differently(tmp_path):
    code = "import time\ninput()\nfor bit in f'{int(time.time()):b}': input(f'? 1 {2 + int(bit)}\\n')"
    player = Player.of_program([sys.executable, "-S", "-c", code])
    assert (
        "asks differently at query"
        in instructions(record_of(player), player, Limits(), tmp_path / "in").warning
    )


def test_a_mark_without_its_colon_is_pointed_out():
    MarkedLines().read(notes := Notes(), 1, "@mark candidates 2 5\n")
    assert "@mark candidates 2 5: a colon must follow the name" in repr(notes)
