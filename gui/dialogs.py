"""Asking and telling, always in plain text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.errors import QueryscopeError
from engine.wording import clipped, sentence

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
    starts_with_a_name = not message.split(" ")[0].isalpha()
    ask(parent, message if starts_with_a_name else sentence(message), Button.Ok, QMessageBox.Icon.Warning)


@contextmanager
def reporting(parent: QWidget) -> Iterator[None]:
    """Shows bad input as a message, and abandons the block."""
    try:
        yield
    except QueryscopeError as error:
        complain(parent, str(error))


def may_discard(parent: QWidget, what: str) -> Button:
    return ask(parent, f"{what} is not saved. Save it first?", Button.Save | Button.Discard | Button.Cancel)


def file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    return _choose(
        QFileDialog(parent, title, _folder(), f"{kinds};;All files (*)"), QFileDialog.FileMode.ExistingFile
    )


def file_to_save(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    dialog = QFileDialog(parent, title, _folder(), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    dialog.selectFile(name)
    return _choose(dialog, QFileDialog.FileMode.AnyFile)


def _folder() -> str:
    return str(QSettings().value("folder", ""))


def _choose(dialog: QFileDialog, mode: QFileDialog.FileMode) -> Path | None:
    dialog.setFileMode(mode)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        QSettings().setValue("folder", str(path.parent))
    return path
