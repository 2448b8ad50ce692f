"""The rows under the board: how a query splits the secrets left, and a sentence on it."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.optimal.split import Split
from engine.wording import clipped
from gui.kit.theme import colours
from gui.kit.widgets import tooltip

MOST_PARTS = 200
CAPTION_LETTERS = 26


class Bar(NamedTuple):
    """A part for each reply, as wide as its share of the secrets."""

    caption: str
    split: Split
    given: str | None = None  # the reply
    tone: str = "accent"

    @property
    def text(self) -> str:
        parts = (
            f"{clipped(reply, 20)} leaves {size:,}" for reply, size in list(self.split.sizes.items())[:20]
        )
        return f"{self.caption}: " + ", ".join(parts)


class Words(NamedTuple):
    text: str
    tone: str = "ink"


class Strip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Bar | Words] = []
        self._room = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def text(self) -> str:
        return "\n".join(row.text for row in self.rows if row.text)

    def show_rows(self, rows: list[Bar | Words], room: int) -> None:
        """It keeps `room` rows of height whatever it shows, so that the board does not jump."""
        if room != self._room:
            self._room = room
            self.updateGeometry()
            self.setVisible(room > 0)
        if rows != self.rows:
            self.rows = rows
            self.setToolTip(tooltip(clipped(self.text(), 2000)))
            self.setAccessibleName(self.text())
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self._room * self._row_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        height = self._row_height()
        with QPainter(self) as painter:
            for place, row in enumerate(self.rows):
                area = QRectF(0, place * height, self.width(), height - 2)
                if isinstance(row, Words):
                    self._write(painter, area, row.text, row.tone)
                else:
                    self._paint_bar(painter, area, row)

    def _row_height(self) -> int:
        return self.fontMetrics().height() + 6

    def _write(self, painter: QPainter, area: QRectF, text: str, tone: str) -> None:
        painter.setPen(QColor(getattr(colours(), tone)))
        line = self.fontMetrics().elidedText(
            text.replace("\n", " "), Qt.TextElideMode.ElideRight, int(area.width())
        )
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, line)

    def _paint_bar(self, painter: QPainter, area: QRectF, bar: Bar) -> None:
        metrics, theme = self.fontMetrics(), colours()
        left = min(area.width() / 2, metrics.horizontalAdvance("0") * CAPTION_LETTERS)
        self._write(painter, QRectF(0, area.top(), left - 6, area.height()), bar.caption, "ink")
        strong, scale = QColor(getattr(theme, bar.tone)), (area.width() - left) / bar.split.total
        faint = QColor(strong)
        faint.setAlphaF(0.22)
        gap = 2 if len(bar.split.sizes) <= MOST_PARTS else 0
        for reply, size in bar.split.sizes.items():
            part = QRectF(left, area.top(), max(1, size * scale - gap), area.height())
            left += size * scale
            painter.fillRect(part, strong if reply == bar.given else faint)
            if part.width() > 8:
                name = clipped(reply.replace("\n", " "), 20)
                labels = f"{name}  ({size:,})", name, ""
                label = next(each for each in labels if metrics.horizontalAdvance(each) < part.width() - 2)
                painter.setPen(QColor(theme.paper if reply == bar.given else theme.ink))
                painter.drawText(part, Qt.AlignmentFlag.AlignCenter, label)
