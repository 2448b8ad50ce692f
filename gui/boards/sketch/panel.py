"""The panel of a board that shows the solver's own figures: first those in words, then the pictures."""

import math
from typing import TypeAlias

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from engine.arrays import Ints
from engine.drawings import Drawing
from engine.figures import AnyFigure, Bars, Heat, Links, Progress, Row, Table, Value
from engine.wording import clipped
from gui.boards.heading import MARGIN, draw_heading
from gui.boards.sketch import heat
from gui.boards.sketch.bars import draw_bars
from gui.boards.sketch.heat import HeatMap
from gui.boards.sketch.lines import Line, described, lines_of, progress_text
from gui.boards.sketch.table import draw_table, table_height
from gui.boards.writing import MOST_LETTERS, SMALLEST_TEXT, face
from gui.kit.theme import colours
from gui.kit.widgets import tooltip

Picture: TypeAlias = Table | Bars | HeatMap

GAP = 10
MOST_PICTURES = 6
MOST_ACROSS = 32  # a heat map with more rows has no labels, and needs only half the width
LEAST_LINES = 8  # of text, that a picture should be as tall as


class Sketch(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.drawing = Drawing()
        self.pictures: list[Picture] = []
        self._order: Ints | None = None
        self._made: list[tuple[AnyFigure, list[Picture]]] = []  # heat maps are slow to make
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAccessibleName("The solver's view")
        self.hide()

    def show_drawing(self, drawing: Drawing | None, true_order: Ints | None) -> None:
        """`true_order` has the items as they follow each other in the secret, if they do and it is face up."""
        self.setVisible(drawing is not None)
        same_order = (true_order is None) == (self._order is None) and (
            true_order is None or true_order.tolist() == self._order.tolist()  # type: ignore[union-attr]
        )
        if drawing is None or (drawing == self.drawing and same_order):
            return
        known = {id(figure): pictures for figure, pictures in self._made if same_order}
        self.drawing, self._order = drawing, true_order
        self._made = [(each, known.get(id(each)) or _pictures(each, true_order)) for each in drawing.figures]
        self.pictures = [picture for _, pictures in self._made for picture in pictures][:MOST_PICTURES]
        self.update()

    def text(self) -> str:
        """All that it shows in words."""
        figures = [*(mark for _, mark in self.drawing.marks), *self.drawing.figures]
        lines = [progress_text(each) for each in figures if isinstance(each, Progress)]
        lines += [f"{mark.name}: {described(mark)}" for _, mark in self.drawing.marks]
        lines += [f"{each.name}: {described(each)}" for each in figures if isinstance(each, Value | Row)]
        return "\n".join(lines + [f"{each.name}: {each.caption}".rstrip(": ") for each in self.pictures])

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().event(event)
        QToolTip.showText(event.globalPos(), tooltip(clipped(self.text(), 3000)), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        pixels = self.fontInfo().pixelSize()
        area = QRectF(self.rect()).adjusted(MARGIN, self.fontMetrics().height() + MARGIN, -MARGIN, 0)
        is_wide = area.width() > 2 * area.height()
        with QPainter(self) as painter:
            draw_heading(painter, self, "The solver's view", "its own account")
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            area = self._draw_lines(painter, area, is_wide, pixels - 1)
            tiles = _in_a_row(area, len(self.pictures)) if is_wide else _stacked(area, self.pictures, pixels)
            for picture, tile in zip(self.pictures, tiles, strict=True):
                _draw_picture(painter, tile, picture, pixels - 1)

    def _draw_lines(self, painter: QPainter, area: QRectF, is_wide: bool, pixels: int) -> QRectF:
        """Returns the room that is left for the pictures."""
        placed = self._placed_lines(area, is_wide, pixels)
        for line, place in placed:
            line.paint(painter, place)
        if not placed:
            return area
        last = placed[-1][1]
        if is_wide:
            return area.adjusted(last.width() + GAP, 0, 0, 0)
        return area.adjusted(0, last.bottom() - area.top() + 4, 0, 0)

    def _placed_lines(self, area: QRectF, is_wide: bool, largest: int) -> list[tuple[Line, QRectF]]:
        """In the largest text with which none is cut off."""
        for pixels in range(max(largest, SMALLEST_TEXT), SMALLEST_TEXT - 1, -1):
            wanted = len(self.pictures) + 1 if self.pictures else int(area.width() / pixels / 22)
            width = (area.width() + GAP) / (max(2, wanted) if is_wide else 1) - GAP
            placed, left, top = [], area.left(), area.top()
            for line in lines_of(self.drawing, width, pixels):
                if top + line.height > area.bottom() + 2 and not self.pictures:
                    left, top = left + width + GAP, area.top()
                placed.append((line, QRectF(left, top, width, line.height)))
                top += line.height
            if left < area.right() and top <= area.bottom() + 2:
                break
        return placed


def _pictures(figure: AnyFigure, order: Ints | None) -> list[Picture]:
    if isinstance(figure, Links):
        table = heat.of_links(figure)
        if order is None or len(order) != len(figure.groups):
            return [table]
        chain = heat.along(figure, order)
        if table.numbers is not None:
            return [table, chain]
        # In the solver's order, so many groups are noise.
        caption = f"In the order of the true chain, whose links lie on the diagonal. {figure.caption}"
        return [HeatMap(figure.name, caption, chain.shares)]
    if isinstance(figure, Heat):
        return [heat.of_heat(figure)]
    return [figure] if isinstance(figure, Table | Bars) else []


def _in_a_row(area: QRectF, count: int) -> list[QRectF]:
    pitch = (area.width() + GAP) / max(1, count)
    return [QRectF(area.left() + k * pitch, area.top(), pitch - GAP, area.height()) for k in range(count)]


def _stacked(area: QRectF, pictures: list[Picture], pixels: int) -> list[QRectF]:
    """One under another, but heat maps in pairs where that suits. Each takes its share, or less if that will do."""
    line = face(pixels).height
    crowded = area.height() < LEAST_LINES * line * len(pictures)
    bands: list[list[Picture]] = []
    for picture in pictures:
        is_fine = isinstance(picture, HeatMap) and len(picture.shares) > MOST_ACROSS
        pairs = (crowded or is_fine) and bands and len(bands[-1]) == 1
        if pairs and isinstance(picture, HeatMap) and isinstance(bands[-1][0], HeatMap):
            bands[-1].append(picture)
        else:
            bands.append([picture])
    wishes = [_wish(band[0], area.width(), pixels) for band in bands]
    room, heights = area.height(), [0.0] * len(bands)
    for served, index in enumerate(sorted(range(len(bands)), key=wishes.__getitem__)):
        heights[index] = min(wishes[index], room / (len(bands) - served))
        room -= heights[index]
    tiles, top = [], area.top()
    for band, height in zip(bands, heights, strict=True):
        tiles += _in_a_row(QRectF(area.left(), top, area.width(), height - 4), len(band))
        top += height
    return tiles


def _wish(picture: Picture, width: float, pixels: int) -> float:
    words = face(pixels).height + face(pixels - 3).wrapped_height(picture.caption[:MOST_LETTERS], width) + 8
    if isinstance(picture, Table):
        return words + table_height(picture, pixels)
    return words + 1.5 * LEAST_LINES * face(pixels).height if isinstance(picture, Bars) else math.inf


def _draw_picture(painter: QPainter, tile: QRectF, picture: Picture, pixels: int) -> None:
    title, small, caption = face(pixels, bold=True), face(pixels - 2), picture.caption[:MOST_LETTERS]
    if tile.height() < 2 * title.height:
        return
    title.write(
        painter, QRectF(tile.left(), tile.top(), tile.width(), title.height), picture.name, colours().ink
    )
    tile = tile.adjusted(0, title.height, 0, 0)
    most = max(1, int(tile.height() * 0.4 / small.height)) * small.height
    while small.wrapped_height(caption, tile.width()) > most + small.height / 2:
        caption = clipped(caption, len(caption) * 9 // 10)
    small.wrap(painter, tile, caption, colours().muted)
    tile = tile.adjusted(0, small.wrapped_height(caption, tile.width()) + 2, 0, 0)
    if isinstance(picture, Table):
        draw_table(painter, tile, picture, pixels)
    elif isinstance(picture, Bars):
        draw_bars(painter, tile, picture, pixels)
    else:
        heat.draw_heat(painter, tile, picture, pixels)
