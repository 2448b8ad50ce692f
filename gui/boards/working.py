"""The detail strip, in which the current query is spelled out."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.boards.grid import LETTER_WIDTH
from gui.kit.theme import colours, fixed_font

Span = tuple[str, str]  # text, and the name of its colour in the theme
LINE_HEIGHT = 1.35


class Working(QWidget):
    """Lines in a fixed-width font, as large as fit, so that columns of digits line up."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self.lines: Sequence[Sequence[Span]] = ()
        self._rows = rows
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_lines(self, lines: Sequence[Sequence[Span]]) -> None:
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
        longest = max(map(len, self.text().split("\n")))
        pixels = int(max(10, min(self._largest(), (self.width() - 36) / LETTER_WIDTH / max(longest, 1))))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.window))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(4, 0, -4, 0), 6, 6)
            baseline = (self.height() - pixels * LINE_HEIGHT * len(self.lines)) / 2 + pixels
            # Letters are all one width, so each colour of a line is one call, with spaces for the rest.
            for line in self.lines:
                for tone in dict.fromkeys(tone for _, tone in line):
                    painter.setFont(fixed_font(pixels, bold=tone not in ("ink", "muted")))
                    painter.setPen(QColor(getattr(theme, tone)))
                    text = "".join(text if its == tone else " " * len(text) for text, its in line)
                    painter.drawText(QPointF(18, baseline), text)
                baseline += pixels * LINE_HEIGHT
