"""The dialogue's lines, as a conversation. It paints only those in view, so their number does not matter."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from engine.dialogue import JUDGE, PLAYER, Dialogue
from engine.record import BY_HAND
from engine.wording import printable
from gui.kit.theme import colours, fixed_font

LINE_BYTES = 20_000  # that can be scrolled to; a copy or an export has the whole line
CONTEXT_LINES = 3
SPEAKER_LETTERS = 9
INDENT_LETTERS = 4  # of the player's lines


class Conversation(QAbstractScrollArea):
    sought = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._dialogue, self._cursor = Dialogue(""), 0
        self._shown: object = None
        self.setFont(fixed_font())
        self.setAccessibleName("Dialogue")
        self.verticalScrollBar().valueChanged.connect(self._fit_width)

    @property
    def row_height(self) -> int:
        return self.fontMetrics().height() + 6

    def rows_in_view(self) -> range:
        """A row is a line, and one more follows them for the verdict."""
        first = self.verticalScrollBar().value()
        return range(first, min(first + self.viewport().height() // self.row_height + 1, self._rows))

    def show_dialogue(self, dialogue: Dialogue, cursor: int) -> None:
        self._dialogue, self._cursor = dialogue, cursor
        self._fit_height()
        step = self._rows_of(cursor)
        if (dialogue, step) != self._shown:
            self._shown = dialogue, step
            bar = self.verticalScrollBar()
            # The end of the step comes into view, and as much as fits of its start and the lines before.
            least = step.stop + 1 - bar.pageStep()
            bar.setValue(max(least, min(bar.value(), step.start - CONTEXT_LINES)))
        self._fit_width()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shown = None if event.size().height() != event.oldSize().height() else self._shown
        self.show_dialogue(self._dialogue, self._cursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.verticalScrollBar().value() + int(event.position().y()) // self.row_height
        self.sought.emit(self._step_of(row))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, height, rows = colours(), self.row_height, self.rows_in_view()
        current = self._rows_of(self._cursor)
        with QPainter(self.viewport()) as painter:
            for row in rows:
                area = QRectF(0, (row - rows.start) * height, self.viewport().width(), height)
                if row in current:
                    painter.fillRect(area, QColor(theme.tint))
                self._paint_row(painter, row, area, is_first=row == rows.start)

    def _paint_row(self, painter: QPainter, row: int, area: QRectF, *, is_first: bool) -> None:
        theme, lines, letter = colours(), self._dialogue.lines, self.fontMetrics().horizontalAdvance("0")
        baseline, gutter = int(area.top()) + self.fontMetrics().ascent() + 3, self._gutter
        step, left = self._step_of(row), (gutter + SPEAKER_LETTERS) * letter
        if row == len(lines):
            outcome = self._dialogue.outcome
            assert outcome is not None
            painter.setPen(QColor(theme.proved if outcome.accepted else theme.bad))
            painter.drawText(left, baseline, f"{'✓' if outcome.accepted else '✗'} {outcome.verdict}")
            return
        mark = lines.mark(row)
        painter.setPen(QColor(theme.muted))
        if mark not in (JUDGE, PLAYER):
            painter.drawText(left, baseline, "──── next pass ────")
            return
        if step and (is_first or lines.of_step(step).start == row):
            painter.drawText(0, baseline, f"{'▶' * (step == self._cursor)}{step}".rjust(gutter - 2))
        colour = QColor(theme.accent if mark == PLAYER else theme.query)
        if is_first or lines.mark(row - 1) != mark:
            player = (
                "you" if self._dialogue.player == BY_HAND else "solver" if self._dialogue.run else "program"
            )
            painter.drawText(gutter * letter, baseline, player if mark == PLAYER else "judge")
        left += INDENT_LETTERS * letter * (mark == PLAYER)
        painter.fillRect(QRectF(left - letter, area.top() + 1, 3, area.height() - 2), colour)
        start, room = self.horizontalScrollBar().value(), int(area.width() - left) // letter + 1
        text = lines.line(row, min(LINE_BYTES, 4 * (start + room)))[start : start + room]
        painter.setPen(QColor(theme.muted if step > self._cursor else theme.ink))
        painter.drawText(left, baseline, printable(text).replace("\t", " "))

    @property
    def _rows(self) -> int:
        return len(self._dialogue.lines) + (self._dialogue.outcome is not None)

    @property
    def _gutter(self) -> int:
        return len(str(self._dialogue.last)) + 4

    def _rows_of(self, step: int) -> range:
        lines = self._dialogue.lines.of_step(step)
        return range(lines.start, self._rows) if step == self._dialogue.last else lines

    def _step_of(self, row: int) -> int:
        lines = self._dialogue.lines
        return lines.step_of(row) if row < len(lines) else self._dialogue.last

    def _fit_height(self) -> None:
        page = max(1, self.viewport().height() // self.row_height)
        self.verticalScrollBar().setPageStep(page)
        self.verticalScrollBar().setRange(0, max(0, self._rows - page))

    def _fit_width(self) -> None:
        lines, bar = self._dialogue.lines, self.horizontalScrollBar()
        lengths = (
            lines.offset(row + 1) - lines.offset(row) for row in self.rows_in_view() if row < len(lines)
        )
        letters = self.viewport().width() // self.fontMetrics().horizontalAdvance("0")
        room = max(1, letters - self._gutter - SPEAKER_LETTERS - INDENT_LETTERS)
        bar.setPageStep(room)
        bar.setSingleStep(4)
        bar.setRange(0, max(0, min(LINE_BYTES + 1, max(lengths, default=0)) - room))
        if bar.maximum():  # a bar that came and went would move the lines at every step
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
