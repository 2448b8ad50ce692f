"""Opening a sweep's trial in the Run tab."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.case import Case
from engine.dialogue import Dialogue
from engine.errors import QueryscopeError
from engine.experiments.kept_runs import kept_run
from engine.experiments.plan import Trial
from engine.experiments.sweep_file import runs_folder
from engine.files.as_saved import open_judged_or_as_saved
from engine.player import Player
from engine.problem import Problem
from engine.registry import find_solver
from gui.kit.catalogue import Catalogue
from gui.kit.dialogs import confirm_loading
from gui.run.controller import Controller
from gui.run.session import END
from gui.scaling.experiment import Experiment


def open_trial(
    parent: QWidget, experiment: Experiment, trial: Trial, catalogue: Catalogue, runs: Controller
) -> bool:
    assert experiment.results is not None
    plan, planned = experiment.results.plan, experiment.results.player(trial.solver)
    if planned.is_program:
        kept = experiment.file and kept_run(runs_folder(experiment.file), plan, trial.key)
        if not (kept and kept.is_file()):
            raise QueryscopeError(
                "this run of the program was not kept: only the failed runs and those with the most queries are"
            )
        program, run = (
            experiment.programs.get(trial.solver),
            open_judged_or_as_saved(kept, experiment.problem),
        )
        if isinstance(run, Dialogue):
            experiment.opened_as_saved.emit(run, kept, END)
            return False
        return runs.show(run, END, program and Player.of_program(program.words))
    problem = problem_of(parent, experiment, catalogue)
    if problem is None:
        return False
    case = Case.draw(problem, trial.n, trial.seed, trial.pattern, unlimited=True)
    limit = experiment.results.limit_of(trial)
    # A sweep counts on past the limit, so the run must be allowed to as well.
    unlimited = limit is None or trial.spent > limit or trial.n > problem.max_n
    player = Player(find_solver(problem, planned.was or planned.name, trial.n).name)
    return runs.start(case, player, replace(plan.limits, unlimited=unlimited), END, trial)


def problem_of(parent: QWidget, experiment: Experiment, catalogue: Catalogue) -> Problem | None:
    """None if the user will not have its file loaded."""
    assert experiment.results is not None
    plan = experiment.results.plan
    if experiment.problem:
        return catalogue.load(experiment.problem.source)
    if plan.problem_file:
        trusted = plan.problem_file in catalogue.problems or confirm_loading(parent, plan.problem_file)
        return catalogue.load(plan.problem_file) if trusted else None
    named = [problem for problem in catalogue.problems.values() if problem.name == plan.problem]
    if not named:
        raise QueryscopeError(f"the problem {plan.problem} is not installed")
    return max(named, key=lambda problem: sum(player.name in problem.solvers for player in plan.solvers))
