"""Opening a file in the window. A saved run or sweep never makes it run code."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from engine.files.disk import read_bytes
from engine.files.formats import is_sweep
from engine.files.secrets import read_secret_file
from engine.problem import Problem
from engine.programs.build import SOURCE_SUFFIXES
from engine.record import Record
from gui import jobs
from gui.dialogs import complain, confirm_loading, file_to_open
from gui.recent import remember
from gui.run.forms import own_case
from gui.worker import Worker

if TYPE_CHECKING:
    from gui.window import Window

SECRET_SUFFIXES = (".txt", ".in", ".csv")
_IMPORTS_THE_ENGINE = re.compile(rb"^(from|import) engine\b", re.MULTILINE)


class Opener(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self.worker = Worker(self)
        self._window = window
        self._run_file: Path | None = None

    def choose_saved(self) -> None:
        if path := file_to_open(
            self._window, "Open a run or a sweep", "Saved runs and sweeps (*.json *.jsonl)"
        ):
            self.open_saved(path)

    def choose_problem(self) -> None:
        if path := file_to_open(self._window, "Open a problem", "Python files (*.py)"):
            self.open_problem(path)

    def open_dropped(self, path: Path) -> None:
        window, suffix = self._window, path.suffix.lower()
        if suffix == ".py" and _IMPORTS_THE_ENGINE.search(read_bytes(path, 16)):
            self.open_problem(path)
        elif suffix in SOURCE_SUFFIXES and window.in_scaling:
            window.scaling.form.set_program((str(path),))
        elif suffix in SOURCE_SUFFIXES:
            window.run.controller.switch_player((str(path),))
        elif suffix in SECRET_SUFFIXES:
            window.run.case_bar.start(own_case(window.run.session, read_secret_file(path)))
            window.show_run()
        else:
            self.open_saved(path)

    def open_problem(self, path: Path) -> None:
        window = self._window
        problem = window.catalogue.load(str(path))
        if window.in_scaling:
            window.scaling.form.set_problem(problem)
        else:
            window.run.case_bar.set_problem(problem)

    def open_saved(self, path: Path, problem: Problem | None = None, step: int = 0) -> None:
        if is_sweep(path):
            self._window.show_scaling().open_file(path)
            return
        self._window.setCursor(Qt.CursorShape.BusyCursor)
        self.worker.start(
            jobs.load_run, (path, problem), lambda record: self.show_run(record, path, step), self._refuse
        )

    def show_run(self, record: Record, path: Path, step: int) -> None:
        self._window.unsetCursor()
        if self._window.run.controller.show(record, step):
            self._run_file = path
            remember(path)
            self._window.show_run()

    def load_rules(self) -> None:
        """For the run in view, which was opened without its problem's file."""
        window, session = self._window, self._window.run.session
        path: Path | None = Path(session.problem.source)
        if not (path and path.is_file()):
            path = file_to_open(window, f"Find the file of {session.problem.name}", "Python files (*.py)")
        elif not confirm_loading(window, str(path)):
            return
        if path and self._run_file:
            self.open_saved(self._run_file, window.catalogue.load(str(path)), session.cursor)

    def _refuse(self, message: str) -> None:
        self._window.unsetCursor()
        complain(self._window, message)
