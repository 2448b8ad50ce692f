"""Starting a run, whoever plays it."""

from engine.case import Case
from engine.judge import Judge
from engine.limits import SOLVER_SECONDS, Limits
from engine.player import Player
from engine.programs.run import ProgramRun
from engine.record import Record
from engine.registry import find_solver
from engine.solver_run import SolverRun
from engine.stepping import Run


def start_run(case: Case, player: Player, limits: Limits, *, keep: bool = True) -> Run:
    """With `keep` off, nothing is stored that grows with the queries."""
    judge = Judge(case, limits.query_limit(case.problem, case.n), keep_transcript=keep)
    if program := player.built().program:
        return ProgramRun(judge, player.name, program, limits)
    solver = find_solver(case.problem, player.name, case.n)
    return SolverRun(judge, solver, limits.seconds or SOLVER_SECONDS, take_notes=keep)


def play(case: Case, solver: str | None = None, *, unlimited: bool = False) -> Record:
    """Plays a whole run with a solver, by default the problem's best."""
    player = Player(find_solver(case.problem, solver, case.n).name)
    with start_run(case, player, Limits(unlimited=unlimited)) as run:
        run.finish()
        return run.record
