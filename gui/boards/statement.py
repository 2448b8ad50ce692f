"""A problem's rules and a solver's idea, as documents in which a user's text stays text."""

import inspect

from PySide6.QtCore import QUrl
from PySide6.QtGui import QPixmap, QTextDocument

from engine.markdown import escaped, markdown_of_docstring
from engine.problem import Problem
from engine.solver import Solver


class Document(QTextDocument):
    """It takes no HTML, and loads no picture."""

    def show_markdown(self, text: str) -> None:
        features = QTextDocument.MarkdownFeature
        self.setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)

    def loadResource(self, kind: int, name: QUrl | str) -> QPixmap:
        blank = QPixmap(1, 1)  # given nothing, Qt would read the file itself
        blank.fill("transparent")
        return blank


def rules_of(problem: Problem) -> str:
    """Only what a problem's own `rules` method returns is Markdown as it stands."""
    rules = problem.rules()
    if rules == inspect.cleandoc(type(problem).__doc__ or ""):
        rules = markdown_of_docstring(rules)
    return f"### {escaped(problem.title or problem.name)}\n\n{rules}"


def idea_of(solver: Solver) -> str:
    return f"### {escaped(solver.name)}\n\n{solver.idea or 'Its function has no docstring.'}"
