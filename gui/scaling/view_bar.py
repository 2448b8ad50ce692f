"""How the results are shown."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabBar, QWidget

from engine.experiments.plan import Plan
from engine.experiments.results import Results
from gui.kit.widgets import LARGEST, caption, check_box, choice_box, fill_choices, holding, row, spin_box
from gui.scaling.series import Measure, View, telling_view


class ViewBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._hidden: frozenset[str] = frozenset()
        self._kind: object = None  # of the sweep that the axes were last chosen for
        self.pages, self.measure, self.pattern = (
            QTabBar(drawBase=False, expanding=False),
            choice_box(10),
            choice_box(7),
        )
        for title in "Growth", "Choose a limit":
            self.pages.addTab(title)
        self.pages.setUsesScrollButtons(False)
        self.log_x, self.log_y = check_box("log &x", checked=True), check_box("log &y", checked=True)
        self.limit = spin_box(0, LARGEST)
        self.limit.setSpecialValueText("as stated")
        self.limit.setToolTip("Try another limit. 0 goes back to the problem's own.")
        self.limit.setStepType(self.limit.StepType.AdaptiveDecimalStepType)
        self._offer_measures("queries", Measure.QUERIES)
        self._axes = holding(row(caption("Sh&ow", self.measure), self.measure, self.log_x, self.log_y))
        self._patterns = holding(row(caption("P&attern", self.pattern), self.pattern))
        self._patterns.hide()
        self._limit_caption = caption("&Query limit", self.limit)
        for box in self.log_x, self.log_y:
            box.toggled.connect(self.changed)
        for signal in self.measure.activated, self.pattern.activated, self.limit.valueChanged:
            signal.connect(self.changed)
        self.pages.currentChanged.connect(lambda page: self._axes.setVisible(page == 0))
        self.setLayout(
            row(self.pages, None, self._axes, self._patterns, self._limit_caption, self.limit, spacing=10)
        )

    @property
    def view(self) -> View:
        return View(
            Measure(self.measure.currentData()),
            self.log_x.isChecked(),
            self.log_y.isChecked(),
            self.pattern.currentData(),
            self.limit.value() or None,
            self._hidden,
        )

    def adapt_to(self, plan: Plan) -> None:
        self.pattern.clear()
        self._hidden, view = frozenset(), telling_view(plan)
        if (kind := (plan.problem, view)) != self._kind:
            self._kind = kind
            self._offer_measures(plan.unit, view.measure)
            self.log_x.setChecked(view.log_x)
            self.log_y.setChecked(view.log_y)
            self.limit.setValue(0)
            self._limit_caption.setText("Cost l&imit" if plan.has_cost else "&Query limit")

    def offer_patterns(self, results: Results) -> None:
        """Further trials may bring more of them."""
        if self.pattern.count() != len(results.patterns) + 1:
            choices = [("all", None), *((name, name) for name in results.patterns)]
            fill_choices(self.pattern, choices, self.pattern.currentData())
            self._patterns.setVisible(len(results.patterns) > 1)

    def set_measure(self, measure: Measure) -> None:
        self.measure.setCurrentIndex(list(Measure).index(measure))

    def toggle(self, solver: str) -> None:
        self._hidden ^= {solver}
        self.changed.emit()

    def _offer_measures(self, unit: str, current: Measure) -> None:
        fill_choices(self.measure, [(measure.title_for(unit), measure) for measure in Measure], current)
        self.measure.view().setMinimumWidth(self.measure.view().sizeHintForColumn(0) + 20)
