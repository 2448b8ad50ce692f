"""Each player's trials at one N, along one axis, against a limit line that can be dragged."""

import math

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen, QResizeEvent
from PySide6.QtWidgets import QTableWidgetItem

from engine.arrays import Floats
from engine.experiments.limit_report import LimitReport, Standing
from engine.experiments.plan import Meant, Plan
from gui.kit.theme import colours
from gui.kit.widgets import LARGEST, outline_ticks
from gui.scaling.axis import Scale, written
from gui.scaling.looks import look_of
from gui.scaling.player_table import PlayerTable

MARKS = {1: Meant.PASS, 2: Meant.FAIL}
STRIP, TALLY = 3, 4
BAR, GRIP = 4, 7  # pixels


class LimitTable(PlayerTable):
    marked = Signal(str, object)
    dragged = Signal(int)

    def __init__(self) -> None:
        super().__init__(5, "Trials against the limit")
        self.close_up = False  # on the chosen player
        self._report: LimitReport | None = None
        self._colours: list[str] = []
        self._row_height = 0
        self._limit: int | None = None
        self._scale, self._dragging = Scale(0, 1), False
        self.setHorizontalHeaderLabels(["Solver", "To pass", "To fail", "", "Over or failed"])
        self.setWordWrap(False)
        self.setMouseTracking(True)
        outline_ticks(self)
        self.itemChanged.connect(self._mark)
        self.itemSelectionChanged.connect(self.rescale)

    def show_report(self, report: LimitReport, plan: Plan) -> None:
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Highlight, QColor(colours().tint))
        palette.setColor(QPalette.ColorRole.HighlightedText, QColor(colours().ink))
        self.setPalette(palette)
        self._report = None  # so that filling the cells marks nobody
        self.list_players(plan, [player.name for player in report.players])
        places = {player.name: index for index, player in enumerate(plan.solvers)}
        self._colours = [look_of(places[name], colours()).colour for name in self.names]
        for row, player in enumerate(report.players):
            for place, meant in MARKS.items():
                ticked = Qt.CheckState.Checked if player.meant is meant else Qt.CheckState.Unchecked
                self.cell(row, place).setCheckState(ticked)
            self.cell(row, STRIP).setData(Qt.ItemDataRole.AccessibleTextRole, player.spread)
            self.cell(row, STRIP).setToolTip(f"{player.spread}. A double click opens the worst trial.")
            self.cell(row, TALLY).setText(player.tally())
        self._report = report
        self._fit()
        self.rescale()

    def rescale(self) -> None:
        if (report := self._report) and not self._dragging:
            shown = [each for each in report.players if not self.close_up or each.name == self.chosen]
            ends = [
                float(end)
                for each in shown
                if len(each.counts)
                for end in (each.counts.min(), each.counts.max())
            ]
            self._limit = report.limit
            self._scale = Scale.around(ends + ([] if report.limit is None else [report.limit]))
        self.viewport().update()

    def x_of(self, value: float) -> float:
        return float(self._across([value])[0])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._dragging = event.button() == Qt.MouseButton.LeftButton and self._on_line(event)
        if not self._dragging:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._dragging:
            self.viewport().setCursor(
                Qt.CursorShape.SplitHCursor if self._on_line(event) else Qt.CursorShape.ArrowCursor
            )
            super().mouseMoveEvent(event)
            return
        wide = self.columnWidth(STRIP)
        share = min(1.0, max(0.0, (event.position().x() - self.columnViewportPosition(STRIP)) / wide))
        value = self._scale.value(share)
        step = 10 ** max(
            0, round(math.log10(self._scale.value(share + 1 / wide) - value))
        )  # about a pixel's worth
        self._limit = min(LARGEST, max(1, round(value / step) * step))
        self.viewport().update()
        self.dragged.emit(self._limit)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._dragging:
            super().mouseReleaseEvent(event)
        self._dragging = False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (report := self._report) is None:
            return
        theme, line = colours(), self.fontMetrics().height()
        area = QRect(self.columnViewportPosition(STRIP), 0, self.columnWidth(STRIP), self.viewport().height())
        with QPainter(self.viewport()) as painter:
            painter.setClipRect(area)
            painter.fillRect(area, QColor(theme.paper))
            for span in filter(None, (report.separating, report.surely_separating)):
                tint = QColor(theme.proved)
                tint.setAlpha(28)
                left, right = self._across([span.least, min(span.most + 1, self._scale.high)])
                painter.fillRect(QRectF(left, 0, right - left, area.height()), tint)
            ticks = self._scale.ticks(max(2, area.width() // 80))
            for x in self._across(ticks):
                painter.fillRect(QRectF(x, 0, 1, area.height() - line), QColor(theme.blank))
            for row, player in enumerate(report.players):
                strip = QRect(area.left(), self.rowViewportPosition(row), area.width(), self._row_height)
                if strip.intersects(area):
                    self._paint_strip(painter, strip, player, self._colours[row])
            foot = QRectF(area.adjusted(0, area.height() - line - 2, 0, 0))
            painter.fillRect(foot, QColor(theme.paper))
            painter.setPen(QColor(theme.muted))
            for tick, x in zip(ticks, self._across(ticks), strict=True):
                if area.left() + 20 < x < area.right() - 20:
                    painter.drawText(
                        QRectF(x - 80, foot.top(), 160, line), Qt.AlignmentFlag.AlignCenter, written(tick)
                    )
            self._paint_limit(painter, foot)

    def _paint_strip(self, painter: QPainter, strip: QRect, player: Standing, colour: str) -> None:
        theme, line = colours(), self.fontMetrics().height()
        painter.fillRect(QRect(strip.left(), strip.bottom(), strip.width(), 1), QColor(theme.line))
        if not len(player.counts):
            painter.setPen(QColor(theme.muted))
            painter.drawText(QPointF(strip.left() + 4, strip.top() + line), player.spread)
            return
        # What lies beyond a close-up is piled at its edge.
        x = self._across(player.counts).clip(strip.left() + BAR, strip.right() - BAR)
        bars, first, heights = np.unique(x // BAR, return_index=True, return_counts=True)
        roomy = strip.height() > 2.5 * line
        tall = strip.height() - 6 - line * roomy
        ink, highest = QColor(colour), int(heights.max())
        for bar, place, count in zip(bars.tolist(), first.tolist(), heights.tolist(), strict=True):
            height = max(5, tall * count / highest)  # so that a single trial in the tail shows
            left = bar * BAR if len(bars) > 30 else x[place] - BAR / 2
            painter.fillRect(QRectF(left, strip.bottom() - height, BAR - 1, height), ink)
        text, wide = player.spread, self.fontMetrics().horizontalAdvance(player.spread)
        if roomy:
            left = min(max(x.mean() - wide / 2, strip.left() + 4), strip.right() - wide - 4)
        else:
            left = x.max() + 8 if x.max() + 8 + wide < strip.right() else x.min() - 8 - wide
        if left > strip.left():
            painter.setPen(QColor(theme.muted))
            painter.drawText(QPointF(left, strip.top() + line), text)

    def _paint_limit(self, painter: QPainter, foot: QRectF) -> None:
        if self._limit is None:
            return
        x, text = self.x_of(self._limit), f"◂ limit {self._limit:,} ▸"
        painter.setPen(QPen(QColor(colours().bad), 2, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(x, 0, x, foot.top()))
        wide = self.fontMetrics().horizontalAdvance(text) + 8
        handle = QRectF(
            min(max(x - wide / 2, foot.left()), foot.right() - wide), foot.top(), wide, foot.height()
        )
        painter.fillRect(handle, QColor(colours().bad))
        painter.setPen(QColor(colours().paper))
        painter.drawText(handle, Qt.AlignmentFlag.AlignCenter, text)

    def _across(self, values: ArrayLike) -> Floats:
        return self.columnViewportPosition(STRIP) + self._scale.share(values) * self.columnWidth(STRIP)

    def _on_line(self, event: QMouseEvent) -> bool:
        """Or anywhere on the axis, which also serves where there is no line yet."""
        at = event.position()
        on_axis = at.y() > self.viewport().height() - self.fontMetrics().height() - 2
        near = self._limit is not None and abs(at.x() - self.x_of(self._limit)) <= GRIP
        return self.columnAt(int(at.x())) == STRIP and (on_axis or near)

    def _fit(self) -> None:
        room, line = self.viewport().width() - self.fit_names(), self.fontMetrics().height()
        for place in *MARKS, TALLY:
            self.setColumnWidth(place, self.width_for(place))
            room -= self.columnWidth(place)
        self.setColumnWidth(STRIP, max(room, 60))
        each = (self.viewport().height() - line - 4) // max(1, self.rowCount())
        self._row_height = min(max(each, line + 8), 9 * line)
        for row in range(self.rowCount()):  # the axis lies over the foot of the last
            self.setRowHeight(row, self._row_height + (line + 2) * (row == self.rowCount() - 1))

    def _mark(self, item: QTableWidgetItem) -> None:
        if self._report and item.column() in MARKS:
            ticked = item.checkState() == Qt.CheckState.Checked
            self.marked.emit(self.names[item.row()], MARKS[item.column()] if ticked else None)
