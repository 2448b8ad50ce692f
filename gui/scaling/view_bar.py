"""How the results are plotted."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.experiments.plan import Plan
from gui.kit.widgets import LARGEST, caption, check_box, choice_box, fill_choices, row, spin_box
from gui.scaling.series import TITLES, Measure, View, telling_measure


class ViewBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._hidden: frozenset[str] = frozenset()
        self._problem = ""
        self.measure, self.pattern = choice_box(), choice_box(8)
        fill_choices(self.measure, [(title, measure) for measure, title in TITLES.items()], Measure.QUERIES)
        self.log_x, self.log_y = check_box("log &x", checked=True), check_box("log &y", checked=True)
        self.limit = spin_box(0, LARGEST)
        self.limit.setSpecialValueText("as stated")
        self.limit.setToolTip("Try another query limit. 0 goes back to the problem's own.")
        self.limit.setStepType(self.limit.StepType.AdaptiveDecimalStepType)
        for box in self.log_x, self.log_y:
            box.toggled.connect(self.changed)
        for signal in self.measure.activated, self.pattern.activated, self.limit.valueChanged:
            signal.connect(self.changed)
        self.setLayout(
            row(
                *(caption("Sh&ow", self.measure), self.measure, self.log_x, self.log_y, None),
                *(caption("P&attern", self.pattern), self.pattern),
                *(caption("&Query limit", self.limit), self.limit),
            )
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
        fill_choices(self.pattern, [("all", None), *((name, name) for name in plan.patterns)], None)
        self.pattern.setEnabled(len(plan.patterns) > 1)
        self._hidden = frozenset()
        if plan.problem != self._problem:
            self._problem = plan.problem
            self.set_measure(telling_measure(plan))
            self.limit.setValue(0)

    def set_measure(self, measure: Measure) -> None:
        self.measure.setCurrentIndex(list(TITLES).index(measure))

    def toggle(self, solver: str) -> None:
        self._hidden ^= {solver}
        self.changed.emit()
