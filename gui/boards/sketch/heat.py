"""Heat maps: a table of numbers, the links between groups, and those links along the secret's own order."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.arrays import Floats, Ints
from engine.figures import Heat, Links
from gui.boards.paints import as_image, draw_squares, ink_on, shades
from gui.boards.sketch.lines import written
from gui.boards.writing import CENTRE, RIGHT, SMALLEST_TEXT, face
from gui.kit.theme import colours

MOST_WRITTEN = 40  # rows or columns
MOST_BINS = 100
MOST_NAMED = 4  # members of a group, beside its row
WIDEST = 44


@dataclass(frozen=True)
class HeatMap:
    name: str
    caption: str
    shares: Floats  # from 0 to 1
    numbers: Floats | None = None  # to write in the cells
    rows: Sequence[str] = ()
    columns: Sequence[str] = ()
    lit: Sequence[int] = ()


def of_heat(heat: Heat) -> HeatMap:
    values = np.array(heat.rows, float).reshape(len(heat.rows), -1) if heat.rows else np.zeros((0, 0))
    shares = np.abs(values) / (np.abs(values).max(initial=0) or 1)
    if max(values.shape) <= MOST_WRITTEN:
        rows, columns = ([str(k + 1) for k in range(size)] for size in values.shape)
        return HeatMap(heat.name, heat.caption, shares, values, rows, columns, heat.lit)
    for axis, size in enumerate(values.shape if values.size else ()):
        shares = np.maximum.reduceat(shares, np.unique(np.arange(MOST_BINS) * size // MOST_BINS), axis)
    return HeatMap(heat.name, heat.caption, shares, lit=[k * len(shares) // len(values) for k in heat.lit])


def of_links(links: Links) -> HeatMap:
    groups, (one, other, count) = np.array(links.groups, int), _counts(links)
    size = int(groups.max(initial=-1)) + 1
    bins = min(size, MOST_BINS)
    table = np.zeros((bins, bins))
    np.add.at(table, (one * bins // max(1, size), other * bins // max(1, size)), count)
    table += table.T - np.diag(table.diagonal())
    shares = np.sqrt(table / (table.max(initial=0) or 1))
    if size > MOST_WRITTEN:
        return HeatMap(links.name, links.caption, shares)
    members = [(np.flatnonzero(groups == group) + 1).tolist() for group in range(size)]
    columns = rows = [str(group + 1) for group in range(size)]
    if max(map(len, members), default=0) <= MOST_NAMED:
        rows = [f"{{{','.join(map(str, some))}}} {row}" for row, some in zip(rows, members, strict=True)]
    return HeatMap(links.name, links.caption, shares, table, rows, columns, links.lit)


def along(links: Links, order: Ints) -> HeatMap:
    """For each two items in this order, the chance of a link if a count is spread evenly over its pairs."""
    groups, (one, other, count) = np.array(links.groups, int)[order], _counts(links)
    bins = min(len(order), MOST_BINS)
    inside = np.zeros((groups.max() + 2, bins), np.float32)  # [group, bin]; the last row is for no group
    np.add.at(inside, (groups, np.arange(len(order)) * bins // len(order)), 1)
    sizes = inside.sum(axis=1)
    chance = count / np.maximum(1, sizes[one] * (sizes[other] - (one == other)))
    expected = (inside[one].T * chance.astype(np.float32)) @ inside[other]
    expected += expected.T
    if bins == len(order):
        np.fill_diagonal(expected, 0)
    shares = np.minimum(1, expected * bins / len(order)) ** 0.5
    labels = [str(item + 1) for item in order.tolist()] if len(order) <= MOST_WRITTEN else []
    caption = "The same, spread over the members. True links lie by the diagonal."
    return HeatMap("Along the true chain", caption, shares, None, labels, labels)


def _counts(links: Links) -> tuple[Ints, Ints, Floats]:
    one, other, count = np.array(links.counts, float).reshape(-1, 3).T
    return one.astype(int), other.astype(int), np.maximum(0, count)


def draw_heat(painter: QPainter, area: QRectF, heat: HeatMap, largest: int) -> None:
    if not heat.shares.size:
        return
    (rows, columns), theme = heat.shares.shape, colours()
    pixels = int(min(largest - 1, area.height() / (rows + 1) * 0.85, area.width() / (columns + 2) * 0.75))
    lettering, labelled = face(pixels), pixels >= SMALLEST_TEXT - 1 and bool(heat.rows)
    indent = max(map(lettering.width, heat.rows)) + 4 if labelled else 0
    area = area.adjusted(indent, lettering.height * labelled, -1, -1)
    width = min(area.width() / columns, WIDEST)
    height = min(area.height() / rows, width if rows >= columns else WIDEST)
    width = min(width, (1.6 if heat.numbers is not None else 1) * height) if rows >= columns else width
    area = QRectF(area.left(), area.top(), width * columns, height * rows)
    paints = shades(heat.shares, theme.belief)
    draw_squares(painter, area, as_image(paints))
    for row in range(1, rows) if min(width, height) >= 6 else ():
        painter.fillRect(QRectF(area.left(), area.top() + row * height, area.width(), 1), QColor(theme.paper))
    for column in range(1, columns) if min(width, height) >= 6 else ():
        painter.fillRect(
            QRectF(area.left() + column * width, area.top(), 1, area.height()), QColor(theme.paper)
        )

    def cell(row: int, column: int) -> QRectF:
        return QRectF(area.left() + column * width, area.top() + row * height, width, height)

    if labelled:
        for row, label in enumerate(heat.rows):
            spot = QRectF(area.left() - indent, cell(row, 0).top(), indent - 3, height)
            lettering.write(painter, spot, label, theme.muted, RIGHT)
        for column, label in enumerate(heat.columns):
            spot = QRectF(
                cell(0, column).left() - 2, area.top() - lettering.height, width + 4, lettering.height
            )
            lettering.write(painter, spot, label, theme.muted, CENTRE)
        for row, column in [] if heat.numbers is None else np.argwhere(heat.numbers).tolist():
            assert heat.numbers is not None
            text = written(round(float(heat.numbers[row, column]), 2))
            if lettering.width(text) <= width:
                lettering.write(painter, cell(row, column), text, ink_on(int(paints[row, column])), CENTRE)
    painter.setPen(QPen(QColor(theme.query), 1.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for row in (row for row in heat.lit[:MOST_WRITTEN] if row < rows):
        painter.drawRect(cell(row, 0).united(cell(row, columns - 1)))
