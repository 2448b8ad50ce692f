"""What a sweep is to measure."""

from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QPushButton, QSizePolicy, QWidget

from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_SIZES, MAX_TRIALS, Plan, spread_sizes
from engine.experiments.planning import TRIALS_AT_ONE_SIZE, Request, usual_solvers
from engine.experiments.sizes import read_sizes
from engine.limits import PROGRAM_SECONDS, SOLVER_SECONDS, Limits
from engine.problem import Problem
from engine.programs.build import SOURCE_SUFFIXES
from engine.programs.named import find_programs
from engine.ranges import write_ranges
from engine.registry import defining_file
from engine.wording import listed
from gui.kit.actions import Actions
from gui.kit.catalogue import Catalogue
from gui.kit.dialogs import files_to_open, folder_to_open, reporting
from gui.kit.players import choose_program
from gui.kit.sizes import first_size
from gui.kit.widgets import (
    LARGEST,
    MUTED,
    caption,
    check_box,
    choice_box,
    fill_choices,
    holding,
    label,
    read_seed,
    row,
    seconds_box,
    spin_box,
    tooltip,
)
from gui.scaling.ticks import PlayerTicks, Ticks

USUAL_TRIALS = 3


class Spacing(IntEnum):
    QUICK, BY_RATIO, EVEN, LIST = range(4)


class Form(QWidget):
    def __init__(self, catalogue: Catalogue, problem: Problem, actions: Actions) -> None:
        super().__init__()
        self.problem = problem
        self._catalogue = catalogue
        self.problems, self.spacing = choice_box(16), choice_box(16)
        self.solvers, self.patterns, self.add = PlayerTicks(), Ticks(), QPushButton("Add my programs")
        self.add.setMenu(QMenu(self))
        self.add.menu().addActions([actions[name] for name in ("files", "folder", "program")])
        self.spacing.addItems(["", "spaced by ratio", "spaced evenly", "a list"])
        self.spacing.setToolTip(
            tooltip("A quick sweep runs what fits in ten seconds.\nThe others run all that you ask for.")
        )
        self.first, self.last = spin_box(1, LARGEST), spin_box(1, LARGEST)
        self.count, self.trials = spin_box(1, MAX_SIZES, 6), spin_box(1, MAX_TRIALS, USUAL_TRIALS)
        self.listed = QLineEdit(placeholderText="16, 64, 100-110", maxLength=20 * MAX_SIZES)
        self.awkward = check_box("add a&wkward sizes", checked=True)
        self.seed, self.seconds = QLineEdit("1"), seconds_box(PROGRAM_SECONDS)
        self.seconds.setToolTip("CPU time of one trial. A solver that runs out is skipped at larger N.")
        self._range = holding(row((self.first, 1), label("to", MUTED), (self.last, 1)))
        self._rows = rows = QFormLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        fields: list[tuple[str, QWidget]] = [
            ("&Problem", self.problems),
            ("&Solvers", self.solvers),
            ("", self.add),
            ("Si&zes", self.spacing),
            ("&N", self._range),
            ("How &many", self.count),
            ("N &is", self.listed),
            ("", self.awkward),
            ("&Trials", self.trials),
            ("S&ecrets", self.patterns),
            ("See&d", self.seed),
            ("Time &limit", self.seconds),
        ]
        for text, field in fields:
            rows.addRow(caption(text, field), field)
        self._range.setFocusProxy(self.first)
        self._range.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.problems.activated.connect(self._choose_problem)
        self.spacing.currentIndexChanged.connect(self._show_fields)
        catalogue.changed.connect(self._list_problems)
        self.set_problem(problem)

    def set_problem(self, problem: Problem) -> None:
        self.problem = problem
        self._list_problems()
        for field, n in (self.first, first_size(problem)), (self.last, problem.max_n):
            field.setRange(min(LARGEST, problem.min_n), min(LARGEST, problem.largest_n(unlimited=True)))
            field.setValue(min(LARGEST, n))
        self.spacing.setItemText(Spacing.QUICK, f"quick, up to {problem.max_n:,}")
        self.spacing.setCurrentIndex(Spacing.QUICK)
        self.trials.setValue(TRIALS_AT_ONE_SIZE if self.has_one_size else USUAL_TRIALS)
        self.solvers.set_players(problem.solvers, usual_solvers(problem))
        self.patterns.fill(problem.patterns(), ["random"])
        self.awkward.setToolTip(
            tooltip(f"Those within the range, of {listed(problem.awkward_sizes, most=20)}")
        )
        self._show_fields()

    def fill_from(self, plan: Plan) -> None:
        """With the plan of a sweep that was opened, if its problem is on offer."""
        if (problem := self._catalogue.problems.get(plan.problem_file or plan.problem)) is None:
            return
        self.set_problem(problem)
        players = [player for player in plan.solvers if not player.was]
        solvers = [player.name for player in players if not player.is_program]
        self.solvers.set_players(
            problem.solvers, solvers, [player.words for player in players if player.words]
        )
        self.patterns.fill(problem.patterns(), plan.patterns)
        self.spacing.setCurrentIndex(Spacing.QUICK if plan.quick else Spacing.LIST)
        self.listed.setText(write_ranges(np.array([size.n for size in plan.sizes])).replace(" ", ", "))
        self.listed.home(False)
        self.awkward.setChecked(False)
        self.trials.setValue(plan.trials)
        self.seed.setText(str(plan.seed))
        self.seconds.setValue(plan.limits.seconds or (SOLVER_SECONDS if solvers else PROGRAM_SECONDS))

    def add_programs(self, paths: Iterable[Path]) -> None:
        """Files, or folders of them."""
        file = defining_file(self.problem)
        self.solvers.add_programs(find_programs(paths, skip=[Path(file)] if file else []))

    def choose_files(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in SOURCE_SUFFIXES)
        self.add_programs(files_to_open(self, "My programs", f"Source files ({kinds})"))

    def choose_folder(self) -> None:
        self.add_programs(filter(None, [folder_to_open(self, "A folder of programs")]))

    def choose_command(self) -> None:
        if player := choose_program(self):
            self.solvers.add_programs([player.words])

    def request(self) -> Request:
        """Without the programs, which have yet to be built."""
        self.problem = self._catalogue.load(self.problem.source)
        patterns = self.patterns.ticked()
        if not self.solvers.ticked() or not patterns:
            raise QueryscopeError(f"tick at least one {'solver' if patterns else 'kind of secret'}")
        sizes, trials = (None, None) if self._is_quick else (self._sizes(), self.trials.value())
        limits = Limits(self.seconds.value())
        return Request(
            self.problem, self.solvers.solvers(), (), sizes, patterns, trials, read_seed(self.seed), limits
        )

    @property
    def has_one_size(self) -> bool:
        return self.problem.min_n == self.problem.largest_n(unlimited=True)

    @property
    def _is_quick(self) -> bool:
        return self.spacing.currentIndex() == Spacing.QUICK and not self.has_one_size

    def _sizes(self) -> list[int]:
        if self.has_one_size:
            return [self.problem.min_n]
        if (spacing := self.spacing.currentIndex()) == Spacing.LIST:
            sizes = read_sizes(self.listed.text())
        else:
            sizes = spread_sizes(
                self.first.value(), self.last.value(), self.count.value(), spacing != Spacing.EVEN
            )
        if sizes and self.awkward.isChecked():
            sizes += [n for n in self.problem.awkward_sizes if min(sizes) < n < max(sizes)]
        return sizes

    def _list_problems(self) -> None:
        fill_choices(self.problems, self._catalogue.choices(), self.problem.source)

    def _choose_problem(self) -> None:
        with reporting(self):
            self.set_problem(self._catalogue.load(self.problems.currentData()))
        self._list_problems()

    def _show_fields(self) -> None:
        by_hand, is_list = (
            not (self._is_quick or self.has_one_size),
            self.spacing.currentIndex() == Spacing.LIST,
        )
        shown: dict[QWidget, bool] = {
            self.spacing: not self.has_one_size,
            self._range: by_hand and not is_list,
            self.count: by_hand and not is_list,
            self.listed: by_hand and is_list,
            self.awkward: by_hand and bool(self.problem.awkward_sizes),
            self.trials: not self._is_quick,
        }
        for field, visible in shown.items():
            self._rows.setRowVisible(field, visible)
