"""Halve groups of molecules, and infer the links between them from random colourings."""

import math

import numpy as np

from engine import Draw, Phase, Play, is_watched, solver
from engine.arrays import Ints
from solvers.zamboni.coin_weighing import halve_and_weigh
from solvers.zamboni.colourings import labels
from solvers.zamboni.commentary.common import halving_phase
from solvers.zamboni.commentary.message_passing import Commentary, handing_over
from solvers.zamboni.first_table import count_first_links
from solvers.zamboni.front import advance
from solvers.zamboni.halving import Halving, Table
from solvers.zamboni.plan import Plan
from solvers.zamboni.proof import prove
from solvers.zamboni.ring import Ring, walk_round
from solvers.zamboni.survey import Survey

LARGEST_N = 2500  # the time for the messages grows about as N²
GIVE_UP = 5  # after this many random queries per molecule, coin weighing takes over
RETRY_QUERIES = 3  # after a failed proof


@solver(
    "zamboni",
    "message-passing",
    summary="Colour ever smaller groups at random, infer their links by message passing, and prove the result.",
    bound="about 2.4 N queries; luck changes their number, and never the answer",
    proved=True,
    revision=2,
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
    tables = [(yield from count_first_links(ring, halving))]

    while (yield from halve_and_infer(survey, plan, tables, commentary)):
        yield Phase("prove the chain")
        if chain := (yield from proved_chain(ring, halving.links(tables[-1]))):
            return chain
        yield from take_back(survey, tables, commentary)
    return (yield from hand_over(n, rng, f"{len(survey):,} random queries gave no chain"))


def halve_and_infer(survey: Survey, plan: Plan, tables: list[Table], commentary: Commentary) -> Play[bool]:
    """Adds ever finer tables, until every group is one molecule. False if that does not come in good time."""
    halving = survey.halving
    while len(survey) < GIVE_UP * halving.n:
        table = tables[-1]
        if table.splits == halving.splits:
            yield Draw(commentary.inferred, table)
            return True

        yield halving_phase(int(halving.sizes(table.splits).max()))
        for number, depth in enumerate(plan.due(table.splits)):
            if number == 0:
                yield Draw(commentary.front_at, table)
            reason = (
                f"Toss a coin for each of {halving.group_count(depth):,} groups: one equation in their links."
            )
            yield from survey.ask(depth, reason)
            yield Draw(commentary.asked, table.splits)

        if finer := (yield from advance(survey, plan, table, commentary)):
            tables.append(finer)
        elif len(tables) > 1:
            tables.pop()  # it may be wrong
    return False


def proved_chain(ring: Ring, links: Ints) -> Play[list[int] | None]:
    order = walk_round(ring.n, links)
    if order is None:
        return None
    chain = yield from ring.open(order)
    return labels(chain) if (yield from prove(chain)) else None


def take_back(survey: Survey, tables: list[Table], commentary: Commentary) -> Play[None]:
    """Drops the last table, which is wrong, and gets more equations to do better with."""
    tables.pop()
    yield Draw(commentary.front_at, tables[-1])
    for _ in range(RETRY_QUERIES):
        reason = "The inferred links were wrong: colour every molecule at random, for one more equation."
        yield from survey.ask(survey.halving.splits, reason, decided=survey.halving.splits)
        yield Draw(commentary.asked, tables[-1].splits)


def hand_over(n: int, rng: np.random.Generator, why: str) -> Play[list[int]]:
    yield Draw(handing_over, why)
    return (yield from halve_and_weigh(n, rng))
