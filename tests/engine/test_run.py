import pytest

from engine import Ask, Belief, Case, Phase, QueryscopeError, Verdict, find_problem, solver
from engine.limits import Limits
from engine.player import Player
from engine.referee import Referee
from engine.run import start_run
from engine.solver_run import SolverRun

PROBLEM = find_problem("and-password")
CASE = Case.given(PROBLEM, (2, 1, 3))


def run_of(method, seconds=60):
    return SolverRun(
        Referee(CASE, "test", Limits(queries=5)),
        solver("and-password", "test")(method),
        seconds,
        take_notes=True,
    )


def test_a_step_is_one_query_with_its_notes():
    def method(n, rng):
        yield Phase("first")
        yield Ask((1, 2), "why")
        yield Belief("so far", values=[2, -1, -1])
        yield Phase("second")
        yield (1, 3)
        return [2, 1, 3]

    run = run_of(method)
    assert [(run.step(), run.judge.count) for _ in range(4)] == [(True, 1), (True, 2), (False, 2), (False, 2)]
    assert run.outcome.accepted
    assert (run.notes.reasons, run.notes.phases) == (["why", ""], [(1, "first"), (2, "second")])
    assert (run.notes.belief(0), run.notes.belief(1).caption) == (None, "so far")
    assert run.notes.stack(1)[-1].line == method.__code__.co_firstlineno + 2


def raises(n, rng):
    yield (1, 2)
    return 1 // 0


def asks_for_ever(n, rng):
    while True:
        yield (1, 2)


def asks_nonsense(n, rng):
    yield None


def answers_nothing(n, rng):
    yield (1, 2)


def answers_too_little(n, rng):
    yield (1, 2)
    return [1]


def spins(n, rng):
    yield (1, 2)
    while True:
        pass


@pytest.mark.parametrize(
    ("method", "verdict", "words"),
    [
        (raises, Verdict.RUNTIME_ERROR, f"line {raises.__code__.co_firstlineno + 2}: ZeroDivisionError"),
        (asks_for_ever, Verdict.QUERY_LIMIT, "query 6: the limit is 5 queries"),
        (asks_nonsense, Verdict.INVALID_OUTPUT, "query 1: expected 2 arguments"),
        (answers_nothing, Verdict.NO_ANSWER, "after 1 query"),
        (answers_too_little, Verdict.INVALID_OUTPUT, "the answer: expected 3 values"),
        (spins, Verdict.TIME_LIMIT, "stopped at 0.1 s of CPU"),
    ],
)
def test_a_faulty_solver_gets_a_verdict(method, verdict, words):
    outcome = run_of(method, 0.1 if method is spins else 60).finish()
    assert outcome.verdict is verdict
    assert words in outcome.message


def test_a_solver_cannot_draw_the_secret_from_its_own_generator():
    def copies_the_draw(n, rng):
        yield (1, 2)
        return PROBLEM.random_secret(n, rng)

    run = SolverRun(
        Referee(Case.draw(PROBLEM, 30, 1), "test", Limits()), solver("and-password", "test")(copies_the_draw)
    )
    assert run.finish().verdict is Verdict.WRONG_ANSWER


def test_a_run_that_is_only_counted_stores_nothing():
    with start_run(Case.draw(PROBLEM, 20, 1), Player("all-pairs"), Limits(), keep=False) as run:
        assert run.finish().accepted
    assert (run.judge.count, len(run.judge.transcript), run.notes.reasons) == (190, 0, [])


def test_sizes_past_the_statement_need_unlimited():
    with pytest.raises(QueryscopeError, match=r"from 3 to 2,048 \(up to 20,480 when unlimited\), not 2,049"):
        Case.draw(PROBLEM, 2049, 1)
    assert Case.draw(PROBLEM, 20_480, 1, unlimited=True).n == 20_480
