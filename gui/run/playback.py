"""Moves the cursor at a steady rate, and skips frames when drawing cannot keep up."""

import time
from typing import Protocol

from PySide6.QtCore import QObject, QTimer, SignalInstance
from PySide6.QtWidgets import QComboBox

from gui.kit.actions import Command
from gui.kit.widgets import fill_choices
from gui.run.session import END

SPEEDS = (1, 2, 5, 10, 30, 100, 300, 1000, END)  # queries a second


class Position(Protocol):
    @property
    def cursor(self) -> int: ...

    @property
    def case_number(self) -> int: ...

    @property
    def can_advance(self) -> bool: ...


class Stepper(Protocol):
    """Whatever moves a cursor: through a run, or through a dialogue."""

    @property
    def session(self) -> Position: ...

    @property
    def changed(self) -> SignalInstance: ...

    def turn_to(self, case_number: int, cursor: int = 0, /) -> None: ...

    def move(self, steps: int, /) -> None: ...


class Playback(QObject):
    def __init__(self, controller: Stepper) -> None:
        assert isinstance(controller, QObject)
        super().__init__(controller)
        self.speed = 2
        self._controller: Stepper = controller
        self._owed = self._then = 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._advance)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def commands(self) -> list[Command]:
        control = self._controller

        def can_retreat() -> bool:
            return control.session.cursor > 0 or control.session.case_number > 1

        def can_advance() -> bool:
            return control.session.can_advance

        return [
            Command(
                "first", "&First", "Home Alt+Home", lambda: control.turn_to(1), can_retreat, icon="first"
            ),
            Command("back", "&Back", "Left Alt+Left", lambda: control.move(-1), can_retreat, icon="back"),
            Command(
                "play",
                "&Play or pause",
                "Space Ctrl+Space",
                self.toggle,
                lambda: can_retreat() or can_advance(),
                icon=lambda: "pause" if self.playing else "play",
            ),
            Command("step", "&Step", "Right Alt+Right", lambda: control.move(1), can_advance, icon="step"),
            Command(
                "last", "&Last", "End Alt+End", lambda: control.turn_to(END, END), can_advance, icon="last"
            ),
            Command("faster", "F&aster", "]", lambda: self.change_speed(1)),
            Command("slower", "Slo&wer", "[", lambda: self.change_speed(-1)),
        ]

    def toggle(self) -> None:
        if self.playing:
            self.pause()
            return
        self._owed, self._then = 1, time.monotonic()
        self._timer.start()
        if self._controller.session.can_advance:
            self._controller.move(0)
        else:
            self._controller.turn_to(1)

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


class SpeedBox(QComboBox):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.setAccessibleName("Speed")
        self.setToolTip("Queries a second ([ and ])")
        fill_choices(self, [("fastest" if rate == END else f"{rate:,} / s", rate) for rate in SPEEDS], None)
        self.activated.connect(lambda index: playback.change_speed(index - SPEEDS.index(playback.speed)))

    def refresh(self) -> None:
        self.setCurrentIndex(SPEEDS.index(self._playback.speed))
