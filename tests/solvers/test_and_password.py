"""And Password's solvers: proved answers, query counts on fixed seeds, and what they show."""

from itertools import permutations
from statistics import fmean

import numpy as np
import pytest

from engine import Case, Verdict, find_problem, play
from engine.knowledge.analysis import analyse
from engine.knowledge.listing import list_secrets
from engine.limits import Limits
from engine.player import Player
from engine.problems.and_password import deduction
from engine.problems.and_password.deduction import Deduction
from engine.problems.and_password.value_sets import members
from engine.run import start_run
from solvers.and_password import choices
from solvers.and_password.candidates import Candidates
from solvers.and_password.odds import Scales

PROBLEM = find_problem("and-password")


def won(case, solver="entropy"):
    record = play(case, solver)
    assert record.outcome.verdict is Verdict.ACCEPTED, record.outcome.message
    return record


def count(n, seed, solver="entropy", pattern="random"):
    with start_run(Case.draw(PROBLEM, n, seed, pattern), Player(solver), Limits(), keep=False) as run:
        assert run.finish().accepted
        return run.judge.count


def secrets_left(record):
    return len(list_secrets(record.transcript).at(len(record.transcript)))


def test_entropy_is_the_default():
    assert play(Case.draw(PROBLEM, 9, 1)).player == "entropy"


@pytest.mark.parametrize("solver", ["entropy", "two-probes"])
@pytest.mark.parametrize("n", [3, 4, 5])
def test_every_small_secret_is_the_only_one_left(solver, n):
    for seed, secret in enumerate(permutations(range(1, n + 1))):
        assert secrets_left(won(Case.given(PROBLEM, secret, seed), solver)) == 1


@pytest.mark.parametrize("solver", ["entropy", "two-probes"])
@pytest.mark.parametrize("n", [6, 7, 8])
def test_brute_force_leaves_one_secret(solver, n):
    for seed in range(10):
        assert secrets_left(won(Case.draw(PROBLEM, n, seed), solver)) == 1


@pytest.mark.parametrize(
    ("n", "runs", "most_per_n"),
    [(255, 4, 1.08), (256, 4, 1.08), (257, 4, 1.08), (384, 3, 1.25), (1025, 1, 1.1), (2048, 1, 1.07)],
)
def test_entropy_asks_little_more_than_n(n, runs, most_per_n):
    assert fmean(count(n, seed) for seed in range(runs)) <= most_per_n * n


def test_no_pattern_is_worse_since_the_positions_are_shuffled():
    counts = [count(128, 1, pattern=pattern) for pattern in PROBLEM.patterns()]
    assert max(counts) <= 1.25 * 128


@pytest.mark.parametrize("pattern", PROBLEM.patterns())
@pytest.mark.parametrize("n", [1025, 1365, 1536, 2046, 2048])
def test_two_probes_is_within_the_limit(n, pattern):
    assert count(n, 1, "two-probes", pattern) <= 5120


def test_the_window_proves_the_answer_too():
    knowledge = analyse(won(Case.draw(PROBLEM, 90, 2)).transcript)
    assert knowledge.bits[-1] == 0


def test_the_last_resort_alone_ends_a_run(monkeypatch):
    monkeypatch.setattr(choices, "MOST_COMPARED", 0)
    for n in 4, 12, 16, 17:
        count(n, 1)


def test_the_weaker_rules_of_large_sizes_are_enough(monkeypatch):
    monkeypatch.setattr(deduction, "PROMPT_CELLS", 400)
    assert count(100, 1) <= 150


def test_it_explains_itself():
    case = Case.draw(PROBLEM, 48, 1)
    record = won(case)
    notes = record.notes
    assert [name for _, name in notes.phases] == ["open with pairs", "scan", "settle the swaps"]
    for ((i, j), _), reason in zip(record.transcript, notes.reasons, strict=True):
        assert f" {i} " in reason
        assert f" {j}" in reason
    assert tuple(notes.belief(len(record.transcript)).values) == case.secret


def test_the_odds_cover_the_candidates_and_no_more():
    n, rng = 40, np.random.default_rng(1)
    secret, state = rng.permutation(n) + 1, Deduction(n)
    candidates = Candidates(state)
    scales = Scales(state, candidates)
    for i in range(1, n - 5):
        j = int(rng.integers(i))
        state.record(i, j, int(secret[i] & secret[j]))
        candidates.update()
        odds = scales.weigh()
        assert odds.positions[: odds.open].tolist() == sorted(state.open)
        for position, chances in zip(odds.positions, odds.chance.toarray(), strict=True):
            assert set(np.flatnonzero(chances)) == set(members(state.candidates[position]))
            assert chances.sum() == pytest.approx(1, abs=1e-5)
