"""The title over a part of a board, with its note."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from gui.kit.theme import Colours, colours

MARGIN = 4  # room for the ring around a marked cell


def heading(widget: QWidget, title: str, note: str) -> QPixmap:
    width = max(1, widget.width() - 2 * MARGIN)
    return _drawn(title, note, width, widget.font(), widget.devicePixelRatioF(), colours())


@lru_cache(maxsize=32)
def _drawn(title: str, note: str, width: int, font: QFont, ratio: float, theme: Colours) -> QPixmap:
    metrics, bold = QFontMetrics(font), QFont(font)
    bold.setBold(True)
    picture = QPixmap(QSize(width, metrics.height()) * ratio)
    picture.setDevicePixelRatio(ratio)
    picture.fill(QColor(theme.paper))
    left = QFontMetrics(bold).horizontalAdvance(title + "  ")
    note = metrics.elidedText(note, Qt.TextElideMode.ElideRight, width - left)
    with QPainter(picture) as painter:
        for x, text, face, colour in (0, title, bold, theme.ink), (left, note, font, theme.muted):
            painter.setFont(face)
            painter.setPen(QColor(colour))
            painter.drawText(x, metrics.ascent(), text)
    return picture
