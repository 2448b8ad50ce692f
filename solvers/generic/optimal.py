"""Search the whole game, and ask a query whose worst case is the least possible."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine import Ask, Conclusion, Draw, Note, Phase, Play, Problem, Table
from engine.knowledge.reach import SizesInReach
from engine.optimal.advisor import Advisor, Range, advisor_or_reason
from engine.optimal.game import is_searchable
from engine.optimal.split import Alive, Branches
from engine.problem import Answer
from engine.solver import Solver
from engine.vocabulary import Public
from engine.wording import counted

SECONDS_PER_QUERY = 5.0  # halved each time that it runs out


def solvers_for(problem: Problem) -> Iterator[Solver]:
    if sizes := SizesInReach(problem, is_searchable):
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
        branches = left.branches(advisor.game.queries[best])
        left = left.taken(branches, reply)
        yield Draw(show_branches, advisor, branches, str(reply))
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


def show_branches(advisor: Advisor, branches: Branches, reply: str) -> Iterator[Note]:
    needs = {each: advisor.worst_case(alive.position).upper for each, alive in branches.items()}
    rows = [[each, len(branches[each]), "?" if need is None else need] for each, need in needs.items()]
    caption = (
        "The same search gives what each reply would still need, and the worst row decides. The lit row came."
    )
    header = ["reply", "secrets left", "further cost" if advisor.problem.has_cost else "further queries"]
    yield Table("The replies", rows, header, [list(needs).index(reply)], caption)
    kept, need = counted(len(branches[reply]), "secret"), needs[reply]
    if need == 0:
        yield Conclusion(f"That leaves {kept}, and the answer is certain.")
    else:
        yield Conclusion(
            f"That leaves {kept}" + (f", for which {advisor.amount(need)} will do." if need else ".")
        )
