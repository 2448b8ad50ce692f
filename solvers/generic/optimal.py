"""Search the whole game, and ask a query whose worst case is the least possible."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine import Ask, Phase, Play, Problem
from engine.optimal.advisor import Advisor, Range, advisor_or_reason
from engine.optimal.reach import SizesInReach
from engine.optimal.split import Alive
from engine.problem import Answer
from engine.solver import Solver
from engine.vocabulary import Public

SECONDS_PER_QUERY = 5.0  # halved each time that it runs out


def solvers_for(problem: Problem) -> Iterator[Solver]:
    if sizes := SizesInReach(problem):
        yield Solver(
            problem.name,
            "optimal",
            partial(solve, problem),
            summary="Search every way that the game can go, and keep the worst case as low as it can be.",
            bound="the fewest that always suffice, where the search ends; only for small N",
            proved=True,
            sizes=sizes,
            on_request=True,
        )


def solve(
    problem: Problem, n: int | None, rng: np.random.Generator, public: Public = ()
) -> Play[Answer | None]:
    yield Phase("keep the worst case least")
    problem, n = problem.with_public(public), n or problem.min_n
    advisor = advisor_or_reason(problem, n)
    if isinstance(advisor, str) or advisor.game.obstacle:
        return None  # some secrets cannot be told apart, and a guess would prove nothing
    left, seconds = Alive.at_start(problem, n), SECONDS_PER_QUERY
    assert left is not None
    advisor.search.prepare()
    while not advisor.game.is_won(left.position):
        best, worst, is_settled = advisor.decision(left.position, seconds)
        if not is_settled:
            seconds /= 2
        reply = yield Ask(advisor.playable(best), reason(advisor, left, worst))
        left = left.taken(left.branches(advisor.game.queries[best]), reply)
    return advisor.game.goal.best_answer(left.position)


def reason(advisor: Advisor, left: Alive, worst: Range) -> str:
    secrets, optimum = len(left), advisor.worst_case(left.position)
    if worst.upper is None:
        return (
            f"The search ran out of time on {secrets:,} secrets, so this is only the most informative query."
        )
    promise = f"Starting with this query, {advisor.amount(worst.upper)} will do for any of the {secrets:,} secrets left"
    if worst.upper > optimum.lower:
        return f"{promise}. The search ran out of time before it could rule out {optimum.lower:,}."
    if advisor.game.doubt:
        return f"{promise}. No better way was found, but {advisor.game.doubt}."
    return f"{promise}, and no strategy can promise less."
