"""Text on a board, laid out by its measured width."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gui.kit.theme import fixed_font

SMALLEST_TEXT = 9  # pixels
MOST_LETTERS = 400
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # the share of the spare room that goes before the text
WRAPPED = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap)


class Face:
    """A font with its measurements."""

    def __init__(self, font: QFont) -> None:
        self.font, self.metrics = font, QFontMetricsF(font)
        self.height, self._ascent = self.metrics.height(), self.metrics.ascent()
        self.width = lru_cache(maxsize=1024)(self._width)
        self.wrapped_height = lru_cache(maxsize=64)(self._wrapped_height)

    def _width(self, text: str) -> float:
        return self.metrics.horizontalAdvance(text[:MOST_LETTERS])

    def write(
        self, painter: QPainter, area: QRectF, text: str, colour: str | QColor, side: float = LEFT
    ) -> None:
        """One line, cut short if it is wider than the area."""
        room = area.width()
        if self.width(text) > room + 1:
            text = self.metrics.elidedText(text[:MOST_LETTERS], Qt.TextElideMode.ElideRight, room)
        self.take_up(painter, colour)
        self.put(painter, area.left() + (room - self.width(text)) * side, area.center().y(), text)

    def take_up(self, painter: QPainter, colour: str | QColor) -> None:
        painter.setFont(self.font)
        painter.setPen(colour if isinstance(colour, QColor) else _colour(colour))

    def put(self, painter: QPainter, left: float, middle: float, text: str) -> None:
        """After `take_up`, for many texts in one colour."""
        painter.drawText(QPointF(left, round(middle - self.height / 2 + self._ascent)), text)

    def _wrapped_height(self, text: str, width: float) -> float:
        return self.metrics.boundingRect(QRectF(0, 0, width, 1e5), WRAPPED, text).height() if text else 0

    def wrap(self, painter: QPainter, area: QRectF, text: str, colour: str) -> None:
        self.take_up(painter, colour)
        painter.drawText(area, WRAPPED, text)


@cache
def _colour(name: str) -> QColor:
    return QColor(name)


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
