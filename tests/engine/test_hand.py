import pytest

from engine import Case, Fault, Verdict, find_problem, play
from engine.hand import Hand
from engine.record import BY_HAND, Record
from engine.transcript import Transcript
from tests.helpers import GUESS


def hand_at(name, secret, limit=None, n=None):
    case = Case.given(find_problem(name), secret, n=n)
    return Hand(Record(case, BY_HAND, limit, Transcript(case.problem, case.n)), 0)


def lines(hand):
    return [hand.record.case.problem.query_line(query) for query, _ in hand.record.transcript]


@pytest.mark.parametrize(
    ("name", "n", "typed", "line"),
    [
        ("and-password", 5, " 1  2 ", "? 1 2"),
        ("and-password", 5, "?1 2", "? 1 2"),
        ("zamboni", 5, "1 0 1 0 0", "? 10100"),
        ("zamboni", 5, "1-2, 5", "? 11001"),
        ("zamboni", 5, "1", "? 10000"),
        ("zamboni", 12, "10", "? 000000000100"),
        ("zamboni", 1000, "? 1-500", "? " + "1" * 500 + "0" * 500),
        ("passcode", 4, "11-13 7", "? 11 12 13 7"),
        (GUESS, 9, "parity", "? parity"),
    ],
)
def test_the_ways_to_type_a_query(name, n, typed, line):
    hand = hand_at(name, Case.draw(find_problem(name), n, 1).secret, n=n)
    hand.play(typed)
    assert lines(hand) == [line]


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("and-password", "1 1", "must differ"),
        ("and-password", "! 2 _ _", r"fill in each _ \(2 left\)"),
        ("and-password", "! 2 1", "expected 3 values"),
        ("zamboni", "2-4", "there is no molecule 4"),
        ("zamboni", "3-2", "runs backwards"),
        ("zamboni", "01", "expected 3 digits"),
        ("zamboni", "", "expected 3 digits"),
        ("passcode", "1-999999999999", "expected 3 arguments"),
    ],
)
def test_a_mistake_is_explained_and_costs_nothing(name, typed, words):
    hand = hand_at(name, (2, 1, 3))
    with pytest.raises(Fault, match=words):
        hand.play(typed)
    assert (lines(hand), hand.record.outcome, hand.can_undo) == ([], None, False)


def test_at_the_limit_only_the_answer_is_left():
    hand = hand_at("and-password", (2, 1, 3), limit=1)
    hand.play("+1 02")
    with pytest.raises(Fault, match="the limit is 1 query"):
        hand.play("1 3")
    hand.play("! 2 1 3")
    assert (hand.record.outcome.verdict, hand.record.outcome.warnings) == (Verdict.ACCEPTED, ())
    with pytest.raises(Fault, match="the run is over"):
        hand.check("1 3")


def test_undo_and_redo_cover_the_answer():
    hand = hand_at("and-password", (2, 1, 3))
    for typed in "1 2", "1 3", "! 1 2 3":
        hand.play(typed)
    hand.undo()
    hand.undo()
    assert (lines(hand), hand.record.outcome) == (["? 1 2"], None)
    hand.redo()
    hand.redo()
    assert (lines(hand), hand.can_redo) == (["? 1 2", "? 1 3"], False)
    assert hand.record.outcome.verdict is Verdict.WRONG_ANSWER


def test_undo_frees_passcode_numbers_and_a_new_move_drops_the_redo():
    hand = hand_at("passcode", (1, 1))
    hand.play("1 2")
    hand.undo()
    hand.play("2 1")
    assert (lines(hand), hand.can_redo) == (["? 2 1"], False)


def test_taking_over_keeps_the_history_and_leaves_the_original():
    original = play(Case.draw(find_problem("passcode"), 4, 1), "constructed")
    before = original.transcript.packed(), list(original.notes.phases)
    hand = Hand(original, 1)
    with pytest.raises(Fault, match="already used in query 1"):
        hand.play("3-6")
    hand.play("4-7")
    assert (lines(hand), hand.record.player) == (["? 0 1 2 3", "? 4 5 6 7"], BY_HAND)
    assert hand.record.notes.phase(2) == "by hand"
    assert (original.transcript.packed(), original.notes.phases) == before


def test_undoing_a_move_of_ones_own_leaves_one_phase_by_hand():
    hand = Hand(play(Case.draw(find_problem("and-password"), 5, 1), "all-pairs"), 2)
    for typed in "1 5", "2 5":
        hand.play(typed)
    hand.undo()
    assert hand.record.notes.phases == [(1, "ask every pair"), (3, "by hand")]


def test_taking_over_at_the_end_of_a_run_drops_its_verdict():
    hand = hand_at("and-password", (2, 1, 3))
    hand.play("1 2")
    hand.play("! 1 2 3")
    assert Hand(hand.record, 1).record.outcome is None
