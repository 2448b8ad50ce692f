"""Cost against N: per player the mean, the band from best to worst, and every failure."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFont

from engine.arrays import Floats
from engine.experiments.results import Results
from engine.experiments.sample import Curve
from gui.kit.theme import Colours
from gui.scaling.axis import Axis, written
from gui.scaling.curves import Curves, Trace
from gui.scaling.legend import Key, Legend
from gui.scaling.looks import Look, look_of
from gui.scaling.series import LIMIT, OPTIMUM, Point, Sizes, View, title_of

GUIDE_STYLES = (Qt.PenStyle.DashDotLine, Qt.PenStyle.SolidLine)  # of those that are not the limit
MOST_GUIDE_POINTS = 200  # a dashed line through more is slow to draw


class Plot(pg.PlotWidget):  # type: ignore[misc]
    hovered = Signal(object)  # a point, or None
    chosen = Signal(object)

    def __init__(self, weight: float = 1) -> None:
        """`weight` scales the lines and symbols."""
        across, up = Axis("bottom", whole=True), Axis("left")
        super().__init__(axisItems={"bottom": across, "left": up}, enableMenu=False)
        self.across, self.up, self.key = across, up, Legend()
        self.traces = Curves(self.plotItem.vb, weight)
        self._weight = weight
        self.plotItem.layout.addItem(self.key, 2, 3)
        self.plotItem.setContentsMargins(*(round(margin * weight) for margin in (8, 10, 4, 6)))
        self.plotItem.hideButtons()
        self.setMouseEnabled(False, False)
        self.showGrid(x=True, y=True, alpha=0.15)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scene().sigMouseMoved.connect(lambda position: self.hovered.emit(self._point_at(position)))
        self.scene().sigMouseClicked.connect(self._click)
        self.sigDeviceRangeChanged.connect(lambda: self.key.fit(self.width(), self.height()))

    def show_results(self, results: Results | None, view: View, theme: Colours, font: QFont) -> None:
        self.plotItem.clear()
        self.setBackground(theme.paper)
        self.plotItem.setVisible(results is not None)
        if results is None:
            self.traces.show_traces([], theme, font)
            return
        sizes = Sizes(results, view)
        self.across.logarithmic, self.up.logarithmic = view.log_x and sizes.n[0] > 0, view.log_y
        self.across.only = sizes.n[0] if len(sizes.n) == 1 else None
        self.up.whole = not view.of_time and view.measure == view.measure.QUERIES
        self.across.dress("N", theme, font)
        self.plotItem.showAxis("bottom", results.plan.has_n)
        self.up.dress(view.measure.title_for(results.plan.unit), theme, font)
        title = html.escape(title_of(results, view))
        self.plotItem.setTitle(title, color=theme.ink, size=f"{font.pointSizeF() * 1.1:.0f}pt")
        keys, traces = [], []
        for index, player in enumerate(results.plan.solvers):
            look, shown = look_of(index, theme), player.name not in view.hidden
            if not player.error:
                keys.append(Key(player.name, self._pen(look.colour, 2), look, shown))
                traces += [self._trace(player.name, look, sizes.curve(player.name))] if shown else []
        self.traces.show_traces(traces, theme, font, side_by_side=len(sizes.n) == 1)
        heights = [y for trace in traces for y in (trace.at.least, trace.at.most, trace.at.failed)]
        if len(sizes.n) > 1:
            keys.append(Key("worst case", self._pen(theme.muted, 1, Qt.PenStyle.DotLine)))
        x, styles = self.across.place(sizes.n), iter(GUIDE_STYLES)
        for name, line in sizes.guides().items():
            if name == LIMIT:
                pen = self._pen(theme.bad, 1, Qt.PenStyle.DashLine)
                keys.append(Key("cost limit" if results.plan.has_cost else "query limit", pen))
            elif name == OPTIMUM:  # with symbols, since it may be known at only one size
                keys.append(Key(name, pen := self._pen(theme.ink, 1), Look(theme.ink, "star", solid=False)))
                known = ~np.isnan(y := self.up.place(line))
                stars = pg.ScatterPlotItem(
                    x[known], y[known], symbol="star", size=13 * self._weight, pen=pen, brush=None
                )
                self.addItem(stars)
            else:
                keys.append(Key(name, pen := self._pen(theme.ink, 1, next(styles))))
            self._guide(x, self.up.place(line), pen)
            # Per N, a fixed limit soars at small N, and would flatten all the rest.
            heights.append(self.up.place(line[-1:] if name == LIMIT and line[0] > line[-1] else line))
        if any(trace.at.over.any() for trace in traces):
            keys.append(Key("over the limit", None, Look(theme.bad, "o", solid=False)))
        if not all(np.isnan(trace.at.failed).all() for trace in traces):
            keys.append(Key("failed or timed out", None, Look(theme.bad, "x")))
        self.key.show_keys(keys, font, theme)
        self.key.fit(self.width(), self.height())
        self._frame(x, np.concatenate([[], *heights]))

    def _point_at(self, position: QPointF) -> Point | None:
        return (
            self.traces.point_at(position)
            if self.plotItem.vb.sceneBoundingRect().contains(position)
            else None
        )

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (point := self._point_at(event.scenePos())):
            self.chosen.emit(point)

    def _trace(self, name: str, look: Look, curve: Curve) -> Trace:
        mean, least, most, failed = map(self.up.place, (curve.mean, curve.least, curve.most, curve.failed))
        # A run that failed at once has no place on a log axis, so it sits by the mean, or at 1.
        failed = np.where(np.isnan(failed) & ~np.isnan(curve.failed), np.nan_to_num(mean), failed)
        at = Curve(
            self.across.place(curve.n), mean, np.where(np.isnan(least), mean, least), most, curve.over, failed
        )
        return Trace(
            name, look, curve.n, at, f"worst {written(curve.most[0], 3)}" if len(curve.n) == 1 else ""
        )

    def _guide(self, x: Floats, y: Floats, pen: Any) -> None:
        if len(x) == 1:
            x, y = x + np.array([-0.5, 0.5]), y.repeat(2)
        x, y = x[~np.isnan(y)], y[~np.isnan(y)]
        if len(x) > MOST_GUIDE_POINTS:
            kept = np.unique(
                np.searchsorted(x, np.linspace(x[0], x[-1], MOST_GUIDE_POINTS)).clip(0, len(x) - 1)
            )
            x, y = x[kept], y[kept]
        self.addItem(pg.PlotCurveItem(x, y, pen=pen, antialias=True))

    def _pen(self, colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Any:
        return pg.mkPen(colour, width=width * self._weight, style=style)

    def _frame(self, sizes: Floats, heights: Floats) -> None:
        heights = heights[np.isfinite(heights)]
        low, high = (heights.min(), heights.max()) if len(heights) else (0, 1)
        low = low if self.up.logarithmic else 0
        alone = 0.5 * (len(sizes) == 1)
        self.setXRange(sizes[0] - alone, sizes[-1] + alone, padding=0.03)
        flat = high - low < 1e-9
        self.setYRange(
            *((low - 0.5 * self.up.logarithmic, high + 0.5) if flat else (low, high)), padding=0.05
        )
