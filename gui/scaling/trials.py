"""Opening a sweep's trial in the Run tab."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.case import Case
from engine.errors import QueryscopeError
from engine.experiments.plan import Trial
from engine.files.runs import open_run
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
    if kept := experiment.kept_file(trial):
        if not kept.is_file():
            raise QueryscopeError(
                "this run of the program was not kept: only the failed runs and those with the most queries are"
            )
        return runs.show(open_run(kept, experiment.problem), END, experiment.program)
    problem = _problem_of(parent, experiment, trial, catalogue)
    if problem is None:
        return False
    case = Case.draw(problem, trial.n, trial.seed, trial.pattern, unlimited=True)
    limits = experiment.results.plan.limits
    limit = limits.query_limit(problem, trial.n)
    # A sweep counts on past the limit, so the run must be allowed to as well.
    unlimited = limit is None or trial.queries > limit or trial.n > problem.max_n
    return runs.start(
        case,
        Player(find_solver(problem, trial.solver, trial.n).name),
        replace(limits, unlimited=unlimited),
        END,
        trial,
    )


def _problem_of(
    parent: QWidget, experiment: Experiment, trial: Trial, catalogue: Catalogue
) -> Problem | None:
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
    return next((problem for problem in named if trial.solver in problem.solvers), named[0])
