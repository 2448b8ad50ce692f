"""Carrying on a sweep whose players may have changed since it began. Old trials are never mixed with new."""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_PLAYERS, Plan, PlannedPlayer
from engine.experiments.planning import Built, Request, planned_solver
from engine.experiments.results import Results
from engine.limits import Limits
from engine.problem import Problem
from engine.wording import listed


def check_same_sweep(saved: Plan, asked: Request, path: Path) -> None:
    """What the request leaves open is taken to be as it was."""
    current = [player for player in saved.solvers if not player.was]
    unbuilt = {player.name for player in current if player.error}

    def identities(players: Iterable[PlannedPlayer]) -> set[str]:
        return {each.name if each.name in unbuilt else each.program or each.name for each in players}

    players = {*asked.solvers, *identities(built.planned for built in asked.programs)}
    differs = {
        "problem": asked.problem.name != saved.problem,
        "solvers": players and players != identities(current),
        "sizes": asked.sizes is not None and set(asked.sizes) != {size.n for size in saved.sizes},
        "patterns": asked.patterns and set(asked.patterns) != set(saved.patterns),
        "trials": asked.trials not in (None, saved.trials),
        "seed": asked.seed != saved.seed,
        "limits": asked.limits not in (Limits(), saved.limits),
    }
    if differences := [name for name, differing in differs.items() if differing]:
        raise QueryscopeError(
            f"{path} holds a different sweep (it differs in its {listed(differences, most=7)}); "
            "save this one under another name"
        )


def changed_players(results: Results, problem: Problem, programs: Iterable[Built]) -> list[PlannedPlayer]:
    """As they are now: the solvers of another revision, and those of `programs` that were edited or mended."""
    sizes, built = (
        [size.n for size in results.plan.sizes],
        {each.player.name: each.planned for each in programs},
    )
    changed = []
    for old in results.plan.solvers:
        if old.is_program:
            new = built.get(old.name, old)
        else:
            new = (
                planned_solver(problem, old.name, sizes) if old.plays and old.name in problem.solvers else old
            )
        if (new.program, new.revision) != (old.program, old.revision):
            changed.append(new)
    return changed


def renewed(results: Results, changed: Sequence[PlannedPlayer]) -> Results:
    """Each changed player starts afresh, and its trials so far stay under another name."""
    players = list(results.plan.solvers)
    renamed: dict[str, str] = {}
    for new in changed:
        old = results.player(new.name)
        place, new = players.index(old), replace(new, meant=old.meant)
        if not len(results.sample(old.name)):
            players[place] = new
            continue
        names = (f"{old.name} (version {number})" for number in count(old.revision))
        renamed[old.name] = next(name for name in names if all(each.name != name for each in players))
        players[place] = replace(old, name=renamed[old.name], was=old.name, meant=None)
        players.append(new)  # at the end, since a program's kept runs are found by its place
    if len(players) > 2 * MAX_PLAYERS:
        raise QueryscopeError("this sweep holds too many versions of its players; begin a new one")
    trials = (replace(trial, solver=renamed.get(trial.solver, trial.solver)) for trial in results.trials)
    return Results(replace(results.plan, solvers=tuple(players)), trials)
