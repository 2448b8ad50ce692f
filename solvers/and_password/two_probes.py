"""Find two positions that have every bit between them. ANDing with each shows a part of any other value."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from engine import Ask, Belief, Phase, Play, solver

MOST_BELIEFS = 100


@solver(
    "and-password",
    "two-probes",
    summary="Find two positions that have every bit between them, then read each value through both.",
    bound="about 2N queries, and up to N/3 more where the top bit is rare; the search for probes is random",
    proved=True,
)
def solve(n: int, rng: np.random.Generator) -> Play[list[int]]:
    sheet = Sheet(n)
    probes = yield from find_probes(sheet, (rng.permutation(n) + 1).tolist())
    yield from read_all(sheet, probes)
    yield from settle_top_bit(sheet)
    return list(sheet.ones.values())


class Sheet:
    """The bits seen so far at each position: a one in a reply is a one at both ends."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.ones = dict.fromkeys(range(1, n + 1), 0)
        self.asked: set[tuple[int, int]] = set()
        self.top_bit = 1 << n.bit_length() - 1
        # A probe with a rare top bit would take too long to find, so that bit is left for the end.
        top_is_rare = n - self.top_bit < n / 3
        self.wanted = self.top_bit - 1 if top_is_rare else 2 * self.top_bit - 1

    def ask(self, i: int, j: int, reason: str) -> Play[None]:
        pair = min(i, j), max(i, j)
        if i != j and pair not in self.asked:
            self.asked.add(pair)
            reply = yield Ask((i, j), reason)
            self.ones[i] |= reply
            self.ones[j] |= reply

    def binary(self, bits: int) -> str:
        return f"{bits:0{self.n.bit_length()}b}"

    def belief(self, caption: str) -> Belief:
        return Belief(caption, values=[ones or -1 for ones in self.ones.values()])


def find_probes(sheet: Sheet, order: list[int]) -> Play[tuple[int, int]]:
    """Asks all pairs in a growing random group, until two of it have shown every wanted bit between them."""
    yield Phase("find two probes")
    goal = f"Looking for two positions whose ones cover {sheet.binary(sheet.wanted)}"
    for size, newcomer in enumerate(order):
        for member in order[:size]:
            yield from sheet.ask(newcomer, member, f"{goal}: a one in the reply is a one at both.")
        for a, b in combinations(order[: size + 1], 2):
            if (sheet.ones[a] | sheet.ones[b]) & sheet.wanted == sheet.wanted:
                yield sheet.belief(f"The ones seen so far. Positions {a} and {b} are the probes.")
                return a, b
    raise AssertionError("each wanted bit is in two values, so all pairs show it")


def read_all(sheet: Sheet, probes: tuple[int, int]) -> Play[None]:
    """Each wanted bit is in a probe, so the OR of a position's two replies has all of its wanted bits."""
    yield Phase("read through both")
    for position in sheet.ones:
        for which, probe in zip(("first", "second"), probes, strict=True):
            shows = f"has ones at {sheet.binary(sheet.ones[probe])}, so it shows those bits"
            yield from sheet.ask(
                probe, position, f"The {which} probe, {probe}, {shows} of position {position}."
            )
        if position % (sheet.n // MOST_BELIEFS + 1) == 0:
            yield sheet.belief("The OR of each position's replies so far.")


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
                    yield from sheet.ask(lone, a, reason)
                if not sheet.ones[a] & top:
                    sheet.ones[b] |= top
    yield sheet.belief("Every value has been read.")
