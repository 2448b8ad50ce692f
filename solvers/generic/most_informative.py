"""Keep every secret that still fits, and ask the query that splits them best."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine import Ask, Phase, Play, Problem
from engine.knowledge.hint import most_informative, sizes_in_reach
from engine.knowledge.listing import all_secrets, fitting
from engine.problem import Answer
from engine.solver import Solver


def solvers_for(problem: Problem) -> Iterator[Solver]:
    if sizes := sizes_in_reach(problem):
        yield Solver(
            problem.name,
            "most-informative",
            partial(solve, problem),
            summary="List every secret, and ask the query whose reply is hardest to predict.",
            bound="close to the fewest possible, but the list limits it to small N",
            proved=True,
            sizes=sizes,
        )


def solve(problem: Problem, n: int, rng: np.random.Generator) -> Play[Answer | None]:
    yield Phase("split the secrets")
    secrets, history = all_secrets(problem, n), problem.history_rule(n)
    assert secrets is not None
    while True:
        answer = tuple(problem.answer_for(tuple(secrets[0].tolist())))
        if all(problem.is_correct(tuple(secret.tolist()), answer) for secret in secrets):
            return answer
        hint = most_informative(problem, n, secrets, history)
        if hint is None:
            return None  # no listed query tells these secrets apart, and a guess would prove nothing
        reply = yield Ask(hint.query, hint.reason(len(secrets)))
        secrets = secrets[fitting(problem, secrets, hint.query, reply)]
        if history:
            history.add(hint.query)
