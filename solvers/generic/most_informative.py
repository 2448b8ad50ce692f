"""Keep every secret that still fits, and ask the query that splits them best."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine import Ask, Bars, Conclusion, Draw, Note, Phase, Play, Problem, Row
from engine.arrays import Ints
from engine.knowledge.hint import most_informative, sizes_in_reach
from engine.knowledge.listing import all_secrets, fitting, next_states
from engine.optimal.goal import shared_answer
from engine.problem import Answer, Query, Reply
from engine.solver import Solver
from engine.vocabulary import Public
from engine.wording import counted

MOST_LISTED = 6


def solvers_for(problem: Problem) -> Iterator[Solver]:
    if not problem.defines("read_reply") and (sizes := sizes_in_reach(problem)):
        yield Solver(
            problem.name,
            "most-informative",
            partial(solve, problem),
            summary="List every secret, and ask the query whose reply is hardest to predict.",
            bound="close to the fewest possible, but the list limits it to small N",
            proved=True,
            sizes=sizes,
        )


def solve(
    problem: Problem, n: int | None, rng: np.random.Generator, public: Public = ()
) -> Play[Answer | None]:
    yield Phase("split the secrets")
    problem, n = problem.with_public(public), n or problem.min_n
    secrets = states = all_secrets(problem, n)  # they differ only where queries change the secret
    assert secrets is not None and states is not None
    history = problem.history_rule(n)
    while True:
        answer = tuple(problem.answer_for(tuple(secrets[:1].tolist()[0])))
        if all(problem.is_correct(tuple(secret), answer) for secret in secrets.tolist()):
            return answer
        hint = most_informative(problem, n, states, history)
        if hint is None:
            return shared_answer(
                problem, n, secrets
            )  # no listed query tells them apart, so there may be none
        reply = yield Ask(hint.query, hint.reason(len(secrets)))
        yield Draw(show_split, problem, states, hint.query, reply)
        fits = fitting(problem, states, hint.query, reply)
        secrets, states = secrets[fits], next_states(problem, states[fits], hint.query)
        if history is not None:
            history.add(hint.query)


def show_split(problem: Problem, secrets: Ints, query: Query, reply: Reply) -> Iterator[Note]:
    replies, counts = np.unique(problem.fast_paths.replies(secrets, query), return_counts=True)
    labels, left = list(map(str, replies.tolist())), secrets[fitting(problem, secrets, query, reply)]
    caption = f"How many of the {len(secrets):,} secrets give each reply. No query splits them more evenly."
    lit = [index for index, label in enumerate(labels) if label == str(reply)]
    yield Bars("The split", counts, labels, lit, caption=caption)
    more = [f"and {len(left) - MOST_LISTED:,} more"] * (len(left) > MOST_LISTED)
    yield Row(
        "fit this reply",
        [problem.secret_shape.brief(secret, 12) for secret in left[:MOST_LISTED].tolist()] + more,
    )
    yield Conclusion(f"It keeps the {counted(len(left), 'secret')} that would give it, of {len(secrets):,}.")
