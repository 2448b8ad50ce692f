"""A bar chart, with the front that has passed some of its bars."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from engine.arrays import Floats
from engine.figures import Bars
from gui.boards.sketch.lines import written
from gui.boards.writing import CENTRE, LEFT, RIGHT, SMALLEST_TEXT, face
from gui.kit.theme import colours

MOST_APART = 40  # more bars than this are drawn as one outline
MOST_SAMPLES = 150
WIDEST = 70


def draw_bars(painter: QPainter, area: QRectF, bars: Bars, pixels: int) -> None:
    count, theme, lettering = len(bars.heights), colours(), face(max(SMALLEST_TEXT, pixels - 2))
    if not count:
        return
    values = np.maximum(0, bars.heights)
    heights = np.log1p(values) if bars.log else values
    pitch = min(WIDEST, area.width() / count)
    numbers = [written(value) for value in bars.heights[:MOST_APART]]
    is_numbered = count <= MOST_APART and max(map(lettering.width, numbers)) < pitch
    lines_above = 1 + (is_numbered and bars.front is not None)
    plot = area.adjusted(0, lines_above * lettering.height, 0, -lettering.height)
    plot.setWidth(pitch * count)
    tops = plot.bottom() - heights / (heights.max() or 1) * plot.height()
    front = count if bars.front is None else max(0, min(count, bars.front))
    pale = QColor(theme.belief)
    pale.setAlpha(80)
    for first, last, colour in (0, front, QColor(theme.belief)), (front, count, pale):
        _fill(painter, plot, tops, range(first, last), colour)
    lit = [index for index in bars.lit[:MOST_APART] if index < count]
    for index in lit:
        bar = QRectF(plot.left() + index * pitch, tops[index], max(2, pitch - 2), plot.bottom() - tops[index])
        painter.fillRect(bar.adjusted(0, -1, 0, 0), QColor(theme.query))
    painter.fillRect(QRectF(plot.left(), plot.bottom(), plot.width(), 1), QColor(theme.line))

    above = QRectF(area.left(), area.top(), area.width(), lettering.height)
    below = QRectF(plot.left(), plot.bottom() + 1, plot.width(), lettering.height)
    if is_numbered:
        for index, number in enumerate(numbers):
            spot = QRectF(
                plot.left() + index * pitch - 1, tops[index] - lettering.height, pitch, lettering.height
            )
            lettering.write(painter, spot, number, theme.ink, CENTRE)
    else:
        scale = f"up to {written(float(values.max()))}" + ", log scale" * bars.log
        lettering.write(painter, above, scale, theme.muted, RIGHT if front < count / 2 else LEFT)
    labels = [written(label) for label in bars.labels] if count <= MOST_APART else []
    if labels and max(map(lettering.width, labels)) < pitch:
        for index, label in enumerate(labels):
            spot = QRectF(plot.left() + index * pitch - 1, below.top(), pitch, below.height())
            lettering.write(painter, spot, label, theme.muted, CENTRE)
    elif bars.labels:
        for label, side in (bars.labels[0], LEFT), (bars.labels[-1], RIGHT):
            lettering.write(painter, below, written(label), theme.muted, side)
    if bars.front is not None:
        x, width = plot.left() + front * pitch, lettering.width("front") + 6
        painter.setPen(QPen(QColor(theme.ink), 1.5))
        painter.drawLine(QLineF(x, area.top() + 2, x, plot.bottom()))
        spot = QRectF(x if x + width < area.right() else x - width, area.top(), width, lettering.height)
        lettering.write(painter, spot, "front", theme.ink, CENTRE)


def _fill(painter: QPainter, plot: QRectF, tops: Floats, some: range, colour: QColor) -> None:
    pitch = plot.width() / len(tops)
    if len(tops) <= MOST_APART:
        for index in some:
            left = plot.left() + index * pitch
            painter.fillRect(QRectF(left, tops[index], pitch - 2, plot.bottom() - tops[index]), colour)
    elif some:
        edges = np.unique(np.linspace(some.start, some.stop, MOST_SAMPLES).round().astype(int))
        highest = np.minimum.reduceat(tops[: some.stop], edges[:-1])
        xs, ys = (plot.left() + edges * pitch).repeat(2), [plot.bottom(), *highest.repeat(2), plot.bottom()]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon(QPolygonF(list(map(QPointF, xs.tolist(), ys))))
