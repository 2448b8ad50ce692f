"""The detail strip, in which the current query is spelled out."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.boards.writing import Face, face
from gui.kit.theme import colours

Span = tuple[str, str]  # text, and the name of its colour in the theme
LINE_HEIGHT = 1.35
INSET = 18
SMALLEST = 10  # pixels


class Working(QWidget):
    """Lines in a fixed-width font, as large as fit, so that columns of digits line up."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.lines: Sequence[Sequence[Span]] = ()
        self._rows = rows
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_lines(self, lines: Sequence[Sequence[Span]]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.update()

    def text(self) -> str:
        return "\n".join("".join(text for text, _ in line) for line in self.lines)

    def sizeHint(self) -> QSize:
        return QSize(100, round(self._largest() * LINE_HEIGHT * self._rows + 14))

    def _largest(self) -> float:
        return self.fontInfo().pixelSize() * (1.6 if self.window().height() > 900 else 1.2)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colours()
        lines = [
            [
                ("".join(text for text, _ in spans), tone)
                for tone, spans in groupby(line, lambda span: span[1])
            ]
            for line in self.lines
        ]
        pixels = int(self._largest())
        widest = max(
            (sum(_face(pixels, tone).width(text) for text, tone in line) for line in lines), default=0
        )
        pixels = int(max(SMALLEST, min(pixels, pixels * (self.width() - 2 * INSET) / max(widest, 1))))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.window))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(4, 0, -4, 0), 6, 6)
            baseline = (self.height() - pixels * LINE_HEIGHT * len(self.lines)) / 2 + pixels
            for line in lines:
                left = float(INSET)
                for text, tone in line:
                    _face(pixels, tone).take_up(painter, getattr(theme, tone))
                    painter.drawText(QPointF(left, baseline), text)
                    left += _face(pixels, tone).width(text)
                baseline += pixels * LINE_HEIGHT


def _face(pixels: int, tone: str) -> Face:
    return face(pixels, bold=tone not in ("ink", "muted"), fixed=True)
