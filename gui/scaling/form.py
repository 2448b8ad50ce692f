"""What a sweep is to measure."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QSizePolicy, QWidget

from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_SIZES, MAX_TRIALS, Plan, make_plan, read_sizes, spread_sizes
from engine.limits import PROGRAM_SECONDS, Limits
from engine.player import Player
from engine.problem import Problem
from engine.wording import listed
from gui.kit.actions import Actions
from gui.kit.catalogue import Catalogue
from gui.kit.dialogs import reporting
from gui.kit.players import choose_program
from gui.kit.sizes import first_size, fitting_size
from gui.kit.widgets import (
    LARGEST,
    MUTED,
    button,
    caption,
    check_box,
    choice_box,
    fill_choices,
    holding,
    label,
    outline_ticks,
    read_seed,
    row,
    seconds_box,
    spin_box,
    tooltip,
)

QUICK_SIZE = 256  # far enough for the growth laws to part, and near enough for a plot in seconds
SPACINGS = ("spaced by ratio", "spaced evenly", "a list")


class Ticks(QListWidget):
    """A list of names to tick."""

    def __init__(self) -> None:
        super().__init__()
        outline_ticks(self)
        self.setSizeAdjustPolicy(QListWidget.SizeAdjustPolicy.AdjustToContents)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fill(self, names: Iterable[str], ticked: Iterable[str]) -> None:
        self.clear()
        for name in names:
            self.add(name, name in ticked)

    def add(self, name: str, ticked: bool) -> QListWidgetItem:
        item = QListWidgetItem(name, self)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        return item

    def ticked(self) -> list[QListWidgetItem]:
        return [
            item for item in map(self.item, range(self.count())) if item.checkState() == Qt.CheckState.Checked
        ]


class Form(QWidget):
    def __init__(self, catalogue: Catalogue, problem: Problem, actions: Actions) -> None:
        super().__init__()
        self.problem = problem
        self._catalogue = catalogue
        self._program: Player | None = None
        self._program_item: QListWidgetItem | None = None
        self.problems, self.spacing = choice_box(16), choice_box()
        self.solvers, self.patterns = Ticks(), Ticks()
        self.spacing.addItems(SPACINGS)
        self.first, self.last = spin_box(1, LARGEST), spin_box(1, LARGEST)
        self.count, self.trials = spin_box(1, MAX_SIZES, 6), spin_box(1, MAX_TRIALS, 3)
        self.listed = QLineEdit(placeholderText="16, 64, 100-110")
        self.awkward = check_box("add a&wkward sizes", checked=True)
        self.seed, self.seconds = QLineEdit("1"), seconds_box(PROGRAM_SECONDS)
        self.seconds.setToolTip("CPU time of one trial. A solver that runs out is skipped at larger N.")
        self._range = holding(row((self.first, 1), label("to", MUTED), (self.last, 1)))
        self._rows = rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        fields: list[tuple[str, QWidget]] = [
            ("&Problem", self.problems),
            ("&Solvers", self.solvers),
            ("", button(actions["program"], with_text=True)),
            ("Si&zes", self.spacing),
            ("&N", self._range),
            ("How &many", self.count),
            ("N &is", self.listed),
            ("", self.awkward),
            ("S&ecrets", self.patterns),
            ("&Trials", self.trials),
            ("See&d", self.seed),
            ("Time &limit", self.seconds),
        ]
        for text, field in fields:
            rows.addRow(caption(text, field), field)
        self._range.setFocusProxy(self.first)
        self._range.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.problems.activated.connect(self._choose_problem)
        self.spacing.currentIndexChanged.connect(self._show_spacing)
        catalogue.changed.connect(self._list_problems)
        self.set_problem(problem)
        self._show_spacing()

    @property
    def program(self) -> Player | None:
        ticked = self._program_item and self._program_item.checkState() == Qt.CheckState.Checked
        return self._program if ticked else None

    def set_problem(self, problem: Problem) -> None:
        self.problem, self._program_item = problem, None
        self._list_problems()
        first, last = first_size(problem), fitting_size(problem, QUICK_SIZE)
        for field, n in (self.first, first), (self.last, last):
            field.setRange(problem.min_n, min(LARGEST, problem.largest_n(unlimited=True)))
            field.setValue(n)
        self.solvers.fill(
            problem.solvers, [name for name, solver in problem.solvers.items() if solver.takes(last)]
        )
        self.patterns.fill(problem.patterns(), ["random"])
        self.awkward.setEnabled(bool(problem.awkward_sizes))
        self.awkward.setToolTip(
            tooltip(f"Those within the range, of {listed(problem.awkward_sizes, most=20)}")
        )

    def follow(self, plan: Plan) -> None:
        """Turns to the problem of a sweep that was opened, if that is on offer."""
        problem = self._catalogue.problems.get(plan.problem_file or plan.problem)
        if problem and problem.name != self.problem.name:
            self.set_problem(problem)

    def set_program(self, player: Player) -> None:
        if self._program_item:
            self.solvers.takeItem(self.solvers.row(self._program_item))
        self._program, self._program_item = player, self.solvers.add(player.short_name, ticked=True)
        self.solvers.scrollToBottom()

    def choose_program(self) -> None:
        if player := choose_program(self):
            self.set_program(player)

    def sizes(self) -> list[int]:
        if self.spacing.currentText() == SPACINGS[-1]:
            sizes = read_sizes(self.listed.text())
        else:
            by_ratio = self.spacing.currentText() == SPACINGS[0]
            sizes = spread_sizes(self.first.value(), self.last.value(), self.count.value(), by_ratio)
        if sizes and self.awkward.isChecked():
            sizes += [n for n in self.problem.awkward_sizes if min(sizes) < n < max(sizes)]
        return sizes

    def plan(self, program: Player | None) -> Plan:
        self.problem = self._catalogue.load(self.problem.source)
        solvers = [item.text() for item in self.solvers.ticked() if item is not self._program_item]
        patterns = [item.text() for item in self.patterns.ticked()]
        if not (solvers or program) or not patterns:
            raise QueryscopeError(f"tick at least one {'solver' if patterns else 'kind of secret'}")
        limits = Limits(self.seconds.value())
        return make_plan(
            self.problem,
            solvers,
            program,
            self.sizes(),
            patterns,
            self.trials.value(),
            read_seed(self.seed),
            limits,
        )

    def _list_problems(self) -> None:
        fill_choices(self.problems, self._catalogue.choices(), self.problem.source)

    def _choose_problem(self) -> None:
        with reporting(self):
            self.set_problem(self._catalogue.load(self.problems.currentData()))
        self._list_problems()

    def _show_spacing(self) -> None:
        is_list = self.spacing.currentText() == SPACINGS[-1]
        for field in self._range, self.count, self.listed:
            self._rows.setRowVisible(field, is_list == (field is self.listed))
