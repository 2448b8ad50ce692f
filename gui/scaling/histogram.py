"""The spread of one player's trials at one N."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from engine.experiments.sample import Sample
from gui.kit.theme import colours
from gui.scaling.axis import Axis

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

    def show_sample(self, sample: Sample | None, of_time: bool, unit: str, colour: str) -> None:
        theme = colours()
        self.plotItem.clear()
        self.setBackground(theme.paper)
        self.plotItem.setVisible(sample is not None)
        self.counts = []
        if sample is None:
            return
        values = sample.values(of_time)[sample.solved]
        failed = f" ({len(sample) - len(values):,} failed)" if len(values) < len(sample) else ""
        self.across.whole = not of_time
        self.across.dress(("CPU seconds" if of_time else unit) + failed, theme, self.font())
        self.up.dress("trials", theme, self.font())
        if not len(values):
            return
        if of_time:
            counts, edges = np.histogram(values, MOST_BARS, (0, values.max() or 1))
        else:  # every bar must span the same number of whole counts
            width = np.ptp(values) // MOST_BARS + 1
            counts = np.bincount(((values - values.min()) // width).astype(int))
            edges = values.min() - 0.5 + width * np.arange(len(counts) + 1)
        self.counts = counts.tolist()
        self.addItem(
            pg.BarGraphItem(x0=edges[:-1], x1=edges[1:], height=counts, brush=colour, pen=theme.paper)
        )
        margin = 0 if of_time else max(0, 5 - len(counts)) / 2
        self.setRange(
            xRange=(edges[0] - margin, edges[-1] + margin), yRange=(0, counts.max() * 1.1), padding=0
        )
