"""The figures that are a line or two of text: progress, the key to the marks, values and lists."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.drawings import Drawing
from engine.figures import Mark, Progress, Row, Value
from engine.ranges import write_ranges
from engine.wording import clipped, counted
from gui.boards.sketch.marks import draw_label, mark_colour
from gui.boards.writing import MOST_LETTERS, face
from gui.kit.theme import colours

GAP = 8
MOST_LINES = 3  # for one figure
MOST_LISTED = 32


class Line(NamedTuple):
    height: float
    paint: Callable[[QPainter, QRectF], None]


def written(value: float | str) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return clipped(str(value), MOST_LETTERS)


def progress_text(progress: Progress) -> str:
    done, total = (f"{value:,.1f}".removesuffix(".0") for value in (progress.done, progress.total))
    return f"{progress.name}: {done} of {total}"


def described(figure: Mark | Value | Row) -> str:
    """What stands beside the figure's name."""
    if isinstance(figure, Value):
        return written(figure.value)
    if isinstance(figure, Row):
        lit, values = (
            set(figure.lit),
            [written(each).replace(" ", "\N{NO-BREAK SPACE}") for each in figure.values[:MOST_LISTED]],
        )
        words = [f"[{value}]" if index in lit else value for index, value in enumerate(values)]
        rest = len(figure.values) - len(words)
        return ",  ".join(words + [f"and {rest:,} more"] * (rest > 0)) or "empty"
    if len(figure.items) > MOST_LISTED or len(figure.links) > MOST_LISTED // 4:
        counts = (len(figure.items), "item"), (len(figure.links), "pair")
        return ", ".join(counted(*count) for count in counts if count[0])
    items = write_ranges(np.unique(np.array(figure.items, int)))
    return " ".join([items, *(f"{a}↔{b}" for a, b in figure.links)]).strip()


def lines_of(drawing: Drawing, width: float, pixels: int) -> list[Line]:
    plain, fixed = face(pixels), face(pixels, fixed=True)
    named: list[tuple[Mark | Value | Row, str]] = [(mark, mark_colour(n)) for n, mark in drawing.marks]
    named += [(figure, "") for figure in drawing.figures if isinstance(figure, Value | Row)]
    indent = min(width * 0.5, max((plain.width(figure.name) for figure, _ in named), default=0) + 2 * GAP)

    def paint(name: str, text: str, colour: str, painter: QPainter, area: QRectF) -> None:
        head = QRectF(area.left(), area.top(), indent - GAP / 2, fixed.height)
        if colour:
            head.setWidth(min(head.width(), plain.width(name) + GAP))
            draw_label(painter, head.adjusted(0, 1, 0, -1), name, colour, pixels)
        else:
            plain.write(painter, head, name, colours().muted)
        fixed.wrap(painter, area.adjusted(indent, 0, 0, -2), text, colours().ink)

    lines = [
        Line(plain.height + 9, partial(_draw_progress, figure, pixels))
        for figure in drawing.figures
        if isinstance(figure, Progress)
    ]
    for figure, colour in named:
        text = described(figure)
        while fixed.wrapped_height(text, width - indent) > fixed.height * (MOST_LINES + 0.5):
            text = clipped(text, len(text) * 4 // 5)
        height = max(fixed.height, fixed.wrapped_height(text, width - indent)) + 2
        lines.append(Line(height, partial(paint, figure.name, text, colour)))
    return lines


def _draw_progress(progress: Progress, pixels: int, painter: QPainter, area: QRectF) -> None:
    face(pixels).write(painter, area.adjusted(0, 0, 0, -9), progress_text(progress), colours().ink)
    bar = QRectF(area.left(), area.bottom() - 8, area.width(), 4)
    painter.fillRect(bar, QColor(colours().blank))
    bar.setWidth(bar.width() * progress.done / progress.total)
    painter.fillRect(bar, QColor(colours().belief))
