"""Under the plot: a row per player, and the spread of the chosen one at one N."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QComboBox, QWidget

from engine.experiments.results import Results
from engine.experiments.summary import Row, headings
from gui.kit.actions import Actions
from gui.kit.theme import colours
from gui.kit.widgets import button, caption, choice_box, column, holding, row, tooltip
from gui.scaling.histogram import Histogram
from gui.scaling.looks import look_of
from gui.scaling.player_table import PlayerTable
from gui.scaling.series import Point, View


def list_sizes(box: QComboBox, results: Results | None, n: int | None) -> None:
    """Offers the sweep's sizes, and shows this one."""
    sizes = list(map(str, sorted(results.sizes))) if results else []
    if box.property("sizes") != (listing := " ".join(sizes)):
        box.setProperty("sizes", listing)
        box.clear()
        box.addItems(sizes)
    box.setCurrentText(str(n))


class SummaryTable(PlayerTable):
    def __init__(self) -> None:
        super().__init__(len(headings(None)), "Summary")

    def show_rows(self, results: Results | None, rows: Sequence[Row]) -> None:
        self.setHorizontalHeaderLabels(headings(results.plan if results else None))
        self.list_players(results.plan if results else None, [each.player.name for each in rows])
        for index, each in enumerate(rows):
            for place, text in enumerate(each.cells()[1:], 1):
                cell = self.cell(index, place)
                cell.setText(text)
                cell.setToolTip(tooltip(each.player.error or text))
                cell.setForeground(QColor(colours().bad if each.player.error else colours().ink))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """A column that needs less than an equal share leaves the rest to the wider ones, which wrap."""
        room = self.viewport().width() - self.fit_names()
        for share in 1, 0.75:  # a few long cells may wrap, where that saves the rest from it
            needs = sorted((self.width_for(place, share), place) for place in range(1, self.columnCount()))
            if sum(need for need, _ in needs) <= room:
                break
        spare = max(0, room - sum(need for need, _ in needs)) // len(needs)
        for turn, (need, place) in enumerate(needs):
            self.setColumnWidth(place, min(need + spare, room // (len(needs) - turn)))
            room -= self.columnWidth(place)
        self.resizeRowsToContents()


class Details(QWidget):
    player_chosen = Signal(object)

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.point: Point | None = None  # of the chosen player, at the chosen N or else at its largest
        self._results: Results | None = None
        self._view = View()
        self._size: int | None = None  # as the user chose it
        self.table, self.histogram, self.sizes = SummaryTable(), Histogram(), choice_box(5)
        self.table.itemSelectionChanged.connect(self._show_spread)
        self.sizes.activated.connect(self._choose_size)
        self._size_choice = holding(row(caption("Spread at N", self.sizes), self.sizes))
        top = row(self._size_choice, None, button(actions["worst"], with_text=True))
        self.setLayout(row((self.table, 7), (column(top, self.histogram, spacing=4), 3)))

    def show_results(self, results: Results | None, view: View, rows: Sequence[Row]) -> None:
        if results is not self._results:
            self._results, self._size = None, None
            self.table.list_players(None, [])
        self._results, self._view = results, view
        self._size_choice.setVisible(not (results and results.plan.one_size))
        self.table.show_rows(results, rows)
        self._show_spread()

    def choose(self, point: Point) -> None:
        self._size = point.n
        if point.solver == self.table.chosen:
            self._show_spread()
        self.table.choose(point.solver)

    def _choose_size(self) -> None:
        self._size = int(self.sizes.currentText())
        self._show_spread()

    def _show_spread(self) -> None:
        results, view, name = self._results, self._view, self.table.chosen
        sample = results.sample(name, view.pattern) if results and name else None
        self.point = None
        if name and sample:
            self.point = Point(
                name, self._size if self._size is not None and self._size in sample.n else int(sample.n.max())
            )
        list_sizes(self.sizes, results, self.point.n if self.point else None)
        self.histogram.show_sample(
            sample.at(self.point.n) if sample and self.point else None,
            view.of_time,
            results.plan.unit if results else "",
            look_of(max(0, self.table.currentRow()), colours()).colour,
        )
        self.player_chosen.emit(name)
