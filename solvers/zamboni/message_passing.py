"""Halve groups of molecules, and infer the links between them from colourings that are mostly random."""

import math

import numpy as np

from engine import Draw, Phase, Play, is_watched, solver
from engine.arrays import Ints
from solvers.zamboni.coin_weighing import halve_and_weigh
from solvers.zamboni.colourings import labels
from solvers.zamboni.commentary.common import halving_phase
from solvers.zamboni.commentary.message_passing import Commentary, handing_over
from solvers.zamboni.first_table import count_first_links
from solvers.zamboni.front import Front
from solvers.zamboni.halving import Halving, Table
from solvers.zamboni.plan import Plan
from solvers.zamboni.proof import prove
from solvers.zamboni.ring import Ring, walk_round
from solvers.zamboni.survey import Survey

LARGEST_N = 2500  # the time for the messages grows about as N²
GIVE_UP = 5  # after this many queries per molecule, coin weighing takes over


@solver(
    "zamboni",
    "message-passing",
    summary="Colour ever smaller groups at random, infer their links by messages and a shortlist, and prove it.",
    bound="about 2 N queries; luck changes their number, and never the answer",
    proved=True,
    revision=3,
)
def message_passing(n: int, rng: np.random.Generator) -> Play[list[int]]:
    if n == 2:
        return [1, 2]
    if n > LARGEST_N:
        return (yield from hand_over(n, rng, f"above N = {LARGEST_N:,} the messages take too long"))
    ring, halving = Ring(n, (yield from is_watched())), Halving(n, max(2, round(math.sqrt(n) / 2)), rng)
    survey, plan = Survey(ring, halving, rng), Plan(halving)
    commentary = Commentary(survey)

    yield Phase("count the first links")
    front = Front(survey, (yield from count_first_links(ring, halving)), commentary)

    while len(survey) < GIVE_UP * n:
        if front.table.splits < halving.splits:
            yield halving_phase(int(halving.sizes(front.table.splits).max()))
            yield from ask_staircase(survey, plan, front.table, commentary)
            yield from front.advance()
        else:
            yield Draw(commentary.inferred, front.table)
            yield Phase("prove the chain")
            if chain := (yield from proved_chain(ring, halving.links(front.table))):
                return chain
            yield from front.retreat(halving.splits)
    return (yield from hand_over(n, rng, f"{len(survey):,} queries gave no chain"))


def ask_staircase(survey: Survey, plan: Plan, table: Table, commentary: Commentary) -> Play[None]:
    """The planned queries that have come within sight of this table."""
    for number, depth in enumerate(plan.due(table.splits)):
        if number == 0:
            yield Draw(commentary.front_at, table)
        groups = survey.halving.group_count(depth)
        reason = f"Toss a coin for each of {groups:,} groups: one equation in their links."
        yield from survey.ask_at_random(depth, reason)
        yield Draw(commentary.asked, table.splits)


def proved_chain(ring: Ring, links: Ints) -> Play[list[int] | None]:
    order = walk_round(ring.n, links)
    if order is None:
        return None
    chain = yield from ring.open(order)
    return labels(chain) if (yield from prove(chain)) else None


def hand_over(n: int, rng: np.random.Generator, why: str) -> Play[list[int]]:
    yield Draw(handing_over, why)
    return (yield from halve_and_weigh(n, rng))
