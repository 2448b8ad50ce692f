"""A few lines under a board that say why the query is asked, and what follows."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.wording import clipped
from gui.boards.writing import SMALLEST_TEXT, face
from gui.kit.theme import colours
from gui.kit.widgets import tooltip
from gui.run.story import Paragraph

MOST_LETTERS = 700  # of a paragraph


class Caption(QWidget):
    def __init__(self, lines: int) -> None:
        """Its height stays that of so many lines, and longer text is set smaller."""
        super().__init__()
        self._lines = lines
        self._paragraphs: list[Paragraph] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_paragraphs(self, paragraphs: list[Paragraph]) -> None:
        shown = [each._replace(text=clipped(each.text, MOST_LETTERS)) for each in paragraphs if each.text]
        if shown != self._paragraphs:
            self._paragraphs = shown
            self.setToolTip(tooltip(self.text()))
            self.update()

    def text(self) -> str:
        return "\n".join(each.text for each in self._paragraphs)

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() * self._lines + 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(12, 4, -12, -4)
        for pixels in range(max(SMALLEST_TEXT, self.fontInfo().pixelSize()), SMALLEST_TEXT - 1, -1):
            heights = [
                face(pixels, each.heading).wrapped_height(each.text, area.width())
                for each in self._paragraphs
            ]
            if sum(heights) <= area.height():
                break
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().paper))
            for each, height in zip(self._paragraphs, heights, strict=True):
                face(pixels, each.heading).wrap(painter, area, each.text, getattr(colours(), each.tone))
                area.setTop(area.top() + height)
