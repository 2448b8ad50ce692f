"""Opening a file in the window. A saved run or sweep never makes it run code."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt

from engine.dialogue import Dialogue
from engine.files.dialogues import is_dialogue
from engine.files.formats import is_sweep
from engine.files.secrets import read_secret_file
from engine.interactors.packages import is_package, is_problem_file
from engine.player import Player
from engine.problem import Problem
from engine.programs.build import SOURCE_SUFFIXES
from engine.programs.sources import is_file
from engine.record import Record
from engine.wording import clipped
from gui.contest import jobs
from gui.contest.viewer import Showing
from gui.kit.dialogs import complain, confirm_loading, file_to_open, reporting
from gui.kit.recent import remember
from gui.kit.worker import Worker
from gui.run.forms import own_case
from gui.shell.contests import Contests
from gui.shell.tabs import Tabs

SECRET_SUFFIXES = (".txt", ".in", ".csv")


class FileOpener(QObject):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self.worker = Worker(self)
        self.tabs, self.contests = tabs, Contests(tabs)
        tabs.scaling_made.connect(lambda tab: tab.experiment.opened_as_saved.connect(self.show_run))
        self.contests.load_wanted.connect(self._load_rules)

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

    def open_saved(
        self, path: Path, problem: Problem | None = None, step: int = 0, case_number: int = 1
    ) -> None:
        if is_package(path):
            self.contests.open_package(path)
        elif is_dialogue(path):
            self.contests.open_dialogue(path, step)
        elif is_sweep(path):
            self.tabs.show_scaling().open_file(path)
        else:
            self.tabs.setCursor(Qt.CursorShape.BusyCursor)
            show = partial(self.show_run, path=path, step=step, case_number=case_number)
            self.worker.start(partial(jobs.load_saved, path, problem), show, self._refuse)

    def show_run(self, run: Record | Dialogue, path: Path, step: int, case_number: int = 1) -> None:
        self.tabs.unsetCursor()
        controller, contests = self.tabs.run.controller, self.contests
        if isinstance(run, Dialogue):
            if contests.show_dialogue(Showing(run, step, file=path)):
                remember(path)
        elif controller.show(run, step):
            if case_number > 1:
                controller.turn_to(case_number, step)
            if contests.dialogue and contests.dialogue.session.file == path:
                contests.close(contests.dialogue)
            remember(path)
            self.tabs.show_run()

    def _load_rules(self, showing: Showing) -> None:
        """For a run that was opened without its problem's file."""
        tabs, run = self.tabs, showing.dialogue.run
        assert run is not None
        path: Path | None = Path(run.problem_file or "")
        if not (path and is_file(path)):
            title = f"Find the file of {clipped(showing.dialogue.title)}"
            path = file_to_open(tabs, title, "Python files (*.py)")
        elif not confirm_loading(tabs, str(path)):
            return
        if path and showing.file:
            case_number, step = run.place_of(showing.cursor)
            with reporting(tabs):
                self.open_saved(showing.file, tabs.catalogue.load(str(path)), step, case_number)

    def _refuse(self, message: str) -> None:
        self.tabs.unsetCursor()
        complain(self.tabs, message)
