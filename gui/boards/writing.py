"""Text on a board, laid out by its measured width."""

from functools import cache, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gui.kit.theme import fixed_font

SMALLEST_TEXT = 9  # pixels
MOST_LETTERS = 400
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WRAPPED = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap)


class Face:
    """A font with its measurements."""

    def __init__(self, font: QFont) -> None:
        self.font, self.metrics = font, QFontMetricsF(font)
        self.height = self.metrics.height()

    def width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text[:MOST_LETTERS])

    def write(
        self, painter: QPainter, area: QRectF, text: str, colour: str | QColor, side: Qt.AlignmentFlag = LEFT
    ) -> None:
        """One line, cut short if it is wider than the area."""
        if self.width(text) > area.width() + 1:
            text = self.metrics.elidedText(text[:MOST_LETTERS], Qt.TextElideMode.ElideRight, area.width())
        painter.setFont(self.font)
        painter.setPen(QColor(colour))
        painter.drawText(area, int(side | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine), text)

    def wrapped_height(self, text: str, width: float) -> float:
        return self.metrics.boundingRect(QRectF(0, 0, width, 1e5), WRAPPED, text).height() if text else 0

    def wrap(self, painter: QPainter, area: QRectF, text: str, colour: str) -> None:
        painter.setFont(self.font)
        painter.setPen(QColor(colour))
        painter.drawText(area, WRAPPED, text)


@lru_cache(maxsize=128)
def face(pixels: int, bold: bool = False, fixed: bool = False) -> Face:
    font = fixed_font() if fixed else QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(bold)
    return Face(font)


@cache
def letter_width() -> float:
    """Of a digit in the fixed font, or in whatever stands in for it, per pixel of its size."""
    return max(map(face(100, bold=True, fixed=True).width, "0123456789?")) / 100
