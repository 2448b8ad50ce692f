"""The Run tab's two small dialogs: a secret of one's own, and the limits."""

from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from engine.case import Case
from engine.files.exports import as_test_input
from engine.files.secrets import case_from_text, read_secret_file
from engine.limits import PROGRAM_SECONDS, Limits
from engine.problem import Problem
from engine.shapes import Graph
from engine.wording import clipped
from gui.kit.dialogs import FormDialog, file_to_open, reporting
from gui.kit.sizes import first_size
from gui.kit.theme import fixed_font
from gui.kit.widgets import LARGEST, check_box, label, row, seconds_box, spin_box
from gui.run.session import Session


def own_case(session: Session, text: str) -> Case:
    """The text sets N, unless it says nothing of N."""
    problem, case, unlimited = session.problem.unbound, session.whole.case, session.limits.unlimited
    shows_n = problem.has_shape or (len(case.secret) == case.n and _grows(problem))
    return case_from_text(
        problem, text, case.seed, None if shows_n else case.n, unlimited=unlimited, usual_n=case.n
    )


def _grows(problem: Problem) -> bool:
    return problem.secret_length(min(problem.min_n + 1, problem.max_n)) > problem.secret_length(problem.min_n)


def _advice(problem: Problem) -> str:
    what = (
        "letters"
        if problem.secret_shape.letters
        else "edges"
        if isinstance(problem.secret_shape, Graph)
        else "values"
    )
    first = "\nA first line may give N and the public input." * problem.has_public
    return f"Type or paste the {what}. Any usual separator will do.{first}"


class SecretDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "My secret")
        self.case = session.case
        self._session = session
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setFont(fixed_font())
        browse = QPushButton("From a &file…", autoDefault=False)
        browse.clicked.connect(self._browse)
        self.form.addRow(row(label(_advice(session.problem)), None, browse))
        self.form.addRow(self.text)
        small = Case.draw(session.problem.unbound, first_size(session.problem), 1)
        self.text.setPlaceholderText(clipped(as_test_input(small), 400) if session.problem.has_shape else "")
        self.text.setFocus()

    def read(self) -> None:
        self.case = own_case(self._session, self.text.toPlainText())

    def _browse(self) -> None:
        if path := file_to_open(self, "My secret", "Text files (*.txt *.in *.csv)"):
            with reporting(self):
                self.text.setPlainText(read_secret_file(path))


class LimitsDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Limits")
        self.limits = limits = session.limits
        self.seconds = seconds_box(limits.seconds or PROGRAM_SECONDS)
        self.megabytes = spin_box(1, 2**30, limits.megabytes, " MB")
        self.queries = spin_box(-1, LARGEST, -1 if limits.queries is None else min(LARGEST, limits.queries))
        self.queries.setSpecialValueText("the problem's own")
        self.unlimited = check_box(f"&No query limit, and N up to {session.problem.largest_n(True):,}", False)
        self.unlimited.toggled.connect(self.queries.setDisabled)
        self.unlimited.setChecked(limits.unlimited)
        self.form.addRow("A program's &CPU time", self.seconds)
        self.form.addRow("A program's &memory", self.megabytes)
        self.form.addRow("&Queries", self.queries)
        self.form.addRow(self.unlimited)

    def read(self) -> None:
        seconds, queries, unlimited = self.seconds.value(), self.queries.value(), self.unlimited.isChecked()
        self.limits = Limits(
            None if seconds == PROGRAM_SECONDS else seconds,
            self.megabytes.value(),
            None if queries < 0 or unlimited else queries,
            unlimited,
        )
