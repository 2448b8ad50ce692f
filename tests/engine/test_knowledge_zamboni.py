import math
import pickle
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Ask, Case, find_problem, play
from engine.knowledge.analysis import analyse, certainty, first_contradiction
from engine.knowledge.listing import list_secrets
from engine.knowledge.model import NEVER
from engine.problems.zamboni import deduction, ring
from engine.problems.zamboni.deduction import deduce
from engine.problems.zamboni.rival import find_rival
from engine.problems.zamboni.stretches import proved_chain
from solvers.zamboni.proof import prove
from tests.helpers import judged

SAMPLE = ["? 00000", "? 10000", "? 11000", "? 10101", "? 00010"]
CHAIN = tuple(range(1, 13))


def asked(secret, sets):
    """The transcript of queries that colour these sets of labels."""
    judge = judged("zamboni", secret)
    for labels in sets:
        judge.ask(np.isin(np.arange(1, len(secret) + 1), list(labels)))
    return judge.transcript


def links_of(facts):
    return {(a + 1, b + 1): step for (a, b), step in zip(facts.links.tolist(), facts.link_from, strict=True)}


def labels_in(stamps):
    return set((np.flatnonzero(stamps != NEVER) + 1).tolist())


def assert_true_of(secret, facts):
    neighbours = {tuple(sorted(pair)) for pair in pairwise(secret)}
    assert set(links_of(facts)) <= neighbours
    assert labels_in(facts.end_from) <= {secret[0], secret[-1]}
    assert labels_in(facts.inner_from) <= set(secret[1:-1])
    if facts.apart_from is not None:
        assert all(facts.apart_from[a - 1, b - 1] == NEVER for a, b in neighbours)
        assert (facts.apart_from == facts.apart_from.T).all()


def assert_sound(transcript):
    """The rules claim nothing sooner than the listing of every path does."""
    rules, exact = deduce(transcript, None), analyse(transcript)
    for name in "end_from", "inner_from", "apart_from":
        stamps = getattr(rules.facts, name)
        assert stamps is None or (stamps >= getattr(exact.facts, name)).all(), name
    exact_links = links_of(exact.facts)
    assert all(step >= exact_links.get(link, NEVER) for link, step in links_of(rules.facts).items())
    assert (rules.bits >= exact.bits - 1e-9).all()
    assert (np.diff(rules.bits) <= 0).all()
    assert not (rules.wasted & ~exact.wasted).any()


@st.composite
def runs(draw):
    """Small sets, any sets, and sets one molecule away from the last, since each feeds other rules."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = draw(st.sampled_from([7, 6, 8, 5, 4, 3, 2]))
    sets = [set()]
    for kind in rng.choice(3, size=rng.integers(3 * n), p=rng.dirichlet([1, 1, 1])):
        labels = (rng.permutation(n) + 1).tolist()
        choices = labels[: rng.integers(1, 4)], labels[: rng.integers(n + 1)], sets[-1] ^ {labels[0]}
        sets.append(set(choices[kind]))
    secret = tuple((rng.permutation(n) + 1).tolist())
    return secret, asked(secret, sets[1:])


def test_the_sample_is_lucky_with_six_secrets_left():
    secret = (1, 4, 2, 5, 3)
    transcript = judged("zamboni", secret, SAMPLE).transcript
    knowledge = analyse(transcript)
    assert knowledge.count.tolist() == [60, 60, 24, 12, 6, 6]
    assert np.flatnonzero(knowledge.wasted).tolist() == [1, 5]
    assert knowledge.facts.end_from[0] == 2
    assert knowledge.facts.apart_from[0, 1] == 3
    assert certainty(transcript, secret, knowledge).determined is False


@settings(max_examples=300)
@given(runs())
def test_the_rules_are_sound(run):
    assert_sound(run[1])


@settings(max_examples=100)
@given(runs(), st.sampled_from([0, 10**9]))
def test_the_weaker_rules_of_huge_runs_are_sound(run, thorough_effort):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deduction, "THOROUGH_EFFORT", thorough_effort)
        patch.setattr(ring, "MAX_TABLE_N", 0)
        patch.setattr(ring, "FEW", 1)
        assert_sound(run[1])


@given(runs())
def test_facts_from_a_listing_are_what_every_fitting_path_shares(run):
    _, transcript = run
    listing, step = list_secrets(transcript), (len(transcript) + 1) // 2
    facts, paths = deduce(transcript, listing).facts, listing.at(step).tolist()
    links = [{tuple(sorted(pair)) for pair in pairwise(path)} for path in paths]
    ends = [{path[0], path[-1]} for path in paths]
    labels = range(1, transcript.n + 1)
    assert {link for link, since in links_of(facts).items() if since <= step} == set.intersection(*links)
    assert {a for a in labels if facts.end_from[a - 1] <= step} == set.intersection(*ends)
    assert {a for a in labels if facts.inner_from[a - 1] > step} == set.union(*ends)
    undenied = {(a, b) for a in labels for b in labels if a < b and facts.apart_from[a - 1, b - 1] > step}
    assert undenied == set.union(*links)


@given(runs())
def test_a_rival_fits_every_reply(run):
    secret, transcript = run
    rival = find_rival(transcript, secret, deduce(transcript, None))
    if rival is not None:
        assert sorted(rival) == sorted(secret)
        assert rival not in (secret, secret[::-1])
        assert first_contradiction(transcript, rival) is None


def test_a_single_molecule_is_an_end_or_not():
    facts = deduce(asked(CHAIN, [{5}, {1}, {12}]), None).facts
    assert (facts.inner_from[4], facts.end_from[0], facts.end_from[11]) == (1, 2, 3)
    assert labels_in(facts.inner_from) == set(range(2, 12))
    assert facts.apart_from[0, 11] == 3


def test_a_pair_with_reply_two_may_be_the_ends_until_one_is_inner():
    facts = deduce(asked(CHAIN, [{4, 5}, {7, 9}, {4}]), None).facts
    assert links_of(facts) == {(4, 5): 3}
    assert facts.apart_from[6, 8] == 2


def test_parity_alone_finds_an_end():
    facts = deduce(asked(CHAIN, [{1, 3, 4, 7, 8}, {1, 3, 4, 9, 10}, {1, 7, 8, 9, 10}]), None).facts
    assert labels_in(facts.end_from) == {1}


def test_the_largest_reply_parts_the_molecules_of_one_colour():
    facts = deduce(asked(CHAIN, [{2, 4, 6, 8}]), None).facts
    assert labels_in(facts.apart_from[1]) == {4, 6, 8}


def test_two_queries_that_differ_in_one_molecule_count_its_neighbours():
    facts = deduce(asked(CHAIN, [{5, 7, 8, 9}, {5, 6, 7, 8, 9}]), None).facts
    assert labels_in(facts.apart_from[5]) == {1, 2, 3, 4, 10, 11, 12}


def test_a_fragment_has_no_branch_and_no_cycle():
    facts = deduce(asked(CHAIN, [{5}, {4, 5}, {5, 6}]), None).facts
    assert labels_in(facts.apart_from[4]) == set(CHAIN) - {4, 5, 6}
    assert facts.apart_from[3, 5] == 3


def test_a_query_with_a_certain_reply_is_wasted():
    sets = [{4}, {5}, {4, 5}, set(CHAIN) - {4, 5}, set(), {6}, {5, 6}, {4, 5, 6}]
    assert np.flatnonzero(deduce(asked(CHAIN, sets), None).wasted).tolist() == [4, 5, 8]


def test_a_few_random_queries_leave_a_rival():
    rng = np.random.default_rng(1)
    secret = tuple((rng.permutation(200) + 1).tolist())
    transcript = asked(secret, [rng.choice(secret, 100) for _ in range(12)])
    verdict = certainty(transcript, secret, analyse(transcript))
    assert verdict.determined is False
    assert verdict.rival is not None


def test_a_very_large_n_has_no_table_of_pairs():
    secret = tuple(range(1, 3001))
    knowledge = deduce(asked(secret, [{1}, {1, 2}, range(3, 900), range(2, 900)]), None)
    facts = pickle.loads(pickle.dumps(knowledge.facts))
    assert facts.apart_from is None
    assert links_of(facts) == {(1, 2): 2}
    assert knowledge.bits[0] == pytest.approx(math.log2(math.factorial(3000) // 2))


def test_deduction_stops_soundly_when_its_effort_is_spent(monkeypatch):
    monkeypatch.setattr(deduction, "MAX_EFFORT", 2000)
    knowledge = deduce(asked(CHAIN, [{a, b} for a in CHAIN for b in CHAIN if a <= b]), None)
    assert 0 < knowledge.bits[-1] < knowledge.bits[0]
    assert_true_of(CHAIN, knowledge.facts)


@pytest.mark.parametrize("solver", ["pair-by-pair", "binary-search", "insertion"])
@pytest.mark.parametrize(("n", "pattern"), [(9, "random"), (12, "sorted"), (30, "ends-last"), (70, "random")])
def test_the_rules_follow_the_simple_solvers_to_the_end(solver, n, pattern):
    case = Case.draw(find_problem("zamboni"), n, 5, pattern)
    transcript = play(case, solver).transcript
    knowledge = analyse(transcript)
    assert_true_of(case.secret, knowledge.facts)
    assert len(knowledge.facts.links) == n - 1
    assert len(set(knowledge.facts.link_from.tolist())) > n // 3
    assert certainty(transcript, case.secret, knowledge).determined


@settings(max_examples=300)
@given(st.integers(3, 7), st.integers(0, 2**32))
def test_a_chain_is_recognised_only_when_no_other_fits(n, seed):
    rng = np.random.default_rng(seed)
    secret = tuple((rng.permutation(n) + 1).tolist())
    changes = (np.cumsum(rng.random(n) < 0.4) % 2 for _ in range(n))
    transcript = asked(secret, [{secret[0]}, *(np.compress(colours, secret) for colours in changes)])
    if proof := proved_chain(transcript):
        assert tuple(proof[1] + 1) in (secret, secret[::-1])
        assert analyse(transcript).count[proof[0]] == 1
    assert_sound(transcript)


@pytest.mark.parametrize("n", [9, 16, 17, 100, 1000])
def test_a_solvers_proof_of_its_guess_determines_the_chain(n):
    secret = Case.draw(find_problem("zamboni"), n, 1).secret
    judge, checking, reply = judged("zamboni", secret), prove(np.array(secret) - 1), None
    with pytest.raises(StopIteration):
        while True:
            move = checking.send(reply)
            reply = judge.ask(move.query) if isinstance(move, Ask) else None
    knowledge = analyse(judge.transcript)
    assert knowledge.count[-1] == 1
    assert len(knowledge.facts.links) == n - 1
    assert_true_of(secret, knowledge.facts)
