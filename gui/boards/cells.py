"""A titled strip of N cells, the part that every board is built from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from engine.arrays import Bools, Ints
from gui.boards.grid import LINE_HEIGHT, SMALL_LINE, Grid, fit_grid, zoomed_height
from gui.boards.heading import MARGIN, heading
from gui.boards.paints import Paints, as_image, ink_on
from gui.kit.theme import colours, fixed_font
from gui.kit.widgets import tooltip

MOST_RINGS = 60  # in a map; more would hide it


class Joint(IntEnum):
    """What is drawn between a cell and the next."""

    NONE = 0
    LINK = 1
    TICK = 2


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

    def maps_like(self, other: "Content") -> bool:
        """Whether the two look the same where there is no room for text."""
        ours, theirs = (
            (each.title, each.note, each.marks, each.gained, each.letters) for each in (self, other)
        )
        return ours == theirs and np.array_equal(self.paints, other.paints)


class Cells(QAbstractScrollArea):
    pressed = Signal(int)
    dragged = Signal(int, int)  # from one cell to another
    zoom_asked = Signal(int, int)  # in (+1) or out (-1), around a cell

    def __init__(self, under: "Cells | None" = None, map_note: str = "") -> None:
        """It keeps to the columns of the row that it is `under`. `map_note` shows where the text does not fit."""
        super().__init__()
        self._under, self._map_note = under, map_note
        self.content: Content | None = None
        self.zoom = 0
        self._held: int | None = None
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Ignored)

    def show_content(self, content: Content | None) -> None:
        before, self.content = self.content, content
        self.setVisible(content is not None)
        if content and self.zoom and content.marks and (before is None or before.marks != content.marks):
            self.scroll_to(list(content.marks)[-1])
        if not (before and content and not self.grid().lines and content.maps_like(before)):
            self.viewport().update()

    def set_zoom(self, zoom: int, around: int) -> None:
        self.zoom = zoom
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOn if zoom else policy.ScrollBarAlwaysOff)
        if self.content:
            self.scroll_to(around)
        self.viewport().update()

    def scroll_to(self, index: int) -> None:
        grid = self.grid()
        self._fit_scroll_bar(grid)
        middle = (index // grid.columns + 0.5) * grid.height
        self.verticalScrollBar().setValue(round(middle - self._area().height() / 2))

    def grid(self) -> Grid:
        content, area = self.content, (self._under or self)._area()
        assert content is not None
        count, text = len(content.paints), self.fontInfo().pixelSize()
        width, height = max(20, int(area.width())), max(4, int(area.height()))
        height = zoomed_height(count, width, height, content.letters, text, self.zoom)
        return fit_grid(
            count, width, height, content.letters, text, content.numbered, content.joints is not None
        )

    def cell_rect(self, index: int) -> QRectF:
        return self.grid().cell(index).translated(self._origin())

    def index_at(self, point: QPointF) -> int | None:
        in_view = self.content is not None and point.y() >= self._area().top()
        return self.grid().index_at(point - self._origin()) if in_view else None

    def _area(self) -> QRectF:
        return QRectF(self.viewport().rect()).adjusted(
            MARGIN, self.fontMetrics().height() + MARGIN, -MARGIN, -2
        )

    def _origin(self) -> QPointF:
        return self._area().topLeft() - QPointF(0, self.verticalScrollBar().value())

    def _fit_scroll_bar(self, grid: Grid) -> None:
        bar, room = self.verticalScrollBar(), self._area().height()
        bar.setRange(0, max(0, round(grid.rows * grid.height - room)))
        bar.setPageStep(int(room))
        bar.setSingleStep(max(1, round(grid.height / 3)))

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        content = self.content
        if content is None:
            return
        grid, area = self.grid(), self._area()
        self._fit_scroll_bar(grid)
        with QPainter(self.viewport()) as painter:
            note = "; ".join(filter(None, [content.note, "" if grid.lines else self._map_note]))
            painter.drawPixmap(MARGIN, 0, heading(self, content.title, note))
            painter.setClipRect(area.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))
            painter.translate(self._origin())
            top = self.verticalScrollBar().value()
            shown = grid.between(top, top + area.height())
            (_draw_written if grid.lines else _draw_map)(painter, grid, content, shown)
            _draw_rings(painter, grid, content, shown)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.index_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None
        if self._held is not None:
            self.pressed.emit(self._held)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self.index_at(event.position())
        if self._held is not None and index not in (None, self._held):
            start, self._held = self._held, index
            self.dragged.emit(start, index)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_asked.emit(
                1 if event.angleDelta().y() > 0 else -1, self.index_at(event.position()) or 0
            )
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self.content):
            return super().viewportEvent(event)
        index = self.index_at(QPointF(event.pos()))
        text = (
            f"{self.content.title}\n{self.content.note}".strip() if index is None else self.content.tip(index)
        )
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True


def _draw_map(painter: QPainter, grid: Grid, content: Content, shown: range) -> None:
    rows, top = -(-len(shown) // grid.columns), shown.start // grid.columns * grid.height
    if not rows:
        return
    paints = np.zeros(rows * grid.columns, np.uint32)
    paints[: len(shown)] = content.paints[shown.start : shown.stop]
    area = QRectF(0, top, grid.columns * grid.width, rows * grid.height)
    painter.drawImage(area, as_image(paints.reshape(rows, -1)))
    if grid.gap:
        painter.drawTiledPixmap(area, _gaps(int(grid.width), colours().paper), QPointF())


@cache
def _gaps(side: int, colour: str) -> QPixmap:
    """A tile of clear square cells, with a line after each."""
    is_gap = np.arange(16 * side) % side == side - 1
    return QPixmap.fromImage(as_image((is_gap | is_gap[:, None]) * np.uint32(QColor(colour).rgba())))


def _draw_written(painter: QPainter, grid: Grid, content: Content, shown: range) -> None:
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
        painter.setFont(fixed_font(min(grid.header * 0.8, grid.width / len(str(grid.count)) * 1.4)))
        painter.setPen(QColor(colours().muted))
        for index, cell in cells.items():
            area = QRectF(cell.left(), cell.top() - grid.header - 2, cell.width(), grid.header)
            painter.drawText(area, centre, str(index + 1))


def _draw_joints(painter: QPainter, grid: Grid, joints: Ints, cells: Mapping[int, QRectF]) -> None:
    weight = max(1.5, grid.pixels / 8)
    for index, cell in cells.items():
        if index >= len(joints) or joints[index] == Joint.NONE:
            continue
        left, middle = cell.right(), cell.center().y()
        painter.setPen(QPen(QColor(colours().muted), weight))
        painter.drawLine(QLineF(left - 1, middle, left + grid.gap + 1, middle))
        if joints[index] == Joint.TICK:
            centre, reach = left + grid.gap / 2, cell.height() * 0.36
            lean = min(reach, grid.gap) / 4
            painter.setPen(QPen(QColor(colours().query), weight * 1.5))
            painter.drawLine(QLineF(centre + lean, middle - reach, centre - lean, middle + reach))


def _draw_rings(painter: QPainter, grid: Grid, content: Content, shown: range) -> None:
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
