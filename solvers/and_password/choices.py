"""The queries of one round, best first. Each is chosen after the reply to the one before has been taken in."""

from collections.abc import Iterator
from itertools import product, repeat

import numpy as np

from engine.knowledge.and_password.deduction import Deduction
from solvers.and_password import scores
from solvers.and_password.odds import Odds

SCAN_SLACK = 0.45  # a round ends at a query that scores this many bits below its best
SETTLE_SLACK = 0.9
MOST_COMPARED = 160  # open positions in a round of settling


def best_probes(odds: Odds, deduction: Deduction) -> Iterator[int]:
    """An open probe serves once, since the reply changes its odds. A solved one serves the rest of the round."""
    score = scores.probe_scores(odds)
    for row in np.argsort(-score, kind="stable"):
        if score[row] < score.max() - SCAN_SLACK:
            return
        if row >= odds.open:
            yield from repeat(odds.positions[row])
        elif odds.positions[row] not in deduction.changed:
            yield odds.positions[row]


def best_pairs(odds: Odds, deduction: Deduction, rng: np.random.Generator) -> Iterator[tuple[int, int]]:
    """Each open position offers its best partners. One that an earlier reply has narrowed waits for new odds."""
    stakes = scores.SETTLE_PRICE * scores.swap_risk(odds)
    left = rng.permutation(odds.open)[:MOST_COMPARED]
    right = np.concatenate([left, np.arange(odds.open, len(odds.positions))])
    score = scores.worth(odds, stakes, left, right)
    floor = None
    for cell in np.argsort(-score, axis=None, kind="stable")[: 8 * len(right)].tolist():
        a, b = divmod(cell, len(right))
        if floor is not None and score[a, b] < floor:
            return
        i, j = odds.positions[left[a]], odds.positions[right[b]]
        if i != j and deduction.changed.isdisjoint((i, j)) and not deduction.foresees(i, j):
            floor = floor or score[a, b] - SETTLE_SLACK
            yield i, j
    if floor is None:
        deduction.conclude()
        for i, j in product(sorted(deduction.open), range(deduction.n)):
            if i != j and not deduction.foresees(i, j):
                yield i, j
                return
