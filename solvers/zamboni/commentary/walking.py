"""The commentary of `pair-by-pair` and `binary-search`, which both walk along the chain from an end."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine import Belief, Conclusion, Erase, Mark, Next, Note, Progress, Value
from engine.wording import counted
from solvers.zamboni.colourings import labels, named
from solvers.zamboni.commentary.common import worth_showing

MOST_MARKED = 100  # `pair-by-pair` drops one candidate a query, so more would fill the run's room for figures
DIFFERENCE = "difference"


def chain_so_far(chain: Sequence[int], n: int) -> Iterator[Note]:
    yield Progress("molecules placed", len(chain), n)
    if worth_showing(len(chain), n):
        row = np.array(chain) + 1
        links = np.column_stack([row[:-1], row[1:]])
        yield Belief(f"The chain so far: {len(chain):,} of {n:,} molecules.", links=links)
    if len(chain) == n - 1 > 1:
        yield Conclusion("The one molecule left ends the chain.")


def coloured_alone(molecule: int, reply: int) -> Iterator[Note]:
    yield Mark("alone", [molecule + 1])
    where = "it is an end of the chain" if reply == 1 else "it is not an end"
    yield Conclusion(f"So {molecule + 1} has {counted(reply, 'neighbour')}: {where}.")


def tried_pair(
    tip: int, unplaced: list[int], tried: int, neighbours: list[int], reply: int
) -> Iterator[Note]:
    other, left = unplaced[tried], unplaced[tried + 1 :]
    apart = neighbours[tip] + neighbours[other]
    yield Erase("alone")
    yield Mark("tip", [tip + 1])
    yield Mark("tried", [other + 1], [(tip + 1, other + 1)] * (reply < apart))
    yield Mark("candidates", labels(left) if reply == apart and len(left) <= MOST_MARKED else [])
    yield Value("each alone", f"{neighbours[tip]} + {neighbours[other]} = {apart}")
    yield Value("both together", reply)
    yield Value(DIFFERENCE, _signed(reply - apart))
    if reply < apart:
        yield Conclusion(f"That is 2 less than {apart}: a link joins them, and {other + 1} is the new tip.")
    else:
        yield Conclusion(f"That is the full {apart}, so {other + 1} is not next to {tip + 1}. {_left(left)}")


def without_tip(tip: int, candidates: list[int], half: list[int], reply: int) -> Iterator[Note]:
    yield Erase("alone")
    yield Mark("tip", [tip + 1])
    yield Mark("candidates", labels(candidates))
    yield Value("candidates coloured", f"{len(half):,} of {len(candidates):,}")
    yield Value("without the tip", reply)
    yield Value("with the tip", "?")
    yield Value(DIFFERENCE, "?")
    yield Conclusion(f"That is the count without {tip + 1}, to compare the next reply with.")


def with_tip(tip: int, half: list[int], left: list[int], before: int, after: int) -> Iterator[Note]:
    yield Mark("candidates", labels(left))
    yield Value("with the tip", after)
    yield Value(DIFFERENCE, _signed(after - before))
    if left is half and after == before:
        found = f"the link back from {tip + 1} is now cut and its other is not, so that leads to a coloured candidate"
    elif left is half:
        found = f"one link of {tip + 1} is no longer cut, so it leads to a coloured candidate"
    else:
        found = f"each link of {tip + 1} is cut, so none leads to a coloured candidate"
    yield Conclusion(f"{after:,} − {before:,} = {_signed(after - before)}: {found}. {_left(left)}")


def finished() -> Note:
    return Next(Erase())


def _left(candidates: list[int]) -> str:
    if len(candidates) == 1:
        return f"Only {candidates[0] + 1} is left, so it is the new tip."
    return f"That leaves {named(candidates)}."


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
