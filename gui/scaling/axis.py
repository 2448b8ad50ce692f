"""A plot's axis. pyqtgraph's log mode moves only some items and overprints its labels, so this does it instead."""

import math
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtGui import QFont

from engine.arrays import Floats
from gui.kit.theme import Colours


class Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str, whole: bool = False) -> None:
        """With `whole`, only whole numbers get a tick."""
        super().__init__(side, maxTickLength=-4)
        self.logarithmic = False
        self.whole = whole
        self.only: float | None = None  # the one value to mark
        self.enableAutoSIPrefix(False)

    def dress(self, title: str, theme: Colours, font: QFont) -> None:
        self.setPen(theme.muted)
        self.setTickPen(theme.muted)
        self.setTextPen(theme.ink)
        self.setStyle(tickFont=font, hideOverlappingLabels=False)
        self.label.setFont(font)
        self.setLabel(title, color=theme.ink)
        self.resizeEvent()  # which centres the label

    def place(self, values: ArrayLike) -> Floats:
        """Where the values lie on the axis; NaN for those that a log axis cannot show."""
        values = np.asarray(values, float)
        return np.log10(np.where(values > 0, values, np.nan)) if self.logarithmic else values

    def tickValues(self, low: float, high: float, pixels: float) -> Any:
        if self.only is not None:
            return [(1, self.place([self.only]).tolist())]
        room = max(2, int(pixels / (45 if self.orientation == "left" else 70)))
        if not self.logarithmic:
            return [(1, round_numbers(low, high, room, self.whole))]
        return [
            (1, np.log10(round_ratios(10 ** max(low, -30), 10 ** min(high, 30), room, self.whole)).tolist())
        ]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [written(10**value if self.logarithmic else value) for value in values]


def written(value: float, figures: int = 6) -> str:
    return (
        np.format_float_positional(value, figures, fractional=False, trim="-")
        if abs(value) < 999.5
        else f"{value:,.0f}"
    )


def round_numbers(low: float, high: float, room: int, whole: bool) -> list[float]:
    rough = max((high - low) / room, 1 if whole else 1e-12)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * index for index in range(math.ceil(low / step), math.floor(high / step) + 1)]


def round_ratios(low: float, high: float, room: int, whole: bool) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for factors in (1, 2, 5), (1, 3), (1,):
        ticks = [
            tick for power in powers for factor in factors if low <= (tick := factor * 10.0**power) <= high
        ]
        if len(ticks) <= room:
            break
    if high < 10 * low:
        return [tick for tick in round_numbers(low, high, room, whole) if tick > 0]
    return [tick for tick in ticks[:: math.ceil(len(ticks) / room)] if tick >= 1 or not whole]


class Scale(NamedTuple):
    """The range of an axis that is painted by hand. A wide one is logarithmic."""

    low: float
    high: float

    @classmethod
    def around(cls, values: list[float]) -> "Scale":
        low, high = min(values, default=0), max(values, default=1)
        if cls(low, high).logarithmic:
            return cls(low / (high / low) ** 0.05, high * (high / low) ** 0.05)
        margin = max(1.5, (high - low) * 0.08)
        return cls(low - margin, high + margin)

    @property
    def logarithmic(self) -> bool:
        return self.high > max(100, 8 * self.low) and self.low > 0

    def share(self, values: ArrayLike) -> Floats:
        """How far along it they lie."""
        spots = np.append(values, self)
        spots = np.log(np.fmax(spots, 1e-9)) if self.logarithmic else spots
        return np.asarray((spots[:-2] - spots[-2]) / (spots[-1] - spots[-2]))

    def value(self, share: float) -> float:
        if self.logarithmic:
            return float(self.low * (self.high / self.low) ** share)
        return self.low + share * (self.high - self.low)

    def ticks(self, room: int) -> list[float]:
        return (round_ratios if self.logarithmic else round_numbers)(max(self.low, 0), self.high, room, True)
