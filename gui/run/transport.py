"""The buttons that move the cursor, the speed, the timeline and the budget."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from gui.kit.actions import Actions
from gui.kit.widgets import MUTED, OneLine, button, choice_box, column, fill_choices, row
from gui.run.controller import Controller
from gui.run.playback import SPEEDS, Playback
from gui.run.session import END
from gui.run.timeline import Timeline


class Transport(QWidget):
    def __init__(self, controller: Controller, playback: Playback, actions: Actions) -> None:
        super().__init__()
        self._controller, self._playback = controller, playback
        self.buttons = {
            name: button(actions[name]) for name in ("first", "back", "play", "step", "last", "phase")
        }
        for each in self.buttons.values():
            each.setIconSize(QSize(22, 22))
        self.speed = choice_box()
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("Queries a second ([ and ])")
        fill_choices(
            self.speed, [("fastest" if rate == END else f"{rate:,} / s", rate) for rate in SPEEDS], None
        )
        self.speed.activated.connect(
            lambda index: playback.change_speed(index - SPEEDS.index(playback.speed))
        )
        self.timeline = Timeline()
        self.timeline.sought.connect(controller.seek)
        self.budget, self.total = OneLine(Qt.AlignmentFlag.AlignRight), OneLine(Qt.AlignmentFlag.AlignRight)
        controls = column(
            row(*self.buttons.values(), spacing=0),
            row(self.speed, button(actions["stop"], with_text=True)),
            spacing=2,
        )
        self.setLayout(row(controls, (self.timeline, 1), column(self.budget, self.total, spacing=0)))

    def refresh(self) -> None:
        session, limit = self._controller.session, self._controller.session.record.limit
        self.speed.setCurrentIndex(SPEEDS.index(self._playback.speed))
        self.timeline.show_session(session)
        allowed = "no limit" if limit is None else f"{limit:,}"
        self.budget.say(f"{session.step:,} / {allowed}")
        self.total.say("running…" if session.running else f"{session.count:,} in all", MUTED)
        # Wide enough for the last step, so that the timeline stays put under the mouse.
        widest = f"{max(session.count, limit or 0, 1000):,} / {allowed} "
        self.budget.setFixedWidth(self.fontMetrics().horizontalAdvance(widest))
