"""Each player's colour and symbol."""

from functools import cache
from typing import NamedTuple

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QTransform

from gui.kit.theme import DARK, Colours

# The first are drawn solid, and then the same again in outline.
SHAPES = ("o", "s", "t1", "d", "p", "t", "h", "star", "t2", "+", "t3")
SHAPES_BEYOND = ("arrow_up", "arrow_right", "arrow_down", "arrow_left")
GOLDEN_TURN = 0.381966  # of the colour wheel: steps of it never come back to one hue


class Look(NamedTuple):
    colour: str
    shape: str
    solid: bool = True

    def draw(self, painter: QPainter, at: QPointF, size: float, paper: str) -> None:
        painter.setPen(QPen(QColor(paper if self.solid else self.colour), size / (16 if self.solid else 8)))
        painter.setBrush(QColor(self.colour if self.solid else paper))
        painter.drawPath(outline(self.shape, size).translated(at))


@cache
def outline(shape: str, size: float) -> QPainterPath:
    path: QPainterPath = Symbols[shape]
    bounds = path.boundingRect()
    scale = size * (1 if shape in "osh" else 1.2) / max(bounds.width(), bounds.height())
    return QTransform.fromScale(scale, scale).map(path.translated(-bounds.center()))


@cache
def look_of(index: int, theme: Colours) -> Look:
    kinds = [
        (shape, solid) for shapes in (SHAPES, SHAPES_BEYOND) for solid in (True, False) for shape in shapes
    ]
    if index < len(theme.series):
        return Look(theme.series[index], *kinds[index])
    lightness = (0.32, 0.46, 0.39)[index % 3] + 0.26 * (theme is DARK)
    colour = QColor.fromHslF(index * GOLDEN_TURN % 1, (0.85, 0.55)[index % 2], lightness)
    return Look(colour.name(), *kinds[index % len(kinds)])


@cache
def icon_of(index: int, theme: Colours) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.paper))
        painter.drawRoundedRect(picture.rect(), 6, 6)
        look_of(index, theme).draw(painter, QPointF(16, 16), 20, theme.paper)
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)  # or a selected row would tint it
    return icon
