"""The players' curves, painted by one item: pyqtgraph's own, at six a player, take too long to make."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from engine.arrays import Floats
from engine.experiments.sample import Curve
from gui.kit.theme import LIGHT, Colours
from gui.scaling.looks import Look, outline
from gui.scaling.series import Point

CROWD = 8  # with more players, only the chosen one has its band
MOST_MARKED, MOST_DRAWN = (
    600,
    1600,
)  # points of all players; past the first a line is thin and has few symbols
MOST_SYMBOLS, MOST_FLAGS = 350, 300  # the flags are the rings and crosses
REACH = 14  # pixels within which the mouse is on a point
SAME = 3  # pixels within which two points coincide


class Trace(NamedTuple):
    name: str
    look: Look
    n: Floats
    at: Curve  # as places on the axes, or in pixels
    worst_label: str = ""  # for a player with one size


class Curves(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, box: pg.ViewBox, weight: float) -> None:
        super().__init__()
        self.chosen: str | None = None
        self._box, self._weight = box, weight
        self._traces: Sequence[Trace] = ()
        self._theme, self._font, self._side_by_side = LIGHT, QFont(), False
        self._laid_out: tuple[object, list[Trace]] = None, []
        self.setParentItem(box)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)  # the axes repaint the plot as they settle
        box.sigResized.connect(lambda: (self.prepareGeometryChange(), self.update()))

    def show_traces(
        self, traces: Sequence[Trace], theme: Colours, font: QFont, side_by_side: bool = False
    ) -> None:
        """`side_by_side` is for a sweep of one size."""
        self._traces, self._theme, self._font, self._side_by_side = traces, theme, font, side_by_side
        self._laid_out = None, []
        self.update()

    def choose(self, name: str | None) -> None:
        if name != self.chosen and len(self._traces) > CROWD:
            self.update()
        self.chosen = name

    def position_of(self, point: Point) -> QPointF:
        """Of its mean, in the scene."""
        trace = next(trace for trace in self._in_pixels() if trace.name == point.solver)
        place = int(np.searchsorted(trace.n, point.n))
        return QPointF(self.mapToScene(QPointF(trace.at.n[place], trace.at.mean[place])))

    def point_at(self, position: QPointF) -> Point | None:
        at, nearest, reach = self.mapFromScene(position), None, float(REACH)
        for name, _, sizes, curve, _ in self._in_pixels():
            heights = np.array([curve.mean, curve.most, curve.failed])
            distances = np.nan_to_num(np.hypot(curve.n - at.x(), heights - at.y()), nan=np.inf).min(axis=0)
            if len(distances) and distances.min() < reach:
                nearest, reach = Point(name, int(sizes[distances.argmin()])), distances.min()
        return nearest

    def boundingRect(self) -> QRectF:
        return QRectF(self._box.rect())

    def paint(self, painter: QPainter, *_: Any) -> None:
        traces = self._in_pixels()
        sparse = [trace for trace in traces if self._is_sparse(trace)]
        dense = [_thinned(trace, MOST_DRAWN // len(traces)) for trace in traces if not self._is_sparse(trace)]
        painter.setFont(self._font)
        for trace in dense:
            self._band(painter, trace, Qt.PenStyle.SolidLine)
            self._line(painter, trace.at.n, trace.at.mean, self._pen(trace.look.colour, 1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for trace in sparse:
            self._band(painter, trace, Qt.PenStyle.DotLine)
        self._means(painter, sparse)
        for trace in traces:
            if trace.name == self.chosen and len(traces) > CROWD and self._is_sparse(trace):
                self._line(painter, trace.at.n, trace.at.mean, self._pen(trace.look.colour, 3.5))
        for place, trace in enumerate(dense):  # a few symbols each, at sizes of its own
            stride = max(1, len(trace.n) // 4)
            self._symbols(painter, trace, slice(place * stride // len(dense), None, stride))
        stride = sum(len(trace.n) for trace in sparse) // MOST_SYMBOLS + 1
        for place, trace in enumerate(sparse):
            self._symbols(painter, trace, slice(place % stride % max(1, len(trace.n)), None, stride))
        for trace in *dense, *sparse:
            self._flags(painter, trace)

    def _is_sparse(self, trace: Trace) -> bool:
        return len(trace.n) <= min(100, max(30, MOST_MARKED // len(self._traces)))

    def _in_pixels(self) -> list[Trace]:
        (left, right), (low, high) = self._box.viewRange()
        wide, tall = self._box.width(), self._box.height()
        if self._laid_out[0] != (frame := (left, right, low, high, wide, tall)):
            traces = []
            for place, trace in enumerate(self._traces):
                x, mean, least, most, over, failed = trace.at
                x = (x - left) / (right - left) * wide
                if self._side_by_side:
                    x = np.full_like(x, wide * (place + 0.5) / len(self._traces))
                mean, least, most, failed = (
                    (high - y) / (high - low) * tall for y in (mean, least, most, failed)
                )
                traces.append(trace._replace(at=Curve(x, mean, least, most, over, failed)))
            self._part_coinciding([trace for trace in traces if self._is_sparse(trace)], wide)
            self._laid_out = frame, traces
        return self._laid_out[1]

    def _part_coinciding(self, traces: Sequence[Trace], wide: float) -> None:
        """Points that would hide each other are moved a little apart along the x axis."""
        groups: dict[tuple[float, float], list[tuple[Floats, int]]] = defaultdict(list)
        for trace in traces:
            heights = np.where(np.isnan(trace.at.mean), trace.at.failed, trace.at.mean) // SAME
            for place, spot in enumerate(zip(trace.at.n.tolist(), heights.tolist(), strict=True)):
                groups[spot].append((trace.at.n, place))
        for (x, _), group in groups.items():
            if len(group) > 1:
                step = min(9 * self._weight, wide / 12 / len(group))
                span = step * (len(group) - 1)
                first = min(max(x - span / 2, 6), wide - 6 - span)
                for turn, (across, place) in enumerate(group):
                    across[place] = first + turn * step

    def _band(self, painter: QPainter, trace: Trace, edge: Qt.PenStyle) -> None:
        at = trace.at
        x, least, most = (column[~np.isnan(at.most)] for column in (at.n, at.least, at.most))
        tint = QColor(trace.look.colour)
        tint.setAlpha(50)
        if len(x) == 1:
            half = min(14 * self._weight, self._box.width() / len(self._traces) / 3)
            painter.fillRect(QRectF(x[0] - half, most[0], 2 * half, least[0] - most[0]), tint)
            painter.setPen(self._pen(trace.look.colour, 2))
            painter.drawLine(QLineF(x[0] - half, most[0], x[0] + half, most[0]))
            if self._side_by_side and len(self._traces) <= CROWD:
                painter.setPen(QColor(self._theme.ink))
                painter.drawText(QPointF(x[0] + half + 4, most[0] + 4), trace.worst_label)
        elif len(x) and (len(self._traces) <= CROWD or trace.name == self.chosen):
            painter.fillPath(pg.arrayToQPath(np.r_[x, x[::-1]], np.r_[most, least[::-1]]), tint)
            self._line(painter, x, most, self._pen(trace.look.colour, 1, edge))

    def _means(self, painter: QPainter, traces: Sequence[Trace]) -> None:
        """Stretches that coincide take turns along their length, so that each colour shows."""
        groups: dict[tuple[float, ...], list[tuple[str, QLineF]]] = defaultdict(list)
        for trace in traces:
            solved = ~np.isnan(trace.at.mean)
            n, x, y = (column[solved].tolist() for column in (trace.n, trace.at.n, trace.at.mean))
            for a in range(len(n) - 1):
                stretch = trace.look.colour, QLineF(x[a], y[a], x[a + 1], y[a + 1])
                groups[n[a], n[a + 1], y[a] // SAME, y[a + 1] // SAME].append(stretch)
        for group in groups.values():
            for turn, (colour, line) in enumerate(group):
                pen = self._pen(colour, 2 if len(self._traces) <= CROWD else 1)
                if len(group) > 1:
                    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                    pen.setDashPattern([4, 4 * (len(group) - 1)])
                    pen.setDashOffset(4 * turn)
                painter.setPen(pen)
                painter.drawLine(line)

    def _symbols(self, painter: QPainter, trace: Trace, chosen: slice) -> None:
        for at in _points(trace.at.n[chosen], trace.at.mean[chosen]):
            trace.look.draw(painter, at, 8 * self._weight, self._theme.paper)

    def _flags(self, painter: QPainter, trace: Trace) -> None:
        x, _, _, most, over, failed = trace.at
        size, room = 7, max(20, MOST_FLAGS // len(self._traces))
        if self._is_sparse(trace):
            size = 14 if len(self._traces) <= CROWD else 11
        for shape, points in ("o", _points(x[over], most[over])), ("x", _points(x, failed)):
            painter.setPen(self._pen(self._theme.bad, 1.5 if shape == "o" and size == 14 else 1))
            painter.setBrush(QColor(trace.look.colour) if shape == "x" else Qt.BrushStyle.NoBrush)
            path = outline(shape, size * self._weight * (1 if shape == "o" else 0.7))
            for at in points[:: len(points) // room + 1]:
                painter.drawPath(path.translated(at))

    def _line(self, painter: QPainter, x: Floats, y: Floats, pen: QPen) -> None:
        painter.setPen(pen)
        painter.drawPolyline(_points(x, y))

    def _pen(self, colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        return QPen(QColor(colour), width * self._weight, style)


def _points(x: Floats, y: Floats) -> list[QPointF]:
    known = ~np.isnan(y)
    return list(map(QPointF, x[known].tolist(), y[known].tolist()))


def _thinned(trace: Trace, most: int) -> Trace:
    """Points that lie close along the x axis become one, which keeps their best and their worst."""
    x, mean, least, worst, over, failed = trace.at
    _, starts = np.unique((x - x[0]) * max(most, 50) // max(x[-1] - x[0], 1), return_index=True)
    known = np.add.reduceat(~np.isnan(mean), starts, dtype=float)
    at = Curve(
        np.add.reduceat(x, starts) / np.diff(starts, append=len(x)),
        np.add.reduceat(np.nan_to_num(mean), starts) / np.where(known > 0, known, np.nan),
        np.fmax.reduceat(least, starts),  # pixels count downwards
        np.fmin.reduceat(worst, starts),
        np.logical_or.reduceat(over, starts),
        np.fmin.reduceat(failed, starts),
    )
    return trace._replace(n=trace.n[starts], at=at)
