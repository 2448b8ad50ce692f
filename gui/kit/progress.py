"""Waiting for a worker's job behind a progress bar, while the window goes on painting."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QDialog, QProgressBar, QPushButton, QWidget

from engine.errors import QueryscopeError
from gui.kit.widgets import column, label, row
from gui.kit.worker import Worker

STEPS = 1000


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, text: str, cancellable: bool) -> None:
        super().__init__(parent)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumWidth(320)
        self.bar, self.cancel = QProgressBar(maximum=0), QPushButton("Cancel", self)
        self.cancel.setVisible(cancellable)
        self.cancel.clicked.connect(self.reject)
        self.setLayout(column(label(text), self.bar, row(None, self.cancel), margin=12))

    def show_share(self, share: float) -> None:
        self.bar.setMaximum(STEPS)
        self.bar.setValue(round(share * STEPS))

    def reject(self) -> None:
        if not self.cancel.isHidden():
            super().reject()


def run_with_progress(
    parent: QWidget, text: str, job: Callable[[], Iterator[float]], cancellable: bool = False
) -> bool:
    """The job yields the share of it that is done. Returns False if it was cancelled, and raises if it failed."""
    dialog, loop, errors = ProgressDialog(parent, text, cancellable), QEventLoop(), []
    worker = Worker(dialog, linger=True)

    def fail(message: str) -> None:
        errors.append(message)
        dialog.accept()

    dialog.finished.connect(loop.quit)
    # An empty job starts the process, so that this and pickling a long run fall in different turns.
    worker.start(
        partial(iter, ()),
        dialog.show_share,
        fail,
        lambda: worker.start(job, dialog.show_share, fail, dialog.accept),
    )
    dialog.show()
    loop.exec()
    worker.close()
    dialog.deleteLater()
    if errors:
        raise QueryscopeError(errors[0])
    return dialog.result() == QDialog.DialogCode.Accepted
