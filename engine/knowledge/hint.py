"""The most informative next query, where the secrets and the queries can both be listed."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.knowledge.listing import all_secrets
from engine.knowledge.reach import MAX_PAIRS, SizesInReach
from engine.problem import HistoryRule, Problem, Query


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


def sizes_in_reach(problem: Problem) -> SizesInReach:
    """The small sizes at which there are hints."""
    return SizesInReach(problem, _has_few_queries)


def _has_few_queries(problem: Problem, n: int, most: int) -> bool:
    return 0 < sum(1 for _ in islice(problem.all_queries(n), most + 1)) <= most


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
