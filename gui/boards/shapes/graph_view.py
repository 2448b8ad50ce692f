"""Numbered nodes and the edges between them: dots and lines from afar, labelled discs from close by."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from engine.arrays import Floats, Ints
from gui.boards.paints import Paints, ink_on
from gui.boards.shapes.many import draw_dots, draw_lines
from gui.boards.shapes.zoom_view import ZoomView
from gui.boards.writing import SMALLEST_TEXT, letter_width
from gui.kit.theme import colours, fixed_font

MOST_LINES = 2500  # of one kind in view; more are thinned out evenly
MOST_FINE_LINES = 200
MOST_RINGS = 200
MOST_DRAWN_DISCS = 40  # more are copied from a picture, which is quicker but less sharp in a PDF
DISC_SHARE = 0.8  # of the distance between nodes


class Edges(NamedTuple):
    ends: Ints  # a row for each, with nodes counted from 0
    colour: str
    weight: float = 1
    dashed: bool = False


@dataclass
class Network:
    title: str
    note: str
    places: Floats
    paints: Paints
    edges: Sequence[Edges]  # the last on top
    tip: Callable[[int], str]
    marks: Mapping[int, str] = field(default_factory=dict)  # nodes ringed in a colour
    captions: Sequence[str] = ()  # a word beside each node


class GraphView(ZoomView):
    def __init__(self) -> None:
        super().__init__()
        self.network: Network | None = None

    def show_network(self, network: Network | None) -> None:
        self.network = network
        self.setVisible(network is not None)
        if network is not None:
            self.title, self.note = network.title, network.note
            followed = tuple(network.places[list(network.marks)[-1]]) if network.marks else None
            columns, rows = network.places.max(axis=0) + 0.5
            self.frame(columns, rows, followed)

    def node_centre(self, node: int) -> QPointF:
        assert self.network is not None
        return QPointF(*self.to_pixels(self.network.places[node]))

    def readable_pitch(self) -> float:
        return self._width_per_text_pixel() * self.fontInfo().pixelSize() / DISC_SHARE * 1.1

    def item_at(self, point: QPointF) -> int | None:
        if self.network is None:
            return None
        distances = np.hypot(*(self.to_pixels(self.network.places) - (point.x(), point.y())).T)
        return int(distances.argmin()) if distances.min() <= self._diameter() / 2 + 5 else None

    def tip(self, item: int) -> str:
        assert self.network is not None
        return self.network.tip(item)

    def draw(self, painter: QPainter) -> None:
        network = self.network
        if network is None:
            return
        points, diameter = self.to_pixels(network.places), self._diameter()
        text = int(min(diameter / self._width_per_text_pixel(), 1.4 * self.fontInfo().pixelSize()))
        labelled = text >= SMALLEST_TEXT
        for edges in network.edges:
            self._draw_edges(painter, points, edges, labelled)
        corner = np.array([self.width(), self.height()]) + diameter
        shown = np.flatnonzero(((points > -diameter) & (points < corner)).all(axis=1))
        if labelled:
            self._draw_discs(painter, network, points, shown, diameter, text)
        else:
            for paint in np.unique(network.paints).tolist():
                colour = QColor(colours().muted) if paint == QColor(colours().blank).rgba() else QColor(paint)
                draw_dots(painter, points[shown[network.paints[shown] == paint]], colour, diameter * 2 // 3)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        radius = max(5, diameter / 2 + 1.5)
        for node, ring in list(network.marks.items())[-MOST_RINGS:]:
            painter.setPen(QPen(QColor(ring), 3))
            painter.drawEllipse(QPointF(*points[node]), radius, radius)

    def _width_per_text_pixel(self) -> float:
        count = len(self.network.places) if self.network else 1
        return letter_width() * max(2, len(str(count))) + 0.5

    def _diameter(self) -> int:
        return int(min(max(2, DISC_SHARE * self.pitch().min()), 3.2 * self.fontInfo().pixelSize()))

    def _draw_edges(self, painter: QPainter, points: Floats, edges: Edges, close_by: bool) -> None:
        starts, ends = points[edges.ends[:, 0]], points[edges.ends[:, 1]]
        in_view = (np.maximum(starts, ends) > 0) & (np.minimum(starts, ends) < (self.width(), self.height()))
        lines = np.hstack([starts, ends])[in_view.all(axis=1)]
        lines = lines[:: len(lines) // MOST_LINES + 1]
        # Smooth or wide lines take time by their length, and hair lines hardly any.
        length = np.minimum(np.abs(lines[:, 2:] - lines[:, :2]).max(axis=1), self.width()).sum()
        fine = bool(length < 12_000 and len(lines) <= MOST_FINE_LINES)
        pen = QPen(QColor(edges.colour), edges.weight * (1.5 if close_by else 1) if fine else 0)
        pen.setStyle(Qt.PenStyle.DashLine if edges.dashed else Qt.PenStyle.SolidLine)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, fine)
        painter.setPen(pen)
        draw_lines(painter, lines)

    def _draw_discs(
        self, painter: QPainter, network: Network, points: Floats, shown: Ints, diameter: int, text: int
    ) -> None:
        corners = (points[shown] - diameter / 2).round().astype(int).tolist()
        rim, centred = colours().muted, int(Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip)
        painter.setFont(fixed_font(text, bold=text > 13))
        for paint in np.unique(network.paints[shown]).tolist():
            alike = np.flatnonzero(network.paints[shown] == paint).tolist()
            areas = {int(shown[i]): QRectF(corners[i][0], corners[i][1], diameter, diameter) for i in alike}
            picture = _disc(paint, rim, diameter, self.devicePixelRatioF())
            for area in areas.values():
                if len(shown) <= MOST_DRAWN_DISCS:
                    _draw_disc(painter, area, paint, rim)
                else:
                    painter.drawPixmap(area.topLeft(), picture)
            painter.setPen(ink_on(paint))
            for node, area in areas.items():
                painter.drawText(area, centred, str(node + 1))
        if network.captions:
            painter.setFont(fixed_font(max(SMALLEST_TEXT + 1, text * 0.8), bold=True))
            painter.setPen(QColor(colours().query))
            painter.setBackground(QColor(colours().paper))
            painter.setBackgroundMode(Qt.BGMode.OpaqueMode)
            for node, (x, y) in zip(shown.tolist(), corners, strict=True):
                painter.drawText(x + diameter + 1, y + 6, network.captions[node])


def _draw_disc(painter: QPainter, area: QRectF, paint: int, rim: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(rim))
    painter.setBrush(QColor(paint))
    painter.drawEllipse(area.adjusted(0.5, 0.5, -0.5, -0.5))


@lru_cache(maxsize=64)
def _disc(paint: int, rim: str, diameter: int, ratio: float) -> QPixmap:
    picture = QPixmap(round(diameter * ratio), round(diameter * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        _draw_disc(painter, QRectF(0, 0, diameter, diameter), paint, rim)
    return picture
