import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence

from engine.registry import installed
from gui.kit.theme import is_dark
from tests.helpers import EXAMPLES, GUESS

PROBLEMS = ["and-password", "zamboni", "passcode", GUESS, str(EXAMPLES / "or_permutation.py")]


def test_keys_buttons_log_and_timeline_all_move_the_cursor(launch):
    user = launch("and-password", 20).settle()
    session, transport = user.session, user.run.transport
    for keys, cursor in ("Right", 1), ("Right", 2), ("Left", 1), ("End", session.count + 1), ("Home", 0):
        user.press(keys)
        assert session.cursor == cursor
    second_phase = session.record.notes.phases[1][0]
    for name, cursor in ("step", 1), ("phase", second_phase), ("back", second_phase - 1), ("first", 0):
        user.click(transport.buttons[name])
        assert session.cursor == cursor
    log = user.run.log
    user.click(log.viewport(), log.visualRect(log.rows.index(5, 1)).center())
    assert transport.budget.text() == "5 / 5,120"
    user.click(transport.timeline, QPoint(round(transport.timeline.x_of(17)), 10))
    assert session.cursor == 17
    user.click(transport.buttons["last"])
    assert "accepted" in user.headline
    assert "Determined by the replies" in user.headline

    user.press("Home", "Right")
    working, small = user.run.board.working, user.run.board.working.height()
    user.window.resize(1920, 1080)
    user.wait_for(lambda: working.height() == working.sizeHint().height() > small)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_step_looks_the_same_however_it_is_reached(launch, problem):
    user = launch(problem, 4).settle()
    forwards = []
    for _ in range(user.session.last):
        forwards.append(user.run.board.grab().toImage())
        user.press("Right")
    assert "accepted" in user.headline
    assert forwards[0] != forwards[1]
    for picture in reversed(forwards):
        user.press("Left")
        assert user.run.board.grab().toImage() == picture


@pytest.mark.parametrize(("problem", "solver"), [("and-password", "two-probes"), ("zamboni", "insertion")])
def test_the_largest_size_plays_to_the_end_and_zooms(launch, problem, solver):
    user = launch(problem, installed().problems[problem].max_n, solver).settle()
    user.choose(user.run.transport.speed, "fastest")
    user.press("Space")
    user.wait_for(lambda: not user.run.playback.playing)
    assert "accepted" in user.headline
    user.press("Left")
    assert user.run.board.secret.grid().lines == 0
    user.press("+", "+", "+")
    assert user.run.board.secret.grid().lines > 0


def test_play_goes_on_until_paused_and_the_source_lights_the_line_that_asked(launch):
    user = launch("zamboni", 30, "pair-by-pair").settle()
    user.press("]", "]", "]", "Space")
    assert user.run.transport.speed.currentText() == "30 / s"
    user.wait_for(lambda: user.session.cursor > 3)
    user.press("Space")
    cursor = user.session.cursor
    user.qtbot.wait(150)
    assert user.session.cursor == cursor < user.session.count

    user.press("Alt+3")
    source = user.run.explanation.source.text
    assert "yield" in source.textCursor().block().text()
    assert len(source.extraSelections()) == 1
    user.press("F1")
    assert "25,000" in user.run.explanation.currentWidget().toPlainText()


def test_the_case_bar_starts_new_runs(launch):
    user = launch("and-password", 7, "all-ones")
    bar = user.run.case_bar
    user.fill(bar.n, 12)
    assert bar.player.currentText() == "two-probes"
    assert bar.player.findText("all-ones") == -1
    user.choose(bar.pattern, "reversed")
    assert user.session.case.secret == tuple(range(12, 0, -1))
    user.choose(bar.problem, "Dormitory Passcode")
    user.fill(bar.seed, 42)
    assert (user.session.problem.name, user.session.case.n, user.session.case.seed) == ("passcode", 12, 42)
    user.will_press("Ok")
    user.fill(bar.seed, "<b>x")
    assert "a seed is a whole number" in user.messages[0].lower()
    assert bar.seed.text() == "42"
    user.settle().press("Alt+End")
    assert "accepted" in user.headline


def test_a_mistyped_secret_is_kept_and_limits_can_be_tightened_and_lifted(launch):
    user = launch("and-password", 8, "all-pairs")

    def correct_it(dialog):
        dialog.text.setPlainText("2, 2, 1")
        user.confirm(dialog)
        assert "2 appears twice and 3 is missing" in dialog.mistake.text()
        dialog.text.setPlainText("[2; 3; 1]")

    user.will_fill(correct_it)
    user.press("Ctrl+Shift+N")
    assert user.session.case.secret == (2, 3, 1)
    assert user.run.case_bar.n.value() == 3

    user.will_fill(lambda dialog: dialog.queries.setValue(2))
    user.press("Ctrl+Shift+L")
    user.settle().press("End")
    assert "query-limit" in user.headline
    user.will_fill(lambda dialog: dialog.unlimited.setChecked(True))
    user.press("Ctrl+Shift+L")
    assert user.run.case_bar.n.maximum() == 20_480
    assert user.run.transport.budget.text() == "0 / no limit"


SOLVERS = """
from engine import Ask, solver

@solver("and-password", "raises")
def raises(n, rng):
    yield Ask((1, 2), "<b>bold</b> & <i>")
    return 1 / 0

@solver("and-password", "spins")
def spins(n, rng):
    yield 1, 2
    while True:
        pass
"""


def test_a_bad_solver_never_kills_the_window(launch, tmp_path):
    (path := tmp_path / "mine.py").write_text(SOLVERS)
    user = launch(str(path), 5, "raises").settle()
    user.press("Right")
    assert "<b>bold</b> & <i>" in user.run.explanation.why.toPlainText()
    user.press("End")
    assert "runtime-error" in user.headline
    assert "mine.py, line 7: ZeroDivisionError" in user.headline
    user.choose(user.run.case_bar.player, "spins")
    user.wait_for(lambda: user.session.count == 1)
    user.press("Shift+F5")
    assert "Stopped after 1 query" in user.headline
    user.press("F5")
    user.wait_for(lambda: user.session.count == 1)
    user.press("Ctrl+T", "Ctrl+B")
    assert user.session.running  # going back plays it again, since taking over stopped it
    user.choose(user.run.case_bar.problem, "Dormitory Passcode")
    assert user.settle().session.record.outcome.accepted
    user.choose(user.run.case_bar.problem, "And Password (mine.py)")
    user.choose(user.run.case_bar.player, "spins")
    user.wait_for(lambda: user.session.count == 1)  # and closing must end it


def test_the_theme_the_text_size_and_the_case_are_remembered(launch):
    user = launch("zamboni", 11, "insertion")
    light = user.window.grab().toImage().pixelColor(600, 300)
    user.press("Ctrl+Shift+D", "Ctrl+=", "]")
    assert user.window.grab().toImage().pixelColor(600, 300) != light
    user.leave()
    again = launch()
    assert is_dark()
    assert again.window.font().pointSize() == 11
    assert again.run.playback.speed == 5
    assert (again.session.problem.name, again.session.case.n, again.session.player.name) == (
        "zamboni",
        11,
        "insertion",
    )


def test_every_command_has_a_menu_entry_and_a_key_of_its_own(launch):
    window = launch().window
    in_menus = {action for menu in window.menus.values() for action in menu.actions()}
    assert in_menus >= {*window.commands.values(), *window.run.commands.values()}
    scaling = window.tabs.show_scaling()
    assert set(window.menus["S&caling"].actions()) >= set(scaling.commands.values())
    for tab in window.run, scaling:
        actions = [*window.commands.values(), *tab.commands.values()]
        keys = [key.toString() for action in actions for key in action.shortcuts()]
        keys += [QKeySequence.mnemonic(title).toString() for title in window.menus]
        assert all(action.shortcuts() for action in actions)
        assert "" not in keys
        assert len(keys) == len(set(keys))
