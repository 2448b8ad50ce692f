"""Where N cells go in a given space: large and written out if they fit, a wrapped map if not."""

import math
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

SMALL_LINE = 0.74  # the size of a cell's further lines, beside its first
LETTER_WIDTH, LINE_HEIGHT = 0.61, 1.2  # of a fixed-width font, per pixel of its size
SMALLEST_TEXT = 9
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

    @property
    def rows(self) -> int:
        return math.ceil(self.count / self.columns)

    def cell(self, index: int) -> QRectF:
        row, column = divmod(index, self.columns)
        top, gap_below = row * self.height + self.header, min(self.gap, 4)
        return QRectF(column * self.width, top, self.width - self.gap, self.height - self.header - gap_below)

    def index_at(self, point: QPointF) -> int | None:
        column, row = math.floor(point.x() / self.width), math.floor(point.y() / self.height)
        index = row * self.columns + column
        return index if 0 <= column < self.columns and 0 <= index < self.count else None

    def between(self, top: float, bottom: float) -> range:
        first, last = max(0, int(top / self.height)), math.ceil(bottom / self.height)
        return range(first * self.columns, min(self.count, last * self.columns))


@lru_cache(maxsize=64)
def fit_grid(
    count: int, width: int, height: int, letters: tuple[int, ...], text: int, numbered: bool, chained: bool
) -> Grid:
    """`letters` is the length of each line of a cell's text, and `text` the window's font size in pixels."""
    row_counts = sorted({math.ceil(count / columns) for columns in range(1, width // SMALLEST_TEXT + 1)})
    for lines in range(len(letters), 0, -1):
        for header in (text, 0) if numbered else (0,):
            options = []
            for rows in (rows for rows in row_counts if rows <= height // SMALLEST_TEXT):
                options.append(_written(count, rows, width, height, letters[:lines], text, header, chained))
                if options[-1].pixels >= text:
                    break
            best = max(options, key=lambda grid: grid.pixels, default=None)
            if best and best.pixels * (SMALL_LINE if lines > 1 else 1) >= SMALLEST_TEXT:
                return best
    side = max(1, min(2 * text, math.isqrt(width * height // count)))
    while side > 1 and math.ceil(count / max(1, width // side)) * side > height:
        side -= 1
    columns = max(1, width // side)
    return Grid(count, columns, side, min(side, height / math.ceil(count / columns)), gap=side >= 6)


def zoomed_height(count: int, width: int, height: int, letters: tuple[int, ...], text: int, zoom: int) -> int:
    """Each level triples the room, or more where the last would still be too small for numbered cells."""
    cell = text * (LETTER_WIDTH * max(*letters, len(str(count))) + 1) * text * (len(letters) + 3)
    return int(height * max(3.0, (count * cell / width / height) ** (1 / MOST_ZOOM)) ** zoom)


def _written(
    count: int,
    rows: int,
    width: int,
    height: int,
    letters: tuple[int, ...],
    text: int,
    header: int,
    chained: bool,
) -> Grid:
    columns = math.ceil(count / rows)
    scales = [1.0] + [SMALL_LINE] * (len(letters) - 1)
    cell_width = min(width / columns, 12 * text)
    gap = cell_width * 0.3 if chained else min(8.0, max(2.0, cell_width * 0.07))
    across = LETTER_WIDTH * max(length * scale for length, scale in zip(letters, scales, strict=True)) + 0.4
    down = LINE_HEIGHT * sum(scales) + 0.15
    pixels = min((cell_width - gap) / across, (height / rows - header - min(gap, 4)) / down, 2.2 * text)
    cell_height = min(height / rows, header + 4 + max(pixels, 1) * (down + 0.9))
    return Grid(count, columns, cell_width, cell_height, len(letters), pixels, gap, header)
