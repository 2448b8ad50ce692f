import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from flint import nmod_mat
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Case, find_problem, play
from engine.knowledge.analysis import analyse, certainty, first_contradiction
from engine.knowledge.model import NEVER
from engine.problems.passcode import P, elimination
from engine.problems.passcode.deduction import deduce, find_rival
from engine.transcript import Transcript
from tests.helpers import ROOT, judged


def transcript_of(secret, rows):
    """Without a judge, so that rows may repeat numbers and so be dependent far more often."""
    problem = find_problem("passcode")
    transcript = Transcript(problem, len(secret))
    for row in rows:
        query = np.array(row, np.uint32)
        transcript.append(query, problem.reply(secret, query))
    return transcript


def rank_of(rows):
    return nmod_mat(rows, P).rank() if rows else 0


def first_step_fixing(coordinate, n, rows):
    unit = [int(place == coordinate) for place in range(n)]
    steps = range(len(rows) + 1)
    return next((k for k in steps if rank_of([*rows[:k], unit]) == rank_of(rows[:k])), NEVER)


@st.composite
def systems(draw):
    n = draw(st.integers(2, 5))
    secret = draw(st.tuples(*[st.integers(0, P - 1)] * n))
    row = st.lists(st.sampled_from([0, 0, 0, 1, 2, P - 1, 123_456_789]), min_size=n, max_size=n)
    return secret, draw(st.lists(row, max_size=2 * n + 1))


def test_the_sample():
    transcript = judged("passcode", (1, 1), ["? 1 3", "? 2 4"]).transcript
    knowledge = analyse(transcript)
    assert knowledge.count.tolist() == [0, P, 1]
    assert knowledge.bits == pytest.approx([2 * math.log2(P), math.log2(P), 0])
    assert knowledge.facts.fixed_from.tolist() == [2, 2]
    assert knowledge.facts.value.tolist() == [1, 1]
    assert knowledge.warning is None
    assert certainty(transcript, (1, 1), knowledge).determined


def test_the_obvious_queries_stop_at_rank_two():
    secret = (5, 6, 7, 8)
    transcript = judged(
        "passcode", secret, ["? 1 2 3 4", "? 5 6 7 8", "? 9 10 11 12", "? 13 14 15 16"]
    ).transcript
    knowledge = analyse(transcript)
    assert knowledge.facts.rank.tolist() == [0, 1, 2, 2, 2]
    assert np.flatnonzero(knowledge.wasted).tolist() == [3, 4]
    assert knowledge.warning[0] == 3
    assert certainty(transcript, secret, knowledge).rival is not None


def test_a_query_after_full_rank_is_wasted_but_brings_no_warning():
    knowledge = analyse(judged("passcode", (1, 1), ["? 1 3", "? 2 4", "? 5 6"]).transcript)
    assert knowledge.wasted[3]
    assert knowledge.warning is None


@pytest.mark.parametrize("stepwise_steps", [0, 2, 100])
@settings(max_examples=100)
@given(systems())
def test_it_agrees_with_the_rank_of_every_prefix(stepwise_steps, system):
    secret, rows = system
    n, transcript = len(secret), transcript_of(secret, rows)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(elimination, "MAX_STEPS", stepwise_steps)
        patch.setattr(elimination, "BATCH_CELLS", 1)
        knowledge = deduce(transcript, None)
    facts = knowledge.facts
    assert facts.rank.tolist() == [rank_of(rows[:step]) for step in range(len(rows) + 1)]
    earliest = np.array([first_step_fixing(coordinate, n, rows) for coordinate in range(n)])
    assert (facts.fixed_from >= earliest).all()
    assert (facts.fixed_from == earliest).all() or stepwise_steps < len(rows)
    assert facts.value.tolist() == np.where(earliest == NEVER, -1, secret).tolist()
    rival = find_rival(transcript, secret, knowledge)
    if facts.rank[-1] == n:
        assert rival is None
    else:
        assert rival != secret
        assert first_contradiction(transcript, rival) is None


def test_values_read_off_one_by_one_are_dated_exactly_at_large_n():
    case = Case.draw(find_problem("passcode"), 400, 1)
    facts = deduce(play(case, "constructed").transcript, None).facts
    assert facts.fixed_from.tolist() == [400, 400, *range(3, 401)]
    assert tuple(facts.value) == case.secret


def test_a_dense_run_fixes_every_value_at_full_rank():
    case = Case.draw(find_problem("passcode"), 300, 1)
    facts = deduce(play(case, "elimination").transcript, None).facts
    assert facts.rank.tolist() == list(range(301))
    assert set(facts.fixed_from.tolist()) == {300}
    assert tuple(facts.value) == case.secret


def test_facts_are_unpickled_without_flint():
    facts = deduce(transcript_of((1, 1), [[1, 3]]), None).facts
    script = "import pickle, sys; pickle.load(sys.stdin.buffer); sys.exit('flint' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(facts), cwd=ROOT, check=True)
