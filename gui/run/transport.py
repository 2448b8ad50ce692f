"""The buttons that move the cursor, the speed, the timeline and the budget."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QWidget

from gui.kit.actions import Actions
from gui.kit.widgets import MUTED, OneLine, button, column, row, spin_box
from gui.run.controller import Controller
from gui.run.playback import Playback, SpeedBox
from gui.run.session import Session
from gui.run.timeline import Timeline


class Transport(QWidget):
    def __init__(self, controller: Controller, playback: Playback, actions: Actions) -> None:
        super().__init__()
        self._controller = controller
        self.buttons = {
            name: button(actions[name]) for name in ("first", "back", "play", "step", "last", "phase")
        }
        for each in self.buttons.values():
            each.setIconSize(QSize(22, 22))
        self.speed = SpeedBox(playback)
        self.timeline = Timeline()
        self.timeline.sought.connect(controller.seek)
        self.budget, self.total = OneLine(Qt.AlignmentFlag.AlignRight), OneLine(Qt.AlignmentFlag.AlignRight)
        self.case = spin_box(1, 1)
        self.case.setPrefix("case ")
        self.case.lineEdit().returnPressed.connect(self.case.clearFocus)  # the arrow keys step again
        self.case.setAccessibleName("Case in view")
        self.case.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.case.valueChanged.connect(controller.turn_to)
        self.case.editingFinished.connect(self.case.clearFocus)
        controls = column(
            row(*self.buttons.values(), spacing=0),
            row(self.speed, button(actions["stop"], with_text=True)),
            spacing=2,
        )
        self.setLayout(
            row(controls, self.case, (self.timeline, 1), column(self.budget, self.total, spacing=0))
        )

    def refresh(self, par: str) -> None:
        session, limit = self._controller.session, self._controller.session.record.limit
        self.speed.refresh()
        self.timeline.show_session(session)
        self._show_case(session)
        transcript, hides_n = session.record.transcript, session.hides_n(self._controller.face_down)
        unit = "cost " * session.problem.has_cost
        allowed = (
            "no limit" if limit is None else "?" if hides_n else f"{limit:,}"
        )  # the limit would give N away
        total = transcript.spent(session.count)
        self.budget.say(f"{unit}{transcript.spent(session.step):,} / {allowed}")
        in_all = "the rest is hidden" if session.hides_future else f"{total:,} in all{par and ' · '}{par}"
        self.total.say("running…" if session.running else in_all, MUTED)
        # Wide enough for the last step, so that the timeline stays put under the mouse.
        widest = f"{unit}{max(total, 0 if hides_n else limit or 0, 1000):,} / {allowed} "
        self.budget.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, (widest, f"{in_all}0"))))

    def _show_case(self, session: Session) -> None:
        count = len(session.whole.case.later) + 1
        self.case.setVisible(count > 1)
        with QSignalBlocker(self.case):
            self.case.setMaximum(session.cases_begun)
            self.case.setSuffix(f" of {count:,}")
            self.case.setValue(session.case_number)
