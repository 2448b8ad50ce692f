"""Opening packages, interactors and dialogues, and the two tabs that come with them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QMainWindow, QMenu

from engine.dialogue import Dialogue
from engine.errors import QueryscopeError
from engine.experiments.plan import Trial
from engine.interactors.contest import Contest, looks_like_interactor
from engine.interactors.packages import is_package, open_package
from engine.interactors.plotting import Plotted
from engine.interactors.problem_suite import DrawnTest, ProblemSuite, programs_on_problem
from engine.interactors.suite import FileTest, Suite
from engine.player import Player
from engine.programs.build import SOURCE_SUFFIXES
from gui.contest import jobs
from gui.contest.dialogue_tab import DialogueTab
from gui.contest.forms import InteractorDialog, confirm_grading, confirm_package
from gui.contest.solutions_tab import SolutionsTab
from gui.contest.viewer import Showing
from gui.kit.actions import Command, fill_menu
from gui.kit.dialogs import complain, file_to_open, folder_to_open, reporting
from gui.kit.recent import remember
from gui.kit.worker import Worker
from gui.run import jobs as run_jobs
from gui.run.session import END
from gui.shell.tabs import Tabs

Tab = DialogueTab | SolutionsTab


class Contests(QObject):
    load_wanted = Signal(object)  # the `Showing` of a saved run, whose problem is wanted

    def __init__(self, tabs: Tabs) -> None:
        super().__init__(tabs)
        self.tabs = tabs
        self.worker = Worker(self)
        self.dialogue: DialogueTab | None = None
        self.solutions: SolutionsTab | None = None
        self._menus: dict[Tab, QMenu] = {}
        self._plotted: Plotted | None = None

    def commands(self) -> list[Command]:
        def choosing(choose: Callable[[], Path | None], take: Callable[[Path], None]) -> Callable[[], None]:
            return lambda: take(path) if (path := choose()) else None

        kinds = "A zip, or the file that describes a package (*.zip *.kpp problem.yaml problem.xml)"
        package = choosing(partial(file_to_open, self.tabs, "Open a package", kinds), self.open_package)
        judge = choosing(
            partial(file_to_open, self.tabs, "Open an interactor", "All files (*)"), self.open_interactor
        )
        grade = choosing(partial(folder_to_open, self.tabs, "Grade a folder of programs"), self.grade_folder)
        return [
            Command("package", "Open pac&kage…", "Ctrl+K", package),
            Command("interactor", "Open i&nteractor…", "Ctrl+Shift+K", judge),
            Command("grade", "&Grade a folder of programs…", "Ctrl+Alt+G", grade),
        ]

    def take_dropped(self, path: Path) -> bool:
        """Returns whether it was for these tabs."""
        is_programs = path.is_dir() or path.suffix.lower() in SOURCE_SUFFIXES
        in_view = self.tabs.currentWidget() in (self.dialogue, self.solutions)
        if is_package(path):
            self.open_package(path)
        elif looks_like_interactor(path):
            self.open_interactor(path)
        elif is_programs and self.solutions and in_view:
            self.solutions.grader.add_programs([path])
            self._show(self.solutions)
        elif path.is_dir() and not self.tabs.in_scaling:
            self.grade_folder(path)
        else:
            return False
        return True

    def open_package(self, path: Path) -> None:
        if confirm_package(self.tabs, path):
            self.find_suite(partial(open_package, path))
            remember(path)

    def open_named(self, path: Path, *, asks: bool) -> None:
        """For a package on the command line: once the window is up, and at once for a picture of it."""
        if asks:
            QTimer.singleShot(0, self, partial(self.open_package, path))
        else:
            self.find_suite(partial(open_package, path))

    def open_interactor(self, path: Path) -> None:
        if (dialog := InteractorDialog(self.tabs, path)).run():
            self._show_suite(dialog.contest)

    def grade_folder(self, folder: Path) -> None:
        problem = self.tabs.run.session.problem
        if confirm_grading(self.tabs, folder, problem.title or problem.name):
            self.find_suite(partial(programs_on_problem, self.tabs.catalogue.load(problem.source), folder))

    def find_suite(self, find: Callable[[], Suite]) -> None:
        self.tabs.setCursor(Qt.CursorShape.BusyCursor)
        self.worker.start(partial(jobs.find_suite, find), self._show_suite, self._refuse)

    def open_dialogue(self, path: Path, step: int = 0) -> None:
        if self.show_dialogue(Showing(Dialogue(path.name), step, file=path), partial(jobs.load, path)):
            remember(path)

    def show_dialogue(self, showing: Showing, job: jobs.Job | None = None) -> bool:
        tab = self._dialogue_tab()
        if shown := tab.viewer.show(showing, job):
            self._show(tab)
        return shown

    def refresh(self) -> None:
        for tab in self._menus:
            tab.refresh()

    def may_close(self) -> bool:
        return self.dialogue is None or self.dialogue.viewer.may_drop_game()

    def close(self, tab: Tab) -> None:
        if tab is self.dialogue:
            if not self.may_close():
                return
            self.dialogue = None
        else:
            assert self.solutions is not None
            self.solutions.plot_reading.setEnabled(False)
            self.solutions = self._plotted = None
        for worker in tab.findChildren(Worker):
            worker.close()
        self.tabs.removeTab(self.tabs.indexOf(tab))
        self._menus.pop(tab).deleteLater()
        tab.deleteLater()

    def _show_suite(self, suite: Suite) -> None:
        self.tabs.unsetCursor()
        if self.solutions:
            self.close(self.solutions)
        tab = self.solutions = SolutionsTab(suite)
        tab.run_wanted.connect(self._reporting(self._open_run))
        tab.hand_wanted.connect(self._play_by_hand)
        tab.plot_wanted.connect(self._reporting(self._plot))
        tab.grader.changed.connect(self._replot)
        self._add(tab, "Solutions")
        self._show(tab)
        if suite.solutions:
            tab.grader.go_on()

    def _dialogue_tab(self) -> DialogueTab:
        if self.dialogue is None:
            self.dialogue = DialogueTab()
            self.dialogue.load_wanted.connect(self.load_wanted)
            self._add(self.dialogue, "Dialogue")
        return self.dialogue

    def _add(self, tab: Tab, title: str) -> None:
        window = self.tabs.window()
        assert isinstance(window, QMainWindow)
        menu = self._menus[tab] = QMenu(tab.TITLE, window)
        fill_menu(menu, tab.MENU, tab.commands)
        window.menuBar().insertMenu(window.menuBar().actions()[-2], menu)
        menu.aboutToShow.connect(lambda: self._show(tab))
        tab.close_wanted.connect(lambda: self.close(tab), Qt.ConnectionType.QueuedConnection)
        self.tabs.addTab(tab, title)

    def _show(self, tab: Tab) -> None:
        self.tabs.setCurrentWidget(tab)
        tab.refresh()
        tab.take_focus()

    def _open_run(self, row: int, index: int) -> None:
        """The run that the table shows, where it was kept, and otherwise a new one."""
        assert self.solutions is not None
        table = self.solutions.grader.table
        suite, solution, result = table.suite, table.rows[row].solution, table.rows[row].results.get(index)
        test, file = suite.tests[index], result and result.file
        if isinstance(suite, Contest) and isinstance(test, FileTest):
            showing = _showing(suite, test)
            if result and not file:
                showing.remark = "This dialogue was too long to keep, so it has been played again."
            play = partial(jobs.play, suite, test, solution, table.limits, self.solutions.grader.scratch)
            self.show_dialogue(showing, partial(jobs.load, file) if file else play)
        elif (
            isinstance(suite, ProblemSuite)
            and isinstance(test, DrawnTest)
            and isinstance(solution.source, Player)
        ):
            runs, player = self.tabs.run.controller, solution.source
            if file:
                load = partial(run_jobs.load_run, file, suite.problem)
                self.worker.start(
                    load, lambda record: runs.show(record, END, player), self._refuse, self.tabs.show_run
                )
            elif runs.start(test.case(suite.problem), player, table.limits, END):
                self.tabs.show_run()

    def _play_by_hand(self, index: int) -> None:
        assert self.solutions is not None
        contest, tab = self.solutions.contest, self._dialogue_tab()
        assert contest is not None
        test = contest.tests[index]
        if isinstance(test, FileTest) and tab.viewer.play_by_hand(contest, test, _showing(contest, test)):
            self._show(tab)

    def _plot(self) -> None:
        self._draw()
        self.tabs.show_scaling()

    def _replot(self) -> None:
        """Once the table is full, or is read in another way, if the Scaling tab still has its plot."""
        if not (
            self.solutions and self._plotted and self.tabs.scaling.experiment.results is self._plotted.results
        ):
            return
        if not self.solutions.grader.worker.busy or self.solutions.grader.reading != self._plotted.reading:
            with reporting(self.tabs):
                self._draw()

    def _draw(self) -> None:
        assert self.solutions is not None
        tab = self.solutions
        plotted = self._plotted = Plotted(tab.grader.table, tab.grader.reading)

        def open_trial(trial: Trial) -> None:
            if tab is not self.solutions:
                raise QueryscopeError("the table that this plot was made from has been closed")
            self._open_run(*plotted.cell_of(trial))

        self.tabs.scaling.show_given(plotted.results, open_trial, tab.plot_reading)

    def _reporting(self, do: Callable[..., object]) -> Callable[..., None]:
        def reported(*arguments: object) -> None:
            with reporting(self.tabs):
                do(*arguments)

        return reported

    def _refuse(self, message: str) -> None:
        self.tabs.unsetCursor()
        complain(self.tabs, message)


def _showing(contest: Contest, test: FileTest) -> Showing:
    pictures = (contest.statement.parent, contest.root) if contest.statement and contest.root else None
    return Showing(Dialogue(contest.title, test=test.name), END, pictures=pictures)
