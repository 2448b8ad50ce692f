"""Approximate message passing: the equations and the leans correct each other's estimates in turn.

An equation sets the estimates of its other leans against its total, and so has an opinion of each lean, which
is the stronger the less those others vary. A lean adds up the opinions and weighs its few possible values.
Each side leaves out what it last told the other, or it would hear its own echo as news.
"""

import numpy as np

from engine.arrays import Floats, Ints
from solvers.zamboni.halving import Table
from solvers.zamboni.survey import Survey
from solvers.zamboni.unknowns import Unknowns

REPLY_VARIANCE = 1.3  # agreements come in steps of 4, and an error spread over one step has variance 4²/12
DEGREE_VARIANCE = 0.45  # likewise for steps of 2, and a little more, or the estimates oscillate
DAMPING = 0.7  # how far an estimate moves towards its new value
NEAR = 160  # so many of the shallowest replies are heard in every round,
FAR_ROUNDS = 5  # and the rest, whose opinions are weak and change slowly, once in so many rounds
SURE = 0.05  # a lean with less variance than this counts as decided
INFL = 2.0


class Replies:
    """Some of the survey's equations, and their evidence about the leans."""

    def __init__(self, survey: Survey, unknowns: Unknowns, queries: Ints) -> None:
        self.queries = queries
        self._slopes, self._totals, self._noise = survey.equations(unknowns, queries)
        self._squares = self._slopes**2
        self.evidence = np.zeros((2, len(unknowns)), np.float32)
        self.doubt = 0.0

    def update(self, mean: Floats, variance: Floats, surprises: Floats) -> None:
        seen = len(self._slopes)
        spread = variance[:seen] @ self._squares
        echo = spread * surprises[self.queries]
        weight = 1 / (spread + self._noise + REPLY_VARIANCE)
        surprise = surprises[self.queries] = weight * (self._totals - mean[:seen] @ self._slopes + echo)
        precision = self._squares @ weight
        self.evidence[:, :seen] = self._slopes @ surprise + precision * mean[:seen], precision
        self.doubt = -float(np.log(weight).sum())


class Degrees:
    """Every molecule has two links, so the leans on a group add up to twice the difference of its halves."""

    def __init__(self, unknowns: Unknowns) -> None:
        halving = unknowns.halving
        self._leans = np.flatnonzero(unknowns.which < 2)
        self._split = unknowns.split[self._leans]
        self._total = 2 * (2 * halving.middle - halving.start - halving.end)[self._split]
        self.evidence = np.zeros((2, len(unknowns)), np.float32)

    def update(self, mean: Floats, variance: Floats) -> None:
        mean, variance = mean[self._leans], variance[self._leans]
        pull, precision = self.evidence.take(self._leans, axis=1)
        variance = variance / np.maximum(1 - variance * precision, 0.3)
        mean = mean - np.minimum(variance, 2 / (precision + 1e-9)) * (pull - precision * mean)
        precision = 1 / (self._sum_of_others(variance) + DEGREE_VARIANCE)
        self.evidence[0, self._leans] = precision * (self._total - self._sum_of_others(mean))
        self.evidence[1, self._leans] = precision

    def _sum_of_others(self, values: Floats) -> Floats:
        sums: Floats = np.bincount(self._split, values)[self._split] - values
        return sums


class Decoder:
    """Estimates how a table goes on, from the replies that are deeper than it."""

    def __init__(self, survey: Survey, table: Table, earlier: "Decoder | None") -> None:
        self._survey = survey
        self.unknowns = unknowns = Unknowns(survey.halving, table)
        queries = survey.deeper_than(table.splits)
        self._near = Replies(survey, unknowns, queries[:NEAR])
        self._far = Replies(survey, unknowns, queries[NEAR:])
        self._degrees = Degrees(unknowns)
        self._surprises = np.zeros(len(survey), np.float32)
        self._rounds = 0
        self._mean, self._variance = self._latest = unknowns.estimate(self._evidence())
        if earlier:
            self._mean = unknowns.leans_in(earlier.expected_table())
            self._variance = np.maximum(self._variance - self._mean**2, 0.1)
            self._surprises[: len(earlier._surprises)] = earlier._surprises
            self._latest = self._mean, self._variance

    def hear_new_replies(self) -> None:
        new = np.arange(len(self._surprises), len(self._survey))
        self._surprises = np.append(self._surprises, np.zeros(len(new), np.float32))
        self._near = Replies(self._survey, self.unknowns, np.append(self._near.queries, new))

    def pass_messages(self) -> int:
        """One round. Returns the front: the number of splits up to which every lean is decided."""
        self._near.update(self._mean, self._variance, self._surprises)
        if self._rounds % FAR_ROUNDS == 0:
            self._far.update(self._mean, self._variance, self._surprises)
        self._degrees.update(*self._latest)
        self._rounds += 1

        mean, variance = self._latest = self.unknowns.estimate(self._evidence())
        move = mean - self._mean
        self._mean = self._mean + DAMPING * move
        self._variance = self._variance + DAMPING * (
            variance - self._variance + INFL * (1 - DAMPING) * move**2
        )
        undecided = self.unknowns.split[variance + move**2 > SURE]
        return int(undecided[0]) if len(undecided) else self.unknowns.horizon

    def doubt(self) -> float:
        """Falls while the rounds make progress."""
        return self._near.doubt + self._far.doubt

    def expected_table(self) -> Table:
        return self.unknowns.expected_table(self._evidence())

    def _evidence(self) -> Floats:
        return self._near.evidence + self._far.evidence + self._degrees.evidence
