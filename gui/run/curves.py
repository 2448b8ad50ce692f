"""What the timeline plots: the uncertainty left, the solver's own progress, and the wasted queries."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from engine.arrays import Floats, Ints
from engine.wording import clipped
from gui.boards.writing import Face, face
from gui.kit.theme import colours
from gui.run.session import Session

MOST_POINTS = 400
STRIP = 4  # pixels: the height of the wasted queries' strip, and the width over which they are counted


class Plot(NamedTuple):
    painter: QPainter
    area: QRectF
    span: int  # the step at its right edge

    def points(self, steps: Ints, shares: Floats) -> list[QPointF]:
        xs = self.area.left() + steps * self.area.width() / self.span
        return list(map(QPointF, xs.tolist(), (self.area.bottom() - self.area.height() * shares).tolist()))

    def line(self, points: list[QPointF], colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        self.painter.setPen(QPen(QColor(colour), 1.6, style))
        self.painter.drawPolyline(QPolygonF(points))


def draw_curves(plot: Plot, session: Session, pixels: int) -> None:
    theme, beside = colours(), session.beside
    plot.painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    knowledge, ours = session.knowledge, _uncertainty(plot, session)
    key = [("uncertainty left: " + ("not known" if knowledge else "working it out…"), theme.muted)]
    is_exact, others = False, list[QPointF]()
    if knowledge and ours:
        fill = QColor(theme.proved)
        fill.setAlpha(50)
        plot.painter.setPen(Qt.PenStyle.NoPen)
        plot.painter.setBrush(fill)
        corner = QPointF(ours[-1].x(), plot.area.bottom())
        plot.painter.drawPolygon(QPolygonF([plot.area.bottomLeft(), *ours, corner]))
        plot.line(ours, theme.proved)
        is_exact = bool(knowledge.exact[: session.shown_last + 1].all())
        key = [("uncertainty left" + ("" if is_exact else ", an upper bound"), theme.muted)]
        if _draw_wasted(plot, np.flatnonzero(knowledge.wasted[: session.shown_last + 1])):
            key.append(("▮ wasted", theme.bad))
    if beside:
        plot.line(others := _uncertainty(plot, beside), theme.accent)
        key += [
            (f"— {clipped(each.record.player, 24)}", colour)
            for each, colour in ((session, theme.proved), (beside, theme.accent))
        ]
    elif not is_exact and (others := _left_to_do(plot, session)):
        plot.line(others, theme.belief, Qt.PenStyle.DashLine)
        key.append(("- - left to do, by the solver's belief", theme.belief))
    _draw_key(plot, key, [ours, others], face(pixels))


def _draw_key(plot: Plot, key: list[tuple[str, str]], curves: list[list[QPointF]], lettering: Face) -> None:
    """In the corner that the curves cross least."""
    area, widths = plot.area, [lettering.width(text + "    ") for text, _ in key]
    width = min(area.width() - 10, sum(widths))
    places = [
        QRectF(left, top, width, lettering.height)
        for top in (area.bottom() - STRIP - lettering.height, area.top())
        for left in (area.left() + 10, area.right() - width)
    ]
    line = min(places, key=lambda place: sum(_crossing(curve, place) for curve in curves if curve))
    for (text, colour), width in zip(key, widths, strict=True):
        lettering.write(plot.painter, line, text, colour)
        line.setLeft(min(line.right(), line.left() + width))


def _crossing(curve: list[QPointF], place: QRectF) -> int:
    """At how many of a hundred points across the place the curve is in it."""
    xs, ys = np.array([point.toTuple() for point in curve]).T
    heights = np.interp(np.linspace(place.left(), place.right(), 100), xs, ys, right=np.inf)
    return int(np.count_nonzero(np.abs(heights - place.center().y()) < place.height() / 2))


def _steps(last: int) -> Ints:
    return np.linspace(0, last, min(last + 1, MOST_POINTS)).round().astype(int)


def _uncertainty(plot: Plot, session: Session) -> list[QPointF]:
    knowledge = session.knowledge
    if knowledge is None or np.isnan(knowledge.bits).all():
        return []
    steps = _steps(
        session.shown_last if knowledge.steps == session.count else min(knowledge.steps, session.shown_last)
    )
    bits = np.nan_to_num(knowledge.bits[np.minimum(steps, knowledge.steps)])
    return plot.points(steps, bits / max(bits.max(), 1e-9))


def _left_to_do(plot: Plot, session: Session) -> list[QPointF]:
    drawings, steps = session.record.notes.drawings, _steps(session.shown_last)
    if drawings.progress(session.shown_last) is None:
        return []
    reports = map(drawings.progress, steps.tolist())
    return plot.points(steps, np.array([1 - each.done / each.total if each else 1.0 for each in reports]))


def _draw_wasted(plot: Plot, wasted: Ints) -> bool:
    """A tick for each where there is room, and otherwise a strip that is as dark as they are dense."""
    area, colour = plot.area, QColor(colours().bad)
    pitch = area.width() / plot.span
    together = max(1, round(STRIP / pitch))
    bins, counts = np.unique(wasted // together, return_counts=True)
    for index, count in zip(bins.tolist(), counts.tolist(), strict=True):
        left, width = area.left() + index * together * pitch, together * pitch
        left, width = (left - 1, 2) if together == 1 else (round(left), round(left + width) - round(left))
        colour.setAlphaF(0.08 + 0.92 * (count / together) ** 1.5)
        plot.painter.fillRect(QRectF(left, area.bottom() - STRIP, width, STRIP).intersected(area), colour)
    return bool(len(wasted))
