"""Moves the cursor at a steady rate, and skips frames when drawing cannot keep up."""

import time

from PySide6.QtCore import QObject, QTimer

from gui.run.controller import Controller
from gui.run.session import END

SPEEDS = (1, 2, 5, 10, 30, 100, 300, 1000, END)  # queries a second


class Playback(QObject):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.speed = 2
        self._controller = controller
        self._owed = self._then = 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._advance)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        self._owed, self._then = 1, time.monotonic()
        self._timer.start()
        self._controller.seek(self._controller.session.cursor if self._controller.session.can_advance else 0)

    def halt(self) -> None:
        self._timer.stop()

    def pause(self) -> None:
        self.halt()
        self._controller.move(0)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + notches))]
        self._controller.changed.emit()

    def _advance(self) -> None:
        now = time.monotonic()
        steps, self._owed = divmod(self._owed + (now - self._then) * self.speed, 1)
        self._then = now
        if steps:
            self._controller.move(int(steps))
        if not self._controller.session.can_advance:
            self.pause()
