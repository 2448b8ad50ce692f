"""The Review tab: a row for each query, or above the listed sizes a row for each solver."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from engine.optimal.commentary import comment, mark, summary
from engine.optimal.review import Grade, Report
from engine.wording import clipped
from gui.kit.theme import colours
from gui.kit.widgets import column, label, style_table, tooltip

GRADE_HEADINGS = {
    "#": "",
    "query": "",
    "bits / best": "What the reply would tell on average, beside the most that any query would.",
    "luck": "The bits that the reply told beyond those expected.",
    "grade": "A slip raises the worst case of best play, by as much as it shows. Click it for a better query.",
}

Row = tuple[tuple[str, ...], str, str]  # its cells, the tone of the last, and a tooltip


class ReviewPage(QWidget):
    sought = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.summary, self.table = label(wrap=True), QTableWidget()
        self._shown: object = None
        self._seeks = False
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        style_table(self.table)
        self.table.setAccessibleName("Review")
        self.table.setFrameShape(QTableWidget.Shape.NoFrame)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys already walk through it
        self.table.setWordWrap(False)
        self.table.horizontalHeader().setMinimumSectionSize(10)
        self.table.pressed.connect(lambda index: self.sought.emit(index.row() + 1) if self._seeks else None)
        self.setLayout(column(column(self.summary, margin=4), (self.table, 1), spacing=0))

    def show_report(self, report: Report, count: int, step: int) -> None:
        lines = summary(report, count) or [
            "Each query will be graded here, by what could be known at the time."
        ]
        if not report.is_finished:
            lines.append("Searching for the worst cases…")
        self._show(lines, GRADE_HEADINGS, [_row(*item) for item in enumerate(report.grades, 1)], seeks=True)
        if 0 < step <= len(report.grades):
            self.table.selectRow(step - 1)
        else:
            self.table.clearSelection()

    def show_counts(self, text: str, counts: Sequence[tuple[str, str]] = ()) -> None:
        self._show(
            [text], {"on this secret": "", "used": ""}, [(pair, "ink", "") for pair in counts], seeks=False
        )

    def _show(self, lines: list[str], headings: dict[str, str], rows: list[Row], seeks: bool) -> None:
        self.summary.setText("\n".join(lines))
        if (rows, colours(), self.font()) == self._shown:
            return
        table, self._shown, self._seeks = self.table, (rows, colours(), self.font()), seeks
        table.setVisible(bool(rows))
        table.setColumnCount(len(headings))
        table.setRowCount(len(rows))
        table.verticalHeader().setMinimumSectionSize(1)
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        for place, (heading, meaning) in enumerate(headings.items()):
            table.setHorizontalHeaderItem(place, _item(heading, meaning))
        for number, (cells, tone, meaning) in enumerate(rows):
            for place, text in enumerate(cells):
                table.setItem(number, place, item := _item(text, meaning))
            item.setForeground(QColor(getattr(colours(), tone)))
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        table.resizeColumnsToContents()
        table.horizontalHeader().setSectionResizeMode(int(seeks), QHeaderView.ResizeMode.Stretch)


def _row(step: int, grade: Grade) -> Row:
    best = f" / {grade.best_bits:.2f}" if grade.most_informative else ""
    cells = str(step), clipped(grade.asked.line), f"{grade.asked.split.bits:.2f}{best}", f"{grade.luck:+z.1f}"
    return (
        (*cells, mark(grade)),
        "bad" if grade.is_slip else "proved" if grade.lost == 0 else "muted",
        comment(grade),
    )


def _item(text: str, meaning: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setToolTip(tooltip(meaning))
    return item
