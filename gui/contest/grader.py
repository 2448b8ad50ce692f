"""The table in view, and the worker that fills it."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QTimer, Signal

from engine.interactors.reading import Reading, likely_size
from engine.interactors.selection import with_programs
from engine.interactors.suite import Suite
from engine.interactors.table import Event, Table
from engine.limits import Limits
from gui.contest import jobs
from gui.kit.worker import Worker

REDRAW_MS = 250


class Grader(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject, suite: Suite, *, runs_all: bool) -> None:
        super().__init__(parent)
        self.table = Table(suite, suite.limits, runs_all=runs_all)
        self.reading = Reading(likely_size(suite.tests))
        self.worker = Worker(self)
        self.is_stopped = False
        self._limits = suite.limits
        self._scratch = TemporaryDirectory(prefix="queryscope-", ignore_cleanup_errors=True)
        self._redraw = QTimer(self, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self.changed)

    @property
    def scratch(self) -> Path:
        return Path(self._scratch.name)

    def run_again(self) -> None:
        self.table = Table(self.table.suite, self._limits, runs_all=self.table.runs_all)
        self.go_on()

    def go_on(self) -> None:
        """Runs the tests that have no result yet."""
        self.is_stopped = False
        self.worker.start(
            partial(jobs.fill, self.table, self.scratch), self._take, self._fail, self.changed.emit
        )
        self.changed.emit()

    def stop(self) -> None:
        self.worker.stop()
        self.is_stopped = True
        self.changed.emit()

    def add_programs(self, paths: Iterable[Path]) -> None:
        self.table = self.table.carried_to(
            with_programs(self.table.suite, paths, keep_own=True), self.table.runs_all
        )
        self.go_on()

    def set_runs_all(self, runs_all: bool) -> None:
        self.table = self.table.carried_to(self.table.suite, runs_all)
        self.go_on()

    def set_limits(self, limits: Limits) -> None:
        self._limits = limits
        self.run_again()

    def set_reading(self, reading: Reading) -> None:
        self.reading = reading
        self.changed.emit()

    def _take(self, event: Event) -> None:
        self.table.take(event)
        if not self._redraw.isActive():
            self._redraw.start()

    def _fail(self, message: str) -> None:
        self.is_stopped = True
        self.changed.emit()
        self.failed.emit(message)
