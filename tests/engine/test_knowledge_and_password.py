"""And Password's knowledge, held against brute force."""

import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Case, find_problem, play
from engine.knowledge.analysis import analyse, certainty, first_contradiction
from engine.knowledge.listing import list_secrets
from engine.knowledge.model import NEVER
from engine.problems.and_password import deduction, history
from engine.problems.and_password.deduction import Deduction
from engine.problems.and_password.history import deduce
from engine.problems.and_password.rival import find_rival
from engine.problems.and_password.value_sets import members
from engine.transcript import Transcript

PROBLEM = find_problem("and-password")


def transcript_of(secret, pairs):
    transcript = Transcript(PROBLEM, len(secret))
    for pair in pairs:
        transcript.append(pair, PROBLEM.reply(secret, pair))
    return transcript


@st.composite
def games(draw, smallest=3, largest=8):
    n = draw(st.integers(smallest, largest))
    secret = tuple(draw(st.permutations(range(1, n + 1))))
    pair = st.lists(st.integers(1, n), min_size=2, max_size=2, unique=True).map(tuple)
    length = draw(st.integers(0, 2 * n))
    return secret, transcript_of(secret, draw(st.lists(pair, min_size=length, max_size=length)))


def random_game(n, count, seed):
    rng = np.random.default_rng(seed)
    secret = tuple((rng.permutation(n) + 1).tolist())
    pairs = [tuple((rng.choice(n, 2, replace=False) + 1).tolist()) for _ in range(count)]
    return secret, transcript_of(secret, pairs)


def bits_of(values, n):
    return np.asarray(values)[..., None] >> np.arange(n.bit_length()) & 1 == 1


def assert_true_of(secret, knowledge, steps):
    facts, has_bit = knowledge.facts, bits_of(secret, len(secret))
    assert (facts.one_from[~has_bit] == NEVER).all()
    assert (facts.zero_from[has_bit] == NEVER).all()
    assert (facts.value == np.where(facts.value_from < NEVER, secret, 0)).all()
    assert (np.diff(knowledge.bits) <= 0).all()
    for step in steps:
        assert all(value in facts.candidates(position, step) for position, value in enumerate(secret))


@given(games())
def test_listed_facts_are_exact(game):
    _, transcript = game
    listing = list_secrets(transcript)
    facts = deduce(transcript, listing).facts
    for step in range(len(transcript) + 1):
        secrets = listing.at(step)
        has_bit = bits_of(secrets, transcript.n)
        assert ((facts.one_from <= step) == has_bit.all(axis=0)).all()
        assert ((facts.zero_from <= step) == ~has_bit.any(axis=0)).all()
        for position, column in enumerate(secrets.T):
            values = np.unique(column).tolist()
            assert facts.candidates(position, step).tolist() == values
            assert (facts.value_from[position] <= step) == (len(values) == 1)


@settings(max_examples=150)
@given(games())
def test_the_rules_never_claim_more_than_brute_force(game):
    _, transcript = game
    listing = list_secrets(transcript)
    ruled, exact = deduce(transcript, None), deduce(transcript, listing)
    for name in ("one_from", "zero_from", "value_from"):
        assert (getattr(ruled.facts, name) >= getattr(exact.facts, name)).all()
    assert (ruled.bits >= exact.bits - 1e-9).all()
    assert (np.diff(ruled.bits) <= 0).all()
    assert not (ruled.wasted & ~exact.wasted).any()
    for step in range(len(transcript) + 1):
        for position in range(transcript.n):
            assert set(ruled.facts.candidates(position, step)) >= set(exact.facts.candidates(position, step))


@given(games(9, 40))
def test_the_facts_give_back_the_candidates_of_every_step(game):
    secret, transcript = game
    knowledge, state = deduce(transcript, None), Deduction(transcript.n)
    assert_true_of(secret, knowledge, [len(transcript)])
    for step, ((i, j), reply) in enumerate(transcript.part(0, max(0, len(transcript) - 1)), 1):
        if not state.foresees(i - 1, j - 1):
            state.record(i - 1, j - 1, reply)
            state.match()
        for position in range(transcript.n):
            expected = sorted(members(state.candidates[state.row(position)]))
            assert knowledge.facts.candidates(position, step).tolist() == expected


@given(games(5, 24))
def test_every_candidate_left_is_in_some_assignment_of_different_values(game):
    from scipy.optimize import linear_sum_assignment

    _, transcript = game
    n, facts = transcript.n, deduce(transcript, None).facts
    barred = np.ones((n, n))
    for position in range(n):
        barred[position, facts.candidates(position, len(transcript)) - 1] = 0
    for position, value in np.argwhere(barred == 0):
        rest = np.delete(np.delete(barred, position, 0), value, 1)
        assert rest[linear_sum_assignment(rest)].sum() == 0


@given(games())
def test_a_rival_is_another_secret_that_fits(game):
    secret, transcript = game
    if rival := find_rival(transcript, secret, deduce(transcript, None)):
        assert rival != secret
        assert sorted(rival) == sorted(secret)
        assert first_contradiction(transcript, rival) is None


@pytest.mark.parametrize("count", [0, 100, 250, 400])
def test_too_few_queries_come_out_lucky(count):
    secret, transcript = random_game(200, count, seed=count)
    assert certainty(transcript, secret, analyse(transcript)).determined is False


def test_two_positions_that_met_only_each_other_can_swap():
    secret = tuple(range(1, 16))
    transcript = transcript_of(secret, [(15, j) for j in range(1, 13)] + [(13, 14)])
    knowledge = analyse(transcript)
    assert find_rival(transcript, secret, knowledge) == (*range(1, 13), 14, 13, 15)
    assert knowledge.wasted[-1]
    assert knowledge.bits[-1] == pytest.approx(1)


def test_the_sample_without_a_listing():
    knowledge = deduce(transcript_of((2, 1, 3), [(1, 2), (1, 3), (2, 3)]), None)
    assert knowledge.facts.value_from.tolist() == [2, 2, 1]
    assert knowledge.bits[1:].tolist() == pytest.approx([1, 0, 0])
    assert knowledge.wasted.tolist() == [False, False, False, True]


def test_a_repeat_is_wasted_either_way_round():
    transcript = transcript_of(tuple(range(1, 101)), [(3, 9), (9, 3), (3, 9), (3, 10)])
    assert deduce(transcript, None).wasted.tolist() == [False, False, True, True, False]


def test_a_value_is_stamped_with_the_step_that_reads_it():
    n = 255
    pairs = [(n, n - 1), (n, n - 2), (n, n - 4), *((n, j) for j in range(1, 100))]
    facts = deduce(transcript_of(tuple(range(1, n + 1)), pairs), None).facts
    assert facts.value_from[:99].tolist() == list(range(4, 103))


def test_the_weaker_rules_of_large_runs_are_sound(monkeypatch):
    monkeypatch.setattr(deduction, "PROMPT_CELLS", 1000)
    monkeypatch.setattr(history, "MATCHING_WORK", 0)
    monkeypatch.setattr(history, "MATCHING_WORK_PER_STEP", 1)
    monkeypatch.setattr(history, "MAX_STRIKES", 50)
    secret, transcript = random_game(150, 600, seed=1)
    assert_true_of(secret, deduce(transcript, None), range(0, 601, 60))


def test_all_pairs_are_mostly_wasted():
    secret = tuple(range(100, 0, -1))
    knowledge = analyse(transcript_of(secret, combinations(range(1, 101), 2)))
    assert knowledge.count[-1] == 1
    assert knowledge.wasted.mean() > 0.8


def test_a_long_run_ends_determined_and_its_facts_travel():
    record = play(Case.draw(PROBLEM, 600, 1), "two-probes")
    knowledge = pickle.loads(pickle.dumps(analyse(record.transcript)))
    assert_true_of(record.case.secret, knowledge, [0, 700])
    assert certainty(record.transcript, record.case.secret, knowledge).determined
    assert knowledge.facts.one_from.dtype == knowledge.facts.zero_from.dtype == np.int32
