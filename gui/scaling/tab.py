"""The Scaling tab: the form, the plot and the details, following one experiment."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QProgressBar, QPushButton, QScrollArea, QToolTip, QWidget

from engine.experiments.plan import Plan
from engine.experiments.results import Point, Results
from engine.experiments.sweep_file import export_csv, save_sweep
from engine.player import Player
from engine.problem import Problem
from gui.kit.actions import Actions, Command
from gui.kit.catalogue import Catalogue
from gui.kit.dialogs import complain, reporting, save_as
from gui.kit.recent import remember
from gui.kit.theme import colours
from gui.kit.widgets import MUTED, OneLine, column, holding, label, row, splitter, tooltip
from gui.run.controller import Controller
from gui.scaling.details import Details
from gui.scaling.experiment import Experiment
from gui.scaling.export import export_plot
from gui.scaling.form import Form
from gui.scaling.plot import Plot
from gui.scaling.series import Measure, describe, worst_trial
from gui.scaling.trials import open_trial
from gui.scaling.view_bar import ViewBar

TURN_MS = 20
REDRAW_MS = 500  # while trials come in; drawing more often would take a core from them
INVITATION = (
    "Run the sweep to plot the query count against N.\nA click on a point then opens its worst trial."
)


class ScalingTab(QWidget):
    MENU = "start cancel program | worst toggle | save csv png svg"
    trial_opened = Signal()

    def __init__(self, catalogue: Catalogue, runs: Controller) -> None:
        super().__init__()
        self._catalogue, self._runs = catalogue, runs
        self._shown: Results | None = None
        self._hovered: Point | None = None
        self.experiment = Experiment(self)
        self.commands = Actions(self, self._commands())
        problem = runs.session.problem if runs.session.has_rules else next(iter(catalogue.problems.values()))
        self.form = Form(catalogue, problem, self.commands)
        self.view_bar, self.plot, self.details = ViewBar(), Plot(), Details(self.commands)
        self.go, self.progress, self.status = QPushButton(), QProgressBar(textVisible=False), OneLine()
        self._invitation = label(INVITATION, MUTED)
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._scroller = QScrollArea(widgetResizable=True)
        self._plot_turn, self._details_turn = QTimer(self, singleShot=True), QTimer(self, singleShot=True)
        self._lay_out()

        self.go.clicked.connect(
            lambda: self.commands["cancel" if self.experiment.worker.busy else "start"].trigger()
        )
        self._plot_turn.timeout.connect(self._refresh_plot)
        self._details_turn.timeout.connect(self._refresh_details)
        self.experiment.grew.connect(lambda: self._plot_turn.isActive() or self._plot_turn.start(REDRAW_MS))
        self.experiment.changed.connect(self.refresh)
        self.experiment.failed.connect(lambda message: complain(self, message))
        self.view_bar.changed.connect(self.refresh)
        self.plot.key.toggled.connect(self.view_bar.toggle)
        self.plot.hovered.connect(self._hover)
        self.plot.chosen.connect(self._click, Qt.ConnectionType.QueuedConnection)

    def refresh(self) -> None:
        """The plot and then the details follow in turns of their own, so that none holds the window for long."""
        results = self.experiment.results
        if results and results is not self._shown:
            self._shown = results
            self.view_bar.adapt_to(results.plan)
            self.form.follow(results.plan)
        bar = self._scroller.verticalScrollBar()
        self._scroller.setFixedWidth(self.form.sizeHint().width() + bar.sizeHint().width())
        self._refresh_status()
        self._plot_turn.start(TURN_MS)

    def open_file(self, path: Path) -> None:
        self.experiment.read(path)
        remember(path)

    def show_saved(self, results: Results, path: Path, measure: Measure | None) -> None:
        self.experiment.show(results, path)
        if measure:
            self.view_bar.set_measure(measure)
        self._refresh_plot()
        self._refresh_details()

    def _refresh_status(self) -> None:
        busy, (done, total, _) = self.experiment.worker.busy, self.experiment.progress or (0, 0, 0)
        self.go.setText("Cancel (Esc)" if busy else "Run the sweep (F5)")
        self.progress.setRange(0, total if busy else 1)
        self.progress.setValue(done if busy else 0)
        self.status.say(self.experiment.status(), MUTED)
        self.commands.refresh()

    def _refresh_plot(self) -> None:
        self._refresh_status()  # first, as the progress bar paints the window at once
        self.plot.show_results(self.experiment.results, self.view_bar.view, colours(), self.font())
        self._invitation.setVisible(self.experiment.results is None)
        self._details_turn.start(3 * TURN_MS)

    def _refresh_details(self) -> None:
        self.details.show_results(self.experiment.results, self.view_bar.view)
        self.commands.refresh()

    def _lay_out(self) -> None:
        scroller = self._scroller
        scroller.setWidget(self.form)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.progress.setMaximumHeight(8)
        self.plot.setLayout(column(self._invitation))
        results = splitter(
            Qt.Orientation.Vertical, holding(column(self.view_bar, self.plot)), self.details, (7, 3)
        )
        self.setLayout(
            row(
                column((scroller, 1), self.go, self.progress, self.status), (results, 1), margin=8, spacing=12
            )
        )

    def _commands(self) -> list[Command]:
        experiment = self.experiment

        def has_results() -> bool:
            return experiment.results is not None

        def has_point() -> bool:
            return self.details.point is not None

        def picture(results: Results, path: Path) -> None:
            export_plot(results, self.view_bar.view, path)

        def saver(kind: str, suffix: str, write: Callable[[Results, Path], None]) -> Callable[[], None]:
            def save() -> None:
                if results := experiment.results:
                    save_as(
                        self, kind, f"{results.plan.problem}-sweep{suffix}", lambda path: write(results, path)
                    )

            return save

        return [
            Command("start", "&Run the sweep", "F5", self._start, lambda: not experiment.worker.busy),
            Command("cancel", "&Cancel", "Esc Shift+F5", experiment.cancel, lambda: experiment.worker.busy),
            Command("program", "Add &my program…", "Ctrl+P", lambda: self.form.choose_program()),
            Command(
                "worst",
                "Open &worst trial",
                "Ctrl+Return",
                lambda: self._open_worst(self.details.point),
                has_point,
            ),
            Command("toggle", "&Hide or show this solver", "Ctrl+D", self._toggle, has_point),
            Command(
                "save", "&Save sweep…", "Ctrl+S", saver("Saved sweep", ".jsonl", self._save), has_results
            ),
            Command("csv", "Export CS&V…", "Ctrl+E", saver("Table", ".csv", export_csv), has_results),
            Command("png", "Export &PNG…", "Ctrl+Shift+P", saver("Picture", ".png", picture), has_results),
            Command("svg", "Export SV&G…", "Ctrl+Shift+G", saver("Drawing", ".svg", picture), has_results),
        ]

    def _start(self) -> None:
        def make_plan(program: Player | None) -> tuple[Plan, Problem]:
            return self.form.plan(program), self.form.problem

        self.experiment.run(make_plan, self.form.program)

    def _save(self, results: Results, path: Path) -> None:
        save_sweep(results, path, self.experiment.kept_in)
        remember(path)

    def _toggle(self) -> None:
        if point := self.details.point:
            self.view_bar.toggle(point.solver)

    def _hover(self, point: Point | None) -> None:
        if point is self._hovered or self.experiment.results is None:
            return
        self._hovered = point
        self.plot.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor
        )
        text = describe(self.experiment.results, point, self.view_bar.view) if point else ""
        QToolTip.showText(
            QCursor.pos(), tooltip(text and f"{text}\nClick to open the worst trial."), self.plot
        )
        if point:
            self.details.choose(point)

    def _click(self, point: Point) -> None:
        with reporting(self):
            self._open_worst(point)

    def _open_worst(self, point: Point | None) -> None:
        trial = point and worst_trial(point, self.view_bar.view)
        if trial and open_trial(self, self.experiment, trial, self._catalogue, self._runs):
            self.trial_opened.emit()
