"""Thousands of lines or dots in one call. Qt reads them from the array, as making an object of each is slow."""

from typing import Any

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from shiboken6 import Shiboken

from engine.arrays import Floats

ROUND_FROM = 10  # pixels


def draw_lines(painter: QPainter, lines: Floats) -> None:
    """A row (x1, y1, x2, y2) for each."""
    _draw_all(painter.drawLines, QLineF, lines)


def draw_dots(painter: QPainter, centres: Floats, colour: QColor, size: int) -> None:
    """Round where that can be seen, and otherwise square, which is far quicker."""
    size = max(2, size)
    squares = np.hstack([(centres - size / 2).round(), np.full_like(centres, size)])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, size >= ROUND_FROM)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if size < ROUND_FROM:
        _draw_all(painter.drawRects, QRectF, squares)
        return
    for square in squares.tolist():
        painter.drawEllipse(QRectF(*square))


def _draw_all(draw: Any, kind: type, rows: Floats) -> None:
    numbers = np.ascontiguousarray(rows, np.float64)  # either kind is four doubles
    if len(numbers):
        draw(Shiboken.wrapInstance(numbers.ctypes.data, kind), len(numbers))
