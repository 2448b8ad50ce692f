"""The Scaling tab: the form and the results, following one experiment."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QProgressBar, QPushButton, QScrollArea, QWidget

from engine.experiments.plan import Trial
from engine.experiments.results import Results
from engine.programs.build import SOURCE_SUFFIXES
from gui.kit.actions import Actions, Command
from gui.kit.catalogue import Catalogue
from gui.kit.dialogs import complain, reporting
from gui.kit.recent import remember
from gui.kit.widgets import MUTED, OneLine, column, row
from gui.run.controller import Controller
from gui.scaling.additions import Additions
from gui.scaling.experiment import Experiment
from gui.scaling.files import UnsavedButton, file_commands
from gui.scaling.form import Form
from gui.scaling.results_view import ResultsView
from gui.scaling.series import Measure, Point
from gui.scaling.trials import open_trial

REDRAW_MS = 500  # while trials come in; drawing more often would take a core from them
BAR_STEPS = 1000


def _paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


class ScalingTab(QWidget):
    MENU = (
        "start cancel finish | files folder program | limits more patterns search | worst toggle | "
        "save unsaved csv png svg"
    )
    trial_opened = Signal()

    def __init__(self, catalogue: Catalogue, runs: Controller) -> None:
        super().__init__()
        self._catalogue, self._runs = catalogue, runs
        self.experiment = Experiment(self)
        self.commands = Actions(self, self._commands())
        self._followed = runs.session.problem
        self.form, self.view = Form(catalogue, self._followed, self.commands), ResultsView(self.commands)
        self._additions = Additions(self.experiment, self.view, self.form.solvers, catalogue)
        self.go, self.finish, self.recover = QPushButton(), QPushButton(), UnsavedButton(self.experiment)
        self.progress, self.status = QProgressBar(textVisible=False, maximum=BAR_STEPS), OneLine()
        self._side, self._to_form = column(), QPushButton("Sweep a problem instead")
        self._to_form.clicked.connect(lambda: self._show_form(True))
        self._scroller = QScrollArea(widgetResizable=True)
        self._status_turn = QTimer(self, singleShot=True, interval=REDRAW_MS // 2)
        self._lay_out()
        self.setAcceptDrops(True)

        self.go.clicked.connect(
            lambda: self.commands["cancel" if self.experiment.worker.busy else "start"].trigger()
        )
        self.finish.clicked.connect(self.commands["finish"].trigger)
        self._status_turn.timeout.connect(self._refresh_status)
        self.experiment.grew.connect(self._follow_progress)
        self.experiment.changed.connect(self.refresh)
        self.experiment.opened.connect(self.form.fill_from)
        self.experiment.failed.connect(lambda message: complain(self, message))
        self.view.drawn.connect(self.commands.refresh)
        self.view.point_opened.connect(self._reporting(self._open_worst))
        self.view.limits.table.marked.connect(self._reporting(self.experiment.mark))

    def refresh(self) -> None:
        experiment, session = self.experiment, self._runs.session
        is_empty = experiment.results is None and not experiment.worker.busy
        if is_empty and session.problem.source != self._followed.source:
            self._followed = self._catalogue.load(session.problem.source)
            self.form.set_problem(self._followed)
        bar = self._scroller.verticalScrollBar()
        self._scroller.setFixedWidth(self.form.sizeHint().width() + bar.sizeHint().width())
        self.recover.refresh()
        if not experiment.trial_opener:
            self._show_side(None)
        self._refresh_status()
        self.view.show_results(experiment.results)

    def open_file(self, path: Path) -> None:
        self.experiment.read(path)
        remember(path)

    def show_saved(self, results: Results, path: Path, measure: Measure | None) -> None:
        self.experiment.show(results, path)
        if measure:
            self.view.bar.set_measure(measure)

    def show_given(
        self, results: Results, open_trial: Callable[[Trial], object], side: QWidget | None = None
    ) -> None:
        """Results that no sweep made. `side` is shown in place of the form for as long as they are in view."""
        self.experiment.show_ready_made(results, open_trial)
        self._show_side(side)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Several programs at once. The window takes anything else."""
        paths = _paths(event)
        if len(paths) > 1 and all(path.suffix.lower() in SOURCE_SUFFIXES or path.is_dir() for path in paths):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        QTimer.singleShot(0, self, partial(self._reporting(self.form.add_programs), _paths(event)))

    def _show_side(self, side: QWidget | None) -> None:
        if (item := self._side.takeAt(0)) and (before := item.widget()):
            before.hide()
        if side:
            self._side.addWidget(side)
            side.show()
        self._show_form(side is None)

    def _show_form(self, shown: bool) -> None:
        """Beside results that it did not make, it would seem to describe them."""
        for part in self.form, self.go:
            part.setVisible(shown)
        self._to_form.setVisible(not shown)

    def _follow_progress(self) -> None:
        if not self._status_turn.isActive():
            self._status_turn.start()
            self.view.redraw(REDRAW_MS)

    def _refresh_status(self) -> None:
        experiment, busy = self.experiment, self.experiment.worker.busy
        self.go.setText("Cancel (Esc)" if busy else "Run the sweep (F5)")
        self.finish.setText(f"Run the other {experiment.pending:,} (F6)")
        self.finish.setVisible(experiment.pending > 0 and not busy)
        self.progress.setValue(
            round(BAR_STEPS * experiment.progress.share) if busy and experiment.progress else 0
        )
        self.status.say(experiment.status(), MUTED)
        self.commands.refresh()

    def _lay_out(self) -> None:
        scroller = self._scroller
        scroller.setWidget(self.form)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.progress.setMaximumHeight(8)
        left = column(
            self._side,
            (scroller, 1),
            self.recover,
            self.finish,
            self.go,
            self._to_form,
            self.progress,
            self.status,
        )
        self.setLayout(row(left, (self.view, 1), margin=8, spacing=12))
        self._to_form.hide()

    def _commands(self) -> list[Command]:
        experiment = self.experiment

        def is_idle() -> bool:
            return not experiment.worker.busy

        def has_results() -> bool:
            return experiment.results is not None

        def has_point() -> bool:
            return self.view.point is not None

        def can_add() -> bool:
            return is_idle() and has_results() and not experiment.trial_opener

        def can_search() -> bool:
            return can_add() and has_point() and not (experiment.results and experiment.results.plan.one_size)

        return [
            Command("start", "&Run the sweep", "F5", self._start, is_idle),
            Command("cancel", "&Cancel", "Esc Shift+F5", experiment.cancel, lambda: not is_idle()),
            Command(
                "finish",
                "Run the trials that are &left",
                "F6",
                lambda: self._additions.finish(),
                lambda: can_add() and experiment.pending,
            ),
            Command("files", "Add source &files…", "Ctrl+P", lambda: self.form.choose_files()),
            Command("folder", "Add a f&older…", "Ctrl+Shift+F", lambda: self.form.choose_folder()),
            Command("program", "Add a co&mmand…", "Ctrl+Shift+M", lambda: self.form.choose_command()),
            Command(
                "limits",
                "Choose a l&imit",
                "Ctrl+L",
                lambda: self.view.show_page(limits=not self.view.on_limits),
                has_results,
                checked=lambda: self.view.on_limits,
            ),
            Command("more", "Run more h&ere", "Ctrl+M", lambda: self._additions.more_here(), can_add),
            Command(
                "patterns",
                "Tr&y every pattern",
                "Ctrl+T",
                lambda: self._additions.every_pattern_here(),
                can_add,
            ),
            Command("search", "Find the worst &N", "Ctrl+F", lambda: self._additions.search(), can_search),
            Command(
                "worst",
                "Open &worst trial",
                "Ctrl+Return",
                lambda: self._open_worst(self.view.point),
                has_point,
            ),
            Command("toggle", "&Hide or show this solver", "Ctrl+D", self._toggle, has_point),
            Command(
                "unsaved",
                "&Unsaved sweeps…",
                "Ctrl+U",
                lambda: self.recover.showMenu(),
                lambda: not self.recover.isHidden(),
            ),
            *file_commands(self, experiment, lambda: self.view.bar.view),
        ]

    def _start(self) -> None:
        request, programs = self.form.request(), self.form.solvers.programs()
        if self.form.solvers.may_run(programs):
            self.experiment.begin(request, programs)

    def _toggle(self) -> None:
        if point := self.view.point:
            self.view.bar.toggle(point.solver)

    def _open_worst(self, point: Point | None) -> None:
        experiment, view = self.experiment, self.view.bar.view
        if not (point and experiment.results):
            return
        trial = view.sample_at(experiment.results, point).worst(view.of_time and not self.view.on_limits)
        if trial and experiment.trial_opener:
            experiment.trial_opener(trial)
        elif trial and open_trial(self, experiment, trial, self._catalogue, self._runs):
            self.trial_opened.emit()

    def _reporting(self, do: Callable[..., object]) -> Callable[..., None]:
        def reported(*arguments: object) -> None:
            with reporting(self):
                do(*arguments)

        return reported
