"""Find two positions that have every bit between them. ANDing with each shows a part of any other value."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from engine import Belief, Draw, Phase, Play, is_watched, solver
from solvers.and_password.commentary.two_probes import read, searched, told_apart
from solvers.and_password.sheet import Sheet


@solver(
    "and-password",
    "two-probes",
    summary="Find two positions that have every bit between them, then read each value through both.",
    bound="about 2N queries, and up to N/3 more where the top bit is rare; the search for probes is random",
    proved=True,
)
def solve(n: int, rng: np.random.Generator) -> Play[list[int]]:
    sheet = Sheet(n, (yield from is_watched()))
    probes = yield from find_probes(sheet, (rng.permutation(n) + 1).tolist())
    yield from read_all(sheet, probes)
    yield from settle_top_bit(sheet)
    return list(sheet.ones.values())


def find_probes(sheet: Sheet, order: list[int]) -> Play[tuple[int, int]]:
    """Asks all pairs in a growing random group, until two of it have shown every wanted bit between them."""
    yield Phase("find two probes")
    for size, newcomer in enumerate(order):
        group = order[: size + 1]
        for member in order[:size]:
            reason = f"Position {newcomer} joins the group and meets {member}: a one in the reply is a one at both."
            yield from sheet.ask(newcomer, member, reason, searched, group)
        for a, b in combinations(group, 2):
            if (sheet.ones[a] | sheet.ones[b]) & sheet.wanted == sheet.wanted:
                return a, b
    raise AssertionError("each wanted bit is in two values, so all pairs show it")


def read_all(sheet: Sheet, probes: tuple[int, int]) -> Play[None]:
    """Each wanted bit is in a probe, so the OR of a position's two replies has all of its wanted bits."""
    yield Phase("read through both")
    for position in sheet.ones:
        for number, probe in enumerate(probes, 1):
            ones = sheet.binary(sheet.ones[probe])
            reason = f"Probe {number} has the ones of {ones}, so it shows those bits of position {position}."
            yield from sheet.ask(probe, position, reason, read, probes)


def settle_top_bit(sheet: Sheet) -> Play[None]:
    """If the top bit was left out, v and v + top look alike. The value with only that bit tells them apart."""
    yield Phase("settle the top bit")
    top = sheet.top_bit
    alike = defaultdict(list)
    for position, ones in sheet.ones.items():
        alike[ones & sheet.wanted].append(position)
    for lone in alike.pop(0, []):  # the one position that showed no wanted bit
        sheet.ones[lone] = top
        for low, (a, *twins) in alike.items():
            for b in twins:
                if not (sheet.ones[a] | sheet.ones[b]) & top:
                    reason = (
                        f"Positions {a} and {b} hold {low} and {low + top}; the {top} at {lone} tells which."
                    )
                    yield from sheet.ask(lone, a, reason, told_apart, b)
                if not sheet.ones[a] & top:
                    sheet.ones[b] |= top
    yield Draw(lambda: Belief("Every value has been read.", values=list(sheet.ones.values())))
