"""The window's tabs."""

import gc
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from gui.kit.catalogue import Catalogue
from gui.kit.widgets import column, holding
from gui.run.commands import commands
from gui.run.tab import RunTab
from gui.slides.dialog import slides_command

if TYPE_CHECKING:
    from gui.scaling.tab import ScalingTab


class Tabs(QTabWidget):
    scaling_made = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, documentMode=True)
        self.catalogue = Catalogue(self)
        self.run = RunTab(self.catalogue, lambda tab: [*commands(tab), slides_command(tab)])
        self._scaling_page = column()
        self.addTab(self.run, "Run")
        self.addTab(holding(self._scaling_page), "Scaling")

    @cached_property
    def scaling(self) -> "ScalingTab":
        """Made when first wanted, since pyqtgraph is slow to import."""
        from gui.scaling.tab import ScalingTab

        tab = ScalingTab(self.catalogue, self.run.controller)
        tab.trial_opened.connect(self.show_run)
        self._scaling_page.addWidget(tab)
        tab.show()
        self.scaling_made.emit(tab)
        gc.freeze()  # pyqtgraph's many objects would lengthen every full collection
        return tab

    @property
    def in_scaling(self) -> bool:
        return self.currentIndex() == 1

    def refresh(self) -> None:
        self.run.refresh()
        if self.in_scaling or self._scaling_page.count():
            self.scaling.refresh()

    def show_run(self) -> None:
        self.setCurrentIndex(0)
        self.run.focus_run()

    def show_scaling(self) -> "ScalingTab":
        self.setCurrentIndex(1)
        return self.scaling

    def show_rules(self) -> None:
        self.show_run()
        self.run.show_page(self.run.explanation.indexOf(self.run.explanation.rules))
