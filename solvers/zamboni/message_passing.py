"""Halve groups of molecules, and infer the links between them from random colourings.

The reply to a random colouring holds about ½ log₂ N bits, but it mixes up all N links. So the queries come in a
staircase: the first colour a few large groups, and later ones more and smaller groups. Message passing decides
the early splits, which few unknowns share. That takes them out of every later equation, and so a front of
certainty travels down the staircase. It is guesswork, but the chain that comes out is then proved.
"""

import math

import numpy as np

from engine import Phase, Play, solver
from engine.arrays import Ints
from solvers.zamboni.coin_weighing import halve_and_weigh
from solvers.zamboni.colourings import labels
from solvers.zamboni.front import advance
from solvers.zamboni.halving import Halving, Table, count_first_links
from solvers.zamboni.messages import Decoder
from solvers.zamboni.plan import Plan
from solvers.zamboni.proof import prove
from solvers.zamboni.ring import Ring, walk_round
from solvers.zamboni.survey import Survey

SIZES = range(32, 2501)  # below these, coin weighing asks less; above them, the messages take too long
GIVE_UP = 5  # random queries per molecule
G0 = 0.5


@solver(
    "zamboni",
    "message-passing",
    summary="Colour ever smaller groups at random, infer their links by message passing, and prove the result.",
    bound="about 2.4 N queries at N = 1000, and O(N) at worst",
    proved=True,
)
def message_passing(n: int, rng: np.random.Generator) -> Play[list[int]]:
    if n in SIZES:
        ring, halving = Ring(n), Halving(n, round(math.sqrt(n) * G0), rng)

        yield Phase("count the first links")
        table = yield from count_first_links(ring, halving)

        order = yield from halve_and_infer(Survey(ring, halving, rng), table)

        if order is not None:
            yield Phase("prove the chain")
            chain = yield from ring.open(order)
            if (yield from prove(chain)):
                return labels(chain)
    return (yield from halve_and_weigh(n, rng))


def halve_and_infer(survey: Survey, first: Table) -> Play[Ints | None]:
    """The likely order round the ring, or None if it has not come out in good time."""
    halving, plan = survey.halving, Plan(survey.halving)
    tables, decoder = [first], None
    while len(survey) < GIVE_UP * halving.n:
        table = tables[-1]
        yield halving.belief(table)
        if table.splits == halving.splits:
            return walk_round(halving.n, halving.links(table))

        yield Phase("infer the links")
        for depth in plan.due(table.splits):
            reason = f"Colour {halving.group_count(depth):,} groups at random: one equation in their links."
            yield from survey.ask(depth, reason)

        decoder = Decoder(survey, table, earlier=decoder)
        if finer := (yield from advance(survey, plan, decoder)):
            tables.append(finer)
        else:  # the last step may have been a mistake
            tables, decoder = tables[:-1] or [first], None
    return None
