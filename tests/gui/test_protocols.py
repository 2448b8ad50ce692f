"""T cases, costs and hidden sizes in the window."""

import os

from engine import Verdict
from tests.protocols import CIRCLES, halving


def test_the_arrows_step_through_each_case_and_the_counter_shows_the_cost(launch):
    user = launch("more-wrong", 4).settle()
    bar, transport = user.run.case_bar, user.run.transport
    assert bar.cases.isVisible() and not transport.case.isVisible()
    user.fill(bar.cases, 3)
    user.settle()
    first = user.session.whole.transcript
    user.press(*["Right"] * len(first))
    assert transport.budget.text() == f"cost {first.spent(len(first))} / 80"
    user.press("Right")
    assert user.headline.startswith("✓ case 1 is right")
    user.press("Right")
    user.settle()
    assert (transport.case.text(), user.session.cursor) == ("case 2 of 3", 0)
    assert user.session.knowledge.steps == user.session.count
    user.press("End")
    assert "All 3 cases are right" in user.headline
    user.press("Home")
    assert (user.session.case_number, user.session.cursor) == (1, 0)
    user.choose(bar.problem, "Prime or not")
    assert not (bar.n.isVisible() or bar.cases.isVisible())


def test_a_person_plays_case_after_case_and_undoes_across_them(launch):
    user = launch("gcd-queries", 2, "me")
    user.fill(user.run.case_bar.cases, 2)
    user.enter("? 1 2", "! 1 2")
    assert (user.session.case_number, user.run.controller.face_down) == (2, True)
    user.press("Ctrl+Z")
    assert (user.session.case_number, user.session.count, user.session.record.outcome) == (1, 1, None)
    user.enter("! 1 2", "! 2 1")
    assert user.session.whole.last.outcome.verdict is Verdict.ACCEPTED
    user.press("Ctrl+N")  # a finished game is dropped with no question
    assert len(user.session.whole.case.cases) == 2


def test_face_down_nothing_gives_a_hidden_n_or_the_right_answer_away(launch):
    user = launch(CIRCLES, 7, "me")
    assert (user.run.board.scene.length, user.run.transport.budget.text()) == (0, "0 / ?")
    assert not user.run.case_bar.n.isVisible()
    user.enter("! 5")
    user.press("Ctrl+D")
    shown = user.run.board.scene.ending.message + user.run.board.working.text() + user.headline
    assert "wrong" in shown
    assert "7" not in shown


def test_a_game_keeps_its_rules_through_an_edit_and_a_rerun_takes_the_new(launch, tmp_path):
    lists = "def all_secrets(self, n):\n    return ([x] for x in range(1, n + 1))"
    user = launch(file := halving(tmp_path, lists, "2, 100", "2, 12"), 12, "me").settle()
    halving(tmp_path, lists, "2, 100", "2, 9", "return int(secret[0] <= query)", "return 1 // 0")
    os.utime(file, (0, 0))
    user.enter("6")
    user.settle()
    assert user.session.knowledge.count.tolist() == [12, 6]
    user.will_press("Discard")
    user.press("F5")
    assert user.settle().session.case.n == 9
    user.will_press("Ok")
    user.enter("5")
    assert "halving.py, line 18: ZeroDivisionError" in user.messages[-1]
