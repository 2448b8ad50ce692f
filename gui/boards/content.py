"""What a strip of cells shows, and how it is painted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from engine.arrays import Bools, Ints
from gui.boards.grid import LINE_HEIGHT, SMALL_LINE, Grid
from gui.boards.paints import Paints, draw_squares, ink_on
from gui.boards.writing import letter_width
from gui.kit.theme import colours, fixed_font

MOST_RINGS = 60  # in a map; more would hide it


class Joint(IntEnum):
    """What is drawn between a cell and the next."""

    NONE = 0
    LINK = 1
    TICK = 2
    WRONG = 3


@dataclass
class Content:
    title: str
    paints: Paints
    lines: Callable[[int], Sequence[str]]
    letters: tuple[int, ...]  # the longest text of each line
    tip: Callable[[int], str]
    note: str = ""  # beside the title
    numbered: bool = True
    marks: Mapping[int, str] = field(default_factory=dict)  # cells ringed in a colour
    gained: Sequence[int] = ()  # cells that this step taught something about
    rounded: Bools | None = None  # drawn as discs, so that colour is not the only sign
    joints: Ints | None = None
    items: Ints | None = None  # the item in each cell, from 0, where the cells are not in the items' order

    def item(self, index: int) -> int:
        return index if self.items is None else int(self.items[index])

    def cell_of(self) -> Ints:
        """The cell of each item."""
        return np.arange(len(self.paints)) if self.items is None else np.argsort(self.items)

    def in_order(self, items: Ints) -> "Content":
        cell_of = np.argsort(items)
        return replace(
            self,
            paints=self.paints[items],
            lines=lambda index: self.lines(int(items[index])),
            tip=lambda index: self.tip(int(items[index])),
            marks={int(cell_of[item]): colour for item, colour in self.marks.items() if item < len(items)},
            gained=cell_of[list(self.gained)].tolist(),
            rounded=None if self.rounded is None else self.rounded[items],
            joints=None if self.joints is None else self.joints[:0],
            items=items,
        )

    def maps_like(self, other: "Content") -> bool:
        """Whether the two look the same where there is no room for text."""
        ours, theirs = (
            (each.title, each.note, each.marks, each.gained, each.letters) for each in (self, other)
        )
        same_order = np.array_equal(np.asarray(self.items), np.asarray(other.items))  # marks follow it
        return ours == theirs and np.array_equal(self.paints, other.paints) and same_order


def draw_map(painter: QPainter, grid: Grid, paints: Paints, shown: range) -> None:
    rows, top = -(-len(shown) // grid.columns), shown.start // grid.columns * grid.height
    if not rows:
        return
    paper = QColor(colours().paper).rgba()
    padded = np.full(rows * grid.columns, paper, np.uint32)
    padded[: len(shown)] = paints[shown.start : shown.stop]
    side, pixels = int(grid.width), padded.reshape(rows, -1)
    if grid.gap:  # enlarged here, which is quicker than Qt, with a line after each cell
        pixels = pixels.repeat(side, axis=1)
        pixels[:, side - 1 :: side] = paper
        pixels = pixels.repeat(side, axis=0)
        pixels[side - 1 :: side] = paper
    image = QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32)
    draw_squares(painter, QRectF(0, top, grid.columns * side, rows * grid.height), image)


def draw_written(painter: QPainter, grid: Grid, content: Content, shown: range) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    cells = {index: grid.cell(index) for index in shown}
    paints = dict(zip(shown, content.paints[shown.start : shown.stop].tolist(), strict=True))
    if content.joints is not None:
        _draw_joints(painter, grid, content.joints, cells)
    painter.setPen(Qt.PenStyle.NoPen)
    for index, cell in cells.items():
        disc = content.rounded is not None and content.rounded[index]
        radius = min(cell.height(), cell.width()) / (2 if disc else 9)
        painter.setBrush(QColor(paints[index]))
        painter.drawRoundedRect(cell, radius, radius)
    centre = int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)
    texts = {index: content.lines(index) for index in shown}
    sizes = [grid.pixels] + [grid.pixels * SMALL_LINE] * (grid.lines - 1)
    top = -LINE_HEIGHT * sum(sizes) / 2
    for line, size in enumerate(sizes):
        painter.setFont(fixed_font(int(size), bold=line == 0 and size > 13))
        for index, cell in cells.items():
            painter.setPen(ink_on(paints[index]))
            area = QRectF(cell.left(), cell.center().y() + top, cell.width(), size * LINE_HEIGHT)
            painter.drawText(area, centre, texts[index][line])
        top += size * LINE_HEIGHT
    if grid.header:
        painter.setFont(
            fixed_font(min(grid.header * 0.8, grid.width / len(str(grid.count)) * 0.85 / letter_width()))
        )
        painter.setPen(QColor(colours().muted))
        for index, cell in cells.items():
            area = QRectF(cell.left(), cell.top() - grid.header - 2, cell.width(), grid.header)
            painter.drawText(area, centre, str(content.item(index) + 1))


def _draw_joints(painter: QPainter, grid: Grid, joints: Ints, cells: Mapping[int, QRectF]) -> None:
    weight = max(1.5, grid.pixels / 8)
    for index, cell in cells.items():
        if index >= len(joints) or joints[index] == Joint.NONE:
            continue
        left, middle = cell.right(), cell.center().y()
        painter.setPen(QPen(QColor(colours().muted), weight))
        painter.drawLine(QLineF(left - 1, middle, left + grid.gap + 1, middle))
        centre, reach = left + grid.gap / 2, cell.height() * 0.36
        lean = min(reach, grid.gap) / 4
        if joints[index] == Joint.TICK:
            painter.setPen(QPen(QColor(colours().query), weight * 1.5))
            painter.drawLine(QLineF(centre + lean, middle - reach, centre - lean, middle + reach))
        elif joints[index] == Joint.WRONG:
            painter.setPen(QPen(QColor(colours().bad), weight * 1.5))
            for side in lean, -lean:
                painter.drawLine(QLineF(centre + side, middle - 2 * lean, centre - side, middle + 2 * lean))


def draw_rings(painter: QPainter, grid: Grid, content: Content, shown: range) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    gained = [index for index in content.gained[: None if grid.lines else MOST_RINGS] if index in shown]
    for index in gained:
        cell = grid.cell(index)
        size = min(cell.height(), cell.width()) * 0.16 + 1.2
        centre = cell.topRight() + QPointF(-size * 0.7, size * 0.7) if grid.lines else cell.center()
        painter.setPen(QPen(QColor(colours().paper), 1))
        painter.setBrush(QColor(colours().query))
        size = min(max(size, 3), 7)
        corners = (0, -size), (size, 0), (0, size), (-size, 0)
        painter.drawPolygon([centre + QPointF(*corner) for corner in corners])
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for index, colour in list(content.marks.items())[: None if grid.lines else MOST_RINGS]:
        if index in shown:
            grow = 1 if grid.lines else 2.5
            painter.setPen(QPen(QColor(colour), 3 if grid.pixels > 13 or not grid.lines else 2))
            painter.drawRoundedRect(grid.cell(index).adjusted(-grow, -grow, grow, grow), 4, 4)
