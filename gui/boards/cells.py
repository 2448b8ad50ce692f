"""A titled strip of N cells, the part that every board is built from."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from engine.arrays import Ints
from gui.boards.content import Content, Joint, draw_map, draw_rings, draw_written
from gui.boards.grid import Grid, Needs, fit_grids, zoomed_height
from gui.boards.heading import MARGIN, draw_heading
from gui.boards.sketch.marks import Marks, coloured, draw_marks
from gui.kit.widgets import tooltip

__all__ = ["Cells", "Content", "Joint"]


class Cells(QAbstractScrollArea):
    pressed = Signal(int)  # the item
    dragged = Signal(int, int)  # from one cell to another
    zoom_asked = Signal(int, int)  # in (+1) or out (-1), around a cell

    def __init__(self, map_note: str = "") -> None:
        """`map_note` shows where the text does not fit, and `title_note` before the content's own note."""
        super().__init__()
        self.map_note, self.title_note = map_note, ""
        self.peers: Sequence[Cells] = (self,)  # those with as many cells are wrapped alike
        self.order: Ints | None = None  # of the items, for content that has none of its own
        self.solver_marks: Marks | None = None  # None where it keeps no room for them
        self.content: Content | None = None
        self.zoom = 0
        self._is_map = False  # as last painted
        self._held: int | None = None
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(self.sizePolicy().Policy.Ignored, self.sizePolicy().Policy.Ignored)
        self.verticalScrollBar().actionTriggered.connect(self._scroll_peers)

    def show_content(self, content: Content | None) -> None:
        if (
            content
            and content.items is None
            and self.order is not None
            and len(self.order) == len(content.paints)
        ):
            content = content.in_order(self.order)
        before, self.content = self.content, content
        self.setVisible(content is not None)
        if content and self.zoom and content.marks and (before is None or before.marks != content.marks):
            for peer, its in self._alike().items():
                if peer is self or not its.marks:
                    peer.scroll_to(list(content.marks)[-1])
        if not (before and content and (before.title, before.note) == (content.title, content.note)):
            self.viewport().update()
        elif not (self._is_map and content.maps_like(before)):
            self.viewport().update(self._below_heading())

    def show_solver_marks(self, marks: Marks | None) -> None:
        if marks != self.solver_marks:
            self.solver_marks = marks
            self.viewport().update(self._below_heading())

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
        alike, text = self._alike(), self.fontInfo().pixelSize()
        count, top = len(alike[self].paints), self.fontMetrics().height() + MARGIN + 2
        rooms = [cells.viewport().size() for cells in alike]
        width = max(20, min(room.width() for room in rooms) - 2 * MARGIN)
        needs = tuple(
            Needs(
                zoomed_height(count, width, max(4, room.height() - top), content.letters, text, self.zoom),
                content.letters,
                content.numbered,
                cells.solver_marks is not None,
            )
            for room, (cells, content) in zip(rooms, alike.items(), strict=True)
        )
        grids = fit_grids(count, width, needs, text, any(each.joints is not None for each in alike.values()))
        return grids[list(alike).index(self)]

    def cell_rect(self, index: int) -> QRectF:
        return self.grid().cell(index).translated(self._origin())

    def index_at(self, point: QPointF) -> int | None:
        in_view = self.content is not None and point.y() >= self._area().top()
        return self.grid().index_at(point - self._origin()) if in_view else None

    def _alike(self) -> dict["Cells", Content]:
        assert self.content is not None
        count = len(self.content.paints)
        return {
            peer: peer.content for peer in self.peers if peer.content and len(peer.content.paints) == count
        }

    def _scroll_peers(self) -> None:
        rows = self.verticalScrollBar().sliderPosition() / self.grid().height if self.content else 0
        for peer in self._alike() if self.content else ():
            if peer is not self:
                peer.verticalScrollBar().setValue(round(rows * peer.grid().height))

    def _area(self) -> QRectF:
        return QRectF(self.viewport().rect()).adjusted(
            MARGIN, self.fontMetrics().height() + MARGIN, -MARGIN, -2
        )

    def _below_heading(self) -> QRect:
        return self.viewport().rect().adjusted(0, self.fontMetrics().height(), 0, 0)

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
        self._is_map = not grid.lines
        with QPainter(self.viewport()) as painter:
            if event.rect().top() < area.top() - MARGIN:
                note = "; ".join(filter(None, [self.title_note, content.note, self.map_note * self._is_map]))
                draw_heading(painter, self, content.title, note)
            painter.setClipRect(area.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))
            painter.translate(self._origin())
            top = self.verticalScrollBar().value()
            shown = grid.between(top, top + area.height())
            marks = self.solver_marks or ()
            cell_of = content.cell_of() if marks else content.paints[:0]
            if grid.lines:
                draw_written(painter, grid, content, shown)
            else:
                draw_map(painter, grid, coloured(content.paints, marks, cell_of), shown)
            draw_rings(painter, grid, content, shown)
            draw_marks(painter, grid, marks, cell_of, shown, self.fontInfo().pixelSize())

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self.index_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None
        if self._held is not None and self.content:
            self.pressed.emit(self.content.item(self._held))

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
