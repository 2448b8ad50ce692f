"""Moving the front: pass messages until some more splits are decided, and ask for help where they stall."""

import math

import numpy as np

from engine import Play
from solvers.zamboni.halving import Table
from solvers.zamboni.messages import Decoder
from solvers.zamboni.plan import Plan
from solvers.zamboni.survey import Survey

MARGIN = 16  # a split is accepted once this many deeper replies are predicted exactly
STRIDE = 0.1  # the replies to get past, per molecule, before going on from a finer table
PROGRESS = 3  # a round makes progress if it lowers the doubt by this much
PATIENCE = 7  # so many rounds without progress are a stall
REACH = 3  # an extra query goes this many planned queries deeper than the front
MOST_STALLS = 12  # after so many, the table itself is in doubt


def advance(survey: Survey, plan: Plan, table: Table) -> Play[Table | None]:
    """A finer table, or None if the messages keep stalling."""
    halving, decoder = survey.halving, Decoder(survey, table)
    stride = STRIDE * halving.n
    for _ in range(MOST_STALLS):
        least_doubt, idle = math.inf, 0
        while idle < PATIENCE:
            front = decoder.pass_messages()
            doubt = decoder.doubt()
            least_doubt, idle = (doubt, 0) if doubt < least_doubt - PROGRESS else (least_doubt, idle + 1)
            # At a stall a shorter stride will do, since a fresh start often gets past it without a query.
            if finer := accepted_table(survey, decoder, front, stride if idle < PATIENCE else stride / 2):
                return finer
        depth = plan.depth_beyond(front, REACH)
        reason = (
            f"The estimates have stalled at {halving.group_count(front):,} groups: "
            f"colour {halving.group_count(depth):,} groups at random, for one more equation there."
        )
        yield from survey.ask(depth, reason, decided=front)
        decoder.hear_new_replies()
    return None


def accepted_table(survey: Survey, decoder: Decoder, front: int, stride: float) -> Table | None:
    """The table a safe way behind the front, if that is far enough on and the replies bear it out."""
    halving, start = survey.halving, decoder.unknowns.table.splits
    passed = survey.depths[(start < survey.depths) & (survey.depths <= front)]
    if len(passed) < MARGIN + stride and front < decoder.unknowns.horizon:
        return None
    table = halving.coarsen(decoder.expected_table(), front)
    if not survey.fits(table, since=start):
        return None
    if front == halving.splits:
        return table
    safe = int(np.sort(passed)[-MARGIN]) - 1 if len(passed) >= MARGIN else start
    return halving.coarsen(table, max(safe, start + 1))
