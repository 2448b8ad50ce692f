"""Approximate message passing: the equations and the leans correct each other's estimates in turn.

An equation sets the estimates of its other leans against its total, and so has an opinion of each lean, which
is the stronger the less those others vary. A lean adds up the opinions and weighs its few possible values.
Each side leaves out what it last told the other, or it would hear its own echo as news.
"""

import numpy as np

from engine.arrays import Floats, Ints
from solvers.zamboni.halving import Table
from solvers.zamboni.shortlist import Shortlist
from solvers.zamboni.survey import Survey
from solvers.zamboni.unknowns import Unknowns

REPLY_VARIANCE = 4  # doubt added to every reply, or one with few unknowns left would be believed too soon
DEGREE_VARIANCE = 0.55  # and to the rule of two links, or the estimates oscillate
DAMPING = 0.7  # how far an estimate moves towards its new value
FIRM = 20  # the precision of the evidence for a lean on which the shortlist agrees
BAND = 64  # so many replies of like depth are heard together
SLOW = 200  # a band sits out a round for each so much variance, since weak opinions change slowly


class Band:
    """Some of the survey's equations, and their evidence about the leans that they reveal."""

    def __init__(self, survey: Survey, unknowns: Unknowns, queries: Ints) -> None:
        self._slopes, self._totals, self._noise = survey.equations(unknowns, queries)
        self._squares = self._slopes**2
        self.depths, self.width = survey.depths[queries], self._slopes.shape[1]
        self.evidence: Floats = np.zeros((2, self.width), np.float32)
        self._surprise: Floats = np.zeros_like(self._totals)  # each prediction's error, over its variance
        self._wait = 0

    def update(self, mean: Floats, variance: Floats) -> None:
        if self._wait:
            self._wait -= 1
            return
        self._mean = mean[: self.width]
        spread = self._squares @ variance[: self.width]  # the variance of each prediction
        echo = spread * self._surprise  # how far the last message moved each prediction
        self._weight = 1 / (spread + self._noise + REPLY_VARIANCE)
        self._surprise = self._weight * (self._totals - self._slopes @ self._mean + echo)
        self.evidence = self._evidence_from(0)
        self._wait = int(1 / (SLOW * self._weight.max()))

    def evidence_beyond(self, depth: int) -> Floats:
        first = int(self.depths.searchsorted(depth, "right"))
        return self._evidence_from(first) if first else self.evidence

    def _evidence_from(self, first: int) -> Floats:
        precision = self._weight[first:] @ self._squares[first:]
        return np.array([self._surprise[first:] @ self._slopes[first:] + precision * self._mean, precision])


class Degrees:
    """Every molecule has two links, so the leans on a group add up to twice the difference of its halves."""

    def __init__(self, unknowns: Unknowns) -> None:
        self._leans = np.flatnonzero(unknowns.which < 2)
        self._split = unknowns.split[self._leans]
        self._total = unknowns.halving.surplus_ends[self._split]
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
        self.unknowns = unknowns = Unknowns(survey.halving, table)
        queries = survey.deeper_than(table.splits)
        self._bands = [Band(survey, unknowns, queries[at : at + BAND]) for at in range(0, len(queries), BAND)]
        self._degrees = Degrees(unknowns)
        self._from_shortlist = np.zeros((2, len(unknowns)), np.float32)
        self._mean, self._variance = self.latest = unknowns.estimate(self._from_shortlist)

    def pass_messages(self, rounds: int) -> None:
        for _ in range(rounds):
            self._degrees.update(*self.latest)
            evidence = self._degrees.evidence + self._from_shortlist
            for band in self._bands:
                band.update(self._mean, self._variance)
                evidence[:, : band.width] += band.evidence

            mean, variance = self.latest = self.unknowns.estimate(evidence)
            move = mean - self._mean
            self._mean = self._mean + DAMPING * move
            # A blend of two estimates is uncertain by their disagreement too.
            self._variance = self._variance + DAMPING * (variance - self._variance + (1 - DAMPING) * move**2)

    def hear(self, shortlist: Shortlist) -> None:
        """The shortlist knows its leans better than the messages do, and has used up the replies behind it."""
        mean, variance = shortlist.estimate()
        precision = 1 / (variance + 1 / FIRM)
        self._from_shortlist[:, : len(mean)] = precision * mean, precision
        self._mean = np.append(mean, self._mean[len(mean) :])
        self._variance = np.append(variance, self._variance[len(mean) :])
        self._bands = [band for band in self._bands if band.depths[-1] > shortlist.splits]

    def evidence_beyond(self, depth: int, shortlist: Shortlist) -> Floats:
        """From the equations deeper than this, and from the leans on which the shortlist agrees."""
        evidence: Floats = self._degrees.evidence * (self.unknowns.split >= depth)
        for band in self._bands:
            evidence[:, : band.width] += band.evidence_beyond(depth)
        agreed = np.delete(np.arange(len(shortlist.agreed)), shortlist.disputed)
        evidence[0, agreed], evidence[1, agreed] = FIRM * shortlist.agreed[agreed], FIRM
        return evidence
