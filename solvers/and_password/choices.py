"""The queries of one round, best first. Each is chosen after the reply to the one before has been taken in.

A position that has been narrowed since the odds were weighed is in `deduction.changed`, and waits for new ones.
"""

from collections.abc import Iterator
from itertools import islice, product, repeat

import numpy as np

from engine.problems.and_password.deduction import Deduction
from solvers.and_password.odds import Odds
from solvers.and_password.scores import pair_scores, probe_scores

SCAN_SLACK, SETTLE_SLACK = 0.5, 0.7  # a round ends at a query that scores this many bits below its first
MOST_COMPARED = 128  # open positions in a round of settling, whose time grows with the square of this


def best_probes(odds: Odds, deduction: Deduction) -> Iterator[int]:
    """An open probe serves once, since the reply changes its odds. A solved one serves the rest of the round."""
    scores = probe_scores(odds)
    floor = scores.max() - SCAN_SLACK
    for row in np.argsort(-scores, kind="stable"):
        if scores[row] < floor:
            return
        position = int(odds.positions[row])
        if row >= odds.open:
            yield from repeat(position)
        elif position not in deduction.changed:
            yield position


def best_pairs(odds: Odds, deduction: Deduction, rng: np.random.Generator) -> Iterator[tuple[int, int]]:
    """An open position, and another open one or a solved probe."""
    left = rng.permutation(odds.open)[:MOST_COMPARED]
    right = np.concatenate([left, np.arange(odds.open, len(odds.positions))])
    scores = pair_scores(odds, left, right).ravel()
    order = np.argsort(-scores, kind="stable")
    firsts, seconds = odds.positions[left].tolist(), odds.positions[right].tolist()
    floor = -np.inf
    for cell in map(int, order):
        score, i, j = float(scores[cell]), firsts[cell // len(right)], seconds[cell % len(right)]
        if score < floor:
            return
        if i not in deduction.changed and j not in deduction.changed and teaches(deduction, i, j):
            floor = max(floor, score - SETTLE_SLACK)
            yield i, j
    if floor == -np.inf:
        yield from any_pair(deduction)


def any_pair(deduction: Deduction) -> Iterator[tuple[int, int]]:
    """The last resort, by which every run ends: once all replies are certain, the deduction has every value."""
    deduction.conclude()
    pairs = product(sorted(deduction.open), range(deduction.n))
    return islice((pair for pair in pairs if teaches(deduction, *pair)), 1)


def teaches(deduction: Deduction, i: int, j: int) -> bool:
    return i != j and not deduction.foresees(i, j)
