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
DEGREE_VARIANCE = 0.55  # likewise for steps of 2, and a little more, or the estimates oscillate
DAMPING = 0.7  # how far an estimate moves towards its new value
SURE = 0.05  # a lean with less variance than this counts as decided
BAND = 64  # so many replies of like depth are heard together
SLOW = 50  # a band sits out a round for each so much variance, since weak opinions change slowly


class Band:
    """Some of the survey's equations, and their evidence about the leans that they reveal."""

    def __init__(self, survey: Survey, unknowns: Unknowns, queries: Ints) -> None:
        self._slopes, self._totals, self._noise = survey.equations(unknowns, queries)
        self._squares = self._slopes**2
        self.width = self._slopes.shape[1]
        self.evidence = np.zeros((2, self.width), np.float32)
        self.doubt = 0.0
        self._surprise: Floats = np.zeros_like(self._totals)  # each prediction's error, over its variance
        self._wait = 0

    def update(self, mean: Floats, variance: Floats) -> None:
        if self._wait:
            self._wait -= 1
            return
        mean = mean[: self.width]
        spread = self._squares @ variance[: self.width]  # the variance of each prediction
        echo = spread * self._surprise  # how far the last message moved each prediction
        weight = 1 / (spread + self._noise + REPLY_VARIANCE)
        self._surprise = weight * (self._totals - self._slopes @ mean + echo)
        precision = weight @ self._squares
        self.evidence[0], self.evidence[1] = self._surprise @ self._slopes + precision * mean, precision
        self.doubt = -float(np.log(weight).sum())
        self._wait = int(1 / (SLOW * weight.max()))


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
        # Divide out the last message. The floor stops a lean that is torn two ways from blowing up.
        variance = variance / np.maximum(1 - variance * precision, 0.3)
        mean = mean - variance * (pull - precision * mean)
        precision = 1 / (self._sum_of_others(variance) + DEGREE_VARIANCE)
        self.evidence[0][self._leans] = precision * (self._total - self._sum_of_others(mean))
        self.evidence[1][self._leans] = precision

    def _sum_of_others(self, values: Floats) -> Floats:
        sums: Floats = np.bincount(self._split, values)[self._split] - values
        return sums


class Decoder:
    """Estimates how a table goes on, from the replies that are deeper than it."""

    def __init__(self, survey: Survey, table: Table) -> None:
        self._survey = survey
        self.unknowns = unknowns = Unknowns(survey.halving, table)
        queries = survey.deeper_than(table.splits)
        self._bands = [Band(survey, unknowns, queries[at : at + BAND]) for at in range(0, len(queries), BAND)]
        self._planned_bands, self._planned_queries = len(self._bands), len(survey)
        self._degrees = Degrees(unknowns)
        self._mean, self._variance = self.latest = unknowns.estimate(self._evidence())

    def hear_new_replies(self) -> None:
        """Those asked since the decoder was made form one more band."""
        extra = np.arange(self._planned_queries, len(self._survey))
        self._bands[self._planned_bands :] = [Band(self._survey, self.unknowns, extra)]

    def pass_messages(self) -> int:
        """One round. Returns the front: the number of splits up to which every lean is decided."""
        for band in self._bands:
            band.update(self._mean, self._variance)
        self._degrees.update(*self.latest)

        mean, variance = self.latest = self.unknowns.estimate(self._evidence())
        move = mean - self._mean
        self._mean = self._mean + DAMPING * move
        # A blend of two estimates is uncertain by their disagreement too.
        self._variance = self._variance + DAMPING * (variance - self._variance + (1 - DAMPING) * move**2)
        undecided = self.unknowns.split[variance + move**2 > SURE]
        return int(undecided[0]) if len(undecided) else self.unknowns.horizon

    def doubt(self) -> float:
        """Falls while the rounds make progress."""
        return sum(band.doubt for band in self._bands)

    def expected_table(self) -> Table:
        return self.unknowns.expected_table(self._evidence())

    def _evidence(self) -> Floats:
        evidence = self._degrees.evidence.copy()
        for band in self._bands:
            evidence[:, : band.width] += band.evidence
        return evidence
