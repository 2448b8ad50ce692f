"""The main window: two tabs, the menus, and the state that outlasts it."""

import gc
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QTabWidget

from engine.case import Case, fresh_seed
from engine.limits import Limits
from engine.registry import installed
from gui.actions import Actions
from gui.appearance import Appearance, remembered_number
from gui.catalogue import Catalogue
from gui.dialogs import reporting
from gui.menus import add_menus, fill_menu, window_commands
from gui.opener import Opener
from gui.opening import Opening, first_size
from gui.players import fitting_entry
from gui.run.playback import SPEEDS
from gui.run.tab import RunTab
from gui.widgets import column, holding
from gui.worker import Worker

if TYPE_CHECKING:
    from gui.scaling.tab import ScalingTab


class Window(QMainWindow):
    def __init__(self, opening: Opening, remembers: bool = True) -> None:
        """Without `remembers`, it neither takes up the last layout and case nor leaves its own."""
        super().__init__()
        self._remembers = remembers
        self.appearance, self.catalogue, self.opener = Appearance(self), Catalogue(self), Opener(self)
        self.run = RunTab(self.catalogue)
        self._scaling_page = column()
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.addTab(self.run, "Run")
        self.tabs.addTab(holding(self._scaling_page), "Scaling")
        self.setCentralWidget(self.tabs)
        self.commands = Actions(self, window_commands(self))
        self.menus = add_menus(self)
        self.menus["S&caling"].aboutToShow.connect(self.show_scaling)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        if remembers:
            self._restore_layout()
        self._open(opening)
        self.tabs.currentChanged.connect(self.refresh)
        # Queued, as Qt hands a new font to the widgets only on its next turn.
        self.appearance.changed.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        self.run.load_wanted.connect(self._load_rules)
        self.refresh()
        if installed().failures:
            self.statusBar().showMessage(f"⚠ {'; '.join(installed().failures)}", 30_000)

    @cached_property
    def scaling(self) -> "ScalingTab":
        """Made when first wanted, since pyqtgraph is slow to import."""
        from gui.scaling.tab import MENU, ScalingTab

        tab = ScalingTab(self.catalogue, self.run.controller)
        tab.trial_opened.connect(self.show_run)
        self._scaling_page.addWidget(tab)
        tab.show()
        fill_menu(self.menus["S&caling"], MENU, tab.commands)
        gc.freeze()  # pyqtgraph's many objects would lengthen every full collection
        return tab

    @property
    def in_scaling(self) -> bool:
        return self.tabs.currentIndex() == 1

    @property
    def busy(self) -> bool:
        """Whether a job or a redraw is still to come."""
        redraws = [timer for timer in self.findChildren(QTimer) if timer.isSingleShot() and timer.isActive()]
        return bool(redraws) or any(worker.busy for worker in self.findChildren(Worker))

    def refresh(self) -> None:
        self.commands.refresh()
        self.run.refresh()
        if self.in_scaling or self._scaling_page.count():
            self.scaling.refresh()

    def show_run(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.run.focus_run()

    def show_scaling(self) -> "ScalingTab":
        self.tabs.setCurrentIndex(1)
        return self.scaling

    def show_rules(self) -> None:
        self.show_run()
        self.run.explanation.setCurrentWidget(self.run.explanation.rules)

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def stop_work(self) -> None:
        for worker in self.findChildren(Worker):
            worker.close()
        for timer in self.findChildren(QTimer):
            timer.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.run.controller.may_drop_hand():
            event.ignore()
            return
        self.stop_work()
        if self._remembers:
            self._keep_state()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        event.acceptProposedAction()
        QTimer.singleShot(0, self, lambda: self._open_dropped(path))  # a dialog must not hold up the drag

    def _open_dropped(self, path: Path) -> None:
        with reporting(self):
            self.opener.open_dropped(path)

    def _load_rules(self) -> None:
        with reporting(self):
            self.opener.load_rules()

    def _open(self, opening: Opening) -> None:
        if opening.problem:
            self.catalogue.load(opening.problem.source)
        if opening.record and opening.file:
            self.opener.show_run(opening.record, opening.file, 0)
            if opening.step is not None:
                self.run.controller.seek(opening.step)
            return
        case, solver = (opening.case, opening.solver) if opening.case else self._last_case()
        self.run.controller.start(case, fitting_entry(solver, case.problem, case.n), Limits(), opening.step)
        self.run.focus_run()
        if opening.results and opening.file:
            self.show_scaling().show_saved(opening.results, opening.file, opening.measure)

    def _last_case(self) -> tuple[Case, str | None]:
        problems, settings = installed().problems, QSettings()
        problem = problems.get(str(settings.value("problem"))) if self._remembers else None
        if problem is None:
            problem = next(iter(problems.values()))
            return Case.draw(problem, first_size(problem), fresh_seed()), None
        n = remembered_number("n", first_size(problem), problem.min_n, problem.max_n)
        return Case.draw(problem, n, fresh_seed()), str(settings.value("solver"))

    def _restore_layout(self) -> None:
        settings = QSettings()
        restorers = {
            "geometry": self.restoreGeometry,
            "middle": self.run.middle.restoreState,
            "side": self.run.side.restoreState,
        }
        for key, restore in restorers.items():
            if isinstance(state := settings.value(key), QByteArray):
                restore(state)
        notch = remembered_number("speed", SPEEDS.index(self.run.playback.speed), 0, len(SPEEDS) - 1)
        self.run.playback.speed = SPEEDS[notch]

    def _keep_state(self) -> None:
        session, settings = self.run.session, QSettings()
        state = {
            "geometry": self.saveGeometry(),
            "middle": self.run.middle.saveState(),
            "side": self.run.side.saveState(),
            "speed": SPEEDS.index(self.run.playback.speed),
            "problem": session.problem.source,
            "n": session.case.n,
            "solver": "" if session.hand else session.record.player,
        }
        for key, value in state.items():
            settings.setValue(key, value)
