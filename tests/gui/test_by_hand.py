import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.gui.user import LEFT, PLAIN
from tests.helpers import GUESS


def by_hand(launch, problem, secret=None, n=8):
    user = launch(problem, n, secret=secret)
    user.choose(user.run.case_bar.player, "me")
    return user


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")


def test_the_and_password_sample_and_another_player_on_its_secret(launch):
    user = by_hand(launch, "and-password", [2, 1, 3])
    user.enter("? 1 2", "1 3", "?2 3")
    user.settle()
    assert [user.run.log.rows.cells(row)[2:] for row in (1, 2, 3)] == [
        ("0", "1.6 bit"),
        ("2", "1.0 bit"),
        ("1", "wasted"),
    ]
    user.click(user.run.move_input.buttons["answer"])
    assert user.run.move_input.field.text() == "! 2 1 3"
    user.press("Return")
    assert "Determined by the replies" in user.settle().headline
    user.choose(user.run.case_bar.player, "all-pairs")
    assert user.settle().session.case.secret == (2, 1, 3)
    assert "me 3" in user.run.tally.text()
    assert "all-pairs 3" in user.run.tally.text()


def test_the_zamboni_sample_is_pasted_and_lucky(launch):
    user = by_hand(launch, "zamboni", [1, 4, 2, 5, 3])
    paste(user, "? 00000\r\n? 10000\r\n\r\n? 11000\r\n? 10101\r\n? 00010\r\n! 1 4 2 5 3\r\n")
    user.press("Return")
    assert "Lucky: this other secret fits every reply too" in user.settle().headline
    user.press("Alt+2")
    assert "6 secrets fit" in user.run.explanation.proved.toPlainText()


def test_a_mistake_is_explained_as_it_is_typed_and_costs_nothing(launch):
    user = by_hand(launch, "passcode", [1, 1])
    entry = user.run.move_input
    user.enter("1 3")
    user.type("2 3")
    assert "argument 2 is 3, already used in query 1, argument 2" in entry.remark.text()
    user.press("Return")
    assert (user.session.count, entry.field.text()) == (1, "2 3")
    user.press("Esc")
    paste(user, "2 6\n<b>7 8\n9 10")
    user.press("Return")
    assert (user.session.count, entry.field.text()) == (2, "<b>7 8\n9 10")
    assert "query 2" in user.settle().headline.lower()  # it added no rank


def test_history_undo_and_redo(launch):
    user = by_hand(launch, "and-password")
    user.enter("1 2", "3 4")
    user.press("Up", "Up")
    assert user.run.move_input.field.text() == "1 2"
    user.press("Down", "Down", "Ctrl+Z", "Ctrl+Z")
    assert user.session.count == 0
    user.press("Ctrl+Shift+Z")
    user.enter("5 6")
    assert [tuple(query) for query, _ in user.session.record.transcript] == [(1, 2), (5, 6)]
    assert not user.run.commands["redo"].isEnabled()
    user.press("Left")
    assert user.session.cursor == 1


def test_two_clicks_make_an_and_query(launch):
    user = by_hand(launch, "and-password", n=2048)
    user.click_cell(user.run.board.secret, 4)
    user.click_cell(user.run.board.known, 2000)
    user.click(user.run.move_input.buttons["ask"])
    assert tuple(user.session.record.transcript.query(1)) == (5, 2001)


@pytest.mark.parametrize(("n", "typed"), [(8, "? 01111000"), (1000, "? 2-5")])
def test_a_drag_paints_molecules(launch, n, typed):
    user = by_hand(launch, "zamboni", n=n)
    row = user.run.board.draft
    start, end = (row.cell_rect(index).center().toPoint() for index in (1, 4))
    QTest.mousePress(row.viewport(), LEFT, PLAIN, start)
    QTest.mouseMove(row.viewport(), end + QPoint(0, 1))
    QTest.mouseRelease(row.viewport(), LEFT, PLAIN, end)
    assert user.run.move_input.field.text() == typed
    user.press("Return")
    assert user.session.record.transcript.query(1).nonzero()[0].tolist() == [1, 2, 3, 4]


def test_a_passcode_row_is_edited_and_filled(launch):
    user = by_hand(launch, "passcode", n=3)
    user.click_cell(user.run.board.draft, 1)
    user.enter("77")
    assert user.run.move_input.field.text() == "? _ 77 _"
    for _ in range(3):
        user.click(user.run.move_input.buttons["fill"])
        user.press("Return")
    assert user.session.count == 3
    assert user.session.record.transcript.query(1)[1] == 77


def test_hints_win_a_game(launch):
    user = by_hand(launch, GUESS, n=8).settle()
    while user.session.knowledge.count[-1] > 1:
        user.press("Ctrl+I")
        user.settle().press("Return")
        user.settle()
    user.press("Ctrl+Shift+Return", "Return")
    assert user.session.record.outcome.accepted
    assert user.session.count <= 3


def test_a_wrong_answer_is_set_against_the_secret(launch):
    user = by_hand(launch, "and-password", [2, 1, 3])
    user.enter("1 2", "1 3", "! 1 2 3")
    assert "It contradicts query 2" in user.settle().headline
    assert list(user.run.board.draft.content.marks) == [0, 1]
    assert user.run.board.scene.secret == (2, 1, 3)


def test_taking_over_leaves_the_original(launch):
    user = launch("zamboni", 8).settle()
    original, count = user.session, user.session.count
    user.press("Right", "Right", "Right", "Ctrl+T")
    user.enter("1-4")
    mine = user.session
    assert mine.record.transcript.replies[:3] == original.record.transcript.replies[:3]
    assert mine.count == 4
    user.click(user.run.case_bar.buttons["go_back"])
    assert (user.session, user.session.count, user.session.cursor) == (original, count, 3)
    user.choose(user.run.case_bar.player, "me")
    assert user.session is mine


def test_unsaved_play_asks_before_it_is_dropped(launch, tmp_path):
    user = by_hand(launch, "and-password")
    user.enter("1 2")
    mine = user.session
    for action in lambda: user.press("Ctrl+N"), user.window.close, lambda: user.fill(user.run.case_bar.n, 9):
        user.will_press("Cancel")
        action()
        assert user.session is mine
    assert user.window.isVisible()
    assert user.run.case_bar.n.value() == 8
    user.will_press("Save")
    user.will_pick(tmp_path / "mine.json")
    user.press("Ctrl+N")
    assert user.session.count == 0
    user.drop(tmp_path / "mine.json")
    user.settle().enter("3 4")
    assert (user.session.count, user.session.case) == (2, mine.case)


@pytest.mark.parametrize(
    ("problem", "secrets", "query"),
    [
        ("and-password", ([1, 2, 3, 4, 5, 6, 7, 8, 9], [9, 6, 8, 7, 1, 5, 2, 4, 3]), "1 2"),
        ("zamboni", ([1, 2, 3, 4, 5], [4, 2, 5, 3, 1]), "10000"),
        ("passcode", ([2, 0], [0, 1]), "1 2"),
    ],
)
def test_face_down_two_secrets_with_the_same_replies_look_alike(launch, problem, secrets, query):
    seen = []
    for seed, secret in enumerate(secrets):
        user = launch(problem, secret=secret, seed=seed)
        user.press("Ctrl+L")
        user.enter(query)
        user.settle().run.board.setFocus()  # a text cursor would blink
        board = user.run.board
        rows = [cells.content for cells in (board.secret, board.known)]
        tips = [row.tip(index) for row in rows for index in range(len(secret))]
        fields = [field.text() for field in user.window.findChildren(QLineEdit)]
        seen.append((user.window.grab().toImage(), tips, fields))
        user.leave()
    assert seen[0] == seen[1]


def test_face_down_hides_a_solvers_answer_and_the_pattern(launch):
    user = launch("and-password", 9)
    user.choose(user.run.case_bar.pattern, "reversed")
    user.settle().press("End", "Ctrl+D")
    assert user.run.log.rows.cells(user.session.last)[1] == "! …"
    assert "9 8 7" not in user.run.board.working.text()
    assert (user.run.case_bar.pattern.currentText(), user.run.case_bar.seed.text()) == ("", "")
