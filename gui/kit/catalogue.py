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
        """Each problem's title and source."""
        return [
            (problem.title if source == problem.name else f"{problem.title} ({Path(source).name})", source)
            for source, problem in self.problems.items()
        ]
