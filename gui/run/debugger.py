"""Exports a run's replies, and says how to start the program on them under a debugger."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QPushButton, QWidget

from engine.debugging.debugger import Instructions
from engine.files.exports import export_replies
from gui.kit.dialogs import as_shown, save_as
from gui.kit.widgets import column, row, text_pane
from gui.kit.worker import Worker
from gui.run import jobs
from gui.run.session import Session


def export_for_debugger(parent: QWidget, session: Session) -> None:
    whole = session.whole
    name = f"{whole.case.problem.name}-{whole.case.n}-replies.txt"
    path = save_as(parent, "Input", name, partial(export_replies, whole))
    if path and session.player and session.player.is_program:
        DebuggerDialog(parent, session, path).open()


class DebuggerDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, replies: Path) -> None:
        super().__init__(parent)
        assert session.player is not None
        self.setWindowTitle(f"Debug {session.player.short_name}")
        self.worker = Worker(self)
        self.text, self.copy, close = (
            text_pane(fixed=True),
            QPushButton("Co&py the command"),
            QPushButton("&Close"),
        )
        self.text.setPlainText("Building it, and running it once more to see that it asks the same…")
        self.copy.setEnabled(False)
        close.clicked.connect(self.reject)
        self.finished.connect(self.worker.close)
        self.setLayout(column(self.text, row(self.copy, None, close), margin=12, spacing=10))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.fontMetrics().horizontalAdvance("0" * 96), self.fontMetrics().height() * 22)
        job = partial(jobs.debugger_instructions, session.whole, session.player, session.limits, replies)
        self.worker.start(job, self._show, lambda why: self.text.setPlainText(as_shown(why)))

    def _show(self, found: Instructions) -> None:
        self.text.setPlainText("\n\n".join(found.lines()))
        self.copy.clicked.connect(lambda: QApplication.clipboard().setText(found.debugger or found.command))
        self.copy.setEnabled(True)
        self.copy.setFocus()
