"""Growing the shortlist by a split, and weighing its candidates by the replies just ahead.

The deep replies mix so many leans that their messages sum them up well. The *near* replies have few unknowns
left, so each candidate is tried against them directly. Leans that it has yet to choose stand in as normal
variables, with the mean and variance that the deep replies give them. That is a least-squares problem, and a
Cholesky factor turns it into one term for each lean, which depends only on the leans before. So a candidate's
score is built up as it chooses its leans, and the worst candidates can be dropped on the way.
"""

import math
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from solvers.zamboni.messages import Decoder
from solvers.zamboni.shortlist import Shortlist
from solvers.zamboni.survey import Survey

MOST_CANDIDATES = 1200
UNLIKELY = 1e-7  # a sharing with less chance than this is not tried
SLACK = 0.1  # the variance allowed to an exact equation, or the factor would not exist
LEAST_VARIANCE = 0.01  # of a stand-in, since even a sure lean may be wrong


class Growth(NamedTuple):
    shortlist: Shortlist | None  # None if no candidate fits
    dropped: float  # the chance that the truth was dropped for lack of room
    support: float  # log of how much better the candidates explain the near replies than the stand-ins did


class Lookahead:
    def __init__(self, survey: Survey, decoder: Decoder, shortlist: Shortlist, depth: int) -> None:
        """The replies up to this depth are the near ones."""
        self._unknowns = unknowns = decoder.unknowns
        chosen, seen = len(shortlist.agreed), unknowns.revealed(depth)
        self._leans = leans = np.append(shortlist.disputed, np.arange(chosen, seen))
        self._slopes, self._totals, self._depths = _near_equations(survey, shortlist, depth)

        evidence = decoder.evidence_beyond(depth, shortlist)
        self._sharings = unknowns.sharings(evidence, unknowns.entry[leans])
        self._mean, variance = unknowns.estimate(evidence)
        self._variance = variance + LEAST_VARIANCE

        totals = self._totals - self._slopes[:, :chosen] @ shortlist.agreed
        self._terms, self._targets = _triangular(
            self._slopes[:, leans], totals, self._mean[leans], self._variance[leans]
        )

    def weighed(self, shortlist: Shortlist) -> Shortlist:
        """The shortlist that this lookahead was made for, with its chances worked out afresh."""
        disputed, width = shortlist.disputed, len(shortlist.disputed)
        errors = shortlist.rows @ self._terms[:width, :width].T - self._targets[:width]
        scores = -(errors**2).sum(axis=1) / 2 - self._stand_in_score(disputed, shortlist.rows)
        for entry in set(self._unknowns.entry[disputed].tolist()):
            scores += np.log(self._chances_of_sharings(entry, shortlist).sum(axis=0))
        chances = np.exp(np.maximum(scores - scores.max(), -60))
        return replace(shortlist, chances=chances / chances.sum())

    @np.errstate(divide="ignore")  # a chance of 0 is a score of −∞
    def grow(self, shortlist: Shortlist, worst_score: float) -> Growth:
        """Makes the next split in every candidate, an entry of the table at a time."""
        unknowns, splits = self._unknowns, shortlist.splits + 1
        new = np.arange(len(shortlist.agreed), unknowns.revealed(splits))
        here = self._leans.searchsorted(new)
        terms, earlier = self._terms[here], self._leans[: here[0]]
        # What the earlier leans leave of each new term's target: a row for each term, a column for each candidate.
        targets = (self._targets[here] - terms[:, : here[0]] @ shortlist.agreed[earlier])[:, None]
        targets = targets - terms[:, earlier.searchsorted(shortlist.disputed)] @ shortlist.rows.T
        terms = terms[:, here]

        chosen, ancestors = np.zeros((len(shortlist), len(new)), np.float32), np.arange(len(shortlist))
        scores: Floats = np.log(shortlist.chances).astype(np.float32)
        dropped = support = 0.0
        for start, end in pairwise(_runs(unknowns.entry[new])):
            options, gains = self._options(new[start:end], shortlist)
            # Now there is a row for each option, and a column for each candidate.
            scores = scores + (gains.take(ancestors, axis=1) if gains.shape[1] > 1 else gains)
            for term, target in zip(terms[start:end], targets[start:end], strict=True):
                errors = chosen @ term - target.take(ancestors) + (options @ term[start:end])[:, None]
                scores -= errors**2 / 2
            best = scores.max()
            scores = scores.ravel() - best
            kept, lost = _likeliest(scores, worst_score)
            option, parents = np.divmod(kept, len(chosen))
            chosen, scores, ancestors = chosen.take(parents, axis=0), scores[kept], ancestors[parents]
            chosen[:, start:end] = options.take(option, axis=0)
            dropped, support = dropped + lost, support + best

        grown = shortlist.extended(ancestors, chosen, np.exp(scores, dtype=float))
        exact = self._depths == splits
        fits = grown.fits(self._slopes[exact], self._totals[exact])
        support += math.log(grown.chances.sum()) + self._fair_share(here, int(exact.sum()) - 1)
        return Growth(grown.keeping(fits), dropped, support)

    def _options(self, leans: Ints, shortlist: Shortlist) -> tuple[Floats, Floats]:
        """The values that these leans of one entry can take, and what each adds to each candidate's score."""
        entry, which = int(self._unknowns.entry[leans[0]]), self._unknowns.which[leans]
        options, chances = self._sharings[entry]
        if len(leans) == 1:  # the entry's other group is still whole, so many sharings come to the same
            values = options[:, which[0]].astype(np.intp)
            least = min(values.tolist())
            chances = np.bincount(values - least, chances).astype(np.float32)[:, None]
            options = np.arange(least, least + len(chances), dtype=np.float32)[:, None]
        else:
            options, chances = options.take(which, axis=1), self._chances_of_sharings(entry, shortlist)
            chances = chances / chances.sum(axis=0)
        likely = (chances.max(axis=1) > UNLIKELY).nonzero()[0]
        options, chances = options.take(likely, axis=0), chances.take(likely, axis=0)
        return options, np.log(chances) - self._stand_in_score(leans, options)[:, None]

    def _chances_of_sharings(self, entry: int, shortlist: Shortlist) -> Floats:
        """A row for each sharing, with 0 for each candidate that has chosen against it."""
        values, chances = self._sharings[entry]
        chances = chances[:, None]
        for which, lean in enumerate(self._unknowns.leans_of[entry].tolist()):
            if lean < len(shortlist.agreed):
                chances = chances * (values[:, which, None] == shortlist.values(lean))
        return chances

    def _stand_in_score(self, leans: Ints, values: Floats) -> Floats:
        """What the terms count for these values, and the sharings' true chances replace."""
        scores: Floats = (values - self._mean[leans]) ** 2 @ (-0.5 / self._variance[leans])
        return scores

    def _fair_share(self, terms: Ints, replies: int) -> float:
        """The constants that put the support near 0 for a candidate that fits only by luck.

        They scale the normal densities, and allow for whole numbers meeting an equation exactly: agreements come
        in steps of 4, and link ends in steps of 2. Replies too many for the leans just repeat the others.
        """
        scale = np.log(self._terms[terms, terms] * np.sqrt(self._variance[self._leans[terms]])).sum()
        width = math.sqrt(2 * math.pi * SLACK)
        return float(scale) - min(replies, len(terms) // 3) * math.log(4 / width) - math.log(2 / width)


def _near_equations(survey: Survey, shortlist: Shortlist, depth: int) -> tuple[Floats, Floats, Ints]:
    """Slopes, totals and depths: of the replies, and of the rule that a molecule has two links."""
    unknowns, splits = shortlist.unknowns, np.arange(shortlist.splits, depth)
    queries = np.flatnonzero((shortlist.splits < survey.depths) & (survey.depths <= depth))
    slopes, totals, _ = survey.equations(unknowns, queries)
    seen = unknowns.revealed(depth)
    slopes = np.pad(slopes, ((0, 0), (0, seen - slopes.shape[1])))
    on_group = (unknowns.split[:seen] == splits[:, None]) & (unknowns.which[:seen] < 2)
    totals = np.append(totals, unknowns.halving.surplus_ends[splits]).astype(np.float32)
    return np.vstack([slopes, on_group]), totals, np.append(survey.depths[queries], splits + 1)


def _triangular(slopes: Floats, totals: Floats, mean: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """Terms and targets, such that |terms @ leans − targets|² is the squared error, less a constant.

    The targets ride along as one more variable. Factoring in reverse makes each term look back, and never ahead.
    """
    equations = np.column_stack([totals - slopes @ mean, slopes]).astype(float)[:, ::-1].copy()
    squares = equations.T @ equations / SLACK
    squares[np.diag_indices_from(squares)] += np.append(1 / variance[::-1], 1)
    factor = np.linalg.cholesky(squares).T[::-1, ::-1].astype(np.float32, order="C")
    return factor[1:, 1:], factor[1:, 0] + factor[1:, 1:] @ mean


def _likeliest(scores: Floats, worst_score: float) -> tuple[Ints, float]:
    """Those to keep, and the chance of those for which there is no room."""
    kept = (scores > worst_score).nonzero()[0]
    if len(kept) <= MOST_CANDIDATES:
        return kept, 0.0
    kept = kept[scores[kept].argpartition(-MOST_CANDIDATES)]
    chances = np.exp(scores[kept])
    return kept[-MOST_CANDIDATES:], float(chances[:-MOST_CANDIDATES].sum() / chances.sum())


def _runs(values: Ints) -> list[int]:
    """The bounds of the stretches of equal values."""
    return [0, *((values[1:] != values[:-1]).nonzero()[0] + 1).tolist(), len(values)]
