"""What the replies prove at every step of a run, in arrays, so that a seek is a look-up and not a replay."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any, Generic

import numpy as np
from typing_extensions import TypeVar

from engine.arrays import Bools, Floats, Ints

NEVER = 2**31 - 1  # in an array of "holds from step k": a fact that the transcript never proves
MAX_COUNT = 2**53

Facts = TypeVar("Facts", default=Any)


@dataclass(frozen=True)
class Listing:
    secrets: Ints  # a row per secret; where their lengths differ, a tuple each
    out_from: Ints  # for each, the first step whose reply it contradicts, or NEVER
    states: Ints  # a row per secret that fits to the end, as the queries have changed it

    def at(self, step: int) -> Ints:
        return self.secrets[self.out_from > step]

    def counts(self, steps: int) -> Ints:
        dropped = np.bincount(self.out_from[self.out_from <= steps], minlength=steps + 1)
        return len(self.secrets) - np.cumsum(dropped)

    def holds_from(self, holds: Bools) -> int:
        """The step from which every secret that fits has a property, given for each secret whether it has it."""
        return int(self.out_from[~holds].max(initial=0))


@dataclass
class Knowledge(Generic[Facts]):
    """Each array has an item for step 0 and one for each query. All of it is sound: it never claims too much."""

    bits: Floats  # log2 of the number of secrets that fit; it never rises, and is NaN where nothing is known
    exact: Bools  # where this is False, `bits` is only an upper bound
    count: Ints  # the number itself where it is exact and at most MAX_COUNT, otherwise 0
    wasted: Bools  # queries whose reply was certain beforehand
    facts: Facts | None = None  # the problem's own arrays, which its board draws
    listing: Listing | None = None
    warning: tuple[int, str] | None = None  # the step from which the run cannot be won for certain, and why
    revealed: Ints | None = None  # a row (step, a, b) for each new fact from `Problem.reveals`, in order
    fixed_by: dict[int, tuple[int, ...]] = field(default_factory=dict)  # for a wasted step, the earlier ones

    @classmethod
    def nothing(cls, steps: int) -> Knowledge[Facts]:
        size = steps + 1
        return cls(
            np.full(size, math.nan), np.zeros(size, bool), np.zeros(size, np.int64), np.zeros(size, bool)
        )

    @property
    def steps(self) -> int:
        return len(self.bits) - 1

    def learned(self, step: int) -> float:
        return float(self.bits[step - 1] - self.bits[step])

    def secrets_left(self, step: int) -> str:
        bits, count = self.bits[step], self.count[step]
        if count:
            return "1 secret fits" if count == 1 else f"{count:,} secrets fit"
        if math.isnan(bits):
            return "how many secrets fit is not known"
        if self.exact[step]:
            return f"{bits:,.1f} bits are left to find"
        if bits < 30:
            return f"at most {2**bits + 1e-6:,.0f} secrets fit"
        return f"at most {bits:,.1f} bits are left to find"
