"""Opening a file in the window. A saved run or sweep never makes it run code."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt

from engine.files.dialogues import is_dialogue
from engine.files.formats import is_sweep
from engine.files.secrets import read_secret_file
from engine.interactors.packages import is_package, is_problem_file
from engine.player import Player
from engine.problem import Problem
from engine.programs.build import SOURCE_SUFFIXES
from engine.record import Record
from gui.kit.dialogs import complain, confirm_loading, file_to_open
from gui.kit.recent import remember
from gui.kit.worker import Worker
from gui.run import jobs
from gui.run.forms import own_case
from gui.shell.contests import Contests
from gui.shell.tabs import Tabs

SECRET_SUFFIXES = (".txt", ".in", ".csv")


class FileOpener(QObject):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self.worker = Worker(self)
        self.tabs, self.contests = tabs, Contests(tabs)
        self._run_file: Path | None = None

    def choose_saved(self) -> None:
        if path := file_to_open(
            self.tabs, "Open a run or a sweep", "Saved runs and sweeps (*.json *.jsonl *.interaction)"
        ):
            self.open_saved(path)

    def choose_problem(self) -> None:
        if path := file_to_open(self.tabs, "Open a problem", "Python files (*.py)"):
            self.open_problem(path)

    def open_dropped(self, path: Path) -> None:
        tabs, suffix = self.tabs, path.suffix.lower()
        if is_problem_file(path):
            self.open_problem(path)
        elif self.contests.take_dropped(path):
            return
        elif tabs.in_scaling and (suffix in SOURCE_SUFFIXES or path.is_dir()):
            tabs.scaling.form.add_programs([path])
        elif suffix in SOURCE_SUFFIXES:
            tabs.run.controller.switch_player(Player.of_program([str(path)]))
        elif suffix in SECRET_SUFFIXES:
            tabs.run.case_bar.start(own_case(tabs.run.session, read_secret_file(path)))
            tabs.show_run()
        else:
            self.open_saved(path)

    def open_problem(self, path: Path) -> None:
        tabs = self.tabs
        problem = tabs.catalogue.load(str(path))
        if tabs.in_scaling:
            tabs.scaling.form.set_problem(problem)
        else:
            tabs.run.case_bar.set_problem(problem)

    def open_saved(self, path: Path, problem: Problem | None = None, step: int = 0) -> None:
        if is_package(path):
            self.contests.open_package(path)
            return
        if is_dialogue(path):
            self.contests.open_dialogue(path, step)
            return
        if is_sweep(path):
            self.tabs.show_scaling().open_file(path)
            return
        self.tabs.setCursor(Qt.CursorShape.BusyCursor)
        self.worker.start(
            partial(jobs.load_run, path, problem),
            lambda record: self.show_run(record, path, step),
            self._refuse,
        )

    def show_run(self, record: Record, path: Path, step: int) -> None:
        self.tabs.unsetCursor()
        if self.tabs.run.controller.show(record, step):
            self._run_file = path
            remember(path)
            self.tabs.show_run()

    def load_rules(self) -> None:
        """For the run in view, which was opened without its problem's file."""
        tabs, session = self.tabs, self.tabs.run.session
        path: Path | None = Path(session.problem.source)
        if not (path and path.is_file()):
            path = file_to_open(tabs, f"Find the file of {session.problem.name}", "Python files (*.py)")
        elif not confirm_loading(tabs, str(path)):
            return
        if path and self._run_file:
            self.open_saved(self._run_file, tabs.catalogue.load(str(path)), session.cursor)

    def _refuse(self, message: str) -> None:
        self.tabs.unsetCursor()
        complain(self.tabs, message)
