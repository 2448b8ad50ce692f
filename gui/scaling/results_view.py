"""A sweep's results in two pages: growth against N, and the limit at one N."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QStackedWidget, QToolTip, QWidget
from shiboken6 import isValid

from engine.experiments.results import Results
from engine.experiments.summary import summarise
from gui.kit.actions import Actions
from gui.kit.theme import colours
from gui.kit.widgets import MUTED, column, label, splitter, tooltip
from gui.scaling.details import Details
from gui.scaling.limit_page import LimitPage
from gui.scaling.limit_table import MARKS
from gui.scaling.plot import Plot
from gui.scaling.series import Point, View, describe
from gui.scaling.view_bar import ViewBar

TURN_MS = 20
STEP_SECONDS = 0.01
INVITATION = (
    "Run the sweep to plot the query count against N.\nA click on a point then opens its worst trial."
)


@contextmanager
def _unpainted(widget: QWidget) -> Iterator[None]:
    """Otherwise Qt would paint it straight after the step that changed it, with no turn for the user between."""
    widget.setUpdatesEnabled(False)
    try:
        yield
    finally:
        if isValid(widget):  # the window may have closed in between
            widget.setUpdatesEnabled(True)


class ResultsView(QWidget):
    point_opened = Signal(object)
    drawn = Signal()

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._results: Results | None = None
        self._hovered: Point | None = None
        self.bar, self.plot, self.details, self.limits = (
            ViewBar(),
            Plot(),
            Details(actions),
            LimitPage(actions),
        )
        self._invitation = label(INVITATION, MUTED)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.plot.setLayout(column(self._invitation))
        self._pages = QStackedWidget()
        self._pages.addWidget(splitter(Qt.Orientation.Vertical, self.plot, self.details, (7, 3)))
        self._pages.addWidget(self.limits)
        self.setLayout(column(self.bar, (self._pages, 1)))
        # A redraw goes in steps, with the window's own turn between them, so that none holds it for long.
        self._steps: Iterator[None] = iter(())
        self._first_turn, self._next_turn = (
            QTimer(self, singleShot=True),
            QTimer(self, singleShot=True, interval=1),
        )
        self._first_turn.timeout.connect(self._draw_page)
        self._next_turn.timeout.connect(self._step)
        self.bar.pages.currentChanged.connect(self._turn_page)
        for signal in self.bar.changed, self.limits.changed:
            signal.connect(lambda: self.redraw())
        self.plot.key.toggled.connect(self.bar.toggle)
        self.plot.hovered.connect(self._hover)
        self.plot.chosen.connect(self.point_opened, Qt.ConnectionType.QueuedConnection)
        self.details.player_chosen.connect(self.plot.traces.choose)
        self.limits.table.dragged.connect(self.bar.limit.setValue)
        self.limits.table.cellDoubleClicked.connect(self._open_row)

    @property
    def on_limits(self) -> bool:
        return self.bar.pages.currentIndex() == 1

    @property
    def point(self) -> Point | None:
        return self.limits.point if self.on_limits else self.details.point

    def show_page(self, limits: bool) -> None:
        self.bar.pages.setCurrentIndex(int(limits))

    def show_results(self, results: Results | None) -> None:
        if results and (self._results is None or results.plan.sizes is not self._results.plan.sizes):
            self.bar.adapt_to(results.plan)
        self._results = results
        self.bar.pages.setTabEnabled(1, results is not None)
        self.redraw()

    def redraw(self, within_ms: int = TURN_MS) -> None:
        if not self._first_turn.isActive() or self._first_turn.remainingTime() > within_ms:
            self._first_turn.start(within_ms)

    def _turn_page(self, page: int) -> None:
        name = self.limits.table.chosen if page == 0 else self.details.table.chosen
        self._pages.setCurrentIndex(page)
        self._draw_page()
        (self.limits if page else self.details).table.choose(name)

    def _draw_page(self) -> None:
        results = self._results
        if results:
            self.bar.offer_patterns(results)
        if results and self.on_limits:
            self._steps = iter(())
            self.limits.show_results(results, self.bar.view)
            self.drawn.emit()
        else:
            self._steps = self._draw_growth(results, self.bar.view)
            self._step()

    def _step(self) -> None:
        for _ in self._steps:
            self._next_turn.start()
            return

    def _draw_growth(self, results: Results | None, view: View) -> Iterator[None]:
        """Yields after each step."""
        due = time.perf_counter() + STEP_SECONDS
        for player in results.plan.solvers if results else ():
            assert results is not None
            results.sample(player.name, view.pattern).curve(view.of_time, view.limit)  # which it keeps
            if time.perf_counter() > due:
                yield
                due = time.perf_counter() + STEP_SECONDS
        yield
        rows = summarise(results, view.pattern, view.limit, view.of_time) if results else []
        yield
        # The table first, since the plot marks the player that is chosen in it.
        with _unpainted(self.plot):
            with _unpainted(self.details):
                self.details.show_results(results, view, rows)
                self.drawn.emit()
                yield
            yield
            self.plot.show_results(results, view, colours(), self.font())
            self._invitation.setVisible(results is None)
            yield

    def _open_row(self, row: int, place: int) -> None:
        if place not in MARKS:
            self.point_opened.emit(self.point)

    def _hover(self, point: Point | None) -> None:
        if point == self._hovered or self._results is None:
            return
        self._hovered = point
        self.plot.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor
        )
        text = describe(self._results, point, self.bar.view) if point else ""
        QToolTip.showText(
            QCursor.pos(), tooltip(text and f"{text}\nClick to open the worst trial."), self.plot
        )
        if point:
            self.details.choose(point)
