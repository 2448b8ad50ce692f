"""A widget as a picture file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtWidgets import QWidget

from engine.disk import writing


def save_png(widget: QWidget, path: Path) -> None:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    widget.grab().save(buffer, "PNG")
    save_buffer(buffer, path)


def save_buffer(buffer: QBuffer, path: Path) -> None:
    with writing(path) as file:
        file.write(buffer.data().data())
