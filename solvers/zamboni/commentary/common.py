"""What several of the solvers say and draw."""

from engine import Belief, Phase
from engine.arrays import Ints
from engine.wording import counted

MOST_BELIEFS = 1000
MOST_MOLECULES_DRAWN = 1_000_000  # in all the beliefs of a run, since each of them is kept


def worth_showing(change: int, n: int) -> bool:
    """Of about N changes in a run: all of them at small N, and an even sample at large N."""
    stride = -(-n // min(MOST_BELIEFS, MOST_MOLECULES_DRAWN // n))
    return change % stride == 0 or change >= n - 1


def halving_phase(largest_group: int) -> Phase:
    if largest_group > 16:
        return Phase("halve large groups")
    return Phase(f"halve groups of up to {1 << (largest_group - 1).bit_length()}")


def groups_and_links(group_of: Ints, links: Ints) -> Belief:
    """`links` are those known between two lone molecules."""
    if (count := int(group_of.max()) + 1) == len(group_of):
        return Belief("Every link, with the chain closed into a ring.", links=links + 1)
    caption = f"{counted(count, 'group')}, with the links between them counted."
    return Belief(caption, groups=group_of, links=links + 1)
