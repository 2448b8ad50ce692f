"""Keep every table of links between groups that fits the replies, ask what splits that list best, and halve a group.

No table that fits is ever dropped, so the last one left is the secret.
"""

import numpy as np

from engine import Ask, Draw, Phase, Play, solver
from engine.arrays import Bools
from solvers.zamboni.colourings import labels
from solvers.zamboni.commentary.common import halving_phase
from solvers.zamboni.commentary.list_decoding import Commentary
from solvers.zamboni.sharing import Sharing
from solvers.zamboni.splitting import SAMPLE, best_colouring
from solvers.zamboni.tables import Tables

MOST_TABLES = 20_000
MOST_WORK = 4_000_000  # tables times N, which the time and the search for loops grow with


@solver(
    "zamboni",
    "list-decoding",
    summary="List every table of links between groups that fits, ask what splits the list best, and halve a group.",
    bound="about N queries at N = 12, and 1.8 N at 100; luck changes their number, and never the answer",
    proved=True,
)
def list_decoding(n: int, rng: np.random.Generator) -> Play[list[int]]:
    tables = Tables(rng.permutation(n))
    commentary = Commentary(tables)

    while (group := next_to_halve(tables, rng)) is not None:
        yield halving_phase(len(tables.members[group]))
        yield from halve(Sharing(tables, group), rng, commentary)

    yield Phase("single out the chain")
    yield from shorten(tables, MOST_WORK // n, rng, commentary)  # below the cap only where that is 8 N
    tables.drop_loops()
    yield Draw(commentary.dropped_loops)
    yield from shorten(tables, 1, rng, commentary)

    chain = labels([tables.members[group][0] for group in tables.walks()[0]])
    yield Draw(commentary.found, chain)
    return chain


def halve(sharing: Sharing, rng: np.random.Generator, commentary: Commentary) -> Play[None]:
    """Shares the group's links between its halves in every way, and asks whenever that would pass the cap."""
    tables = sharing.tables
    while sharing.waiting:
        while (choices := sharing.choices()).ways.sum() > cap(tables.n):
            coloured = best_colouring(tables, sharing.ties(), rng)
            yield from strike_out(tables, coloured, commentary, sharing)
        sharing.share(choices)
        yield Draw(commentary.grew, sharing)


def shorten(tables: Tables, most: int, rng: np.random.Generator, commentary: Commentary) -> Play[None]:
    while len(tables) > most:
        coloured = best_colouring(tables, [np.arange(tables.n + 1)], rng)
        yield from strike_out(tables, coloured, commentary)


def strike_out(
    tables: Tables, coloured: Bools, commentary: Commentary, sharing: Sharing | None = None
) -> Play[None]:
    predicted = tables.replies(coloured)
    yield Draw(commentary.asking, coloured, predicted, sharing)
    reply = yield Ask(coloured[tables.group_of], "")
    yield Draw(commentary.heard, predicted, reply, sharing)
    tables.keep(np.flatnonzero(predicted == reply))


def next_to_halve(tables: Tables, rng: np.random.Generator) -> int | None:
    """Of the largest groups, the one whose links are least in doubt: it adds the most that is new to ask about."""
    sizes = np.bincount(tables.group_of)
    spread = tables.sample(SAMPLE, rng).var(axis=0)
    doubt = np.bincount(tables.pairs.ravel(), np.tile(spread, 2), len(sizes))
    return int(np.lexsort((doubt, -sizes))[0]) if sizes.max() > 1 else None


def cap(n: int) -> int:
    """The list is never longer. With 8 N or more there is always a query that makes room.

    Tables that no colouring tells apart differ only in the group that holds both ends. There is at most one for
    each group, and a count has at most one value for each link end of the group being halved, which is the largest.
    """
    return max(min(MOST_TABLES, MOST_WORK // n), 8 * n)
