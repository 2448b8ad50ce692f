"""Colours for many cells at once, as arrays of ARGB numbers."""

from functools import cache, lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from gui.kit.theme import DARK, LIGHT, colours

Paints: TypeAlias = NDArray[np.uint32]


@cache
def _ramp(start: str, end: str) -> Paints:
    ends = [np.array([QColor(name).rgba()], np.uint32).view(np.uint8) for name in (start, end)]
    return np.linspace(ends[0], ends[1], 256).round().astype(np.uint8).view(np.uint32).ravel()


def shades(shares: ArrayLike, colour: str) -> Paints:
    """From a blank cell at 0 to the full colour at 1."""
    levels = (np.clip(np.asarray(shares, float), 0, 1) * 255).astype(np.intp)
    return np.asarray(_ramp(colours().blank, colour)[levels])


def by_size(values: ArrayLike, largest: float) -> Paints:
    return shades(0.08 + 0.8 * np.abs(np.asarray(values) / (largest or 1)), colours().accent)


def by_group(groups: NDArray[Any]) -> Paints:
    """Neighbouring group numbers get clearly different shades; -1 is blank."""
    return shades(np.where(groups < 0, 0, 0.2 + 0.75 * (groups * 0.382 % 1)), colours().belief)


@lru_cache(maxsize=1024)
def ink_on(paint: int) -> QColor:
    red, green, blue = paint >> 16 & 255, paint >> 8 & 255, paint & 255
    return QColor(LIGHT.ink if 3 * red + 6 * green + blue > 1200 else DARK.ink)


def as_image(paints: Paints) -> QImage:
    height, width = paints.shape
    return QImage(
        paints.astype(np.uint32).tobytes(),
        width,
        height,
        4 * width,
        QImage.Format.Format_ARGB32_Premultiplied,
    ).copy()


def draw_squares(painter: QPainter, area: QRectF, image: QImage) -> None:
    """Each pixel as a sharp square. A PDF reader would blur a small picture, so there it is enlarged first."""
    if painter.paintEngine().type() == QPaintEngine.Type.Pdf:
        image = image.scaled(image.size() * max(1, round(2 * area.width() / image.width()))).copy()
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.drawImage(area, image)
