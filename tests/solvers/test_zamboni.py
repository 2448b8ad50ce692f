import re
from collections import Counter
from itertools import combinations_with_replacement, pairwise, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Ask, Case, Verdict, find_problem, play
from engine.limits import Limits
from engine.player import Player
from engine.run import start_run
from solvers.zamboni import front, list_decoding, lookahead, message_passing, splitting
from solvers.zamboni.detecting import DetectingMatrix
from solvers.zamboni.first_table import count_first_links
from solvers.zamboni.halving import Halving, Table
from solvers.zamboni.messages import Decoder
from solvers.zamboni.proof import prove
from solvers.zamboni.ring import Ring, walk_round
from solvers.zamboni.sharing import Sharing
from solvers.zamboni.shortlist import Shortlist
from solvers.zamboni.survey import Survey
from solvers.zamboni.tables import Tables
from solvers.zamboni.unknowns import Unknowns

ZAMBONI = find_problem("zamboni")
SOLVERS = "pair-by-pair", "binary-search", "insertion", "coin-weighing", "list-decoding", "message-passing"


def won(n, solver):
    record = play(Case.draw(ZAMBONI, n, 1), solver)
    assert record.outcome.verdict is Verdict.ACCEPTED, record.outcome.message
    return record


def count(case, solver):
    """The queries of a run that nobody watches."""
    with start_run(case, Player(solver), Limits(), keep=False) as run:
        assert run.finish().accepted
        return run.judge.count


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


def figures_of(record, step):
    drawing = record.notes.drawings.at(step)
    return {figure.name: figure for figure in (*(mark for _, mark in drawing.marks), *drawing.figures)}


def links_between_groups(secret, groups):
    row = [groups[label - 1] for label in secret]
    return Counter(tuple(sorted(pair)) for pair in pairwise(row + row[:1]))


@pytest.mark.parametrize(
    ("solver", "n", "most"),
    [
        ("list-decoding", 16, 23),
        ("list-decoding", 64, 114),
        ("message-passing", 65, 160),
        ("message-passing", 257, 560),
        ("coin-weighing", 1000, 3900),
        ("insertion", 1000, 8400),
        ("binary-search", 1000, 19_000),
    ],
)
def test_query_counts(solver, n, most):
    assert count(Case.draw(ZAMBONI, n, 1), solver) <= most


@pytest.mark.parametrize("pattern", ZAMBONI.patterns())
def test_no_pattern_hurts_the_solvers_that_shuffle(pattern):
    assert count(Case.draw(ZAMBONI, 90, 1, pattern), "message-passing") <= 220
    assert count(Case.draw(ZAMBONI, 12, 1, pattern), "list-decoding") <= 16


@pytest.mark.parametrize("n", [2, 3, 4, 5])
def test_list_decoding_finds_every_small_chain(n):
    for secret in ZAMBONI.all_secrets(n):
        assert count(Case.given(ZAMBONI, secret), "list-decoding") <= n


@pytest.mark.parametrize("climbs", [True, False])
@pytest.mark.parametrize("n", [6, 7, 13, 16, 27])
def test_the_list_keeps_to_its_least_cap_even_if_the_search_finds_nothing(monkeypatch, n, climbs):
    lengths, keep = [], Tables.keep
    monkeypatch.setattr(list_decoding, "MOST_TABLES", 1)
    monkeypatch.setattr(Tables, "keep", lambda tables, rows: (lengths.append(len(rows)), keep(tables, rows)))
    if not climbs:
        monkeypatch.setattr(splitting, "climb", lambda *arguments: (0, None))
    for seed in range(3):
        count(Case.draw(ZAMBONI, n, seed), "list-decoding")
    assert 4 * n < max(lengths) <= 8 * n


def test_with_no_query_the_list_comes_to_every_chain_once():
    tables = Tables(np.arange(6))
    while (group := list_decoding.next_to_halve(tables, np.random.default_rng(1))) is not None:
        sharing = Sharing(tables, group)
        while sharing.waiting:
            sharing.share(sharing.choices())
    tables.drop_loops()
    chains = [[int(tables.members[group][0]) + 1 for group in walk] for walk in tables.walks()]
    assert sorted(tuple(min(chain, chain[::-1])) for chain in chains) == sorted(ZAMBONI.all_secrets(6))


@pytest.mark.parametrize("n", [3, 8, 24])
@pytest.mark.parametrize("solver", SOLVERS)
def test_each_query_is_explained_and_watching_changes_nothing(solver, n):
    record = won(n, solver)
    steps = range(1, len(record.transcript) + 1)
    assert not record.outcome.warnings
    assert all(record.notes.reason(step) and record.notes.conclusion(step) for step in steps)
    assert count(record.case, solver) == len(steps)


@pytest.mark.parametrize("solver", ["pair-by-pair", "binary-search"])
def test_the_next_molecule_is_always_among_those_marked(solver):
    record, checked = won(12, solver), 0
    secret = list(record.case.secret)
    for step in range(1, len(record.transcript) + 1):
        if {"tip", "candidates"} <= (marks := figures_of(record, step)).keys():
            place = secret.index(*marks["tip"].items)
            assert len(set(secret[max(place - 1, 0) : place + 2]) & set(marks["candidates"].items)) == 1
            checked += 1
    assert checked > 10


def test_coin_weighing_draws_the_true_table_or_how_it_reads_the_coins():
    record, readings = won(24, "coin-weighing"), 0
    for step in range(1, len(record.transcript) + 1):
        figures = figures_of(record, step)
        if decoding := figures.get("Reading the coins from the totals"):
            totals = [int(row[-1].split()[-1]) for row in figures["The weighings"].rows[:-1]]
            for written_sum, worth, values in decoding.rows:
                terms, number = written_sum.replace("−", "-").split(" = ")
                terms = re.sub(r"w(\d)", lambda name, totals=totals: str(totals[int(name[1]) - 1]), terms)
                assert sum(map(int, re.findall(r"[+-]?\d+", terms))) == int(number)
                multipliers = [int(times or 1) for times in re.findall(r"(\d*)×?\[", worth)]
                assert np.dot(multipliers, list(map(int, values.split(",")))) == int(number)
                readings += 1
        else:
            table = figures["Links between groups"]
            drawn = {(one, other): links for one, other, links in table.counts}
            assert drawn == links_between_groups(record.case.secret, table.groups)
    assert readings > 20


def test_the_messages_to_a_count_settle_on_its_true_value():
    record, checked = won(16, "message-passing"), 0
    ring = list(pairwise([*record.case.secret, record.case.secret[0]]))
    for step in range(1, len(record.transcript) + 1):
        table = figures_of(record, step).get("Messages to one count")
        if table and "more" not in table.caption:
            one, other = (
                set(map(int, re.findall(r"\d+", each))) for each in re.findall("{.*?}", table.caption)
            )
            links = sum((a in one and b in other) or (b in one and a in other) for a, b in ring)
            assert table.rows[-1][-1].startswith(f"{links}.0")
            checked += 1
    assert checked


def test_the_list_is_drawn_growing_and_shrinking():
    record = won(16, "list-decoding")
    figures = figures_of(record, 6)
    lengths, split = figures["The length of the list"], figures["The split"]
    for bar, (before, after) in enumerate(pairwise(lengths.heights), 1):
        assert after < before if bar in lengths.lit else after >= before
    assert split.labels[split.lit[0]] == record.transcript.replies[5]
    assert (sum(split.heights), split.heights[split.lit[0]]) == tuple(lengths.heights[-2:])


def test_message_passing_runs_its_own_method_at_small_n_and_its_front_moves():
    record = won(24, "message-passing")
    assert (record.notes.phases[0][1], record.notes.phases[-1][1]) == (
        "count the first links",
        "prove the chain",
    )
    staircases = [figures_of(record, step)["The staircase"] for step in range(2, len(record.transcript))]
    assert len({bars.front for bars in staircases}) > 3
    assert all(bars.heights == sorted(bars.heights) for bars in staircases)
    believed = Counter(tuple(sorted(link)) for link in record.notes.beliefs[-1][1].links.tolist())
    assert believed == links_between_groups(record.case.secret, range(1, 25))


def test_a_query_is_said_to_be_past_the_front_or_to_shorten_the_list():
    record, kinds = won(24, "message-passing"), set()
    for step in range(1, len(record.transcript) + 1):
        if "Equation" in (said := record.notes.conclusion(step)):
            kinds.add(
                ("past the front" in said, "holds for" in said, "The shortlist" in figures_of(record, step))
            )
    assert kinds == {(True, False, False), (False, True, True)}


def test_the_commentary_claims_no_more_than_a_reply_shows():
    useless = unlit = 0
    for seed in range(6):
        record = play(Case.draw(ZAMBONI, 20, seed), "message-passing")
        for step, reply in enumerate(record.transcript.replies, 1):
            if bars := figures_of(record, step).get("The shortlist"):
                assert ("None of these" in bars.caption) == (not len(bars.lit))
                unlit += not len(bars.lit)
            elif "Toss a coin" in record.notes.reason(step):
                assert ("tells nothing" in record.notes.conclusion(step)) == (reply == 0)
                useless += reply == 0
    assert useless
    assert unlit


@pytest.mark.parametrize("solver", ["insertion", "coin-weighing", "message-passing"])
def test_the_link_at_which_the_ring_opens_is_named(solver):
    record = won(12, solver)
    said = " ".join(record.notes.conclusion(step) for step in range(1, len(record.transcript) + 1))
    first, *_, last = record.case.secret
    assert f"Only {first}–{last} is cut" in said or f"Only {last}–{first} is cut" in said


def test_a_wrong_inference_is_caught_and_made_again(monkeypatch):
    orders = []

    def wrong_at_first(n, links):
        orders.append(order := walk_round(n, links))
        return np.append(order[1::-1], order[2:]) if len(orders) == 1 else order

    monkeypatch.setattr(message_passing, "walk_round", wrong_at_first)
    assert len(won(70, "message-passing").transcript) <= 300
    assert len(orders) > 1


@pytest.mark.parametrize(
    ("module", "name", "value", "said"),
    [
        (front, "WORST_SCORE", -1, "slipped off the shortlist"),
        (front, "MOST_FALL", 0.01, "slipped off the shortlist"),
        (lookahead, "MOST_CANDIDATES", 2, "has run out of room"),
    ],
)
def test_the_front_gets_through_with_a_poor_shortlist(monkeypatch, module, name, value, said):
    monkeypatch.setattr(module, name, value)
    reasons = " ".join(won(40, "message-passing").notes.reasons)
    assert said in reasons
    assert "Coin weighing takes over" not in reasons


def test_coin_weighing_takes_over_if_nothing_can_be_inferred(monkeypatch):
    monkeypatch.setattr(front.Lookahead, "grow", lambda *arguments: (None, 0, 0))
    record = won(20, "message-passing")
    assert sum("Coin weighing takes over here" in reason for reason in record.notes.reasons) == 1
    assert "handed over to coin-weighing" in figures_of(record, len(record.transcript))


def test_message_passing_says_that_it_hands_over_where_n_is_too_large(monkeypatch):
    monkeypatch.setattr(message_passing, "LARGEST_N", 10)
    assert "Coin weighing takes over here: above N = 10" in won(11, "message-passing").notes.reason(1)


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
        answered(survey.ask_at_random(depth, ""), chain)
    finer = true_table(halving, chain, unknowns.horizon)
    leans = true_leans(unknowns, chain)

    slopes, totals, noise = survey.equations(unknowns, survey.deeper_than(splits))
    assert (slopes @ leans).tolist() == totals.tolist()
    assert not noise.any()
    assert as_lists(halving.coarsen(unknowns.table_with(leans), finer.splits)) == as_lists(finer)


@pytest.mark.parametrize("seed", range(4))
def test_a_shortlist_with_room_for_all_has_the_chances_that_brute_force_gives(seed):
    """Eight molecules in four pairs, and two replies: every ring that fits is as likely as any other."""
    rng = np.random.default_rng(seed)
    halving, chain = Halving(8, 4, rng), rng.permutation(8)
    survey, table = Survey(Ring(8), halving, rng), true_table(halving, chain, 0)
    for depth in 2, 4:
        answered(survey.ask_at_random(depth, ""), chain)
    decoder = Decoder(survey, table)
    decoder.pass_messages(1)
    shortlist = Shortlist.starting(decoder.unknowns)
    ahead = lookahead.Lookahead(survey, decoder, shortlist, halving.splits)
    for _ in range(halving.splits):
        shortlist = ahead.grow(shortlist, -50).shortlist

    listed = {}
    for kept, chance in zip(np.eye(len(shortlist), dtype=bool), shortlist.chances, strict=True):
        links = halving.links(shortlist.keeping(kept).likeliest_table(halving.splits))
        if walk_round(8, links) is not None:
            listed[frozenset(map(frozenset, links.tolist()))] = chance

    chains = np.array([(0, *rest) for rest in permutations(range(1, 8))])
    pairs = halving.numbers(0)
    fits = np.ones(len(chains), bool)
    marks = [np.isin(pairs, both) for both in combinations_with_replacement(range(4), 2)]
    for colours in [*marks, *(colouring for colouring, _ in survey.ring._latest_first())]:
        changes = [
            (colours[each] != colours[np.roll(each, 1, axis=-1)]).sum(axis=-1) for each in (chains, chain)
        ]
        fits &= changes[0] == changes[1]
    rings = {frozenset(map(frozenset, pairwise([*ring, 0]))) for ring in chains[fits].tolist()}
    assert listed.keys() == rings
    assert max(listed.values()) == pytest.approx(min(listed.values()), rel=0.02)
