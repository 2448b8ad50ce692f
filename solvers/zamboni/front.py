"""Moving the front: pass messages until some more splits are decided, and ask for help where they stall."""

import math

import numpy as np

from engine import Draw, Play
from solvers.zamboni.commentary.message_passing import Commentary
from solvers.zamboni.halving import Table
from solvers.zamboni.messages import Decoder
from solvers.zamboni.plan import Plan
from solvers.zamboni.survey import Survey

MARGIN = 16  # a split is accepted once this many deeper replies are predicted exactly
LEAST_MARGIN = 6  # or this many, where the decoder sees no further
STRIDE = 0.1  # the replies to get past, per molecule, before going on from a finer table
PROGRESS = 3  # a round makes progress if it lowers the doubt by this much
PATIENCE = 7  # so many rounds without progress are a stall
REACHES = 3, 0, 6, 12  # extra queries go, in turn, so many planned queries deeper than the front
MOST_STALLS = 8  # after so many, the table itself is in doubt


def advance(survey: Survey, plan: Plan, table: Table, commentary: Commentary) -> Play[Table | None]:
    """A finer table, or None if this one is in doubt: the messages keep stalling, or a reply refutes it."""
    halving, decoder = survey.halving, Decoder(survey, table)
    stride = STRIDE * halving.n
    for stall in range(MOST_STALLS):
        least_doubt, idle = math.inf, 0
        while idle < PATIENCE:
            front = decoder.pass_messages()
            doubt = decoder.doubt()
            least_doubt, idle = (doubt, 0) if doubt < least_doubt - PROGRESS else (least_doubt, idle + 1)
            # At a stall a shorter stride will do, since a fresh start often gets past it without a query.
            if finer := accepted_table(survey, decoder, front, stride if idle < PATIENCE else stride / 2):
                yield Draw(commentary.moved, decoder)
                return finer
        reach = REACHES[stall % len(REACHES)]
        depth = min(plan.depth_beyond(front, reach), decoder.unknowns.horizon) if reach else max(front, 1)
        aim = "for one more equation there" if reach else "to test what they are sure of"
        reason = (
            f"The estimates have stalled at {halving.group_count(front):,} groups: "
            f"toss a coin for each of {halving.group_count(depth):,} groups, {aim}."
        )
        yield Draw(commentary.stalled, table, decoder, front, depth)
        yield from survey.ask(depth, reason, decided=front)
        yield Draw(commentary.asked, front)
        if depth <= table.splits and not survey.fits(table, since=0):
            break
        if stall % 2:
            decoder = Decoder(survey, table)  # the estimates may have settled on a mistake behind the front
        else:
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
    if len(passed) < LEAST_MARGIN:
        return None
    safe = int(np.sort(passed)[-MARGIN]) - 1 if len(passed) >= MARGIN else start
    return halving.coarsen(table, max(safe, start + 1))
