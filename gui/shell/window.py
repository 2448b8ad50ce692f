"""The main window: two tabs, the menus, and the state that outlasts it."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from engine.case import Case, fresh_seed
from engine.limits import Limits
from engine.player import Player
from engine.registry import installed
from gui.kit.actions import Actions
from gui.kit.appearance import Appearance, remembered_number
from gui.kit.dialogs import reporting
from gui.kit.players import fitting_player
from gui.kit.sizes import TEACHING_SEED, first_size
from gui.kit.worker import Worker
from gui.run.playback import SPEEDS
from gui.shell.file_opener import FileOpener
from gui.shell.first_view import FirstView
from gui.shell.menus import add_menus, window_commands
from gui.shell.tabs import Tabs
from gui.stand_in.host import host


class Window(QMainWindow):
    def __init__(self, first: FirstView, remembers: bool = True) -> None:
        """Without `remembers`, it neither takes up the last layout and case nor leaves its own."""
        super().__init__()
        self._remembers = remembers
        self.appearance, self.tabs = Appearance(self), Tabs(self)
        self.run, self.opener = self.tabs.run, FileOpener(self.tabs)
        self.setCentralWidget(self.tabs)
        self.commands = Actions(self, window_commands(self, self.tabs, self.opener, self.appearance))
        self.menus = add_menus(self, self.tabs, self.opener, self.commands)
        self.setAcceptDrops(True)
        self.resize(1280, 720)
        if remembers:
            self._restore_layout()
        self._open(first)
        if first.beside:
            self.run.beside.start(first.beside)
        self.tabs.currentChanged.connect(self.refresh)
        # Queued, as Qt hands a new font to the widgets only on its next turn.
        self.appearance.changed.connect(self.refresh, Qt.ConnectionType.QueuedConnection)
        self.refresh()
        if installed().failures:
            self.statusBar().showMessage(f"⚠ {'; '.join(installed().failures)}", 30_000)

    @property
    def busy(self) -> bool:
        """Whether a job or a redraw is still to come."""
        redraws = [timer for timer in self.findChildren(QTimer) if timer.isSingleShot() and timer.isActive()]
        return bool(redraws) or any(worker.busy for worker in self.findChildren(Worker))

    def refresh(self) -> None:
        self.commands.refresh()
        self.tabs.refresh()
        self.opener.contests.refresh()

    def stop_work(self) -> None:
        for worker in self.findChildren(Worker):
            worker.close()
        for timer in self.findChildren(QTimer):
            timer.stop()
        host.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not (self.run.controller.may_drop_hand() and self.opener.contests.may_close()):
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

    def _open(self, first: FirstView) -> None:
        if first.problem:
            self.tabs.catalogue.load(first.problem.source)
        if first.record and first.file:
            self.opener.show_run(first.record, first.file, 0)
            if first.step is not None:
                self.run.controller.seek(first.step)
            return
        case, solver = (first.case, first.solver) if first.case else self._last_case()
        self.run.controller.start(
            case,
            fitting_player(first.program or (Player(solver) if solver else None), case.problem, case.n),
            Limits(),
            first.step,
        )
        self.run.focus_run()
        if first.dialogue and first.file:
            self.opener.show_run(first.dialogue, first.file, first.step or 0)
        elif first.package:
            self.opener.contests.open_named(first.package, asks=self._remembers)
        elif first.results and first.file:
            self.tabs.show_scaling().show_saved(first.results, first.file, first.measure)

    def _last_case(self) -> tuple[Case, str | None]:
        problems, settings = installed().problems, QSettings()
        problem = problems.get(str(settings.value("problem"))) if self._remembers else None
        if problem is None:
            problem = next(iter(problems.values()))
            return Case.draw(problem, first_size(problem), TEACHING_SEED, problem.textbook_pattern), None
        n = remembered_number("n", first_size(problem), problem.min_n, problem.max_n)
        return Case.draw(problem, n, fresh_seed(), problem.textbook_pattern), str(settings.value("solver"))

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
        self.run.room.give_back()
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
