"""The run from end to end: its phases, the uncertainty left after each query, and the cursor to drag."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui.kit.theme import colours
from gui.kit.widgets import tooltip
from gui.run.session import Session

INSET = 7  # room for the cursor's knob at either end


class Timeline(QWidget):
    sought = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._session: Session | None = None
        self._backdrop, self._drawn_for = QPixmap(), object()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")

    def show_session(self, session: Session) -> None:
        self._session = session
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, round(self.fontMetrics().height() * 4))

    def x_of(self, cursor: float) -> float:
        return INSET + cursor * self._pitch()

    def _pitch(self) -> float:
        return (self.width() - 2 * INSET) / max(1, self._session.last if self._session else 0)

    def _cursor_at(self, x: float) -> int:
        return max(0, min(self._session.last if self._session else 0, round((x - INSET) / self._pitch())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.sought.emit(self._cursor_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self._session):
            return super().event(event)
        session = self._session
        step = min(session.count, self._cursor_at(event.x()))
        knowledge = session.knowledge_at(step)
        lines = [
            f"query {step:,}",
            session.record.notes.phase(step),
            knowledge.secrets_left(step) if knowledge else None,
        ]
        QToolTip.showText(event.globalPos(), tooltip("\n".join(filter(None, lines))), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        session = self._session
        if session is None:
            return
        # Only the cursor moves while stepping, so the rest is drawn once.
        state = session, session.last, id(session.insight), self.size(), colours(), self.devicePixelRatioF()
        if state != self._drawn_for:
            self._backdrop, self._drawn_for = self._draw_backdrop(session), state
        x, band = self.x_of(session.cursor), self._band()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().query), 2))
            painter.drawLine(QPointF(x, band.bottom()), QPointF(x, self.height()))
            painter.setBrush(QColor(colours().query))
            painter.drawEllipse(QPointF(x, band.bottom() + 3), 5, 5)

    def _band(self) -> QRectF:
        return QRectF(INSET, 0, self.width() - 2 * INSET, self.fontMetrics().height() + 4)

    def _draw_backdrop(self, session: Session) -> QPixmap:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(QColor(colours().window))
        band = self._band()
        below = QRectF(band.left(), band.bottom() + 2, band.width(), self.height() - band.height() - 2)
        with QPainter(picture) as painter:
            painter.setFont(self.font())
            painter.fillRect(band, QColor(colours().line))
            painter.fillRect(below, QColor(colours().paper))
            self._draw_phases(painter, session, band)
            self._draw_uncertainty(painter, session, below.adjusted(0, 2, 0, 0))
        return picture

    def _draw_phases(self, painter: QPainter, session: Session, band: QRectF) -> None:
        phases, theme = session.record.notes.phases, colours()
        edges = [band.left() if step == 1 else self.x_of(step - 0.5) for step, _ in phases] + [band.right()]
        painter.setPen(QColor(theme.ink))
        for index, (_, name) in enumerate(phases):
            left, right = edges[index], min(edges[index + 1], band.right())
            if round(right) <= round(left):
                continue
            area = QRectF(left, 0, right - left, band.height())
            painter.fillRect(area, QColor(theme.line if index % 2 else theme.tint))
            text = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, int(area.width()) - 6)
            if len(text) > 2:
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)

    def _draw_uncertainty(self, painter: QPainter, session: Session, area: QRectF) -> None:
        knowledge, theme = session.knowledge, colours()
        title = "uncertainty left: " + ("not known" if knowledge else "working it out…")
        if knowledge and not np.isnan(knowledge.bits).all():
            steps = np.unique(np.linspace(0, knowledge.steps, int(area.width())).round().astype(int))
            bits = np.nan_to_num(knowledge.bits[steps])
            heights = area.bottom() - area.height() * bits / max(bits.max(), 1e-9)
            curve = [QPointF(self.x_of(step), y) for step, y in zip(steps.tolist(), heights, strict=True)]
            if knowledge.steps == session.count:
                curve.append(QPointF(area.right(), heights[-1]))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            fill = QColor(theme.proved)
            fill.setAlpha(50)
            painter.setBrush(fill)
            painter.drawPolygon(QPolygonF([area.bottomLeft(), *curve, QPointF(curve[-1].x(), area.bottom())]))
            painter.setPen(QColor(theme.proved))
            painter.drawPolyline(QPolygonF(curve))
            for x in np.unique((INSET + np.flatnonzero(knowledge.wasted) * self._pitch()).round()).tolist():
                painter.fillRect(QRectF(x - 1, area.bottom() - 4, 2, 4), QColor(theme.bad))
            title = "uncertainty left" + ("" if knowledge.exact.all() else ", an upper bound")
        painter.setPen(QColor(theme.muted))
        painter.drawText(area.adjusted(10, 0, 0, -4), Qt.AlignmentFlag.AlignBottom, title)
