"""What the And Password, Passcode and generic solvers say and draw is true, and leaves their play as it is."""

import re

import pytest

from engine import Case, Table, Value, find_problem, play
from engine.limits import Limits
from engine.player import Player
from engine.problems.passcode import P
from engine.run import start_run

RUNS = [
    *(("and-password", name, n) for name in ("all-pairs", "two-probes", "entropy") for n in (3, 8, 9, 20)),
    *(("and-password", "all-ones", n) for n in (3, 15)),
    *(("passcode", name, n) for name in ("constructed", "elimination") for n in (2, 8, 20, 40)),
    ("and-password", "most-informative", 5),
    ("and-password", "optimal", 4),
]


def figures_of(record, step):
    drawing = record.notes.drawings.at(step)
    return {figure.name: figure for figure in (*(mark for _, mark in drawing.marks), *drawing.figures)}


@pytest.mark.parametrize(("problem", "solver", "n"), RUNS)
def test_each_query_has_a_reason_and_watching_changes_nothing(problem, solver, n):
    case = Case.draw(find_problem(problem), n, 2)
    record = play(case, solver)
    steps = range(1, len(record.transcript) + 1)
    assert record.outcome.accepted and not record.outcome.warnings
    assert all(record.notes.reason(step) and record.notes.conclusion(step) for step in steps)
    with start_run(case, Player(solver), Limits(), keep=False) as unwatched:
        assert unwatched.finish().accepted
        assert unwatched.judge.count == len(steps)


@pytest.mark.parametrize(
    ("solver", "n"),
    [("all-pairs", 8), ("all-ones", 15), ("two-probes", 9), ("two-probes", 14), ("entropy", 24)],
)
def test_every_value_that_is_concluded_is_the_true_one(solver, n):
    claim = r"osition (\d+) (?:has met all the others, so it |is all ones: it )?holds (\d+)(?: or (\d+))?"
    claim += r"|P\[(\d+)\] (?:=|is [01]+:) (\d+)"
    for seed in range(8):
        record = play(Case.draw(find_problem("and-password"), n, seed), solver)
        claims = re.findall(claim, " ".join(text for _, text in record.notes.conclusions))
        assert len(claims) >= 2
        for position, *values in ([int(word) for word in words if word] for words in claims):
            assert record.case.secret[position - 1] in values


def test_the_all_ones_value_is_never_marked_out():
    for seed in range(20):
        record = play(Case.draw(find_problem("and-password"), 15, seed), "all-ones")
        marks = [figures_of(record, step).get("out") for step in range(len(record.transcript))]
        assert any(marks)
        assert all(record.case.secret.index(15) + 1 not in mark.items for mark in marks if mark)


def test_the_two_ends_of_a_drawn_swap_hold_its_two_candidates():
    record, swaps = play(Case.draw(find_problem("and-password"), 48, 1), "entropy"), 0
    for step in range(1, len(record.transcript)):
        for position, _, candidates, twin in figures_of(record, step)["Open positions"].rows:
            if twin:
                held = sorted(record.case.secret[each - 1] for each in (position, twin))
                assert candidates == f"{held[0]} or {held[1]}"
                swaps += 1
    assert swaps


def test_constructed_shows_its_sums_its_prediction_and_its_division():
    figures = figures_of(play(Case.given(find_problem("passcode"), [3, 1, 4, 2]), "constructed"), 3)
    values = [figure.value for figure in figures.values() if isinstance(figure, Value)]
    assert values == [15, 10, "10 + 16 = 26", "T + 8·S = 95", "(159 − 95) / 16 = 4"]


def test_the_secret_solves_every_reduced_row():
    record = play(Case.draw(find_problem("passcode"), 3, 1), "elimination")
    for step in 1, 2, 3:
        [table] = [figure for figure in figures_of(record, step).values() if isinstance(figure, Table)]
        assert [row[:step] for row in table.rows] == [[int(i == j) for j in range(step)] for i in range(step)]
        for *row, total in table.rows:
            assert sum(a * x for a, x in zip(row, record.case.secret, strict=True)) % P == total


def test_optimal_shows_each_reply_and_keeps_its_promise():
    for seed in range(6):
        record = play(Case.draw(find_problem("and-password"), 4, seed), "optimal")
        count, secrets = len(record.transcript), 24
        for step in range(1, count + 1):
            table = figures_of(record, step)["The replies"]
            assert sum(row[1] for row in table.rows) == secrets
            reply, secrets, promised = table.rows[table.lit[0]]
            assert reply == str(record.transcript.reply(step)) and count - step <= promised
            assert f" {max(row[2] for row in table.rows) + 1} quer" in record.notes.reason(step)
