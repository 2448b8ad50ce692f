"""A solver's marks on a row of cells: a named band under written cells, and a colour or a callout on a map."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from engine.arrays import Ints
from engine.figures import Mark
from gui.boards.grid import Grid
from gui.boards.paints import Paints
from gui.boards.writing import CENTRE, SMALLEST_TEXT, face
from gui.kit.theme import colours

Marks: TypeAlias = Sequence[tuple[int, Mark]]  # as in `Drawing.marks`

HUES = 0, 4, 6, 7, 5, 3  # of the theme's series, without those that mean the query and what is proved
MOST_CALLOUTS = 4  # a mark on more items only colours them
MOST_ARCS = 60


def mark_colour(number: int) -> str:
    return colours().series[HUES[number % len(HUES)]]


def draw_label(painter: QPainter, area: QRectF, text: str, colour: str, pixels: int) -> None:
    """A coloured band with as much of the text as fits."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, 3, 3)
    lettering = face(pixels)
    if pixels >= SMALLEST_TEXT and lettering.width(text[:3]) < area.width():
        lettering.write(painter, area, text, colours().paper, CENTRE)


def coloured(paints: Paints, marks: Marks, cell_of: Ints) -> Paints:
    """The smaller marks go on top."""
    paints = paints.copy()
    for number, mark in sorted(marks, key=lambda each: -len(each[1].items)):
        linked = [item for pair in mark.links[:MOST_ARCS] for item in pair]
        paints[_cells([*mark.items, *linked], cell_of)] = QColor(mark_colour(number)).rgba()
    return paints


def draw_marks(painter: QPainter, grid: Grid, marks: Marks, cell_of: Ints, shown: range, text: int) -> None:
    """`cell_of` has the cell of each item, and `text` is the window's font size in pixels."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number, mark in marks:
        _draw_arcs(painter, grid, mark, cell_of, mark_colour(number))
    if grid.lines:
        _draw_bands(painter, grid, marks, cell_of, shown)
    else:
        _draw_callouts(painter, grid, marks, cell_of, max(SMALLEST_TEXT, text - 2))


def _cells(items: Sequence[int], cell_of: Ints) -> Ints:
    numbers = np.array(items, int)
    return np.asarray(cell_of[numbers[numbers <= len(cell_of)] - 1])


def _draw_bands(painter: QPainter, grid: Grid, marks: Marks, cell_of: Ints, shown: range) -> None:
    lanes: list[set[int]] = []  # marks that share a cell lie one under another
    placed = []
    for number, mark in sorted(marks, key=lambda each: len(each[1].items)):
        marked = _cells(mark.items, cell_of)
        if cells := set(marked[(shown.start <= marked) & (marked < shown.stop)].tolist()):
            lane = next((index for index, taken in enumerate(lanes) if not taken & cells), len(lanes))
            lanes += [set()] * (lane == len(lanes))
            lanes[lane] |= cells
            placed.append((lane, cells, mark.name, mark_colour(number)))
    height = min(grid.footer / max(1, len(lanes)), max(14, grid.footer / 2))
    for lane, cells, name, colour in placed:
        for first in cells:
            if first - 1 in cells and first % grid.columns:
                continue
            last = first
            while last + 1 in cells and (last + 1) % grid.columns:
                last += 1
            span = grid.cell(first).united(grid.cell(last))
            area = QRectF(span.left(), span.bottom() + 2 + lane * height, span.width(), height - 1)
            pixels = int(
                min(height - 2, (height - 2) * span.width() / (face(int(height - 2)).width(name) + 4))
            )
            draw_label(painter, area, name, colour, max(pixels, min(SMALLEST_TEXT, int(height - 1))))


def _draw_callouts(painter: QPainter, grid: Grid, marks: Marks, cell_of: Ints, pixels: int) -> None:
    right, bottom = grid.columns * grid.width, grid.rows * grid.height
    rings = [
        (grid.cell(index).adjusted(-2.5, -2.5, 2.5, 2.5), mark.name, mark_colour(number))
        for number, mark in marks
        if len(mark.items) <= MOST_CALLOUTS
        for index in _cells(mark.items, cell_of).tolist()
    ]
    taken = [cell for cell, _, _ in rings]
    for cell, name, colour in rings:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colour), 2.5))
        painter.drawRoundedRect(cell, 3, 3)
        area = QRectF(0, 0, min(150, face(pixels).width(name) + 8), pixels + 4)
        area.moveTop(max(0, min(cell.center().y() - area.height() / 2, bottom - area.height())))
        lefts = [
            x for x in (cell.right() + 1, cell.left() - area.width() - 1) if 0 <= x <= right - area.width()
        ]
        places = [area.translated(left, 0) for left in lefts]
        if free := [place for place in places if not any(map(place.intersects, taken))]:
            draw_label(painter, free[0], name, colour, pixels)
            taken.append(free[0])


def _draw_arcs(painter: QPainter, grid: Grid, mark: Mark, cell_of: Ints, colour: str) -> None:
    pairs = [pair for pair in mark.links[:MOST_ARCS] if max(pair) <= len(cell_of)]
    cells = [[grid.cell(int(cell_of[item - 1])) for item in pair] for pair in pairs]
    painter.setPen(QPen(QColor(colour), 2 if grid.lines else 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if not grid.lines:
        painter.drawLines([QLineF(one.center(), other.center()) for one, other in cells])
        return
    for pair in cells:
        upper, lower = sorted(pair, key=QRectF.top)
        side = 1 if upper.top() == lower.top() else -1  # a cell of a later row is reached from above
        start = QPointF(upper.center().x(), upper.bottom())
        end = QPointF(lower.center().x(), lower.center().y() + side * lower.height() / 2)
        dip = QPointF(0, min(1.3 * grid.footer, 10 + abs(end.x() - start.x()) / 6))
        arc = QPainterPath(start)
        arc.cubicTo(start + dip, end + dip * side, end)
        for point in start, end:
            arc.addEllipse(point, 1.5, 1.5)
        painter.drawPath(arc)
