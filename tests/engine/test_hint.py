import math
from collections import Counter

import pytest

from engine import Case, Verdict, find_problem, play
from engine.knowledge.analysis import analyse, certainty
from engine.knowledge.hint import candidate_queries, most_informative, sizes_in_reach
from engine.knowledge.listing import all_secrets
from tests.helpers import EXAMPLES, GUESS, judged, written

LISTABLE = ["and-password", "zamboni", GUESS, str(EXAMPLES / "or_permutation.py")]


def entropy(problem, secrets, query):
    counts = Counter(problem.reply(tuple(secret), query) for secret in secrets.tolist()).values()
    return -sum(count / len(secrets) * math.log2(count / len(secrets)) for count in counts)


@pytest.mark.parametrize("name", LISTABLE)
def test_no_query_beats_the_hint(name):
    problem = find_problem(name)
    secrets = all_secrets(problem, 5)[::2]
    hint = most_informative(problem, 5, secrets, None)
    assert hint.bits == pytest.approx(entropy(problem, secrets, hint.query))
    assert hint.bits == pytest.approx(
        max(entropy(problem, secrets, query) for query in problem.all_queries(5))
    )


def test_there_is_no_hint_once_one_secret_is_left():
    transcript = judged("and-password", (2, 1, 3), ["? 1 2", "? 1 3"]).transcript
    assert most_informative(transcript.problem, 3, analyse(transcript).listing.at(2), None) is None


@pytest.mark.parametrize(
    ("name", "sizes"), [("and-password", range(3, 9)), ("zamboni", range(2, 9)), ("passcode", [])]
)
def test_hints_reach_as_far_as_the_list_of_secrets(name, sizes):
    problem = find_problem(name)
    assert list(sizes_in_reach(problem)) == list(sizes)
    assert candidate_queries(problem, 9) == []
    assert ("most-informative" in problem.solvers) == bool(sizes)


@pytest.mark.parametrize("name", LISTABLE)
def test_the_generic_solver_wastes_nothing_and_proves_its_answer(name):
    record = play(Case.draw(find_problem(name), 6, 1), "most-informative")
    knowledge = analyse(record.transcript)
    assert record.outcome.accepted
    assert not knowledge.wasted.any()
    assert certainty(record.transcript, record.case.secret, knowledge).determined


def test_the_generic_solver_does_not_guess(tmp_path):
    file = written(
        tmp_path / "blind.py",
        """
        from engine import PermutationProblem

        class Blind(PermutationProblem):
            name, min_n, max_n = "blind", 2, 3
            def query_limit(self, n): return 9
            def read_query(self, n, line): return line.integer(1, n)
            def reply(self, secret, query): return secret[query - 1] % 2
        """,
    )
    assert play(Case.draw(find_problem(file), 3, 1)).outcome.verdict is Verdict.NO_ANSWER
