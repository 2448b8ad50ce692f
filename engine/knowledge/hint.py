"""The most informative next query, where the secrets and the queries can both be listed."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.knowledge.listing import all_secrets, few_secrets
from engine.problem import HistoryRule, Problem, Query

MAX_PAIRS = 3_000_000  # secrets × queries
MAX_N = 64


class Hint(NamedTuple):
    query: Query
    bits: float  # the entropy of its reply
    worst: int  # the most secrets that a reply can leave

    def reason(self, secrets: int) -> str:
        return (
            f"No query tells more about the {secrets:,} secrets left: {self.bits:.2f} bits on average, "
            f"and at most {self.worst:,} will remain."
        )


@lru_cache(maxsize=16)
def candidate_queries(problem: Problem, n: int) -> list[Query]:
    """Empty where a hint is out of reach."""
    secrets = all_secrets(problem, n)
    if secrets is None:
        return []
    most = MAX_PAIRS // len(secrets)
    queries = list(islice(problem.all_queries(n), most + 1))
    return queries if len(queries) <= most else []


def sizes_in_reach(problem: Problem) -> list[int]:
    """The small sizes at which there are hints. It only counts, since the window asks as it starts."""
    sizes = []
    for n in range(problem.min_n, min(problem.max_n, max(MAX_N, problem.min_n)) + 1):
        if (secrets := few_secrets(problem, n)) is None:
            break
        most = MAX_PAIRS // len(secrets)
        if not 0 < sum(1 for _ in islice(problem.typical(n).all_queries(n), most + 1)) <= most:
            break
        sizes.append(n)
    return sizes


def most_informative(problem: Problem, n: int, secrets: Ints, history: HistoryRule | None) -> Hint | None:
    """The legal query whose reply is hardest to predict, or None if none can tell these secrets apart."""
    best = None
    for query in candidate_queries(problem, n):
        try:
            if history is not None:
                history.check(query)
        except Fault:
            continue
        counts = np.unique(problem.fast_paths.replies(secrets, query), return_counts=True)[1]
        shares = counts / len(secrets)
        bits = float(-(shares * np.log2(shares)).sum())
        if bits > (best.bits if best else 0) + 1e-9:
            best = Hint(query, bits, int(counts.max()))
    return best
