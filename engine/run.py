"""Starting a run, whoever plays it."""

from engine.case import Case
from engine.limits import SOLVER_SECONDS, Limits
from engine.opponent import Opponent
from engine.player import Player
from engine.programs.run import ProgramRun
from engine.record import Record
from engine.referee import Referee, fixed_secret
from engine.registry import default_solver, find_solver
from engine.solver_run import SolverRun
from engine.stepping import Run
from engine.watchdog import watchdog


def opponent_of(case: Case) -> Opponent:
    if not case.has_adversary:
        return fixed_secret(case)
    from engine.optimal.adversary import Adversary  # with the whole search, which few runs need

    return Adversary(case)


def start_run(case: Case, player: Player, limits: Limits, *, keep: bool = True, draw: bool = True) -> Run:
    """With `keep` off, nothing is stored that grows with the queries. With `draw` off, no `Draw` is called."""
    if limits.seconds:
        watchdog.fit_into(limits.seconds)
    referee = Referee(case, player.name, limits, keep=keep, opponent_of=opponent_of)
    if program := player.built().program:
        return ProgramRun(referee, program, limits)
    for n in {each.n for each in case.cases}:
        solver = find_solver(case.problem, player.name, n)
    return SolverRun(referee, solver, limits.seconds or SOLVER_SECONDS, take_notes=keep, draw=draw)


def play(case: Case, solver: str | None = None, *, unlimited: bool = False) -> Record:
    """Plays a whole run with a solver, by default the one that asks fewest at that N."""
    player = Player(solver or default_solver(case.problem, *(each.n for each in case.cases)).name)
    with start_run(case, player, Limits(unlimited=unlimited)) as run:
        run.finish()
        return run.record
