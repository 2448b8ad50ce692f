"""Runs the program in view again when its source is saved, with the cursor kept and the change pointed out."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from engine.debugging.difference import Change, first_difference
from engine.player import Player
from engine.programs.edits import LOOK_SECONDS, Edits
from engine.record import Record
from gui.kit.dialogs import reporting
from gui.run.controller import Controller
from gui.run.session import END, Session


class Reruns(QObject):
    def __init__(self, parent: QWidget, controller: Controller, restart: Callable[[], object]) -> None:
        """`restart` plays the case in view again."""
        super().__init__(parent)
        self._parent = parent
        self.on_save = True
        self._controller, self._restart = controller, restart
        self._words: tuple[str, ...] = ()
        self._edits: Edits | None = None
        self._rerun: Session | None = None
        self._before: Record | None = None  # the last finished run of this case
        self._cursor: tuple[int, int] | None = None  # a later case and a step, until the rerun gets there
        self._timer = QTimer(self, interval=round(1000 * LOOK_SECONDS))
        self._timer.timeout.connect(self._look)
        controller.changed.connect(self._follow)

    def rerun(self) -> None:
        old = self._controller.session
        if old.whole.last.outcome or old is not self._rerun:
            self._before = old.whole if old.whole.last.outcome else None
        is_at_verdict = old.wanted == END or (
            old.wanted == old.last and old.ending and old.record is old.whole.last
        )
        cursor = (old is self._rerun and self._cursor) or (
            None if is_at_verdict else (old.case_number, old.wanted)
        )
        if self._edits:
            self._edits.catch_up()  # or a save just before F5 would run it twice
        self._restart()
        new = self._controller.session
        if new is not old and new.player and new.player.is_program:
            self._rerun, self._cursor = new, cursor
            self._controller.seek(END if cursor is None else cursor[1])

    def toggle_on_save(self) -> None:
        self.on_save = not self.on_save

    def toggle_debug(self) -> None:
        session = self._controller.session
        assert session.player is not None
        self._controller.switch_player(
            Player.of_program(session.player.words, debug=not session.player.debug)
        )

    def _follow(self) -> None:
        session = self._controller.session
        words = session.player.words if session.player else ()
        if words != self._words:
            self._words, self._edits = words, Edits(words) if words else None
            self._timer.stop()
            if self._edits and self._edits.files:
                self._timer.start()
        if session is self._rerun:
            self._catch_up(session)

    def _catch_up(self, session: Session) -> None:
        is_over = session.whole.last.outcome is not None
        if self._cursor and (is_over or session.cases_begun >= self._cursor[0]):
            (number, step), self._cursor = self._cursor, None
            self._controller.turn_to(number, step if number <= session.cases_begun else END)
        if is_over and self._before and session.change is None:
            session.change = Change(first_difference(self._before, session.whole))
            self._controller.changed.emit()

    def _look(self) -> None:
        # A dialog is about the run in view, so a save waits until it is closed.
        if self.on_save and self._edits and not QApplication.activeModalWidget() and self._edits.saved():
            with reporting(self._parent):
                self.rerun()
