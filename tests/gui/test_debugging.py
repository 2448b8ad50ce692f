"""From saving the file to the cause of the bug, in the window."""

from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from engine.programs.messages import STALLED
from gui.run.debugger import DebuggerDialog
from gui.run.stress import StressDialog
from tests.helpers import written


def asking(*pairs, then="print('! 2 1 3')"):
    queries = [f"print('saw', input('? {pair}\\n'), file=sys.stderr)" for pair in pairs]
    return "\n".join(["import sys; input()", *queries, then])


def playing(launch, source):
    user = launch("and-password", secret=[2, 1, 3])
    user.drop(source)
    return user.settle()


def save(user, source, text):
    """As editors do that write another file and rename it."""
    before = user.session
    Path(written(source.with_suffix(".tmp"), text)).replace(source)
    user.wait_for(lambda: user.session is not before)
    user.settle()


def click_link(user, page, words):
    page.moveCursor(QTextCursor.MoveOperation.Start)
    assert page.find(words), page.toPlainText()
    cursor = page.textCursor()
    cursor.setPosition(cursor.selectionStart() + 1)
    user.click(page.viewport(), page.cursorRect(cursor).center() + QPoint(1, 0))


def test_a_save_reruns_with_the_cursor_kept_and_the_change_named(launch, tmp_path):
    written(source := tmp_path / "a.py", asking("1 2", "1 3", "2 3"))
    user = playing(launch, source)
    user.press("Home", "Right")
    save(user, source, asking("1 2", "1 3", "1 2", then="print('! 1 2 3')"))
    assert user.session.cursor == 1
    assert user.headline.startswith("✗ wrong-answer. Query 3 is the first that differs")
    click_link(user, user.run.explanation.why, "Query 3 is")
    assert user.session.cursor == 3

    user.press("Alt+5")
    user.press("Left")
    shown = user.run.explanation.stderr.toPlainText().split("\n")
    assert [" ".join(line.split()) for line in shown] == [
        "After reply 1: ? 1 2 → 0",
        "saw 0",
        "After reply 2: ? 1 3 → 2",
        "saw 2",
    ]


def test_a_traceback_links_to_its_line_and_the_replies_are_exported(launch, tmp_path):
    written(source := tmp_path / "a.py", asking("1 2", then="def f(): 1 / 0\nf()"))
    user = playing(launch, source)
    pages = user.run.explanation
    assert user.headline.startswith("✗ runtime-error: At a.py:3")
    click_link(user, pages.why, '.py", line 4')
    assert pages.currentWidget() is pages.source
    assert pages.source.text.textCursor().block().text() == "f()"

    user.will_pick(tmp_path / "replies.txt")
    user.press("Shift+F8")
    dialog = user.window.findChild(DebuggerDialog)
    user.wait_for(dialog.copy.isEnabled)
    user.click(dialog.copy)
    assert (tmp_path / "replies.txt").read_text() == "3\n0\n"
    assert "replies.txt" in QApplication.clipboard().text()
    dialog.reject()


def test_a_program_that_seems_stuck_is_said_to_while_it_still_runs(launch, tmp_path):
    user = launch("and-password")
    user.drop(written(tmp_path / "a.py", "import time; time.sleep(600)"))
    user.wait_for(lambda: STALLED[1:40] in user.headline)
    assert user.session.running


def test_the_worst_case_of_a_clean_stress_run_opens(launch):
    user = launch("passcode", solver="elimination").settle()
    user.press("F6")
    dialog = user.window.findChild(StressDialog)
    user.wait_for(lambda: dialog.worst)
    user.click(dialog.toggle)
    worst = dialog.worst
    user.click(dialog.show_run)
    assert (user.settle().session.case, user.session.ending.accepted) == (worst, True)
