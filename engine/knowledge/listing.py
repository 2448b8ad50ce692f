"""Exact knowledge at small N, by listing every secret."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from engine.arrays import Bools, Ints
from engine.errors import PluginError, mistake_in_problem
from engine.knowledge.model import NEVER, Listing
from engine.problem import Problem, Query, Reply, Secret
from engine.transcript import Transcript

MAX_SECRETS = 50_000  # 8! = 40,320
MAX_CELLS = 1_000_000
DRAWS_PER_SECRET, MAX_DRAWN_VALUES = 8, 2000  # to see that a problem's own list has what it draws
MAX_STAND_INS = 4  # drawn secrets that are not listed, for which another with their answer is sought


def few_secrets(problem: Problem, n: int) -> list[Sequence[int]] | None:
    """None where the problem lists none, or too many. With N hidden they are those of every size."""
    if not problem.n_is_hidden and (problem.typical(n).secret_count(n) or 0) > MAX_SECRETS:
        return None
    rows: list[Sequence[int]] = []
    cells = 0
    for size in range(problem.min_n, problem.max_n + 1) if problem.n_is_hidden else [n]:
        before = len(rows)
        for secret in problem.typical(size).all_secrets(size):
            rows.append(secret)
            if len(rows) > MAX_SECRETS or (cells := cells + len(secret)) > MAX_CELLS:
                return None
        if len(rows) == before:
            return None
    return rows


@lru_cache(maxsize=16)
def all_secrets(problem: Problem, n: int) -> Ints | None:
    """A row per secret, or None where the problem lists none or too many."""
    rows = few_secrets(problem, n)
    if rows is None:
        return None
    secrets = as_rows(rows)
    if problem.has_own("all_secrets"):
        known = set(map(tuple, secrets.tolist()))
        draws = max(8, min(DRAWS_PER_SECRET * len(rows), MAX_DRAWN_VALUES // (len(rows[0]) + 1)))
        unlisted = (secret for secret in problem.some_secrets(n, draws) if secret not in known)
        for secret in islice(unlisted, MAX_STAND_INS):
            check_listed(problem.typical(n), n, secrets, secret)
    return secrets


def as_rows(secrets: Iterable[Sequence[int]]) -> Ints:
    """Numbers past 63 bits stay Python's, and secrets of different lengths stay a column of tuples."""
    rows = list(secrets)
    if len(set(map(len, rows))) > 1:
        return np.fromiter(map(tuple, rows), object, len(rows))
    table = np.array(rows)
    return table if table.dtype.kind == "i" else np.array([list(map(int, row)) for row in rows], object)


def check_listed(problem: Problem, n: int, secrets: Ints, secret: Secret) -> None:
    """A list may hold one secret for several that no reply tells apart, and that share their answer."""
    if not any(problem.is_correct(secret, tuple(problem.answer_for(tuple(row)))) for row in secrets.tolist()):
        raise left_out(problem, n, f"the secret {problem.secret_shape.brief(secret)}")


def left_out(problem: Problem, n: int, what: str) -> PluginError:
    return mistake_in_problem(f"at N = {n}, all_secrets of {problem.name} leaves out {what}")


def fitting(problem: Problem, secrets: Ints, query: Query, reply: Reply) -> Bools:
    replies = problem.fast_paths.replies(secrets, query)
    fits: Bools = replies == (str(reply) if replies.dtype.kind == "U" else reply)
    return fits


def next_states(problem: Problem, states: Ints, query: Query) -> Ints:
    if not problem.has_state:
        return states
    return as_rows(tuple(problem.next_state(tuple(state), query)) for state in states.tolist())


def list_secrets(transcript: Transcript) -> Listing | None:
    problem, secrets = transcript.problem, all_secrets(transcript.problem, transcript.n)
    if secrets is None:
        return None
    out_from = np.full(len(secrets), NEVER, np.int32)
    alive, states = np.arange(len(secrets)), secrets
    for step, (query, reply) in enumerate(transcript, 1):
        if len(alive) == 1 and not problem.has_own("all_secrets") and not problem.has_state:
            break
        fits = fitting(problem, states, query, reply)
        if not fits.any():
            raise left_out(problem, transcript.n, f"every secret that fits the replies up to query {step}")
        out_from[alive[~fits]] = step
        alive, states = alive[fits], next_states(problem, states[fits], query)
    return Listing(secrets, out_from, states)
