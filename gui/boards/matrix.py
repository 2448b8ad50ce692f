"""A titled table of colours, which samples its rows and columns when there are more than it has pixels."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.arrays import Ints
from gui.boards.heading import MARGIN, draw_heading
from gui.boards.paints import Paints, as_image, draw_squares, ink_on
from gui.boards.writing import SMALLEST_TEXT, letter_width
from gui.kit.theme import colours, fixed_font
from gui.kit.widgets import tooltip

MOST_SAMPLES = 64


@dataclass
class Table:
    title: str
    note: str
    shape: tuple[int, int]
    paints: Callable[[Ints, Ints], Paints]  # of the given rows and columns
    text: Callable[[int, int], str]
    letters: int
    tip: Callable[[int, int], str]
    marked_row: int | None = None


class Matrix(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table: Table | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_table(self, table: Table | None) -> None:
        self.table = table
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        table = self.table
        if table is None:
            return
        area = self._area(table)
        height, width = area.height() / table.shape[0], area.width() / table.shape[1]
        rows, columns = (
            np.linspace(0, size - 1, min(size, MOST_SAMPLES)).round().astype(int) for size in table.shape
        )
        paints = table.paints(rows, columns)
        with QPainter(self) as painter:
            draw_heading(painter, self, table.title, table.note)
            painter.translate(area.topLeft())
            draw_squares(painter, QRectF(QPointF(), area.size()), as_image(paints))
            if min(height, width) >= 6 and paints.shape == table.shape:
                self._write(painter, table, paints, width, height)
            if table.marked_row is not None:
                painter.setPen(QPen(QColor(colours().query), 2))
                painter.drawRect(QRectF(-1, table.marked_row * height, area.width() + 2, height))

    def _write(self, painter: QPainter, table: Table, paints: Paints, width: float, height: float) -> None:
        rows, columns = table.shape
        paper, numbered = QColor(colours().paper), self._margin(table) > 0
        for row in range(1, rows):
            painter.fillRect(QRectF(0, round(row * height), width * columns, 1), paper)
        for column in range(1, columns):
            painter.fillRect(QRectF(round(column * width), 0, 1, height * rows), paper)
        pixels = min(height * 0.85, (width - 3) / letter_width() / table.letters, self.fontInfo().pixelSize())
        if pixels < SMALLEST_TEXT:
            return
        painter.setFont(fixed_font(int(pixels)))
        centre = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)
        for (row, column), paint in np.ndenumerate(paints):
            painter.setPen(ink_on(int(paint)))
            painter.drawText(
                QRectF(column * width, row * height, width, height), centre, table.text(row, column)
            )
        painter.setPen(QColor(colours().muted))
        margin = self._margin(table)
        painter.setFont(fixed_font(min(pixels, margin * 0.8)))
        for row in range(rows if numbered else 0):
            painter.drawText(QRectF(-margin - 2, row * height, margin, height), centre, str(row + 1))
        for column in range(columns if numbered else 0):
            painter.drawText(QRectF(column * width, -margin, width, margin), centre, str(column + 1))

    def _margin(self, table: Table) -> int:
        """Room for the numbers of the rows and columns."""
        return self.fontInfo().pixelSize() if max(table.shape) <= 20 else 0

    def _area(self, table: Table) -> QRectF:
        margin = self._margin(table)
        area = QRectF(self.rect()).adjusted(
            MARGIN + margin, self.fontMetrics().height() + MARGIN + margin, -MARGIN, -2
        )
        area.setHeight(min(area.height(), area.width() * table.shape[0] / table.shape[1]))
        return area

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self.table):
            return super().event(event)
        area, (rows, columns) = self._area(self.table), self.table.shape
        row = int((event.y() - area.top()) / max(1, area.height()) * rows)
        column = int((event.x() - area.left()) / max(1, area.width()) * columns)
        inside = area.contains(QPointF(event.pos())) and row < rows and column < columns
        text = self.table.tip(row, column) if inside else f"{self.table.title}\n{self.table.note}"
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True
