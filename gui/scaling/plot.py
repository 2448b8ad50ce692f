"""Cost against N: per solver the mean, the band from best to worst, and every failure."""

import html
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QGraphicsPathItem

from engine.arrays import Floats
from engine.experiments.results import Point, Results
from gui.kit.theme import Colours
from gui.scaling.axis import Axis
from gui.scaling.legend import Key, Legend
from gui.scaling.series import TITLES, Series, View, guides_of, series_of, title_of

SYMBOLS = ("o", "s", "t1", "d", "p", "t", "h", "star")  # so that colour is not the only sign
MOST_MARKED = 100  # points of one solver; more get a plain thin line, which is also far quicker to draw
REACH = 14  # pixels within which the mouse is on a point


def colour_of(index: int, theme: Colours) -> str:
    return theme.series[index % len(theme.series)]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    hovered = Signal(object)  # a point, or None
    chosen = Signal(object)

    def __init__(self, weight: float = 1) -> None:
        """`weight` scales the lines and symbols."""
        across, up = Axis("bottom", whole=True), Axis("left")
        super().__init__(axisItems={"bottom": across, "left": up}, enableMenu=False)
        self.across, self.up, self.key = across, up, Legend()
        self._weight = weight
        self.spots: list[tuple[list[Point], Floats, Floats]] = []  # what the mouse can reach
        self.plotItem.layout.addItem(self.key, 2, 3)
        self.plotItem.setContentsMargins(*(round(margin * weight) for margin in (8, 10, 4, 6)))
        self.plotItem.hideButtons()
        self.setMouseEnabled(False, False)
        self.showGrid(x=True, y=True, alpha=0.15)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scene().sigMouseMoved.connect(lambda position: self.hovered.emit(self.point_at(position)))
        self.scene().sigMouseClicked.connect(self._click)

    def show_results(self, results: Results | None, view: View, theme: Colours, font: QFont) -> None:
        self.plotItem.clear()
        self.spots = []
        self.setBackground(theme.paper)
        self.across.logarithmic, self.up.logarithmic = view.log_x, view.log_y
        self.across.dress("N", theme, font)
        self.up.dress(TITLES[view.measure], theme, font)
        self.plotItem.setVisible(results is not None)
        if results is None:
            return
        title = html.escape(title_of(results.plan, view))
        self.plotItem.setTitle(title, color=theme.ink, size=f"{font.pointSizeF() * 1.1:.0f}pt")
        keys, heights, any_over, any_failed = [], [], False, False
        for index, solver in enumerate(results.plan.solvers):
            colour, symbol = colour_of(index, theme), SYMBOLS[index % len(SYMBOLS)]
            keys.append(Key(solver.name, self._pen(colour, 2), symbol, shown=solver.name not in view.hidden))
            if solver.name not in view.hidden:
                series = series_of(results, solver.name, view)
                heights += [series.least, series.most, series.failed]
                any_over |= bool(series.over.any())
                any_failed |= not np.isnan(series.failed).all()
                self._draw_series(series, colour, symbol, theme)
        keys.append(Key("worst case", self._pen(theme.muted, 1, Qt.PenStyle.DotLine)))
        sizes = self.across.place(list(results.sizes))
        for name, line in guides_of(results, view).items():
            is_limit = name == "query limit"
            pen = (
                self._pen(theme.bad, 1, Qt.PenStyle.DashLine)
                if is_limit
                else self._pen(theme.ink, 1, Qt.PenStyle.DashDotLine)
            )
            ends = sizes if len(sizes) > 1 else sizes + np.array([-0.5, 0.5])
            self._curve(ends, np.resize(self.up.place(line), len(ends)), pen)
            keys.append(Key(name, pen))
            # Per N, a fixed limit soars at small N, and would flatten all the rest.
            heights.append(line[-1:] if is_limit and line[0] > line[-1] else line)
        keys += [Key("over the limit", self._pen(theme.bad, 1.5), "o", False, False)] * any_over
        keys += [Key("failed or timed out", self._pen(theme.bad, 1), "x", False)] * any_failed
        self.key.show_keys(keys, font, theme.ink)
        self._frame(sizes, self.up.place(np.concatenate([[], *heights])))

    def point_at(self, position: QPointF) -> Point | None:
        box = self.plotItem.vb
        if not (self.spots and box.sceneBoundingRect().contains(position)):
            return None
        at, (wide, high) = box.mapSceneToView(position), box.viewPixelSize()
        nearest, reach = None, float(REACH)
        for points, x, y in self.spots:
            distances = np.nan_to_num(np.hypot((x - at.x()) / wide, (y - at.y()) / high), nan=np.inf)
            if len(distances) and distances.min() < reach:
                nearest, reach = points[int(distances.argmin())], distances.min()
        return nearest

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (point := self.point_at(event.scenePos())):
            self.chosen.emit(point)

    def _draw_series(self, series: Series, colour: str, symbol: str, theme: Colours) -> None:
        x = self.across.place(series.n)
        mean, least, most, failed = map(
            self.up.place, (series.mean, series.least, series.most, series.failed)
        )
        # A run that failed at once has no place on a log axis, so it sits by the mean, or at 1.
        failed = np.where(np.isnan(failed) & ~np.isnan(series.failed), np.nan_to_num(mean), failed)
        sparse, solved = len(x) <= MOST_MARKED, ~np.isnan(most)
        least = np.where(np.isnan(least), mean, least)
        outline = (
            np.concatenate([x[solved], x[solved][::-1]]),
            np.concatenate([most[solved], least[solved][::-1]]),
        )
        band, tint = QGraphicsPathItem(pg.arrayToQPath(*outline)), QColor(colour)
        tint.setAlpha(50)
        band.setPen(pg.mkPen(None))
        band.setBrush(tint)
        self.addItem(band)
        self._curve(
            x, most, self._pen(colour, 1, Qt.PenStyle.DotLine if sparse else Qt.PenStyle.SolidLine), sparse
        )
        self._curve(x, mean, self._pen(colour, 2 if sparse else 1), sparse)
        if sparse:
            self._marks(x, mean, symbol, 8, self._pen(theme.paper, 0.5), colour)
        self._marks(
            x[series.over], most[series.over], "o", 14 if sparse else 6, self._pen(theme.bad, 1.5), None
        )
        self._marks(x, failed, "x", 13, self._pen(theme.bad, 1), colour)
        self.spots += [(series.points, x, heights) for heights in (mean, most, failed)]

    def _curve(self, x: Floats, y: Floats, pen: Any, smooth: bool = True) -> None:
        self.addItem(pg.PlotCurveItem(x, y, pen=pen, connect="finite", antialias=smooth))

    def _marks(self, x: Floats, y: Floats, symbol: str, size: float, pen: Any, fill: str | None) -> None:
        shown = ~np.isnan(y)
        if shown.any():
            style = {"symbol": symbol, "size": size * self._weight, "pen": pen, "brush": pg.mkBrush(fill)}
            self.addItem(pg.ScatterPlotItem(x[shown], y[shown], antialias=True, **style))

    def _pen(self, colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> Any:
        return pg.mkPen(colour, width=width * self._weight, style=style)

    def _frame(self, sizes: Floats, heights: Floats) -> None:
        heights = heights[np.isfinite(heights)]
        low, high = (heights.min(), heights.max()) if len(heights) else (0, 1)
        low = low if self.up.logarithmic else 0
        alone = 0.5 * (len(sizes) == 1)
        self.setXRange(sizes[0] - alone, sizes[-1] + alone, padding=0.03)
        self.setYRange(
            *((low, high) if high > low else (low - 0.5 * self.up.logarithmic, high + 0.5)), padding=0.05
        )
