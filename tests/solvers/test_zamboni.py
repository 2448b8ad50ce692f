from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Ask, Case, Verdict, find_problem, play
from solvers.zamboni import front, message_passing
from solvers.zamboni.detecting import DetectingMatrix
from solvers.zamboni.halving import Halving, Table, count_first_links
from solvers.zamboni.proof import prove
from solvers.zamboni.ring import Ring, walk_round
from solvers.zamboni.survey import Survey
from solvers.zamboni.unknowns import Unknowns

ZAMBONI = find_problem("zamboni")


def won(n, solver=None, pattern="random", seed=1):
    record = play(Case.draw(ZAMBONI, n, seed, pattern), solver)
    assert record.outcome.verdict is Verdict.ACCEPTED, record.outcome.message
    return record


def answered(piece, chain):
    """What a piece of a solver returns, and how many queries it asks, when the secret is this chain."""
    oracle, reply, queries = ZAMBONI.oracle(np.array(chain) + 1), None, 0
    try:
        while True:
            move = piece.send(reply)
            reply = oracle(move.query) if isinstance(move, Ask) else None
            queries += isinstance(move, Ask)
    except StopIteration as stop:
        return stop.value, queries


def true_table(halving, chain, splits):
    places = halving.places[chain]
    links = np.sort([places, np.roll(places, 1)], axis=0)
    return halving.coarsen(Table(halving.splits, links, np.ones(len(chain))), splits)


def true_leans(unknowns, chain):
    halving, table = unknowns.halving, unknowns.table
    before, after = halving.group_at(table.splits), halving.group_at(unknowns.horizon)
    entries, leans = table.pairs.T.tolist(), np.zeros((3, len(table.counts)))
    for link in zip(chain, np.roll(chain, 1), strict=True):
        ends = np.sort(halving.places[list(link)])
        groups = before[ends].tolist()
        one, other = np.where(after[ends] == groups, 1, -1)
        leans[:, entries.index(groups)] += one + other * (groups[0] == groups[1]), other, one * other
    return leans[unknowns.which, unknowns.entry]


def as_lists(table):
    return table.splits, table.pairs.tolist(), table.counts.tolist()


@pytest.mark.parametrize(
    ("solver", "n", "most"),
    [
        (None, 65, 260),
        (None, 129, 430),
        (None, 257, 720),
        (None, 513, 1350),
        ("coin-weighing", 1000, 3900),
        ("insertion", 1000, 8400),
        ("binary-search", 1000, 19_000),
    ],
)
def test_query_counts(solver, n, most):
    assert len(won(n, solver).transcript) <= most


@pytest.mark.parametrize("pattern", ZAMBONI.patterns())
def test_no_pattern_hurts_message_passing(pattern):
    assert len(won(90, pattern=pattern).transcript) <= 330


def test_message_passing_explains_itself_and_repeats_itself():
    record = won(70)
    notes = record.notes
    assert all(notes.reasons)
    assert (notes.phases[0][1], notes.phases[-1][1]) == ("count the first links", "prove the chain")
    believed = {frozenset(link) for link in notes.beliefs[-1][1].links.tolist()}
    secret = record.case.secret
    assert believed == {frozenset((secret[place - 1], secret[place])) for place in range(70)}
    assert won(70).transcript.packed() == record.transcript.packed()


def test_a_wrong_inference_is_caught_and_made_again(monkeypatch):
    orders = []

    def wrong_at_first(n, links):
        orders.append(order := walk_round(n, links))
        return np.append(order[1::-1], order[2:]) if len(orders) == 1 else order

    monkeypatch.setattr(message_passing, "walk_round", wrong_at_first)
    assert len(won(70).transcript) <= 300
    assert len(orders) > 1


def test_coin_weighing_takes_over_if_nothing_can_be_inferred(monkeypatch):
    monkeypatch.setattr(front, "accepted_table", lambda *arguments: None)
    monkeypatch.setattr(front, "PATIENCE", 1)
    assert won(65).notes.reasons[-1].startswith(("Weighing", "Colour the first half"))


@pytest.mark.parametrize("n", range(2, 8))
def test_the_proof_passes_the_secret_and_nothing_else(n):
    guess = tuple(range(n))
    for secret in permutations(guess):
        proved, queries = answered(prove(np.array(guess)), secret)
        assert proved == (secret in (guess, guess[::-1]))
        assert queries <= 1 + (n - 1).bit_length()


@pytest.mark.parametrize("n", [3, 4, 5, 9])
def test_a_ring_is_opened_at_the_right_link(n):
    for turn in range(n):
        chain, _ = answered(Ring(n).open(np.roll(np.arange(n), turn)), range(n))
        assert chain.tolist() == list(range(n))


def test_several_rings_are_not_one():
    assert walk_round(6, np.array([[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3]])) is None


@given(st.lists(st.integers(1, 3), max_size=5))
def test_a_detecting_matrix_tells_all_values_apart(most):
    matrix = DetectingMatrix(most)
    for values in product(*(range(top + 1) for top in most)):
        assert tuple(matrix.decode((matrix.on_scale @ np.array(values, int)).tolist())) == values


def test_a_detecting_matrix_finds_192_coins_in_63_weighings():
    matrix, values = DetectingMatrix([1] * 192), np.random.default_rng(1).integers(0, 2, 192)
    assert len(matrix.on_scale) == 63
    assert matrix.decode((matrix.on_scale @ values).tolist()).tolist() == values.tolist()


@pytest.mark.parametrize(("n", "groups"), [(9, 2), (33, 3), (100, 5)])
def test_the_first_table_is_exact(n, groups):
    rng = np.random.default_rng(n)
    halving, chain = Halving(n, groups, rng), rng.permutation(n)
    table, queries = answered(count_first_links(Ring(n), halving), chain)
    assert as_lists(table) == as_lists(true_table(halving, chain, 0))
    assert queries == groups * (groups - 1) // 2


@pytest.mark.parametrize("splits", [0, 3, 20, 33])
def test_the_true_leans_satisfy_every_equation_up_to_the_horizon(splits):
    rng = np.random.default_rng(splits)
    halving, chain = Halving(45, 4, rng), rng.permutation(45)
    survey, unknowns = Survey(Ring(45), halving, rng), Unknowns(halving, true_table(halving, chain, splits))
    for depth in range(splits + 1, unknowns.horizon + 1):
        answered(survey.ask(depth, ""), chain)
    finer = true_table(halving, chain, unknowns.horizon)
    leans = true_leans(unknowns, chain)

    slopes, totals, noise = survey.equations(unknowns, survey.deeper_than(splits))
    assert (slopes @ leans).tolist() == totals.tolist()
    assert not noise.any()
    assert survey.fits(finer, since=splits)
    assert not survey.fits(true_table(halving, rng.permutation(45), unknowns.horizon), since=splits)

    conclusive = 20 * np.array([leans, np.ones_like(leans)])
    assert as_lists(halving.coarsen(unknowns.expected_table(conclusive), finer.splits)) == as_lists(finer)
