"""The run from end to end: its phases, the uncertainty left after each query, and the cursor to drag."""

from bisect import bisect_right

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from gui.boards.writing import CENTRE, face
from gui.kit.theme import colours
from gui.kit.widgets import tooltip
from gui.run.curves import Plot, draw_curves
from gui.run.session import Session

INSET = 7  # room for the cursor's knob at either end
LEAST_HIDDEN_SPAN = 16


class Timeline(QWidget):
    sought = Signal(int)

    def __init__(self, cached: bool = True) -> None:
        """Unless it is `cached`, it is drawn afresh each time, so that a PDF gets lines and text."""
        super().__init__()
        self._cached, self._span, self._dragging = cached, 1, False
        self._session: Session | None = None
        self._backdrop, self._drawn_for = QPixmap(), object()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Timeline")

    def show_session(self, session: Session) -> None:
        self._session = session
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, self._cached)  # the backdrop covers it
        if not session.hides_future:
            self._span = max(1, session.furthest)
        elif not self._dragging:  # its length would tell how soon the run ends
            self._span = max(LEAST_HIDDEN_SPAN, 1 << session.shared_cursor.bit_length())
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, round(self.fontMetrics().height() * 4))

    def x_of(self, cursor: float) -> float:
        return INSET + cursor * self._pitch()

    def _pitch(self) -> float:
        return (self.width() - 2 * INSET) / self._span

    def _cursor_at(self, x: float) -> int:
        return max(0, min(self._span, round((x - INSET) / self._pitch())))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragging = True
        self.sought.emit(self._cursor_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self._session):
            return super().event(event)
        session = self._session
        step = min(session.count, session.shown_last, self._cursor_at(event.x()))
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
        x, band = self.x_of(session.shared_cursor), self._band()
        with QPainter(self) as painter:
            if self._cached:
                painter.drawPixmap(0, 0, self._cached_backdrop(session))
            else:
                self._draw_backdrop(painter, session)
            self._draw_phase_in_full(painter, session)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().query), 2))
            painter.drawLine(QPointF(x, band.bottom()), QPointF(x, self.height()))
            painter.setBrush(QColor(colours().query))
            painter.drawEllipse(QPointF(x, band.bottom() + 3), 5, 5)

    def _band(self) -> QRectF:
        return QRectF(INSET, 0, self.width() - 2 * INSET, self.fontMetrics().height() + 4)

    def _cached_backdrop(self, session: Session) -> QPixmap:
        """Only the cursor moves while stepping, so the rest is drawn once."""
        lanes = [
            (each, each.case_number, each.shown_last, id(each.insight))
            for each in (session, session.beside)
            if each
        ]
        state = lanes, self._span, session.hides_future, self.size(), colours(), self.devicePixelRatioF()
        if state != self._drawn_for:
            self._backdrop, self._drawn_for = QPixmap(self.size() * self.devicePixelRatioF()), state
            self._backdrop.setDevicePixelRatio(self.devicePixelRatioF())
            self._backdrop.fill(QColor(colours().window))
            with QPainter(self._backdrop) as painter:
                self._draw_backdrop(painter, session)
        return self._backdrop

    def _draw_backdrop(self, painter: QPainter, session: Session) -> None:
        band, theme, lettering = self._band(), colours(), face(self.fontInfo().pixelSize())
        below = QRectF(band.left(), band.bottom() + 2, band.width(), self.height() - band.height() - 2)
        painter.fillRect(band, QColor(theme.line))
        painter.fillRect(below, QColor(theme.paper))
        for index in range(self._phases_begun(session, session.shown_last)):
            area, name = self._phase_area(session, index), session.record.notes.phases[index][1]
            if round(area.right()) > round(area.left()):
                painter.fillRect(area, QColor(theme.line if index % 2 else theme.tint))
                if lettering.width(name) * 0.7 < area.width() - 6:
                    lettering.write(painter, area.adjusted(3, 0, -3, 0), name, theme.ink, CENTRE)
        draw_curves(
            Plot(painter, below.adjusted(0, 2, 0, 0), self._span), session, self.fontInfo().pixelSize() - 1
        )
        if session.hides_future and not session.ending:
            band.setLeft(self.x_of(session.shared_cursor + 0.5))
            painter.fillRect(band, QColor(theme.blank))
            lettering.write(painter, band, "hidden", theme.muted, CENTRE)

    def _draw_phase_in_full(self, painter: QPainter, session: Session) -> None:
        """The name of the cursor's phase, where its own stretch is too short for it."""
        index, lettering = self._phases_begun(session, session.step) - 1, face(self.fontInfo().pixelSize())
        if index < 0 or session.ending:
            return
        area, name, band = (
            self._phase_area(session, index),
            session.record.notes.phases[index][1],
            self._band(),
        )
        width = min(band.width(), lettering.width(name) + 10)
        if width - 4 > area.width():
            left = max(band.left(), min(area.center().x() - width / 2, band.right() - width))
            area = QRectF(left, 0.5, width, band.height() - 1)
            painter.setPen(QColor(colours().query))
            painter.setBrush(QColor(colours().paper))
            painter.drawRect(area)
            lettering.write(painter, area, name, colours().ink, CENTRE)

    def _phases_begun(self, session: Session, step: int) -> int:
        return bisect_right(session.record.notes.phases, min(step, session.count), key=lambda phase: phase[0])

    def _phase_area(self, session: Session, index: int) -> QRectF:
        phases, band = session.record.notes.phases, self._band()
        following = phases[index + 1][0] if index + 1 < len(phases) else session.last + 1
        left = band.left() if phases[index][0] == 1 else self.x_of(phases[index][0] - 0.5)
        right = min(band.right(), self.x_of(min(following, session.shown_last + 1) - 0.5))
        return QRectF(left, 0, right - left, band.height())
