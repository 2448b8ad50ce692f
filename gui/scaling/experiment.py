"""The sweep in view: running it, reading it from a file, and finding a trial's run again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, Signal

from engine.errors import QueryscopeError
from engine.experiments.plan import Plan, Trial
from engine.experiments.results import Results
from engine.experiments.sweep import Progress, kept_run
from engine.experiments.sweep_file import runs_folder
from engine.player import Player
from engine.problem import Problem
from engine.wording import counted, duration
from gui.kit.worker import Worker
from gui.scaling import jobs


class Experiment(QObject):
    grew = Signal()  # by some trials
    changed = Signal()  # in any other way
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.results: Results | None = None
        self.problem: Problem | None = None  # None for a sweep from a file
        self.program: Player | None = None
        self.kept_in: Path | None = None
        self.progress: Progress | None = None
        self.worker = Worker(self)
        self._scratch: TemporaryDirectory[str] | None = None

    def run(self, make_plan: Callable[[Player | None], tuple[Plan, Problem]], unbuilt: Player | None) -> None:
        def begin(program: Player | None) -> None:
            try:
                plan, problem = make_plan(program)
            except QueryscopeError as error:
                self._fail(str(error))
                return
            self._scratch = TemporaryDirectory(prefix="queryscope-", ignore_cleanup_errors=True)
            kept_in = Path(self._scratch.name)
            self.worker.start(
                partial(jobs.sweep, plan, problem, program, kept_in),
                self._receive,
                self._fail,
                self.changed.emit,
            )
            self._replace(Results(plan), kept_in, problem, unbuilt)

        if unbuilt is None:
            begin(None)
        else:
            self.progress = None
            built: list[Player] = []
            self.worker.start(partial(jobs.build, unbuilt), built.append, self._fail, lambda: begin(built[0]))
            self.changed.emit()

    def read(self, path: Path) -> None:
        def receive(item: Plan | list[Trial]) -> None:
            if isinstance(item, Plan):
                self.show(Results(item), path)
            elif self.results:
                for trial in item:
                    self.results.add(trial)

        self.worker.start(partial(jobs.load_sweep, path), receive, self._fail, self.changed.emit)
        self.progress = None
        self.changed.emit()

    def show(self, results: Results, path: Path) -> None:
        self._replace(results, runs_folder(path), None, None)

    def cancel(self) -> None:
        self.worker.stop()
        self.changed.emit()

    def kept_file(self, trial: Trial) -> Path | None:
        """The run itself, where the trial is a program's."""
        assert self.results and self.kept_in
        plan = self.results.plan
        by_program = any(solver.program for solver in plan.solvers if solver.name == trial.solver)
        return kept_run(self.kept_in, plan, trial.key) if by_program else None

    def status(self) -> str:
        if self.worker.busy:
            if self.progress is None:
                return "Starting…"
            done, total, seconds = self.progress
            return f"{done:,} of {counted(total, 'trial')}, about {duration(seconds)} left"
        if self.results is None:
            return ""
        plan, trials = self.results.plan, counted(len(self.results.trials), "trial")
        unfinished = plan.solvers if len(self.results.trials) < plan.total else ()
        left = sum(sum(self.results.pending(solver.name).values()) for solver in unfinished)
        return f"Stopped after {trials}, with {left:,} to go" if left else f"{trials} done"

    def _replace(
        self, results: Results, kept_in: Path, problem: Problem | None, program: Player | None
    ) -> None:
        self.results, self.kept_in, self.problem, self.program = results, kept_in, problem, program
        self.progress = None
        self.changed.emit()

    def _receive(self, item: Trial | Progress) -> None:
        assert self.results is not None
        if isinstance(item, Progress):
            self.progress = item
        else:
            self.results.add(item)
        self.grew.emit()

    def _fail(self, message: str) -> None:
        self.changed.emit()
        self.failed.emit(message)
