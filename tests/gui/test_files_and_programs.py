import json
import shutil
import sys

import psutil
from PySide6.QtGui import QImage

from engine.player import Player
from gui.kit.recent import recent_files
from gui.run.stress import StressDialog
from tests.helpers import EXAMPLES, GUESS


def test_a_run_is_saved_exported_and_opened_again(launch, tmp_path):
    user = launch("and-password", secret=[2, 1, 3], solver="all-pairs").settle()
    for keys, name in (
        ("Ctrl+S", "a&b.json"),
        ("Ctrl+E", "r.interaction"),
        ("Ctrl+Shift+E", "r.in"),
        ("Ctrl+Shift+B", "r.png"),
    ):
        user.will_pick(tmp_path / name)
        user.press(keys)
    assert (tmp_path / "r.interaction").read_text() == "<3\n>? 1 2\n<0\n>? 1 3\n<2\n>? 2 3\n<1\n>! 2 1 3\n"
    assert (tmp_path / "r.in").read_text() == "3\n2 1 3\n"
    assert QImage(str(tmp_path / "r.png")).size() == user.run.board.size()
    assert recent_files() == [tmp_path / "a&b.json"]

    user.choose(user.run.case_bar.problem, "Dormitory Passcode")
    recent = user.window.menus["&File"].actions()[1].menu()
    recent.aboutToShow.emit()
    assert "a&&b.json" in recent.actions()[0].text()
    recent.actions()[0].trigger()
    user.settle().press("End")
    assert user.run.case_bar.player.currentText() == "all-pairs (saved)"
    assert "accepted" in user.headline


def test_a_forged_or_damaged_file_is_refused_and_the_run_stays(launch, tmp_path):
    user = launch("and-password", secret=[2, 1, 3], solver="all-pairs").settle()
    session, path = user.session, tmp_path / "run.json"
    user.will_pick(path)
    user.press("Ctrl+S")
    saved = json.loads(path.read_text())
    saved["steps"][1]["reply"] = 3
    for text, cause in (
        (json.dumps(saved), "the reply to query 2 is 3"),
        ('{"format": "queryscope-r', "damaged"),
    ):
        path.write_text(text)
        user.will_pick(path)
        user.will_press("Ok")
        user.press("Ctrl+O")
        user.wait_for(lambda: not user.expected)
        assert cause in user.messages[-1]
    assert user.session is session


def test_a_run_of_a_problem_file_runs_nothing_until_asked(launch, tmp_path):
    problem, ran = tmp_path / "guess.py", tmp_path / "ran"
    shutil.copy(GUESS, problem)
    user = launch()
    user.will_pick(problem)
    user.press("Ctrl+Shift+O")
    user.settle().will_pick(tmp_path / "run.json")
    user.press("Ctrl+S")
    user.leave()
    problem.write_text(f"{problem.read_text()}\nopen({str(ran)!r}, 'w').close()\n")

    user = launch()
    user.drop(tmp_path / "run.json")
    user.settle().press("End", "Left")
    tab = user.window.opener.contests.dialogue
    step = tab.session.cursor
    assert "not loaded" in tab.pages.why.toPlainText()
    assert tab.headline.text().startswith("✓ accepted")
    assert "secret: " in tab.pages.test.toPlainText()
    assert not ran.exists()
    user.will_press("Yes")
    user.click(tab.buttons["load"])
    assert "1 secret fits" in user.settle().headline
    assert (user.session.cursor, user.window.tabs.count()) == (step, 2)
    assert ran.exists()


def test_a_mistake_in_a_dropped_problem_file_names_its_line(launch, tmp_path):
    (path := tmp_path / "bad.py").write_text("from engine import Problem\n\nnonsense\n")
    user = launch()
    user.will_press("Ok")
    user.drop(path)
    assert "bad.py, line 3: NameError" in user.messages[0]


def test_a_dropped_secret_file_becomes_the_case(launch, tmp_path):
    (path := tmp_path / "test.in").write_bytes(b"\xef\xbb\xbf4\r\n3 1 4 2\r\n")
    user = launch("zamboni")
    user.drop(path)
    assert user.session.case.secret == (3, 1, 4, 2)


def test_a_dropped_program_is_judged_mended_and_rerun(launch, tmp_path):
    path = tmp_path / "my 'première' try.py"
    path.write_text(
        "import sys\ninput()\nprint('<i>thinking', file=sys.stderr)\nprint('? 1 1', flush=True)\n"
    )
    user = launch("and-password")
    case = user.session.case
    user.drop(path)
    assert "invalid-output" in user.settle().headline
    user.press("Alt+5")
    assert "<i>thinking" in user.run.explanation.stderr.toPlainText()
    shutil.copy(EXAMPLES / "and_password.py", path)
    user.press("F5")
    assert "accepted" in user.settle().headline
    assert user.session.case == case


def test_a_compiler_error_is_shown(launch, tmp_path):
    (path := tmp_path / "bad.cpp").write_text("int main() { oops; }\n")
    user = launch()
    user.will_fill(lambda dialog: dialog.command.setText(str(path)))
    user.choose(user.run.case_bar.player, "my program…")
    assert "oops" in user.settle().run.explanation.why.toPlainText()
    assert user.session.record.outcome is None


def test_closing_ends_a_program_and_its_child(launch, tmp_path):
    pids = tmp_path / "pids"
    (path := tmp_path / "lingers.py").write_text(
        "import os, subprocess, time\n"
        f"child = subprocess.Popen([{sys.executable!r}, '-c', 'import time; time.sleep(600)'],"
        " start_new_session=True)\n"
        f"open({str(pids)!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}')\n"
        "print('? 1 2', flush=True)\ntime.sleep(600)\n"
    )
    user = launch("and-password")
    user.drop(path)
    user.wait_for(lambda: user.session.count == 1)
    processes = [psutil.Process(int(pid)) for pid in pids.read_text().split()]
    user.window.close()
    user.wait_for(
        lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes)
    )


def test_stress_opens_the_failing_run(launch, tmp_path):
    (path := tmp_path / "guesses.py").write_text("print('!', *range(1, int(input()) + 1))\n")
    user = launch("and-password")
    user.drop(path)
    user.settle().press("F6")
    dialog = user.window.findChild(StressDialog)
    user.wait_for(lambda: not dialog.worker.busy)
    assert "wrong-answer" in dialog.text.toPlainText()
    user.click(dialog.show_run)
    assert user.settle().session.case.n == 3
    assert "wrong-answer" in user.headline
    assert user.session.player == Player.of_program([str(path)])
