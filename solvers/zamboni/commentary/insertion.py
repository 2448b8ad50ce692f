"""The commentary of `insertion`."""

from collections.abc import Iterator

from engine import Belief, Conclusion, Mark, Note, Progress, Value
from engine.arrays import Ints
from engine.wording import counted, listed
from solvers.zamboni.colourings import labels, named
from solvers.zamboni.commentary.common import worth_showing


def counted_links(newcomer: int, candidates: Ints, some: Ints, known: int, count: int) -> Iterator[Note]:
    """`some` of the candidates were coloured, and have `count` links to the newcomer."""
    yield Mark("new", [newcomer + 1])
    yield Mark("candidates", candidates + 1)
    yield Value("candidates coloured", f"{len(some):,} of {len(candidates):,}")
    yield Value("links within colour 1", known + count)
    yield Value("known before", known)
    yield Value("difference", f"{counted(count, 'link')} to the newcomer")
    yield Conclusion(
        f"Less the {known:,} known, {newcomer + 1} has {counted(count, 'link')} to {_those(some)}."
    )


def rest_follows(others: Ints, count: int) -> Iterator[Note]:
    if count:
        yield Conclusion(f"That leaves {counted(count, 'link')} for {_those(others)}.")


def _those(molecules: Ints) -> str:
    return listed(labels(molecules), last="or") if len(molecules) <= 4 else named(molecules)


def inserted(links: Ints, newcomer: int, n: int) -> Iterator[Note]:
    yield Progress("molecules inserted", newcomer + 1, n)
    if neighbours := labels(links[links[:, 1] == newcomer, 0]):
        if newcomer == n - 1:
            yield Conclusion(
                f"The last molecule, {n}, takes the two links to spare: to {listed(neighbours)}."
            )
        else:
            yield Conclusion(f"So in the ring, {newcomer + 1} is next to {listed(neighbours)}.")
    if worth_showing(newcomer, n):
        caption = f"Every link among molecules 1 to {newcomer + 1:,}, with the chain closed into a ring."
        yield Belief(caption, links=links + 1)
