"""A table of words and numbers. Where it has too many rows, those around the lit one are shown."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from engine.figures import Table
from gui.boards.sketch.lines import written
from gui.boards.writing import LEFT, SMALLEST_TEXT, face
from gui.kit.theme import colours

MOST_COLUMNS = 40
MOST_ROWS = 40
ROW_HEIGHT = 1.35  # per pixel of the text's size


def table_height(table: Table, pixels: int) -> float:
    return (min(len(table.rows), MOST_ROWS) + bool(table.header)) * pixels * ROW_HEIGHT + 2


def draw_table(painter: QPainter, area: QRectF, table: Table, largest: int) -> None:
    theme, lines = colours(), len(table.rows) + bool(table.header)
    pixels = int(max(SMALLEST_TEXT + 1, min(largest, area.height() / max(1, lines) / ROW_HEIGHT)))
    height = pixels * ROW_HEIGHT
    shown = _rows_shown(table, min(MOST_ROWS, int(area.height() / height) - bool(table.header)))
    rows = [[written(cell) for cell in table.rows[index][:MOST_COLUMNS]] for index in shown]
    header = [written(cell) for cell in table.header[:MOST_COLUMNS]]
    widths = _widths(header, rows, pixels)
    if sum(widths) > area.width():
        pixels = max(SMALLEST_TEXT, int(pixels * area.width() / sum(widths)))
        widths = _widths(header, rows, pixels)
    spare = (area.width() - sum(widths)) / max(1, len(widths))
    widths = [
        width + min(spare, 2 * pixels) if spare > 0 else width * area.width() / sum(widths)
        for width in widths
    ]
    line = QRectF(area.left(), area.top(), sum(widths), height)

    def write(cells: list[str], colour: str, fixed: bool) -> None:
        left, lettering = line.left(), face(pixels, fixed=fixed)
        lettering.take_up(painter, colour)
        middle = line.center().y()
        for cell, width in zip(cells, widths, strict=True):
            if (needed := lettering.width(cell)) > width:
                lettering.write(painter, QRectF(left, line.top(), width, height), cell, colour)
            elif cell:
                lettering.put(painter, left + (width - needed) / 2, middle, cell)
            left += width
        line.translate(0, height)

    if header:
        write(header, theme.muted, fixed=False)
        painter.fillRect(QRectF(line.left(), line.top() - 0.5, line.width(), 1), QColor(theme.line))
    for index, row in zip(shown, rows, strict=True):
        if index in table.lit:
            painter.fillRect(line, QColor(theme.tint))
        write(row, theme.ink, fixed=True)
    if rest := len(table.rows) - len(shown):
        face(pixels).write(painter, line, f"and {rest:,} more", theme.muted, LEFT)


def _rows_shown(table: Table, room: int) -> range:
    if len(table.rows) <= room:
        return range(len(table.rows))
    room = max(0, room - 1)  # a line says how many are left out
    first = max(0, min((table.lit[0] if table.lit else 0) - room // 2, len(table.rows) - room))
    return range(first, first + room)


def _widths(header: list[str], rows: list[list[str]], pixels: int) -> list[float]:
    widths = [face(pixels, fixed=True).width(max(column, key=len)) for column in zip(*rows, strict=True)]
    heads = [face(pixels).width(word) for word in header]
    return [max(pair) + pixels / 2 for pair in zip(widths or heads, heads or widths, strict=True)]
