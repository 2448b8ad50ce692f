"""Saving and exporting the sweep in view, and finding the unsaved ones again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from engine.experiments.results import Results
from engine.experiments.sweep_csv import export_csv
from gui.kit.actions import Command
from gui.kit.dialogs import save_as
from gui.kit.recent import remember
from gui.scaling import unsaved
from gui.scaling.experiment import Experiment
from gui.scaling.export import export_plot
from gui.scaling.series import View


def file_commands(parent: QWidget, experiment: Experiment, view: Callable[[], View]) -> list[Command]:
    def command(
        name: str, text: str, keys: str, kind: str, write: Callable[[Results, Path], None]
    ) -> Command:
        def ask_where() -> None:
            if results := experiment.results:
                suffix = "jsonl" if name == "save" else name
                save_as(parent, kind, f"{results.plan.problem}-sweep.{suffix}", partial(write, results))

        return Command(name, text, keys, ask_where, lambda: experiment.results)

    def save(results: Results, path: Path) -> None:
        experiment.save(path)
        remember(path)

    def picture(results: Results, path: Path) -> None:
        export_plot(results, view(), path)

    return [
        command("save", "&Save sweep…", "Ctrl+S", "Saved sweep", save),
        command("csv", "Export CS&V…", "Ctrl+E", "Table", partial(export_csv, for_spreadsheet=True)),
        command("png", "Export &PNG…", "Ctrl+Shift+P", "Picture", picture),
        command("svg", "Export SV&G…", "Ctrl+Shift+G", "Drawing", picture),
    ]


class UnsavedButton(QPushButton):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__("Unsaved sweeps")
        self._experiment = experiment
        self.setToolTip("Earlier sweeps that were not saved under a name")
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._list)

    def refresh(self) -> None:
        self.setVisible(bool(self._others()))

    def _others(self) -> list[Path]:
        return [path for path in unsaved.unsaved_sweeps() if path != self._experiment.file]

    def _list(self) -> None:
        self.menu().clear()
        for path in self._others():
            self.menu().addAction(unsaved.title_of(path), partial(self._experiment.read, path))
