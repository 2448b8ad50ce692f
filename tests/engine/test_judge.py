from itertools import product

import numpy as np
import pytest

from engine import Case, Fault, Line, Verdict, find_problem, transcript
from engine.judge import Judge
from engine.knowledge.analysis import analyse, certainty, explain_wrong_answer
from engine.problems.passcode import P
from tests.helpers import GUESS, judged

SECRETS = {"and-password": (2, 1, 3), "zamboni": (1, 4, 2, 5, 3), "passcode": (1, 1)}
SAMPLES = {
    "and-password": ({"? 1 2": 0, "? 1 3": 2, "? 2 3": 1}, [6, 2, 1, 1], [3], True),
    "zamboni": (
        {"? 00000": 0, "? 10000": 1, "? 11000": 3, "? 10101": 2, "? 00010": 2},
        [60, 60, 24, 12, 6, 6],
        [1, 5],
        False,
    ),
    "passcode": ({"? 1 3": 4, "? 2 4": 6}, [0, P, 1], [], True),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_sample(name):
    exchanges, secrets_left, wasted, determined = SAMPLES[name]
    judge = judged(name, SECRETS[name])
    assert judge.opening == str(len(SECRETS[name]))
    assert [judge.hear(line) for line in exchanges] == list(map(str, exchanges.values()))
    assert judge.hear("! " + " ".join(map(str, SECRETS[name]))) is None
    assert (judge.outcome.verdict, judge.outcome.warnings) == (Verdict.ACCEPTED, ())
    knowledge = analyse(judge.transcript)
    assert knowledge.count.tolist() == secrets_left
    assert np.flatnonzero(knowledge.wasted).tolist() == wasted
    assert certainty(judge.transcript, SECRETS[name], knowledge).determined is determined


@pytest.mark.parametrize(
    ("name", "lines", "message"),
    [
        ("and-password", ["? 2 2"], "query 1: both positions are 2, and they must differ"),
        ("and-password", ["? 1 2", "? 0 1"], "query 2: argument 1 is 0, outside 1..3"),
        ("and-password", [f"? 1 {2**64 + 2}"], f"query 1: argument 2 is {2**64 + 2}, outside 1..3"),
        ("and-password", ["? 1 " + "9" * 9000], f"query 1: argument 2 is {'9' * 39}…, outside 1..3"),
        ("and-password", ["? 1"], "query 1: expected 2 arguments, found 1"),
        ("and-password", ["? 1 2 3"], "query 1: expected 2 arguments, found 3"),
        ("and-password", ["? 1 2.0"], "query 1: argument 2 is '2.0', not a whole number"),
        ("and-password", ["? 1 ٢"], "query 1: argument 2 is '٢', not a whole number"),
        ("and-password", ["1 2"], "query 1: a line must start with ? or !, not '1 2'"),
        ("and-password", ["! 2 1"], "the answer: expected 3 values, found 2"),
        ("and-password", ["! 2 1 three"], "the answer: argument 3 is 'three', not a whole number"),
        ("zamboni", ["? 0101"], "query 1: expected 5 digits, found 4"),
        ("zamboni", ["? 01021"], "query 1: digit 4 is '2', not 0 or 1"),
        ("zamboni", ["? 010é1"], "query 1: digit 4 is 'é', not 0 or 1"),
        ("passcode", ["? 5 5"], "query 1: argument 2 is 5, already used as argument 1 of this query"),
        ("passcode", ["? 1 3", "? 3 4"], "query 2: argument 1 is 3, already used in query 1, argument 2"),
        ("passcode", [f"? 1 {P}"], f"query 1: argument 2 is {P}, outside 0..{P - 1}"),
        ("passcode", [f"? 1 {2**32 + 2}"], f"query 1: argument 2 is {2**32 + 2}, outside 0..{P - 1}"),
        ("passcode", [f"? 1 {2**64 + 2}"], f"query 1: argument 2 is {2**64 + 2}, outside 0..{P - 1}"),
        ("passcode", ["? 1 " + "9" * 9000], f"query 1: argument 2 is {'9' * 39}…, outside 0..{P - 1}"),
        ("passcode", ["? -1 2"], f"query 1: argument 1 is -1, outside 0..{P - 1}"),
    ],
)
def test_a_fault_names_the_query_and_the_rule(name, lines, message):
    judge = judged(name, SECRETS[name], lines)
    assert (judge.outcome.verdict, judge.outcome.message) == (Verdict.INVALID_OUTPUT, message)
    assert judge.outcome.rejected == lines[-1]
    assert judge.count == len(lines) - 1


@pytest.mark.parametrize(
    ("name", "line", "reply"),
    [("and-password", "? 1 2", "-1"), ("zamboni", "? 10000", None), ("passcode", "? 1 2", None)],
)
def test_only_and_password_replies_to_a_query_past_the_limit(name, line, reply):
    judge = Judge(Case.given(find_problem(name), SECRETS[name]), 0)
    assert judge.hear(line) == reply
    assert judge.outcome.verdict is Verdict.QUERY_LIMIT


@pytest.mark.parametrize(
    ("name", "line", "verdict"),
    [
        ("and-password", "! 2, 1, 3", Verdict.ACCEPTED),
        ("and-password", "  !  2\t1   3 \r\n", Verdict.ACCEPTED),
        ("and-password", "! 3 1 2", Verdict.WRONG_ANSWER),
        ("and-password", "! 0 0 -7", Verdict.WRONG_ANSWER),
        ("zamboni", "! 3 5 2 4 1", Verdict.ACCEPTED),
        ("passcode", f"! 1 {P + 1}", Verdict.WRONG_ANSWER),
        ("passcode", f"! 1 {2**64 + 1}", Verdict.WRONG_ANSWER),
    ],
)
def test_answers(name, line, verdict):
    outcome = judged(name, SECRETS[name], [line]).outcome
    assert (outcome.verdict, outcome.warnings) == (verdict, ())


def test_a_skimmed_query_is_the_one_that_a_full_reading_gives():
    judge, words = judged("and-password", (2, 1, 3)), ["", "0", "1", "2", "3", "4", "02", "+1", "x"]
    lines = [" ".join(parts) for parts in product(["?", "??", "!"], words, words, ["", "1"])]
    skimmed = {line: query for line in lines if (query := judge.case.problem.skim_query(3, line))}
    assert len(set(skimmed.values())) == 6
    assert all(judge.read(line) == (False, query, []) for line, query in skimmed.items())


def test_a_refused_query_leaves_the_judge_as_it_was():
    judge = judged("passcode", (1, 1), ["? 1 3"])
    with pytest.raises(Fault):
        judge.ask([2, 3])
    assert (judge.count, judge.outcome, judge.ask([2, 4])) == (1, None, 6)


def test_the_first_outcome_is_final():
    judge = judged("and-password", (2, 1, 3), ["? 1 1", "! 2 1 3"])
    assert judge.outcome.verdict is Verdict.INVALID_OUTPUT


def test_a_full_transcript_stops_the_run_plainly(monkeypatch):
    monkeypatch.setattr(transcript, "MAX_QUERIES", 2)
    judge = judged("and-password", (2, 1, 3), ["? 1 2"] * 3)
    assert judge.outcome.verdict is Verdict.QUERY_LIMIT
    assert judge.outcome.message.startswith("query 3: the run stops here, because a transcript holds at most")


def test_replies_may_be_words_and_queries_of_several_kinds():
    judge = judged(GUESS, [7], ["? 5", "? parity", "? 9", "! 7"], n=10)
    assert list(judge.transcript) == [(5, ">"), ("parity", "odd"), (9, "<")]
    assert judge.outcome.accepted
    assert analyse(judge.transcript).count.tolist() == [10, 5, 2, 1]


@pytest.mark.parametrize(
    ("answer", "step", "words"),
    [((1, 2, 3), 2, "would be 1"), ((2, 2, 3), None, "2 appears twice and 1 is missing")],
)
def test_a_wrong_answer_is_set_against_the_replies(answer, step, words):
    judge = judged("and-password", (2, 1, 3), ["? 1 2", "? 1 3"])
    found, why = explain_wrong_answer(judge.transcript, (2, 1, 3), answer)
    assert found == step
    assert words in why


def test_the_fast_reading_of_a_long_line_agrees_with_the_plain_one():
    def read(method, text):
        line = Line(text)
        try:
            values = list(method(line, 2, 0, 9))
            line.end()
        except Fault as fault:
            return str(fault)
        return values, line.warnings

    words = ["", "0", "7", "9", "10", "-1", "-0", "+3", "07", "1e0", "1.0", "x", "1,2", "é", str(2**64 + 2)]
    for text in (" ".join(row) for length in range(4) for row in product(words, repeat=length)):
        assert read(Line.array, text) == read(Line.integers, text)


@pytest.mark.parametrize("word", ["-0", "+3", "07"])
def test_an_unusual_number_in_a_long_line_gets_a_warning(word):
    assert "leading zero" in judged("passcode", (1, 1), [f"? {word} 5"]).warnings[0]
