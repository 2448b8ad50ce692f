"""What all boards share: the secret, the working, the solver's drawing, zoom, and a row to draft a move in."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.arrays import Ints
from engine.hand import BLANK
from engine.knowledge.model import Facts
from engine.problem import Problem, Query
from engine.wording import clipped, spaced
from gui.boards.cells import Cells, Content
from gui.boards.frame import Frame
from gui.boards.grid import MOST_ZOOM
from gui.boards.rows import answer_row, guess_row, item_row, padded, value_row, word_row
from gui.boards.scene import Scene
from gui.boards.sketch.panel import Sketch
from gui.boards.working import Span, Working
from gui.kit.theme import fixed_font
from gui.kit.widgets import Part, column

__all__ = ["Board", "guess_row", "padded", "value_row", "word_row"]

MOST_MARKED = 20_000  # with more items than this, the panel alone tells of the marks


class Board(QWidget, Generic[Facts]):
    """A subclass names its problem, arranges its parts with `arrange`, and fills them in `draw`."""

    problem_name: ClassVar[str] = ""
    can_fill: ClassVar[bool] = False
    working_rows: ClassVar[int] = 2
    drafted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene[Facts]
        self.secret, self.known, self.belief, self.marked, self.draft = (Cells() for _ in range(5))
        self.sketch = Sketch()
        self.order = ""  # one of `orders`, or none
        self.is_still = False  # on a slide, where nothing answers to keys or the mouse
        self._frame: Frame | None = None
        self._rows: list[Cells] = []
        self.working = Working(self.working_rows)
        self.zoom = 0
        self._editor = QLineEdit(self.draft.viewport())
        self._editor.hide()
        self._editor.setFont(fixed_font())
        self._editor.editingFinished.connect(self._finish_editing)
        self._edited = 0
        self.draft.pressed.connect(self.press_draft)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Board")

    def arrange(self, *parts: Part, draft_stretch: int, aside: QWidget | None = None) -> None:
        """`aside` goes beside the parts, unless the solver has pictures of its own to put there."""
        rows = column(*parts, (self.marked, draft_stretch), (self.draft, draft_stretch))
        self._frame = Frame(rows, aside, self.sketch)
        self.setLayout(self._frame)
        self._rows = self.findChildren(Cells)
        for cells in self._rows:
            cells.peers = self._rows
            cells.zoom_asked.connect(self.zoom_by)

    def show_scene(self, scene: Scene[Facts]) -> None:
        self.scene, orders = scene, self.orders(scene)
        order = orders[self.order]() if self.order in orders else None
        for cells in self._rows:
            cells.order = None if cells is self.draft else order
        notes = self.secret.map_note, self.secret.title_note
        self.secret.map_note = "" if self.is_still else "hover, + zooms" + ", O reorders" * bool(orders)
        self.secret.title_note = f"ordered {self.order}" * (order is not None)
        if notes != (self.secret.map_note, self.secret.title_note):
            for cells in self._rows:
                cells.viewport().update()
        self.draw(scene)
        self.working.show_lines(self.work_out(scene) if scene.query is not None else _without_query(scene))
        self.draft.show_content(self.last_row(scene))
        if self._frame:
            self.show_marks(scene)
            self.sketch.show_drawing(scene.drawing, self.true_order(scene) if scene.drawing else None)
            self._frame.fit(self, scene.drawing)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.working.updateGeometry()  # its text is larger in a tall window
        if self._frame and hasattr(self, "scene"):
            self._frame.fit(self, self.scene.drawing)

    def next_order(self) -> None:
        names = ["", *self.orders(self.scene), ""]
        self.order = names[names.index(self.order) + 1] if self.order in names else names[1]
        self.show_scene(self.scene)

    def zoom_by(self, change: int, around: int | None = None) -> None:
        self.zoom = min(MOST_ZOOM, max(0, self.zoom + change))
        marks = self.secret.content.marks if self.secret.content else {}
        for cells in self.findChildren(Cells):
            cells.set_zoom(self.zoom, next(iter(marks), 0) if around is None else around)

    # For subclasses

    def draw(self, scene: Scene[Facts]) -> None:
        raise NotImplementedError

    def work_out(self, scene: Scene[Facts]) -> Sequence[Sequence[Span]]:
        problem = scene.problem
        cost = f"   costs {problem.query_cost(scene.query):,}" if problem.has_cost else ""
        return [
            [
                ("query  ", "muted"),
                (on_one_line(problem.query_line(scene.query), 90), "ink"),
                (cost, "muted"),
            ],
            [("reply  ", "muted"), (on_one_line(str(scene.reply), 90), "query")],
        ]

    def show_marks(self, scene: Scene[Facts]) -> None:
        """The solver's marks go on its belief if that has a cell per item, and otherwise on a row of their own."""
        marks = scene.drawing.marks if scene.drawing and scene.drawing.has_marks else None
        on_belief = (
            self.belief in self._rows and self.belief.content and len(self.belief.content.paints) == scene.n
        )
        on_own_row = marks is not None and not on_belief and 0 < scene.n <= MOST_MARKED
        self.marked.show_content(item_row("The solver's marks", scene.n) if on_own_row else None)
        self.marked.show_solver_marks(marks)
        self.belief.show_solver_marks(marks if on_belief else None)

    def orders(self, scene: Scene[Facts]) -> dict[str, Callable[[], Ints]]:
        """The other orders that the cells can be put in, each as the items from 0."""
        secret = scene.secret
        return {"by value": lambda: np.argsort(secret, kind="stable")} if secret and len(secret) > 1 else {}

    def true_order(self, scene: Scene[Facts]) -> Ints | None:
        """The items from 0, as they follow each other in a secret that is a chain of them and face up."""
        return None

    def last_row(self, scene: Scene[Facts]) -> Content | None:
        """Under the board: a wrong answer, or the move that is being drafted."""
        if scene.answer and scene.secret and scene.ending and not scene.ending.accepted:
            return self.wrong_answer(scene)
        if scene.drafted_answer is not None:
            return word_row("Your answer", "click a cell to change it", self.drafted_words())
        return None if scene.drafted_query is None else self.query_row(scene, scene.drafted_query)

    def wrong_answer(self, scene: Scene[Facts]) -> Content:
        """The answer given, showing where it is wrong."""
        assert scene.answer and scene.secret
        return answer_row(scene.answer, tuple(scene.problem.answer_for(scene.secret)))

    def proved_answer(self) -> list[str]:
        """A word per value of the answer, BLANK where it is not proved."""
        raise NotImplementedError

    def query_row(self, scene: Scene[Facts], arguments: str) -> Content | None:
        """The query being drafted, where a row of cells helps to write it."""
        return None

    def fill(self) -> None:
        """Completes the drafted query."""

    @staticmethod
    def brief(problem: Problem, query: Query) -> str:
        """A query in the few letters that the log has room for."""
        return on_one_line(problem.query_line(query), 60)

    def press_draft(self, index: int) -> None:
        """Opens a field over a cell of the drafted row."""
        if self.scene.draft is None:
            return
        self._finish_editing()
        self._edited = index
        cell, view = self.draft.cell_rect(index).toRect(), self.draft.viewport().rect()
        width = max(cell.width(), self._editor.fontMetrics().horizontalAdvance("0" * 12))
        height = max(cell.height(), self._editor.sizeHint().height())
        left, top = min(cell.left(), view.right() - width), min(cell.top(), view.bottom() - height)
        self._editor.setGeometry(left, top, width, height)
        self._editor.setText(self.drafted_words()[index].strip(BLANK))
        self._editor.selectAll()
        self._editor.show()
        self._editor.setFocus()

    def drafted_words(self) -> list[str]:
        answer = self.scene.drafted_answer
        return padded(answer or [], len(self.proved_answer()))

    def offer(self, marker: str, words: Sequence[str]) -> None:
        self.drafted.emit(" ".join([marker, *words]).strip())

    def _finish_editing(self) -> None:
        if self._editor.isHidden():
            return
        self._editor.hide()
        words, problem = self.drafted_words(), self.scene.problem
        words[self._edited] = "".join(self._editor.text().split()) or BLANK
        self.offer(
            problem.query_marker if self.scene.drafted_answer is None else problem.answer_marker, words
        )


def on_one_line(text: str, most: int) -> str:
    return clipped(text[: 2 * most].strip().replace("\n", " / "), most)


def _opening(scene: Scene) -> str:
    text = scene.problem.opening(scene.n)
    is_n = text == str(scene.n) and not scene.problem.n_is_hidden
    return f"N = {text}" if is_n else f"“{on_one_line(text, 40)}”" if text else "nothing"


def _without_query(scene: Scene) -> list[list[Span]]:
    ending = scene.ending
    if ending is None:
        to_step = "Step forward to see the first query." * bool(len(scene.transcript))
        advice = to_step if scene.draft is None else "Ask your first query below."
        return [
            [(f"The judge has hidden its secret and says {_opening(scene)}.", "ink")],
            [(advice, "muted")],
        ]
    line = on_one_line(ending.rejected or "", 70)
    if ending.answer is not None:
        words = spaced(ending.answer, 8 if scene.length > 16 else 16)
        line = f"{scene.problem.answer_marker * (scene.problem.winning_reply is None)} {words}".strip()
    verdict: list[Span] = [(ending.verdict.value, "proved" if ending.accepted else "bad")]
    return [[(line, "ink")], verdict] if line else [verdict]
