"""Lists such as `1-500 7 9`, with which a person writes a long query."""

import re

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.wording import quoted

_RANGE = re.compile(r"([0-9]{1,18})(?:(?:-|–|\.\.)([0-9]{1,18}))?")


def read_ranges(text: str) -> list[range]:
    ranges = []
    for word in text.replace(",", " ").split():
        match = _RANGE.fullmatch(word)
        if match is None:
            raise Fault(f"{quoted(word)} is neither a number nor a range such as 1-5")
        first, last = int(match[1]), int(match[2] or match[1])
        if last < first:
            raise Fault(f"the range {word} runs backwards")
        ranges.append(range(first, last + 1))
    return ranges


def write_ranges(rising: Ints) -> str:
    gaps, numbers = np.flatnonzero(rising[1:] != rising[:-1] + 1), rising.tolist()
    firsts, lasts = numbers[:1] + rising[gaps + 1].tolist(), rising[gaps].tolist() + numbers[-1:]
    return " ".join(str(a) if a == b else f"{a}-{b}" for a, b in zip(firsts, lasts, strict=True))
