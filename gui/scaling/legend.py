"""The plot's legend. A click on a player hides it or brings it back."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from gui.kit.theme import LIGHT, Colours
from gui.scaling.looks import Look

SHARES = (0.22, 0.34)  # the most of the plot's width that it takes, in one column and in two


class Key(NamedTuple):
    name: str
    pen: QPen | None
    look: Look | None = None
    shown: bool | None = None  # None unless it toggles


class Legend(pg.GraphicsWidget):  # type: ignore[misc]
    """pyqtgraph's own floats over the data, takes names for HTML, and grows without bound."""

    toggled = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[Key] = ()  # those that have room
        self._all: Sequence[Key] = ()
        self._font, self._theme = QFont(), LIGHT
        self._line, self._wide, self._rows = 1.0, 1.0, 1

    def show_keys(self, keys: Sequence[Key], font: QFont, theme: Colours) -> None:
        self._all, self._font, self._theme = keys, font, theme

    def fit(self, plot_width: float, plot_height: float) -> None:
        metrics, keys = QFontMetrics(self._font), self._all
        height = plot_height - 3 * metrics.height()
        room = max(4, int(height // metrics.height()))
        columns = 1 if len(keys) <= room else 2
        if len(keys) > 2 * room:
            others = [key for key in keys if key.shown is None]
            named = max(0, 2 * room - len(others) - 1)
            keys = [*keys[:named], Key(f"{len(keys) - len(others) - named} more in the table", None), *others]
        self.keys, self._rows = keys, max(1, math.ceil(len(keys) / columns))
        self._line = max(metrics.height(), min(metrics.height() * 1.3, height / self._rows))
        widest = max((metrics.horizontalAdvance(key.name) for key in keys), default=0) + 2.5 * self._line
        self._wide = min(widest, plot_width * SHARES[columns - 1] / columns)
        self.setFixedWidth(columns * self._wide)
        self.update()

    def row(self, index: int) -> QRectF:
        across, down = divmod(index, self._rows)
        return QRectF(across * self._wide, down * self._line, self._wide, self._line)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self.size().width(), max(self.size().height(), self._rows * self._line))

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        for index, key in enumerate(self.keys):
            area, unit = self.row(index), self._line
            text, middle = (
                area.adjusted(2.3 * unit, 0, 0, 0),
                QPointF(area.left() + 1.3 * unit, area.center().y()),
            )
            painter.setOpacity(0.35 if key.shown is False else 1)
            painter.setPen(QColor(self._theme.ink))
            name = painter.fontMetrics().elidedText(key.name, Qt.TextElideMode.ElideMiddle, int(text.width()))
            painter.drawText(text, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, name)
            if key.pen:
                painter.setPen(key.pen)
                painter.drawLine(QLineF(-0.7 * unit, 0, 0.7 * unit, 0).translated(middle))
            if key.look:
                key.look.draw(painter, middle, unit * (0.45 if key.pen else 0.55), self._theme.paper)

    def mouseClickEvent(self, event: Any) -> None:
        for index, key in enumerate(self.keys):
            if key.shown is not None and self.row(index).contains(event.pos()):
                event.accept()
                self.toggled.emit(key.name)
