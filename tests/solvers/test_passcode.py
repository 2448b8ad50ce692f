import numpy as np
import pytest
from flint import nmod_mat
from hypothesis import given
from hypothesis import strategies as st

from engine import Case, Fault, Verdict, find_problem, play
from engine.problems.passcode import P, matrix_of, used_numbers
from engine.problems.passcode.used_numbers import UsedNumbers
from solvers.passcode.elimination import eliminate

PASSCODE = find_problem("passcode")


@pytest.mark.parametrize("solver", ["constructed", "elimination"])
@pytest.mark.parametrize("pattern", PASSCODE.patterns())
@pytest.mark.parametrize("n", [2, 3, 4, 17, 120])
def test_n_queries_of_full_rank_win(solver, pattern, n):
    record = play(Case.draw(PASSCODE, n, 1, pattern), solver)
    assert record.outcome.verdict is Verdict.ACCEPTED
    assert len(record.transcript) == n
    assert nmod_mat(matrix_of(record.transcript).tolist(), P).rank() == n


def test_the_constructed_matrix_wins_at_the_unlimited_cap():
    case = Case.draw(PASSCODE, PASSCODE.unlimited_max_n, 1, unlimited=True)
    assert play(case, "constructed", unlimited=True).outcome.verdict is Verdict.ACCEPTED


def test_the_constructed_solver_believes_only_what_is_true():
    case = Case.draw(PASSCODE, 6, 1)
    notes = play(case, "constructed").notes
    assert notes.belief(4).values.tolist() == [-1, -1, *case.secret[2:4], -1, -1]
    assert tuple(notes.belief(6).values) == case.secret


def test_elimination_gives_no_answer_for_dependent_rows():
    assert eliminate([np.array([1, 2]), np.array([3, 6])], [3, 9]) is None


def first_repeat(rows, query):
    """The judge's message, by a plain search."""
    for place, value in enumerate(query, 1):
        if (first := query.index(value) + 1) < place:
            return f"argument {place} is {value}, already used as argument {first} of this query"
        for number, row in enumerate(rows, 1):
            if value in row:
                return f"argument {place} is {value}, already used in query {number}, argument {row.index(value) + 1}"
    return None


@pytest.mark.parametrize("set_size", [0, 9, 1000], ids=["bits", "set, then bits", "set"])
@given(st.lists(st.lists(st.integers(-20, 20).map(lambda k: k % P), min_size=3, max_size=3), max_size=15))
def test_the_first_repeat_is_named_and_a_refused_query_uses_nothing_up(set_size, queries):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(used_numbers, "MAX_SET_SIZE", set_size)
        used, rows = UsedNumbers(3), []
        for query in queries:
            row = np.array(query, np.uint32)
            if message := first_repeat(rows, query):
                with pytest.raises(Fault, match=f"^{message}$"):
                    used.check(row)
            else:
                used.check(row)
                used.add(row)
                rows.append(query)
