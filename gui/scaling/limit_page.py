"""Choosing a limit: the trials at one N, and what they say."""

import scipy.special  # noqa: F401 (with the tab, or the first report would hold up the window)
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from engine.experiments.limit_report import MAX_TESTS, USUAL_TESTS, LimitReport, telling_size
from engine.experiments.results import Results
from engine.experiments.worst_n import closest
from gui.kit.actions import Actions
from gui.kit.widgets import (
    BAD,
    GOOD,
    PLAIN,
    button,
    caption,
    check_box,
    choice_box,
    column,
    holding,
    label,
    row,
    spin_box,
    splitter,
    text_pane,
)
from gui.scaling.details import list_sizes
from gui.scaling.limit_table import LimitTable
from gui.scaling.series import Point, View

USUAL_MORE = 20


class LimitPage(QWidget):
    changed = Signal()

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.report: LimitReport | None = None
        self.searched: str | None = None  # the player whose worst N is followed
        self._size: int | None = None  # as the user chose it
        self._results: Results | None = None
        self.sizes, self.more = choice_box(5), spin_box(1, 100_000, USUAL_MORE, " trials")
        self.tests, self.close_up = spin_box(1, MAX_TESTS, USUAL_TESTS), check_box("close &up", checked=False)
        self.table, self.headline, self.findings = LimitTable(), label(wrap=True), text_pane()
        self.more.setAccessibleName("How many more trials")
        self.more.setToolTip("For each marked player, or for all if none is marked")
        self.close_up.setToolTip("Fit the axis to the chosen player and the limit")
        font = self.headline.font()
        font.setBold(True)
        self.headline.setFont(font)
        self._size_choice = holding(row(caption("At N", self.sizes), self.sizes))
        runs = [button(actions[name], with_text=True) for name in ("more", "patterns", "search")]
        self._search = runs[-1]
        top = row(self._size_choice, runs[0], self.more, *runs[1:], None, self.close_up)
        said = column(
            row((self.headline, 1), caption("Tests in a set", self.tests), self.tests), self.findings
        )
        self.setLayout(column(top, splitter(Qt.Orientation.Vertical, self.table, holding(said), (7, 3))))
        self.sizes.activated.connect(lambda: self.choose_size(int(self.sizes.currentText())))
        self.tests.valueChanged.connect(self.changed)
        self.close_up.toggled.connect(self._zoom)

    @property
    def point(self) -> Point | None:
        name = self.table.chosen
        return Point(name, self.report.n) if name and self.report else None

    def choose_size(self, n: int) -> None:
        self._size, self.searched = n, None
        self.changed.emit()

    def show_results(self, results: Results, view: View) -> None:
        if self._results is None or results.plan.sizes is not self._results.plan.sizes:
            self._size = self.searched = None
        self._results = results
        worst = closest(results, self.searched) if self.searched else None
        if worst:
            self._size = worst.trial.n
        n = self._size if self._size is not None and self._size in results.sizes else telling_size(results)
        self.report = report = LimitReport(
            results, n, view.limit, self.tests.value(), view.pattern, view.hidden
        )
        list_sizes(self.sizes, results, n)
        for widget in self._size_choice, self._search:
            widget.setVisible(not results.plan.one_size)
        self.table.show_report(report, results.plan)
        self.headline.setText(report.headline())
        tone = {True: GOOD, False: BAD, None: PLAIN}[report.separates]
        self.headline.setForegroundRole(PLAIN if report.limit_is_outside else tone)
        advice = ["“Run more here” adds the missing trials."] if report.unmeasured else []
        text = "\n".join([*([str(worst)] if worst else []), *advice, *report.lines()])
        if text != self.findings.toPlainText():
            self.findings.setPlainText(text)

    def _zoom(self) -> None:
        self.table.close_up = self.close_up.isChecked()
        self.table.rescale()
