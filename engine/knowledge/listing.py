"""Exact knowledge at small N, by listing every secret."""

from functools import lru_cache
from itertools import islice

import numpy as np

from engine.arrays import Bools, Ints
from engine.knowledge.model import NEVER, Listing
from engine.problem import Problem, Query, Reply
from engine.transcript import Transcript

MAX_SECRETS = 50_000  # 8! = 40,320
MAX_CELLS = 1_000_000


@lru_cache(maxsize=16)
def all_secrets(problem: Problem, n: int) -> Ints | None:
    """A row per secret, or None where the problem lists none or too many."""
    secrets = iter(problem.all_secrets(n))
    first = next(secrets, None)
    if first is None:
        return None
    most = min(MAX_SECRETS, MAX_CELLS // max(1, len(first)))
    rows = [first, *islice(secrets, most)]
    if len(rows) > most or len(set(map(len, rows))) > 1:
        return None
    return np.array(rows)


def fitting(problem: Problem, secrets: Ints, query: Query, reply: Reply) -> Bools:
    replies = problem.fast_paths.replies(secrets, query)
    fits: Bools = replies == (str(reply) if replies.dtype.kind == "U" else reply)
    return fits


def list_secrets(transcript: Transcript) -> Listing | None:
    secrets = all_secrets(transcript.problem, transcript.n)
    if secrets is None:
        return None
    out_from = np.full(len(secrets), NEVER, np.int32)
    alive = np.arange(len(secrets))
    for step, (query, reply) in enumerate(transcript, 1):
        if len(alive) <= 1:
            break
        fits = fitting(transcript.problem, secrets[alive], query, reply)
        out_from[alive[~fits]] = step
        alive = alive[fits]
    return Listing(secrets, out_from)
