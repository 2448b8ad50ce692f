"""Moving the front: messages weigh the splits ahead, a shortlist settles them, and queries keep it short.

The front is the finest table accepted so far. See `unknowns.py` for leans, and `lookahead.py` for the support.
"""

import numpy as np

from engine import Draw, Play
from engine.wording import counted
from solvers.zamboni.commentary.message_passing import Commentary
from solvers.zamboni.halving import Table
from solvers.zamboni.lookahead import Lookahead
from solvers.zamboni.messages import Decoder
from solvers.zamboni.shortlist import Shortlist
from solvers.zamboni.survey import Survey

STRIDE = 0.2  # the splits to settle, per group, before starting afresh from the finer table
NEAR = 40  # so many replies are looked ahead to,
STEP = 16  # and the shortlist gets past so many before the messages go round again
ROUNDS = 4
MOST_BITS = 6  # of entropy in the shortlist; with more, ask
LAST_BITS = 0.3  # and in the last one, whose likeliest candidate goes to the proof
MOST_DROPPED = 0.03  # if a split drops more of the chance than this, ask, and make it again
WORST_SCORE = -11  # a candidate is dropped if the log of its chance is this far below the best
MOST_FALL = 6  # if the support falls further, the truth is taken to be off the list
BACK = 40  # the replies to go back by then, and half as many again for each failure in the same place


class TruthLost(Exception):
    """No candidate fits, or they fit no better than by luck."""


class Front:
    """The accepted table. It is only very probable, so it may have to go back."""

    def __init__(self, survey: Survey, table: Table, commentary: Commentary) -> None:
        self.table, self._survey, self._halving, self._commentary = table, survey, survey.halving, commentary
        self._shortlist: Shortlist
        self._fall, self._peak = 0.0, 0  # how far the support has fallen, and since which split
        self._failures, self._trouble = 0, 0  # the failures in a row, and the split that would end the row

    def advance(self) -> Play[None]:
        decoder = Decoder(self._survey, self.table)
        self._shortlist = Shortlist.starting(decoder.unknowns)
        self._fall, self._peak = 0.0, self.table.splits
        try:
            self.table = yield from self._finer_table(decoder)
            yield Draw(self._commentary.moved, decoder, self._shortlist)
        except TruthLost:
            self.table = self._shortlist.likeliest_table(self._shortlist.splits)
            yield from self.retreat(min(self._peak + 2, self._halving.splits))

    def retreat(self, suspect: int) -> Play[None]:
        """Goes back to before a mistake that these splits probably include, and asks about it."""
        halving, depths = self._halving, np.sort(self._survey.depths)
        passed = int(depths.searchsorted(suspect) - BACK * 1.5**self._failures)
        back = min(int(depths[passed]), self.table.splits) if passed > 0 else 0
        self.table = halving.coarsen(self.table, back)
        self._failures += 1
        self._trouble = max(self._trouble, self._survey.depth_after(suspect, STEP))
        yield Draw(self._commentary.front_at, self.table)
        for depth in suspect, (back + suspect + 1) // 2:
            reason = (
                "The true table seems to have slipped off the shortlist: "
                f"toss a coin for each of {halving.group_count(depth):,} groups, and try again."
            )
            yield from self._survey.ask_at_random(depth, reason, decided=back)
            yield Draw(self._commentary.asked, back)

    def _finer_table(self, decoder: Decoder) -> Play[Table]:
        """The table after at least one more split, as far as the shortlist agrees."""
        halving, start = self._halving, self.table.splits
        goal = start + 1 + int(STRIDE * halving.group_count(start))
        decoder.pass_messages(ROUNDS)
        while self._shortlist.splits < decoder.unknowns.horizon and self._shortlist.settled_splits() < goal:
            decoder.pass_messages(ROUNDS)
            yield from self._step(decoder)
            decoder.hear(self._shortlist)

        if self._shortlist.splits == halving.splits:
            while self._shortlist.entropy() > LAST_BITS:
                yield from self._shorten()
            return self._shortlist.likeliest_table(halving.splits)
        while self._shortlist.settled_splits() == start:
            yield from self._shorten()
        return self._shortlist.likeliest_table(self._shortlist.settled_splits())

    def _step(self, decoder: Decoder) -> Play[None]:
        """Takes the shortlist past the next few replies."""
        stop, depth = (
            min(self._survey.depth_after(self._shortlist.splits, replies), decoder.unknowns.horizon)
            for replies in (STEP, NEAR)
        )
        lookahead = Lookahead(self._survey, decoder, self._shortlist, depth)
        self._shortlist = lookahead.weighed(self._shortlist)
        while self._shortlist.splits < stop:
            grown, dropped, support = lookahead.grow(self._shortlist, WORST_SCORE * (1 + self._failures))
            if not grown:
                raise TruthLost
            if dropped > MOST_DROPPED:
                yield from self._ask(grown, "has run out of room")
                return  # the next step makes this split again, with one more reply to go on
            self._follow(support, grown.splits)
            self._shortlist = grown
            while self._shortlist.entropy() > MOST_BITS:
                yield from self._shorten()

    def _follow(self, support: float, splits: int) -> None:
        """The support rises while the truth is on the list. Each failure allows more, in case of a false alarm."""
        self._fall = max(self._fall - support, 0)
        if self._fall > MOST_FALL * (1 + self._failures):
            raise TruthLost
        if not self._fall:
            self._peak = splits
        if splits > self._trouble:
            self._failures = 0

    def _shorten(self) -> Play[None]:
        if not (shorter := (yield from self._ask(self._shortlist, "is in doubt"))):
            raise TruthLost
        self._shortlist = shorter

    def _ask(self, shortlist: Shortlist, why: str) -> Play[Shortlist | None]:
        """Asks what splits the shortlist best. Returns the candidates that predicted the reply."""
        survey, groups = self._survey, self._halving.group_count(shortlist.splits)
        yield Draw(self._commentary.in_doubt, self.table, shortlist)
        reason = (
            f"The shortlist of {counted(len(shortlist), 'table')} for {groups:,} groups {why}: "
            "ask the colouring that splits it best."
        )
        yield from survey.ask(shortlist.splits, shortlist.splitting_colours(survey.rng), reason)
        fits = shortlist.fits(*survey.equations(shortlist.unknowns, np.array([len(survey) - 1]))[:2])
        yield Draw(self._commentary.struck_out, shortlist, fits)
        return shortlist.keeping(fits)
