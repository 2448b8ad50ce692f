"""The problems on offer in both tabs: those installed, and those whose files the user has opened."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from engine.problem import Problem
from engine.registry import find_problem, installed


class Catalogue(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.problems = {problem.source: problem for problem in installed().problems.values()}

    def load(self, source: str) -> Problem:
        """A file is read again if it has changed."""
        problem = find_problem(source)
        if self.problems.get(problem.source) is not problem:
            self.problems[problem.source] = problem
            self.changed.emit()
        return problem

    def choices(self) -> list[tuple[str, str]]:
        """Each problem's title and source: the main ones, the gallery, then files. An empty pair parts them."""
        gallery = installed().gallery
        choices: list[tuple[str, str]] = []
        for is_file, is_gallery in (False, False), (False, True), (True, False):
            group = [
                (f"{problem.title} ({Path(source).name})" if is_file else problem.title, source)
                for source, problem in self.problems.items()
                if (source != problem.name, source in gallery) == (is_file, is_gallery)
            ]
            choices += [("", "")] * bool(choices and group) + group
        return choices
