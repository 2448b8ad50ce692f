"""Where N cells go in a given space: large and written out if they fit, a wrapped map if not."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from gui.boards.writing import SMALLEST_TEXT, letter_width

SMALL_LINE = 0.74  # the size of a cell's further lines, beside its first
LINE_HEIGHT = 1.2  # per pixel of a font's size
MOST_ZOOM = 5


@dataclass(frozen=True)
class Grid:
    count: int
    columns: int
    width: float  # of a cell, with its gap
    height: float
    lines: int = 0  # of text in a cell; 0 in a map
    pixels: float = 0  # the size of the first line
    gap: float = 0
    header: float = 0  # room above a cell for its position
    footer: float = 0  # and below it for the solver's marks

    @property
    def rows(self) -> int:
        return math.ceil(self.count / self.columns)

    def cell(self, index: int) -> QRectF:
        row, column = divmod(index, self.columns)
        height = self.height - self.header - self.footer - min(self.gap, 4)
        return QRectF(column * self.width, row * self.height + self.header, self.width - self.gap, height)

    def index_at(self, point: QPointF) -> int | None:
        column, row = math.floor(point.x() / self.width), math.floor(point.y() / self.height)
        index = row * self.columns + column
        return index if 0 <= column < self.columns and 0 <= index < self.count else None

    def between(self, top: float, bottom: float) -> range:
        first, last = max(0, int(top / self.height)), math.ceil(bottom / self.height)
        return range(first * self.columns, min(self.count, last * self.columns))


class Needs(NamedTuple):
    """What one row of a board has to fit, and the height that it has for that."""

    height: int
    letters: tuple[int, ...]  # the length of each line of a cell's text
    numbered: bool
    marked: bool


@lru_cache(maxsize=64)
def fit_grids(count: int, width: int, needs: tuple[Needs, ...], text: int, chained: bool) -> tuple[Grid, ...]:
    """A grid for each row, all with the same columns. `text` is the window's font size in pixels."""
    height = min(each.height for each in needs)
    row_counts = sorted({math.ceil(count / columns) for columns in range(1, width // SMALLEST_TEXT + 1)})
    options = []
    for rows in (rows for rows in row_counts if rows <= height // SMALLEST_TEXT):
        grids = [_fullest(count, math.ceil(count / rows), width, each, text, chained) for each in needs]
        if all(grids):
            options.append(tuple(filter(None, grids)))
    if options:
        return max(options, key=lambda grids: _merit(grids, text))
    side = max(1, min(2 * text, math.isqrt(width * height // count)))
    while side > 1 and math.ceil(count / max(1, width // side)) * side > height:
        side -= 1
    columns = max(1, width // side)
    return (Grid(count, columns, side, min(side, height / math.ceil(count / columns)), gap=side >= 6),) * len(
        needs
    )


def zoomed_height(count: int, width: int, height: int, letters: tuple[int, ...], text: int, zoom: int) -> int:
    """Each level triples the room, or more where the last would still be too small for numbered cells."""
    cell = text * (letter_width() * max(*letters, len(str(count))) + 1) * text * (len(letters) + 3)
    return int(height * max(3.0, (count * cell / width / height) ** (1 / MOST_ZOOM)) ** zoom)


def _merit(grids: tuple[Grid, ...], text: int) -> tuple[float, ...]:
    lines, numbered = sum(grid.lines for grid in grids), sum(grid.header > 0 for grid in grids)
    return lines, numbered, min(text, *(grid.pixels for grid in grids))


def _fullest(count: int, columns: int, width: int, needs: Needs, text: int, chained: bool) -> Grid | None:
    """With as many of its lines as can be read, and then with its numbers if they fit too."""
    cell_width, room = min(width / columns, 12 * text), needs.height / math.ceil(count / columns)
    gap = min(cell_width * 0.3, 2 * text) if chained else min(8.0, max(2.0, cell_width * 0.07))
    footer = min(2.2 * text, room * 0.42) if needs.marked else 0
    for lines in range(len(needs.letters), 0, -1):
        scales = [1.0] + [SMALL_LINE] * (lines - 1)
        across = letter_width() * max(map(lambda a, b: a * b, needs.letters, scales)) + 0.4
        down = LINE_HEIGHT * sum(scales) + 0.15
        for header in (text, 0) if needs.numbered else (0,):
            pixels = min(
                (cell_width - gap) / across, (room - header - footer - min(gap, 4)) / down, 2.2 * text
            )
            if pixels * scales[-1] >= SMALLEST_TEXT and (pixels >= SMALLEST_TEXT + 3 or not header):
                height = min(room, header + footer + 4 + pixels * (down + 0.9))
                return Grid(count, columns, cell_width, height, lines, pixels, gap, header, footer)
    return None
