"""Making a sweep's plan: who plays, and where."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.case import check_pattern, check_size
from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_COUNT, MAX_PLAYERS, MAX_SIZES, MAX_TRIALS, Plan, PlannedPlayer
from engine.experiments.sizes import default_sizes, size_of
from engine.limits import Limits
from engine.optimal.known import known_optima
from engine.player import Player
from engine.problem import Problem
from engine.programs.sources import is_file, showable
from engine.registry import defining_file, find_solver
from engine.wording import clipped

USUAL_TRIALS = 5
TRIALS_AT_ONE_SIZE = 100  # of a quick sweep, which then has only a spread to show


class Built(NamedTuple):
    """A program under its name in the sweep, with the reason if it did not build."""

    player: Player
    error: str = ""

    @property
    def planned(self) -> PlannedPlayer:
        (first, *rest), program = self.player.words, self.player.program
        words = (str(Path(first).absolute()) if is_file(first) else first, *rest)
        return PlannedPlayer(
            self.player.name,
            program=program.fingerprint if program else None,
            words=tuple(map(showable, words)),
            error=showable(clipped(self.error, 2000)),
        )


def build_programs(programs: Iterable[Player]) -> Iterator[Built]:
    """A file that does not build does not stop the rest."""
    for player in programs:
        try:
            yield Built(player.built())
        except QueryscopeError as error:
            if not is_file(player.words[0]):
                raise
            yield Built(player, str(error))


def usual_solvers(problem: Problem, sizes: Sequence[int] | None = None) -> list[str]:
    """Those that take some of these sizes, or a good part of the default ones."""
    wanted = default_sizes(problem) if sizes is None else sizes
    counts = {
        name: sum(map(each.takes, wanted)) for name, each in problem.solvers.items() if not each.on_request
    }
    least = max(counts.values(), default=0) / 2 if sizes is None else 0
    return [name for name, count in counts.items() if count and count >= least]


class Request(NamedTuple):
    """With no player named it is for the problem's solvers. With neither sizes nor trials it is a quick sweep."""

    problem: Problem
    solvers: Sequence[str] = ()
    programs: Sequence[Built] = ()
    sizes: Sequence[int] | None = None
    patterns: Sequence[str] = ()
    trials: int | None = None
    seed: int = 1
    limits: Limits = Limits()

    @property
    def is_quick(self) -> bool:
        return self.sizes is None and self.trials is None


def make_plan(request: Request) -> Plan:
    problem, solvers, programs, sizes, patterns, trials, seed, limits = request
    if not solvers and not programs:
        solvers = usual_solvers(problem, sizes)
    sizes = default_sizes(problem) if sizes is None else sorted(set(sizes))
    if not 0 < len(sizes) <= MAX_SIZES:
        raise QueryscopeError(f"a sweep takes from 1 to {MAX_SIZES:,} sizes, not {len(sizes):,}")
    for n in sizes:
        check_measurable(problem, n)
    for pattern in patterns:
        check_pattern(problem, pattern)
    players = [planned_solver(problem, name, sizes) for name in dict.fromkeys(solvers)]
    players += [built.planned for built in programs]
    if not players:
        raise QueryscopeError(f"no solver of {problem.name} takes these sizes")
    if not any(player.plays for player in players):
        raise QueryscopeError(programs[0].error)
    if len(players) > MAX_PLAYERS:
        raise QueryscopeError(f"this sweep has {len(players)} players, and the most is {MAX_PLAYERS}")
    file, optima = defining_file(problem), known_optima(problem, sizes)
    plan = Plan(
        problem.name,
        problem.title,
        file and showable(file),
        tuple(players),
        tuple(replace(size_of(problem, n, limits), optimum=optima.get(n)) for n in sizes),
        tuple(dict.fromkeys(patterns)) or ("random",),
        trials or (TRIALS_AT_ONE_SIZE if request.is_quick and len(sizes) == 1 else USUAL_TRIALS),
        seed,
        limits,
        largest=size_of(problem, min(problem.max_n, MAX_COUNT), limits),
        one_size=problem.min_n == problem.largest_n(unlimited=True),
        has_n=problem.has_n,
        has_cost=problem.has_cost,
        quick=request.is_quick,
    )
    if plan.total > MAX_TRIALS:
        raise QueryscopeError(f"this sweep has {plan.total:,} trials, and the most is {MAX_TRIALS:,}")
    return plan


def check_measurable(problem: Problem, n: int) -> None:
    check_size(problem, n, unlimited=True)
    if n > MAX_COUNT:
        raise QueryscopeError(f"a sweep takes N up to {MAX_COUNT:,}, not {n:,}")


def planned_solver(problem: Problem, name: str, sizes: Sequence[int]) -> PlannedPlayer:
    solver = find_solver(problem, name)
    taken = tuple(filter(solver.takes, sizes))
    if not taken:
        find_solver(problem, name, sizes[0])  # raises, naming the sizes that it does take
    return PlannedPlayer(solver.name, None if len(taken) == len(sizes) else taken, revision=solver.revision)
