"""The plot's legend. A click on a solver hides it or brings it back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QLineF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPen

from engine.wording import clipped


class Key(NamedTuple):
    name: str
    pen: QPen
    symbol: str | None = None
    has_line: bool = True
    filled: bool = True
    shown: bool | None = None  # None unless it toggles


class Legend(pg.GraphicsWidget):  # type: ignore[misc]
    """pyqtgraph's own floats over the data, takes names for HTML, and toggles one item where a solver has five."""

    toggled = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[Key] = ()
        self._font, self._ink, self._line = QFont(), "", 1.0

    def show_keys(self, keys: Sequence[Key], font: QFont, ink: str) -> None:
        metrics = QFontMetrics(font)
        self.keys, self._font, self._ink, self._line = keys, font, ink, metrics.height() * 1.3
        widest = max((metrics.horizontalAdvance(clipped(key.name, 28)) for key in keys), default=0)
        self.setFixedWidth(widest + 2.6 * self._line)
        self.update()

    def row(self, index: int) -> QRectF:
        return QRectF(0, index * self._line, self.size().width(), self._line)

    def paint(self, painter: QPainter, *_: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        for index, key in enumerate(self.keys):
            area, unit = self.row(index), self._line
            painter.setOpacity(0.35 if key.shown is False else 1)
            painter.setPen(pg.mkPen(self._ink))
            painter.drawText(
                area.adjusted(2.3 * unit, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, clipped(key.name, 28)
            )
            painter.setPen(key.pen)
            if key.has_line:
                painter.drawLine(QLineF(0.6 * unit, area.center().y(), 2 * unit, area.center().y()))
            painter.save()
            painter.translate(1.3 * unit, area.center().y())
            brush = pg.mkBrush(key.pen.color() if key.filled else None)
            drawSymbol(painter, key.symbol, unit * (0.42 if key.has_line else 0.6), key.pen, brush)
            painter.restore()

    def mouseClickEvent(self, event: Any) -> None:
        index = int(event.pos().y() // self._line)
        if 0 <= index < len(self.keys) and self.keys[index].shown is not None:
            event.accept()
            self.toggled.emit(self.keys[index].name)
