"""Source code with a number beside each line. A line too long for the pane wraps, so none of it is out of sight."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui.kit.theme import colours, fixed_font


class NumberedText(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True)
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setFont(fixed_font())
        self.numbers = _Numbers(self)
        self.updateRequest.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.centerCursor()  # which is on the lit line

    def shown_lines(self) -> list[tuple[int, float]]:
        """The number of each line in view, with its top."""
        block, lines = self.firstVisibleBlock(), []
        top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
        while block.isValid() and top < self.viewport().height():
            lines.append((block.blockNumber() + 1, top))
            top, block = top + self.blockBoundingRect(block).height(), block.next()
        return lines

    def _follow(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0" * len(str(self.blockCount()))) + 8
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        self.numbers.setGeometry(0, 0, width, self.viewport().height())
        self.numbers.update()


class _Numbers(QWidget):
    def __init__(self, text: NumberedText) -> None:
        super().__init__(text)
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours().window))
            painter.setPen(QColor(colours().muted))
            painter.setFont(self._text.font())
            for number, top in self._text.shown_lines():
                area = QRectF(0, top, self.width() - 4, painter.fontMetrics().height())
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(number))
