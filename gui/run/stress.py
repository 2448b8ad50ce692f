"""The hunt for a case that the current player fails."""

import time
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QPushButton, QWidget

from engine.case import Case, fresh_seed
from engine.experiments.stress_report import StressReport
from engine.player import Player
from engine.record import Record
from gui.kit.dialogs import as_shown
from gui.kit.widgets import caption, column, row, seconds_box, text_pane
from gui.kit.worker import Worker
from gui.run import jobs
from gui.run.files import save_record
from gui.run.session import Session


class StressDialog(QDialog):
    """It is accepted when the user asks to see `lost`, or else the worst case."""

    def __init__(self, parent: QWidget, session: Session, player: Player) -> None:
        super().__init__(parent)
        self.failure: Record | None = None
        self.beaten: Record | None = None  # by the adversary, which is no failure
        self.worst: Case | None = None
        self.worker = Worker(self)
        self._job = partial(jobs.stress, session.problem, player, session.limits)
        self._began = 0.0
        self._clock = QTimer(self, interval=100)
        self._clock.timeout.connect(self._refresh)
        self.setWindowTitle(f"Stress {player.short_name} on {session.problem.title}")
        self.seconds, self.progress, self.text = seconds_box(30), QProgressBar(textVisible=False), text_pane()
        self.toggle, self.show_run = QPushButton(), QPushButton()
        self.save, close = QPushButton("Sa&ve it…"), QPushButton("&Close")
        self.toggle.clicked.connect(lambda: self._end("Stopped.") if self.worker.busy else self._begin())
        self.show_run.clicked.connect(self.accept)
        self.save.clicked.connect(lambda: self.lost and save_record(self, self.lost))
        close.clicked.connect(self.reject)
        self.finished.connect(lambda: self._end())
        top = row(caption("Search &for", self.seconds), self.seconds, (self.progress, 1), self.toggle)
        self.setLayout(
            column(top, self.text, row(self.show_run, self.save, None, close), margin=12, spacing=10)
        )
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.fontMetrics().horizontalAdvance("0" * 84), self.fontMetrics().height() * 22)
        self._begin()

    @property
    def lost(self) -> Record | None:
        return self.failure or self.beaten

    def _begin(self) -> None:
        self.failure, self.beaten, self.worst, self._began = None, None, None, time.monotonic()
        self.text.setPlainText("Small sizes first, then patterns, awkward sizes and random secrets…")
        job = partial(self._job, self.seconds.value(), fresh_seed())
        self.worker.start(job, self._report, lambda why: self._end(as_shown(why)), self._end)
        self._clock.start()
        self._refresh()

    def _report(self, report: StressReport) -> None:
        lines, self.worst = report.lines(), report.worst.record.case if report.worst else None
        self.beaten = report.beaten.record if report.beaten else None
        if report.failure and (outcome := report.failure.record.last.outcome):
            self.failure = report.failure.record
            lines.insert(1, f"✗ {outcome.verdict}: {outcome.message}")
        self.text.setPlainText("\n\n".join(lines).replace("\n\n  ", "\n    "))

    def _end(self, remark: str = "") -> None:
        self.worker.close()
        self._clock.stop()
        if remark:
            self.text.appendPlainText(f"\n{remark}")
        self._refresh()
        if self.lost or self.worst:
            self.show_run.setFocus()

    def _refresh(self) -> None:
        busy = self.worker.busy
        share = (time.monotonic() - self._began) / self.seconds.value()
        self.progress.setValue(min(99, round(100 * share)) if busy else 100)
        self.toggle.setText("&Stop" if busy else "&Search again")
        self.seconds.setEnabled(not busy)
        short_of_failure = "the adversary's win" if self.beaten else "the worst case"
        self.show_run.setText(f"&Open {'the failing run' if self.failure or busy else short_of_failure}")
        self.show_run.setEnabled(bool(self.failure or ((self.beaten or self.worst) and not busy)))
        self.save.setEnabled(self.lost is not None)
