"""A grid of square cells with numbered rows and columns. Only the cells in view are ever looked at."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QStaticText

from engine.arrays import Floats, Ints
from gui.boards.paints import Paints, as_image, draw_squares, ink_on, shades
from gui.boards.shapes.many import draw_dots
from gui.boards.shapes.zoom_view import ZoomView
from gui.boards.writing import SMALLEST_TEXT, letter_width
from gui.kit.theme import colours, fixed_font

MOST_SAMPLES = 500  # along a side
MOST_TEXTS = 5000
CENTRED = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)


class Box(NamedTuple):
    """An outline around some cells, counted from 0."""

    rows: range
    columns: range
    colour: str
    is_filled: bool = False  # faintly, with a thin outline


@dataclass
class Squares:
    title: str
    note: str
    shape: tuple[int, int]
    paints: Callable[[Ints, Ints], Paints] | None  # of the given rows and columns; None for all blank
    tip: Callable[[int, int], str]
    text: Callable[[int, int], str] | None = None
    letters: int = 1  # of the longest text
    pieces: Sequence[tuple[Ints, str]] = ()  # (row, column) pairs with a disc of a colour, seen at any zoom
    boxes: Sequence[Box] = ()


class GridView(ZoomView):
    """An item is a cell, counted row by row."""

    def __init__(self) -> None:
        super().__init__()
        self.squares: Squares | None = None

    def show_squares(self, squares: Squares | None) -> None:
        self.squares = squares
        self.setVisible(squares is not None)
        if squares is not None:
            self.title, self.note = squares.title, squares.note
            last = squares.boxes[-1] if squares.boxes else None
            followed = last and (last.columns.stop - 0.5, last.rows.stop - 0.5)
            self.frame(squares.shape[1], squares.shape[0], followed)

    def cell_centre(self, row: int, column: int) -> QPointF:
        return QPointF(*self.to_pixels(np.array([column + 0.5, row + 0.5])))

    def area(self) -> QRectF:
        """Less the room for the numbers."""
        size = self.fontInfo().pixelSize()
        digits = len(str(self.squares.shape[0])) if self.squares else 1
        return super().area().adjusted(digits * letter_width() * size + 6, size + 2, -2, -2)

    def fitted(self, pitch: Floats) -> Floats:
        return np.full(2, pitch.min())

    def readable_pitch(self) -> float:
        letters = max(self.squares.letters, len(str(self.squares.shape[1])) * 0.8) if self.squares else 1
        return self.fontInfo().pixelSize() * (letter_width() * letters + 0.7)

    def item_at(self, point: QPointF) -> int | None:
        if self.squares is None or not self.area().contains(point):
            return None
        (column, row), (rows, columns) = map(math.floor, self.to_place(point)), self.squares.shape
        return row * columns + column if 0 <= row < rows and 0 <= column < columns else None

    def tip(self, item: int) -> str:
        assert self.squares is not None
        return self.squares.tip(*divmod(item, self.squares.shape[1]))

    def draw(self, painter: QPainter) -> None:
        squares, area = self.squares, self.area()
        if squares is None:
            return
        left, top = np.maximum(0, np.floor(self.to_place(area.topLeft()) + 1e-6)).astype(int)
        right, bottom = np.ceil(self.to_place(area.bottomRight()) - 1e-6).astype(int)
        rows, columns = range(top, min(bottom, squares.shape[0])), range(left, min(right, squares.shape[1]))
        if not (rows and columns):
            return
        whole, side = self._rect(rows, columns), float(self.pitch()[0])
        self._draw_numbers(painter, rows, columns, whole.intersected(area), side)
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        blank = shades([[0]], colours().ink)
        paints = squares.paints(_samples(rows), _samples(columns)) if squares.paints else blank
        draw_squares(painter, whole, as_image(paints))
        if side >= 6:
            _draw_gaps(painter, whole, len(rows), len(columns), side)
        if squares.text and len(rows) * len(columns) <= MOST_TEXTS:
            self._draw_texts(painter, squares, paints, rows, columns, side)
        for cells, colour in squares.pieces:
            inside = ((cells >= (top, left)) & (cells < (bottom, right))).all(axis=1)
            draw_dots(painter, self.to_pixels(cells[inside, ::-1] + 0.5), QColor(colour), int(side * 0.62))
        painter.setClipRect(area.adjusted(-3, -3, 3, 3))
        for box in squares.boxes:
            rect = self._rect(box.rows, box.columns)
            across, down = max(0, 8 - rect.width()) / 2, max(0, 8 - rect.height()) / 2
            fill = QColor(box.colour)
            fill.setAlphaF(0.16)
            rect = rect.adjusted(-across, -down, across, down).intersected(area.adjusted(-9, -9, 9, 9))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setBrush(fill if box.is_filled else Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(box.colour), 1 if box.is_filled else 3 if side >= 6 else 2))
            painter.drawRect(rect)

    def _rect(self, rows: range, columns: range) -> QRectF:
        corners = self.to_pixels(np.array([[columns.start, rows.start], [columns.stop, rows.stop]]))
        return QRectF(QPointF(*corners[0]), QPointF(*corners[1]))

    def _draw_numbers(
        self, painter: QPainter, rows: range, columns: range, seen: QRectF, side: float
    ) -> None:
        size = self.fontInfo().pixelSize() * 0.8
        painter.setFont(fixed_font(size))
        painter.setPen(QColor(colours().muted))
        origin = self._rect(range(1), range(1)).center() - QPointF(side, side)
        to_the_right = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for number in _round_numbers(rows, size * 1.3 / side):
            if seen.top() <= (y := origin.y() + number * side) <= seen.bottom():
                painter.drawText(QRectF(0, y - size, seen.left() - 5, 2 * size), to_the_right, str(number))
        for number in _round_numbers(columns, size * letter_width() * (len(str(columns.stop)) + 0.8) / side):
            if seen.left() <= (x := origin.x() + number * side) <= seen.right():
                painter.drawText(QRectF(x - 1, seen.top() - size - 4, 2, size), CENTRED, str(number))

    def _draw_texts(
        self, painter: QPainter, squares: Squares, paints: Paints, rows: range, columns: range, side: float
    ) -> None:
        size = min(side * 0.7, (side - 4) / letter_width() / squares.letters, 2 * self.fontInfo().pixelSize())
        if size < SMALLEST_TEXT or squares.text is None:
            return
        painter.setFont(fixed_font(int(size)))
        corner, metrics = self._rect(rows, columns).topLeft(), painter.fontMetrics()
        left, top = corner.x() + side / 2, corner.y() + (side - metrics.height()) / 2
        laid_out: dict[str, tuple[QStaticText, float]] = {}
        for paint in np.unique(paints).tolist():
            painter.setPen(ink_on(paint))
            for down, across in np.argwhere(paints == paint).tolist():
                if (text := squares.text(rows[down], columns[across])) not in laid_out:
                    laid_out[text] = QStaticText(text), metrics.horizontalAdvance(text) / 2
                    laid_out[text][0].setTextFormat(Qt.TextFormat.PlainText)
                static, half = laid_out[text]
                painter.drawStaticText(int(left + across * side - half), int(top + down * side), static)


def _samples(lines: range) -> Ints:
    return np.linspace(lines[0], lines[-1], min(len(lines), MOST_SAMPLES)).round().astype(np.int64)


def _round_numbers(lines: range, least_step: float) -> range:
    """Of the lines, counted from 1, every 1st, 2nd, 5th, 10th..."""
    step = next(
        digit * 10**power for power in range(19) for digit in (1, 2, 5) if digit * 10**power >= least_step
    )
    return range((lines.start // step + 1) * step, lines.stop + 1, step)


def _draw_gaps(painter: QPainter, whole: QRectF, rows: int, columns: int, side: float) -> None:
    paper, width = QColor(colours().paper), 1 + (side > 30)
    for row in range(1, rows):
        painter.fillRect(QRectF(whole.left(), round(whole.top() + row * side), whole.width(), width), paper)
    for column in range(1, columns):
        painter.fillRect(
            QRectF(round(whole.left() + column * side), whole.top(), width, whole.height()), paper
        )
