"""Halve groups of molecules, and infer the links between them from random colourings.

The reply to a random colouring holds about ½ log₂ N bits, but it mixes up all N links. So the queries come in a
staircase: the first colour a few large groups, and later ones more and smaller groups. Message passing decides
the early splits, which few unknowns share. That takes them out of every later equation, and so a front of
certainty travels down the staircase. It is guesswork, but the chain that comes out is then proved.

Coin weighing stands in up to N = 64, where it asks less, and above N = 2500, where the messages take too long.
"""

import math

import numpy as np

from engine import Phase, Play, solver
from engine.arrays import Ints
from solvers.zamboni.beliefs import halving_phase
from solvers.zamboni.coin_weighing import halve_and_weigh
from solvers.zamboni.colourings import labels
from solvers.zamboni.front import advance
from solvers.zamboni.halving import Halving, Table, count_first_links
from solvers.zamboni.plan import Plan
from solvers.zamboni.proof import prove
from solvers.zamboni.ring import Ring, walk_round
from solvers.zamboni.survey import Survey

SIZES = range(65, 2501)
GIVE_UP = 5  # after this many random queries per molecule, coin weighing takes over
RETRY_QUERIES = 3  # after a failed proof


@solver(
    "zamboni",
    "message-passing",
    summary="Colour ever smaller groups at random, infer their links by message passing, and prove the result.",
    bound="about 2.4 N queries; luck changes their number, and never the answer",
    proved=True,
)
def message_passing(n: int, rng: np.random.Generator) -> Play[list[int]]:
    if n not in SIZES:
        return (yield from halve_and_weigh(n, rng))
    ring, halving = Ring(n), Halving(n, round(math.sqrt(n) / 2), rng)
    survey, plan = Survey(ring, halving, rng), Plan(halving)

    yield Phase("count the first links")
    tables = [(yield from count_first_links(ring, halving))]

    while (links := (yield from halve_and_infer(survey, plan, tables))) is not None:
        yield Phase("prove the chain")
        if chain := (yield from proved_chain(ring, links)):
            return chain
        yield from take_back(survey, tables)
    return (yield from halve_and_weigh(n, rng))


def halve_and_infer(survey: Survey, plan: Plan, tables: list[Table]) -> Play[Ints | None]:
    """Adds ever finer tables. Returns the links in the last, or None if it has not come out in good time."""
    halving = survey.halving
    while len(survey) < GIVE_UP * halving.n:
        table = tables[-1]
        yield halving.belief(table)
        if table.splits == halving.splits:
            return halving.links(table)

        yield halving_phase(int(halving.sizes(table.splits).max()))
        for depth in plan.due(table.splits):
            reason = f"Colour {halving.group_count(depth):,} groups at random: one equation in their links."
            yield from survey.ask(depth, reason)

        if finer := (yield from advance(survey, plan, table)):
            tables.append(finer)
        elif len(tables) > 1:
            tables.pop()  # it may be wrong
    return None


def proved_chain(ring: Ring, links: Ints) -> Play[list[int] | None]:
    order = walk_round(ring.n, links)
    if order is None:
        return None
    chain = yield from ring.open(order)
    return labels(chain) if (yield from prove(chain)) else None


def take_back(survey: Survey, tables: list[Table]) -> Play[None]:
    """Drops the last table, which is wrong, and gets more equations to do better with."""
    tables.pop()
    for _ in range(RETRY_QUERIES):
        reason = "The inferred links were wrong: colour every molecule at random, for one more equation."
        yield from survey.ask(survey.halving.splits, reason, decided=survey.halving.splits)
