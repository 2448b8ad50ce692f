"""A secret that refutes a lucky answer, where the secrets cannot be listed."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

import numpy as np

from engine.errors import Fault
from engine.knowledge.analysis import analyse, certainty, first_contradiction
from engine.problem import Answer, Problem, Secret
from engine.transcript import Transcript

SECONDS = 0.5  # for trying secrets, after the problem's own deduction has found none
DRAWS = 8


def find_rival(said: Transcript, secret: Secret, answer: Answer) -> Secret | None:
    """One that fits every reply, and for which the answer is wrong."""
    deduced = certainty(said, secret, analyse(said), answer)
    if deduced.rival or deduced.determined:
        return deduced.rival
    problem, deadline = said.problem, time.process_time() + SECONDS
    for values in _candidates(problem, said.n, secret):
        with suppress(Fault):
            other = problem.secret_shape.canonical(values)
            problem.check_shape_and_secret(said.n, other)
            if not problem.is_correct(other, answer) and not first_contradiction(said, other):
                return other
        if time.process_time() > deadline:
            break
    return None


def _candidates(problem: Problem, n: int, secret: Secret) -> Iterator[Secret]:
    """Fresh secrets, and then this one with two values swapped or one changed by 1."""
    yield from problem.some_secrets(n, DRAWS)
    is_particular = problem.has_own("random_secret") or problem.has_own("all_secrets")
    if is_particular and not problem.defines("check_secret"):
        return  # nothing would say whether the judge could hide a changed secret
    by_value = list(pairwise(sorted(range(len(secret)), key=secret.__getitem__)))
    for place in np.random.default_rng(0).permutation(len(secret)).tolist():
        for a, b in (by_value[place - 1], (place - 1, place)) if place else ():
            swapped = list(secret)
            swapped[a], swapped[b] = secret[b], secret[a]
            yield tuple(swapped)
        for change in 1, -1:
            yield *secret[:place], secret[place] + change, *secret[place + 1 :]
