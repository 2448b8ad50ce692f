"""A titled picture of columns and rows that can be zoomed until each is readable, and dragged about."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolTip, QWidget

from engine.arrays import Floats
from gui.boards.grid import MOST_ZOOM
from gui.boards.heading import MARGIN, draw_heading
from gui.kit.theme import colours
from gui.kit.widgets import tooltip

LARGEST_PITCH = 6  # in font sizes, before any zoom
LEAST_ZOOM = 2  # how much the last level enlarges a picture that was readable already


class ZoomView(QWidget):
    """A place is (x, y) in columns and rows from the top left corner. An item is whatever a subclass draws."""

    pressed = Signal(int)
    zoom_asked = Signal(int)  # in (+1) or out (-1)

    def __init__(self) -> None:
        super().__init__()
        self.title = self.note = self.map_note = ""
        self.zoom = 0
        self._extent, self._middle = np.ones(2), np.zeros(2)
        self._followed: tuple[float, float] | None = None
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def set_zoom(self, zoom: int) -> None:
        if not self.zoom and self._followed is not None:
            self._middle = np.array(self._followed)
        self.zoom = zoom
        self.update()

    def frame(self, columns: float, rows: float, followed: tuple[float, float] | None) -> None:
        """Sets the picture's size. Zoomed in, the view goes to the `followed` place when that moves out of it."""
        self._extent = np.array([columns, rows], float)
        moved = followed is not None and followed != self._followed
        if moved and not self.area().contains(QPointF(*self.to_pixels(np.array(followed)))):
            self._middle = np.array(followed)
        self._followed = followed
        self.update()

    def area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(MARGIN, self.fontMetrics().height() + MARGIN, -MARGIN, -2)

    def pitch(self) -> Floats:
        """The pixels from one column, and from one row, to the next."""
        fitted = self.fitted(
            np.minimum(self._room() / self._extent, LARGEST_PITCH * self.fontInfo().pixelSize())
        )
        growth = np.maximum(LEAST_ZOOM, self.readable_pitch() / fitted)
        return np.asarray(fitted * growth ** (self.zoom / MOST_ZOOM))

    def to_pixels(self, places: Floats) -> Floats:
        centre = self.area().center()
        return np.asarray((places - self._shown_middle()) * self.pitch() + (centre.x(), centre.y()))

    def to_place(self, point: QPointF) -> Floats:
        offset = point - self.area().center()
        return np.asarray(self._shown_middle() + (offset.x(), offset.y()) / self.pitch())

    def _room(self) -> Floats:
        area = self.area()
        return np.maximum(1.0, [area.width(), area.height()])

    def _shown_middle(self) -> Floats:
        half = np.minimum(self._room() / self.pitch(), self._extent) / 2
        return np.asarray(np.clip(self._middle, half, self._extent - half))

    # For subclasses

    def fitted(self, pitch: Floats) -> Floats:
        return pitch

    def readable_pitch(self) -> float:
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def item_at(self, point: QPointF) -> int | None:
        raise NotImplementedError

    def tip(self, item: int) -> str:
        raise NotImplementedError

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        small = self.pitch().min() < self.readable_pitch() / 2
        advice = "drag to move" if self.zoom else self.map_note * bool(small)
        with QPainter(self) as painter:
            draw_heading(painter, self, self.title, "; ".join(filter(None, [self.note, advice])))
            painter.setClipRect(QRectF(self.rect()).adjusted(0, self.fontMetrics().height() + 1, 0, 0))
            painter.save()
            self.draw(painter)
            painter.restore()
            self._draw_position(painter)

    def _draw_position(self, painter: QPainter) -> None:
        """A bar along the bottom and the right side shows which part is in view."""
        area, share = self.area(), self._room() / self.pitch() / self._extent
        start, length = (self._shown_middle() / self._extent - share / 2) * self._room(), share * self._room()
        colour = QColor(colours().muted)
        if share[0] < 0.999:
            painter.fillRect(QRectF(area.left() + start[0], self.height() - 3, max(8, length[0]), 3), colour)
        if share[1] < 0.999:
            painter.fillRect(QRectF(self.width() - 3, area.top() + start[1], 3, max(8, length[1])), colour)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        moved = event.position() - self._pressed_at
        if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
            self._pressed_at, self._dragging = event.position(), True
            self._move_by(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = event.button() == Qt.MouseButton.LeftButton and not self._dragging
        self._pressed_at = None
        if clicked and (item := self.item_at(event.position())) is not None:
            self.pressed.emit(item)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = QPointF(event.angleDelta())
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            held = self.to_place(event.position())
            self.zoom_asked.emit(1 if turn.y() > 0 else -1)
            self._middle = self._shown_middle() + held - self.to_place(event.position())
        else:
            sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._move_by((QPointF(turn.y(), turn.x()) if sideways else turn) / 2)

    def _move_by(self, pixels: QPointF) -> None:
        self._middle = self._shown_middle() - (pixels.x(), pixels.y()) / self.pitch()
        self.update()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        item = self.item_at(QPointF(event.pos()))
        text = f"{self.title}\n{self.note}".strip() if item is None else self.tip(item)
        QToolTip.showText(event.globalPos(), tooltip(text), self)
        return True
