"""The sweep in view: running it, adding to it, and keeping it in a file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from engine.errors import QueryscopeError
from engine.experiments.plan import Meant, Plan, Trial
from engine.experiments.planning import Request
from engine.experiments.renewal import renewed
from engine.experiments.results import Results
from engine.experiments.schedule import Progress, Schedule
from engine.experiments.sweep_file import SweepWriter, runs_folder, save_sweep
from engine.player import Player
from engine.problem import Problem
from engine.wording import counted
from gui.kit.worker import Worker
from gui.scaling import jobs, unsaved


class Experiment(QObject):
    grew = Signal()  # by some trials
    changed = Signal()  # in any other way
    opened = Signal(object)  # the plan of a saved sweep
    failed = Signal(str)
    opened_as_saved = Signal(object, object, int)  # a trial whose problem is not loaded, its file, and a step

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.results: Results | None = None
        self.problem: Problem | None = None  # None for a sweep from a file, until trials are added
        self.programs: dict[str, Player] = {}  # those that were run from this window
        self.file: Path | None = None  # beside which the programs' runs are kept
        self.trial_opener: Callable[[Trial], object] | None = None  # for results that no sweep made
        self.progress: Progress | jobs.Building | None = None
        self.pending = 0  # of the plan's trials, when no job runs
        self.worker = Worker(self)
        self._unsaved: SweepWriter | None = None

    def begin(self, request: Request, programs: Sequence[Player]) -> None:
        path = unsaved.new_path(request.problem.name)

        def receive(item: jobs.News) -> None:
            if not isinstance(item, Plan):
                self._receive(item)
                return
            results, before = Results(item), self.results
            if before and before.plan.problem == item.problem:
                results.mark({player.name: player.meant for player in before.plan.solvers})
            self._replace(results, None)
            self.problem, self.programs = request.problem, {player.name: player for player in programs}
            self._keep_at(path)
            self.changed.emit()

        self._start(partial(jobs.begin, request, programs, path), receive)

    def extend(
        self, problem: Problem, programs: Sequence[Player], schedule: Callable[[Results], Schedule]
    ) -> None:
        """A saved file stays as it is: the longer sweep is an unsaved one."""
        path = self._unsaved.path if self._unsaved else unsaved.new_path(problem.name)
        self._keep_at(path)
        self.problem = problem
        self.programs |= {player.name: player for player in programs}
        self._start(partial(jobs.extend, path, problem, programs, schedule), self._receive)

    def read(self, path: Path) -> None:
        """The sweep in view stays until the file has been read whole."""
        read: list[Results] = []

        def receive(item: Plan | list[Trial]) -> None:
            if isinstance(item, Plan):
                read.append(Results(item))
            else:
                for trial in item:
                    read[0].add(trial)

        self.progress = None
        self.worker.start(
            partial(jobs.load_sweep, path), receive, self._fail, lambda: self.show(read.pop(), path)
        )
        self.changed.emit()

    def show(self, results: Results, path: Path) -> None:
        self._replace(results, path)
        if path.parent == unsaved.folder():
            with suppress(
                QueryscopeError
            ):  # it is then another window's, and this one takes a copy to add to
                self._unsaved = SweepWriter(path)
        self.opened.emit(results.plan)
        self._finish()

    def show_ready_made(self, results: Results, trial_opener: Callable[[Trial], object]) -> None:
        """Results with no problem behind them, so that no trial can be added."""
        self.worker.stop()
        self._replace(results, None)
        self.trial_opener = trial_opener
        self._finish()

    def mark(self, name: str, meant: Meant | None) -> None:
        assert self.results
        self.results.mark({name: meant})
        self.changed.emit()
        if self._unsaved:
            self._unsaved.write(self.results)

    def save(self, path: Path) -> None:
        assert self.results
        save_sweep(self.results, path, self.file and runs_folder(self.file))
        if not self.worker.busy:
            if self._unsaved:
                self._unsaved.close()
                unsaved.discard(self._unsaved.path)
            self._unsaved, self.file = None, path
            self.changed.emit()

    def cancel(self) -> None:
        self.worker.stop()
        self._finish()

    def status(self) -> str:
        if self.worker.busy:
            return str(self.progress or "Starting…")
        if self.results is None:
            return ""
        trials = counted(len(self.results.trials), "trial")
        if self.pending and not self.results.plan.quick:
            return f"Stopped after {trials}, with {self.pending:,} to go"
        return f"{trials} done" + f"; no time for {self.pending:,}" * bool(self.pending)

    def _start(self, job: Callable[[], Iterator[jobs.News]], receive: Callable[[jobs.News], None]) -> None:
        def receive_or_stop(item: jobs.News) -> None:
            try:
                receive(item)
            except QueryscopeError as error:  # such as a full disk
                self.worker.stop()
                self._fail(str(error))

        self.progress = None
        self.worker.start(job, receive_or_stop, self._fail, self._finish)
        self.changed.emit()

    def _receive(self, item: jobs.News) -> None:
        if isinstance(item, Progress | jobs.Building):
            self.progress = item
        elif isinstance(item, jobs.Changed) and self.results and self._unsaved:
            self.results = renewed(self.results, item.players)
            self._unsaved.write(self.results)
            self.changed.emit()
        elif isinstance(item, Trial) and self.results and self._unsaved:
            self.results.add(item)
            self._unsaved.append(item)
        self.grew.emit()

    def _keep_at(self, path: Path) -> None:
        assert self.results
        self._unsaved = self._unsaved or SweepWriter(path)
        self._unsaved.write(self.results, self.file and runs_folder(self.file))
        self.file = path

    def _replace(self, results: Results, file: Path | None) -> None:
        if self._unsaved:
            self._unsaved.close()
            if self.results and not self.results.trials:
                unsaved.discard(self._unsaved.path)
        self.results, self.file, self._unsaved = results, file, None
        self.problem, self.programs, self.trial_opener = None, {}, None

    def _finish(self) -> None:
        self.pending = self.results.count_pending() if self.results and not self.trial_opener else 0
        self.changed.emit()

    def _fail(self, message: str) -> None:
        self._finish()
        self.failed.emit(message)
