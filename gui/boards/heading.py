"""The title over a part of a board, with its note."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.boards.writing import face
from gui.kit.theme import colours

MARGIN = 4  # room for the ring around a marked cell


def draw_heading(painter: QPainter, widget: QWidget, title: str, note: str) -> None:
    pixels = widget.fontInfo().pixelSize()
    bold = face(pixels, bold=True)
    area = QRectF(MARGIN, 0, widget.width() - 2 * MARGIN, bold.height)
    bold.write(painter, area, title, colours().ink)
    face(pixels).write(painter, area.adjusted(bold.width(title + "  "), 0, 0, 0), note, colours().muted)
