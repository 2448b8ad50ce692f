"""What a sweep is to measure, and what one trial of it gave."""

from collections.abc import Iterator
from enum import StrEnum
from operator import attrgetter
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from engine.case import derive_seed
from engine.limits import Limits
from engine.verdict import Verdict

MAX_TRIALS = 1_000_000
MAX_SIZES = 5000
MAX_PLAYERS = MAX_PATTERNS = 100
MAX_COUNT = 2**53  # a float holds every whole number up to here
MAX_TRIAL_SECONDS = 1e9

Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=MAX_COUNT)]


class Size(msgspec.Struct, frozen=True, omit_defaults=True):
    """With its guide lines, so that a saved sweep can be plotted without loading its problem."""

    n: Count
    limit: Count | None
    bound: Count | None
    optimum: Count | None = None


class Meant(StrEnum):
    PASS = "pass"
    FAIL = "fail"


class PlannedPlayer(msgspec.Struct, frozen=True):
    name: str
    sizes: tuple[int, ...] | None = None  # where it takes only some of the sweep's
    program: str | None = None  # an outside program's fingerprint
    words: tuple[str, ...] = ()  # and what it was made from
    revision: int = 1  # a solver's
    error: str = ""  # why a program did not build
    was: str = ""  # the name under which it played, if that player has since changed
    meant: Meant | None = None

    @property
    def plays(self) -> bool:
        return not (self.error or self.was)

    @property
    def is_program(self) -> bool:
        return bool(self.program or self.words)


class Key(NamedTuple):
    solver: str
    pattern: str
    n: int
    trial: int


class Trial(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    solver: str
    pattern: str
    n: int
    trial: Positive
    seed: Count
    queries: Count
    verdict: Verdict  # of a run without a query limit
    seconds: Annotated[float, msgspec.Meta(ge=0, le=MAX_TRIAL_SECONDS)]
    message: str = ""  # on a failure
    cost: Count | None = None  # where the limit is on a cost
    limit: Count | None = None  # where the case's public input makes it differ from its size's
    extra: Size | None = None  # its size, on a trial that was added to those of the plan

    @property
    def key(self) -> Key:
        return Key(self.solver, self.pattern, self.n, self.trial)

    @property
    def solved(self) -> bool:
        return self.verdict is Verdict.ACCEPTED

    @property
    def spent(self) -> int:
        """What the limit is held against."""
        return self.queries if self.cost is None else self.cost


class Plan(msgspec.Struct, frozen=True):
    problem: str
    title: str
    problem_file: str | None
    solvers: Annotated[tuple[PlannedPlayer, ...], msgspec.Meta(min_length=1, max_length=2 * MAX_PLAYERS)]
    sizes: Annotated[tuple[Size, ...], msgspec.Meta(min_length=1, max_length=MAX_SIZES)]  # by rising N
    patterns: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=MAX_PATTERNS)]
    trials: Annotated[int, msgspec.Meta(ge=1, le=MAX_TRIALS)]
    seed: int
    limits: Limits
    largest: Size | None = None  # the statement's
    one_size: bool = False  # the problem has no other
    has_n: bool = True
    has_cost: bool = False
    quick: bool = False  # it runs those of its trials that tell most in a few seconds

    def sizes_of(self, player: PlannedPlayer) -> tuple[int, ...]:
        return tuple(map(attrgetter("n"), self.sizes)) if player.sizes is None else player.sizes

    def keys(self) -> Iterator[Key]:
        """Of the players that still play, cheap sizes first."""
        taken = {player.name: set(self.sizes_of(player)) for player in self.solvers if player.plays}
        for size in self.sizes:
            names = [name for name, sizes in taken.items() if size.n in sizes]
            for trial in range(1, self.trials + 1) if names else ():
                for pattern in self.patterns:
                    for name in names:
                        yield Key(name, pattern, size.n, trial)

    @property
    def trials_per_point(self) -> int:
        return self.trials * len(self.patterns)

    @property
    def total(self) -> int:
        playing = (player for player in self.solvers if player.plays)
        return self.trials_per_point * sum(len(self.sizes_of(player)) for player in playing)

    @property
    def unit(self) -> str:
        """The word for what a trial spends."""
        return "cost" if self.has_cost else "queries"

    def at(self, n: int) -> str:
        """To follow a figure in a sentence."""
        return f" at N = {n}" if self.has_n else ""

    def seed_of(self, key: Key) -> int:
        """It leaves out the solver, so that all meet the same secrets, and is short enough for a spreadsheet."""
        return derive_seed(self.seed, key.pattern, key.n, key.trial) % 10**12


def spread_sizes(first: int, last: int, count: int, by_ratio: bool = True) -> list[int]:
    spacing = np.geomspace if by_ratio and min(first, last) > 0 else np.linspace
    return sorted({round(n) for n in spacing(first, last, count).tolist()})
