"""The spread of one solver's trials at one N."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from engine.experiments.results import Point
from gui.kit.theme import colours
from gui.scaling.axis import Axis
from gui.scaling.series import View, value_of

MOST_BARS = 24


class Histogram(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self) -> None:
        across, up = Axis("bottom"), Axis("left", whole=True)
        super().__init__(axisItems={"bottom": across, "left": up}, enableMenu=False)
        self.across, self.up = across, up
        self.counts: list[int] = []
        self.plotItem.hideButtons()
        self.plotItem.setContentsMargins(2, 8, 16, 0)
        self.setMouseEnabled(False, False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_point(self, point: Point | None, view: View, colour: str) -> None:
        theme = colours()
        self.plotItem.clear()
        self.setBackground(theme.paper)
        self.plotItem.setVisible(point is not None)
        self.counts = []
        if point is None:
            return
        failed = f" ({len(point.failed):,} failed)" if point.failed else ""
        self.across.whole = not view.of_time
        self.across.dress(("CPU seconds" if view.of_time else "queries") + failed, theme, self.font())
        self.up.dress("trials", theme, self.font())
        values = np.array([value_of(trial, view) for trial in point.solved])
        if not len(values):
            return
        if view.of_time:
            counts, edges = np.histogram(values, MOST_BARS, (0, values.max() or 1))
        else:  # every bar must span the same number of whole counts
            width = int(np.ptp(values)) // MOST_BARS + 1
            counts, edges = np.histogram(
                values, np.arange(values.min(), values.max() + width + 1, width) - 0.5
            )
        self.counts = counts.tolist()
        self.addItem(
            pg.BarGraphItem(x0=edges[:-1], x1=edges[1:], height=counts, brush=colour, pen=theme.paper)
        )
        margin = 0 if view.of_time else max(0, 5 - len(counts)) / 2
        self.setRange(
            xRange=(edges[0] - margin, edges[-1] + margin), yRange=(0, counts.max() * 1.1), padding=0
        )
