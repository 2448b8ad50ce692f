"""Adding trials to the sweep in view."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from engine.errors import QueryscopeError
from engine.experiments.results import Results
from engine.experiments.schedule import More, Schedule, Whole
from engine.experiments.sweep import able_players
from engine.experiments.worst_n import SEARCH_SECONDS, WorstN
from engine.player import Player
from engine.problem import Problem
from gui.kit.catalogue import Catalogue
from gui.scaling.experiment import Experiment
from gui.scaling.results_view import ResultsView
from gui.scaling.ticks import PlayerTicks
from gui.scaling.trials import problem_of

TRIALS_A_PATTERN = 3


class Additions:
    def __init__(
        self, experiment: Experiment, view: ResultsView, players: PlayerTicks, catalogue: Catalogue
    ) -> None:
        self._experiment, self._view, self._players, self._catalogue = experiment, view, players, catalogue

    def finish(self) -> None:
        if problem := self._problem():
            self._run(
                problem, [player.name for player in self._results.plan.solvers if not player.was], Whole
            )

    def more_here(self) -> None:
        pattern = self._view.bar.view.pattern
        if problem := self._problem():
            self._run_here(
                problem, [pattern] if pattern else self._results.plan.patterns, self._view.limits.more.value()
            )

    def every_pattern_here(self) -> None:
        if problem := self._problem():
            self._run_here(problem, list(problem.patterns()), TRIALS_A_PATTERN)

    def search(self) -> None:
        """For the chosen player."""
        point = self._view.point
        if point and (problem := self._problem()):
            if point.solver not in able_players(self._results, problem):
                raise QueryscopeError(f"{point.solver} can be given no more trials")
            self._view.show_page(limits=True)
            self._view.limits.searched = point.solver
            self._run(
                problem,
                [point.solver],
                partial(WorstN, problem=problem, names=[point.solver], seconds=SEARCH_SECONDS),
            )

    @property
    def _results(self) -> Results:
        assert self._experiment.results
        return self._experiment.results

    def _problem(self) -> Problem | None:
        return problem_of(self._view, self._experiment, self._catalogue)

    def _run_here(self, problem: Problem, patterns: Sequence[str], trials: int) -> None:
        self._view.show_page(limits=True)
        report = self._view.limits.report
        assert report is not None
        in_view = [
            player
            for player in report.players
            if player.name in able_players(self._results, problem, report.n)
        ]
        names = [player.name for player in in_view if player.meant] or [player.name for player in in_view]
        if not names:
            raise QueryscopeError(f"no player in view takes N = {report.n}")
        self._view.limits.choose_size(report.n)
        self._run(problem, names, partial(More, names=names, n=report.n, patterns=patterns, trials=trials))

    def _run(self, problem: Problem, names: Collection[str], schedule: Callable[[Results], Schedule]) -> None:
        known = self._experiment.programs
        planned = [
            player for player in self._results.plan.solvers if player.name in names and player.is_program
        ]
        programs = [known.get(each.name) or Player(each.name, each.words) for each in planned if each.words]
        if len(programs) < len(planned):  # the file has only its fingerprint, which one in the form may match
            programs += self._players.programs()
        if self._players.may_run(programs):
            self._experiment.extend(problem, programs, schedule)
