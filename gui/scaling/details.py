"""Under the plot: a row per solver, and the spread of the chosen one at one N."""

from functools import cache

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from engine.experiments.results import Point, Results
from engine.experiments.summary import HEADINGS, summarise
from gui.kit.actions import Actions
from gui.kit.theme import colours
from gui.kit.widgets import button, caption, choice_box, column, row, style_table, tooltip
from gui.scaling.histogram import Histogram
from gui.scaling.plot import colour_of
from gui.scaling.series import View

GROWTH = 1


@cache
def _swatch(colour: str) -> QIcon:
    square = QPixmap(12, 12)
    square.fill(QColor(colour))
    icon = QIcon(square)
    icon.addPixmap(square, QIcon.Mode.Selected)  # or a selected row would tint it
    return icon


class Details(QWidget):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._results: Results | None = None
        self._view = View()
        self._size: int | None = None  # as the user chose it
        self.table, self.histogram, self.sizes = QTableWidget(0, len(HEADINGS)), Histogram(), choice_box(5)
        self.table.setHorizontalHeaderLabels(HEADINGS)
        self.table.setAccessibleName("Summary")
        style_table(self.table)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().setSectionResizeMode(GROWTH, QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.horizontalHeader().sectionResized.connect(self.table.resizeRowsToContents)
        self.table.itemSelectionChanged.connect(self._show_spread)
        self.sizes.activated.connect(self._choose_size)
        top = row(
            caption("Spread at N", self.sizes),
            self.sizes,
            None,
            button(actions["worst"], with_text=True),
        )
        self.setLayout(row((self.table, 7), (column(top, self.histogram, spacing=4), 3)))

    @property
    def point(self) -> Point | None:
        """Of the chosen solver, at the chosen N or else at its largest."""
        if self._results is None or self.table.currentRow() < 0:
            return None
        points = self._results.points(
            self._results.plan.solvers[self.table.currentRow()].name, self._view.pattern
        )
        return next((point for point in points if point.n == self._size), points[-1] if points else None)

    def show_results(self, results: Results | None, view: View) -> None:
        if results is not self._results:
            self._results, self._size = None, None
            self.table.setRowCount(0)
            self.sizes.clear()
            self.sizes.addItems([str(n) for n in (results.sizes if results else ())])
        self._results, self._view = results, view
        rows = summarise(results, view.pattern, view.limit, view.of_time) if results else []
        self.table.setRowCount(len(rows))
        for index, texts in enumerate(rows):
            for place, text in enumerate(texts):
                item = QTableWidgetItem(text)
                item.setToolTip(tooltip(text))
                if place == 0:
                    item.setIcon(_swatch(colour_of(index, colours())))
                self.table.setItem(index, place, item)
        if rows and self.table.currentRow() < 0:
            self.table.selectRow(len(rows) - 1)
        self._show_spread()

    def choose(self, point: Point) -> None:
        assert self._results is not None
        self._size = point.n
        self.table.selectRow([solver.name for solver in self._results.plan.solvers].index(point.solver))
        self._show_spread()

    def _choose_size(self) -> None:
        self._size = int(self.sizes.currentText())
        self._show_spread()

    def _show_spread(self) -> None:
        point = self.point
        if point:
            self.sizes.setCurrentText(str(point.n))
        self.histogram.show_point(point, self._view, colour_of(self.table.currentRow(), colours()))
