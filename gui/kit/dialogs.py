"""Asking and telling, always in plain text."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QFormLayout, QMessageBox, QWidget

from engine.errors import QueryscopeError
from engine.wording import clipped, sentence
from gui.kit.widgets import BAD, column, label

Button = QMessageBox.StandardButton


def ask(
    parent: QWidget, text: str, buttons: Button, icon: QMessageBox.Icon = QMessageBox.Icon.Question
) -> Button:
    box = QMessageBox(icon, "Queryscope", "", buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(clipped(text, 2000))
    answer = Button(box.exec())
    box.deleteLater()
    return answer


def complain(parent: QWidget, message: str) -> None:
    ask(parent, as_shown(message), Button.Ok, QMessageBox.Icon.Warning)


def as_shown(message: str) -> str:
    """As a sentence, unless it starts with a name whose letter case matters."""
    return sentence(message) if message.split(" ")[0].isalpha() else message


@contextmanager
def reporting(parent: QWidget) -> Iterator[None]:
    """Shows bad input as a message, and abandons the block."""
    try:
        yield
    except QueryscopeError as error:
        complain(parent, str(error))


def confirm_loading(parent: QWidget, file: str) -> bool:
    """For a problem file that a saved file names, and that the user has not picked."""
    text = f"Load {file}?\n\nIt is Python, and runs with your rights. Load it only if you trust it."
    return ask(parent, text, Button.Yes | Button.Cancel) == Button.Yes


class FormDialog(QDialog):
    """It stays open, with what was typed and the cause, until `read` passes."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.form = QFormLayout()
        self.mistake = label(tone=BAD, wrap=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.form, self.mistake, buttons, margin=12))

    def read(self) -> None:
        """Takes in the fields, and raises `QueryscopeError` if they will not do."""

    def accept(self) -> None:
        try:
            self.read()
        except QueryscopeError as error:
            self.mistake.setText(as_shown(str(error)))
        else:
            super().accept()

    def run(self) -> bool:
        accepted = bool(self.exec())
        self.deleteLater()
        return accepted


def may_discard(parent: QWidget, what: str) -> Button:
    return ask(parent, f"{what} is not saved. Save it first?", Button.Save | Button.Discard | Button.Cancel)


def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _choose(
        QFileDialog(parent, title, _folder(), f"{kinds};;All files (*)"), QFileDialog.FileMode.ExistingFile
    )


def files_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    dialog = QFileDialog(parent, title, _folder(), f"{kinds};;All files (*)")
    return (
        list(map(Path, dialog.selectedFiles())) if _choose(dialog, QFileDialog.FileMode.ExistingFiles) else []
    )


def folder_to_open(parent: QWidget, title: str) -> Path | None:
    return _choose(QFileDialog(parent, title, _folder()), QFileDialog.FileMode.Directory)


def save_as(parent: QWidget, kind: str, name: str, write: Callable[[Path], object]) -> Path | None:
    """Asks where and writes there. Returns the path if that worked."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, "Save", _folder(), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    if path := _choose(dialog, QFileDialog.FileMode.AnyFile):
        with reporting(parent):
            write(path)
            return path
    return None


def _folder() -> str:
    return str(QSettings().value("folder", ""))


def _choose(dialog: QFileDialog, mode: QFileDialog.FileMode) -> Path | None:
    dialog.setFileMode(mode)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        QSettings().setValue("folder", str(path.parent))
    return path
