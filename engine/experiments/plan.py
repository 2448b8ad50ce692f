"""What a sweep is to measure, and what one trial of it gave."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from engine.case import check_pattern, check_size, derive_seed
from engine.errors import QueryscopeError
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem
from engine.ranges import read_ranges
from engine.registry import defining_file, find_solver
from engine.verdict import Verdict

MAX_TRIALS = 1_000_000
MAX_SIZES = 5000

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Size(msgspec.Struct, frozen=True):
    """With its limit and bound, so that a saved sweep can be plotted without loading its problem."""

    n: Annotated[int, msgspec.Meta(ge=1, le=2**53)]
    limit: Count | None
    bound: Count | None


class PlannedPlayer(msgspec.Struct, frozen=True):
    name: str
    sizes: tuple[int, ...] | None = None  # where it takes only some of the sweep's
    program: str | None = None  # an outside program's fingerprint

    def takes(self, n: int) -> bool:
        return self.sizes is None or n in self.sizes


class Key(NamedTuple):
    solver: str
    pattern: str
    n: int
    trial: int


class Trial(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    solver: str
    pattern: str
    n: int
    trial: int
    seed: Count
    queries: Count
    verdict: Verdict  # of a run without a query limit
    seconds: Annotated[float, msgspec.Meta(ge=0)]
    message: str = ""  # on a failure

    @property
    def key(self) -> Key:
        return Key(self.solver, self.pattern, self.n, self.trial)

    @property
    def solved(self) -> bool:
        return self.verdict is Verdict.ACCEPTED


class Plan(msgspec.Struct, frozen=True):
    problem: str
    title: str
    problem_file: str | None
    solvers: Annotated[tuple[PlannedPlayer, ...], msgspec.Meta(min_length=1, max_length=100)]
    sizes: Annotated[tuple[Size, ...], msgspec.Meta(min_length=1, max_length=MAX_SIZES)]
    patterns: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=100)]
    trials: Annotated[int, msgspec.Meta(ge=1, le=MAX_TRIALS)]
    seed: int
    limits: Limits

    def keys(self) -> Iterator[Key]:
        """Cheap sizes first."""
        for size in self.sizes:
            for trial in range(1, self.trials + 1):
                for pattern in self.patterns:
                    for solver in self.solvers:
                        if solver.takes(size.n):
                            yield Key(solver.name, pattern, size.n, trial)

    @property
    def trials_per_point(self) -> int:
        return self.trials * len(self.patterns)

    @property
    def total(self) -> int:
        return self.trials_per_point * sum(len(solver.sizes or self.sizes) for solver in self.solvers)

    def seed_of(self, key: Key) -> int:
        """It leaves out the solver, so that all meet the same secrets, and is short enough for a spreadsheet."""
        return derive_seed(self.seed, key.pattern, key.n, key.trial) % 10**12


def make_plan(
    problem: Problem,
    solvers: Sequence[str],
    program: Player | None,
    sizes: Sequence[int],
    patterns: Sequence[str],
    trials: int,
    seed: int,
    limits: Limits,
) -> Plan:
    """With no solver named and no program, it takes every solver that handles one of the sizes."""
    sizes = sorted(set(sizes))
    if not 0 < len(sizes) <= MAX_SIZES:
        raise QueryscopeError(f"a sweep takes from 1 to {MAX_SIZES:,} sizes, not {len(sizes):,}")
    for n in sizes:
        check_size(problem, n, unlimited=True)
    for pattern in patterns:
        check_pattern(problem, pattern)
    if not solvers and program is None:
        solvers = [name for name, solver in problem.solvers.items() if any(map(solver.takes, sizes))]
    players = [_planned_solver(problem, name, sizes) for name in dict.fromkeys(solvers)]
    if program and program.program:
        name = program.name + (" (program)" if program.name in solvers else "")
        players.append(PlannedPlayer(name, program=program.program.fingerprint))
    if not players:
        raise QueryscopeError(f"no solver of {problem.name} takes these sizes")
    plan = Plan(
        problem.name,
        problem.title,
        defining_file(problem),
        tuple(players),
        tuple(Size(n, limits.query_limit(problem, n), problem.counting_bound(n)) for n in sizes),
        tuple(dict.fromkeys(patterns)) or ("random",),
        trials,
        seed,
        limits,
    )
    if plan.total > MAX_TRIALS:
        raise QueryscopeError(f"this sweep has {plan.total:,} trials, and the most is {MAX_TRIALS:,}")
    return plan


def _planned_solver(problem: Problem, name: str, sizes: Sequence[int]) -> PlannedPlayer:
    solver = find_solver(problem, name)
    taken = tuple(filter(solver.takes, sizes))
    if not taken:
        find_solver(problem, name, sizes[0])  # raises, naming the sizes that it does take
    return PlannedPlayer(solver.name, None if len(taken) == len(sizes) else taken)


def read_sizes(text: str) -> list[int]:
    """`16,64,256`, or with ranges, `3-20 64`."""
    ranges = read_ranges(text.replace(";", " "))
    if sum(map(len, ranges)) > MAX_SIZES:
        raise QueryscopeError(f"a sweep takes at most {MAX_SIZES:,} sizes")
    return [n for span in ranges for n in span]


def spread_sizes(first: int, last: int, count: int, by_ratio: bool = True) -> list[int]:
    spacing = np.geomspace if by_ratio else np.linspace
    return sorted({round(n) for n in spacing(first, last, count).tolist()})
