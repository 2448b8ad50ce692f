"""The earlier replies that are said to fix a wasted one do fix it, and each is needed."""

from itertools import permutations

import pytest

from engine import Case, find_problem, play
from engine.knowledge.analysis import analyse
from engine.knowledge.causes import fixing_replies
from tests.helpers import judged


@pytest.mark.parametrize(("name", "solver"), [("and-password", "all-pairs"), ("zamboni", "binary-search")])
@pytest.mark.parametrize("seed", range(3))
def test_the_named_replies_fix_a_wasted_one_and_none_is_spare(name, solver, seed):
    problem = find_problem(name)
    transcript = play(Case.draw(problem, 5, seed), solver).transcript
    knowledge = analyse(transcript)
    agreeing = [
        {step for step, (query, reply) in enumerate(transcript, 1) if problem.reply(secret, query) == reply}
        for secret in permutations(range(1, 6))
    ]
    causes = fixing_replies(transcript, knowledge)
    assert causes and list(causes) == knowledge.wasted.nonzero()[0].tolist()
    for step, earlier in causes.items():
        assert all(each < step for each in earlier)
        assert all(step in steps for steps in agreeing if steps >= set(earlier))
        for spare in earlier:
            assert any(step not in steps for steps in agreeing if steps >= set(earlier) - {spare})


def test_a_dependent_passcode_row_names_the_rows_that_it_combines():
    lines = ["? 1 2 3 4", "? 100 7 50 61", "? 11 12 13 14", "? 21 22 23 24"]
    assert analyse(judged("passcode", [1, 2, 3, 4], lines).transcript).fixed_by == {4: (1, 3)}
