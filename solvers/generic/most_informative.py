"""Keep every secret that still fits, and ask the query that splits them best."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine import Ask, Bars, Conclusion, Draw, Note, Phase, Play, Problem, Row
from engine.arrays import Ints
from engine.knowledge.hint import most_informative, sizes_in_reach
from engine.knowledge.listing import all_secrets, fitting
from engine.problem import Answer, Query, Reply
from engine.solver import Solver
from engine.wording import counted, spaced

MOST_LISTED = 6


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
        yield Draw(show_split, problem, secrets, hint.query, reply)
        secrets = secrets[fitting(problem, secrets, hint.query, reply)]
        if history:
            history.add(hint.query)


def show_split(problem: Problem, secrets: Ints, query: Query, reply: Reply) -> Iterator[Note]:
    replies, counts = np.unique(problem.fast_paths.replies(secrets, query), return_counts=True)
    labels, left = list(map(str, replies.tolist())), secrets[fitting(problem, secrets, query, reply)]
    caption = f"How many of the {len(secrets):,} secrets give each reply. No query splits them more evenly."
    lit = [index for index, label in enumerate(labels) if label == str(reply)]
    yield Bars("The split", counts, labels, lit, caption=caption)
    more = [f"and {len(left) - MOST_LISTED:,} more"] * (len(left) > MOST_LISTED)
    yield Row("still fit", [spaced(secret, 12) for secret in left[:MOST_LISTED].tolist()] + more)
    yield Conclusion(f"It keeps the {counted(len(left), 'secret')} that would give it, of {len(secrets):,}.")
