"""What all boards share: the secret, the working, zoom, and a row to draft a query or an answer in."""

from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.arrays import Ints
from engine.hand import BLANK
from engine.problem import Problem, Query
from engine.solver import Belief
from engine.wording import clipped, spaced
from gui.boards.cells import Cells, Content
from gui.boards.grid import MOST_ZOOM
from gui.boards.paints import by_size, shades
from gui.boards.scene import Scene
from gui.boards.working import Span, Working
from gui.kit.theme import colours, fixed_font
from gui.kit.widgets import Part, column


class Board(QWidget):
    """A subclass names its problem, arranges its parts with `arrange`, and fills them in `draw`."""

    problem_name: ClassVar[str] = ""
    can_fill: ClassVar[bool] = False
    working_rows: ClassVar[int] = 2
    drafted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene
        self.secret = Cells(map_note="hover, or press + to zoom")
        self.known, self.belief, self.draft = Cells(), Cells(), Cells()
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

    def arrange(self, *parts: Part, draft_stretch: int) -> None:
        self.setLayout(column(*parts, (self.draft, draft_stretch), margin=8))
        for cells in self.findChildren(Cells):
            cells.zoom_asked.connect(self.zoom_by)

    def show_scene(self, scene: Scene) -> None:
        self.scene = scene
        self.draw(scene)
        self.working.show_lines(self.work_out(scene) if scene.query is not None else _without_query(scene))
        self.draft.show_content(self._last_row(scene))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.working.updateGeometry()  # its text is larger in a tall window

    def zoom_by(self, change: int, around: int | None = None) -> None:
        self.zoom = min(MOST_ZOOM, max(0, self.zoom + change))
        marks = self.secret.content.marks if self.secret.content else {}
        for cells in self.findChildren(Cells):
            cells.set_zoom(self.zoom, next(iter(marks), 0) if around is None else around)

    # For subclasses

    def draw(self, scene: Scene) -> None:
        raise NotImplementedError

    def work_out(self, scene: Scene) -> Sequence[Sequence[Span]]:
        line = clipped(scene.problem.query_line(scene.query), 90)
        return [
            [("query  ", "muted"), (line, "ink")],
            [("reply  ", "muted"), (clipped(str(scene.reply), 90), "query")],
        ]

    def proved_answer(self) -> list[str]:
        """A word per value of the answer, BLANK where it is not proved."""
        raise NotImplementedError

    def query_row(self, scene: Scene, arguments: str) -> Content | None:
        """The query being drafted, where a row of cells helps to write it."""
        return None

    def fill(self) -> None:
        """Completes the drafted query."""

    @staticmethod
    def brief(problem: Problem, query: Query) -> str:
        """A query in the few letters that the log has room for."""
        return clipped(problem.query_line(query), 60)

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

    def _last_row(self, scene: Scene) -> Content | None:
        if scene.answer and scene.secret and scene.ending and not scene.ending.accepted:
            return _answer_against_secret(scene)
        if scene.drafted_answer is not None:
            return word_row("Your answer", "click a cell to change it", self.drafted_words())
        return None if scene.drafted_query is None else self.query_row(scene, scene.drafted_query)


def padded(words: list[str], length: int) -> list[str]:
    return (words + [BLANK] * length)[:length]


def word_row(title: str, note: str, words: Sequence[str]) -> Content:
    return Content(
        title,
        shades([0.3 * (word != BLANK) for word in words], colours().accent),
        lambda index: [clipped(words[index], 12)],
        (min(12, max(3, *map(len, words))),),
        lambda index: f"value {index + 1}: {clipped(words[index])}",
        note,
    )


def value_row(
    title: str,
    values: Sequence[int] | Ints | None,
    length: int,
    largest: int,
    name: Callable[[int], str],
    absent: str = "?",
) -> Content:
    """Numbers shaded by size; or, without `values`, cells that say nothing."""
    letters = (min(20, len(str(largest))),)
    if values is None:
        return Content(
            title, by_size(np.zeros(length), 1), lambda _: [absent], letters, lambda i: name(i + 1)
        )
    return Content(
        title,
        by_size(values, largest),
        lambda index: [clipped(str(values[index]), 20)],
        letters,
        lambda index: f"{name(index + 1)} = {values[index]}",
    )


def belief_note(belief: Belief) -> str:
    return f"not proved. {belief.caption}" if belief.caption else "none yet"


def guess_row(scene: Scene, largest: int) -> Content | None:
    """A solver's belief about each value."""
    if scene.belief is None:
        return None
    values = np.asarray(scene.belief.values, int)
    values = values if len(values) == scene.length else np.full(scene.length, -1)
    return Content(
        "The solver's belief",
        shades(0.55 * (values >= 0), colours().belief),
        lambda index: [str(values[index]) if values[index] >= 0 else ""],
        (len(str(largest)),),
        lambda index: (
            f"value {index + 1}: " + (f"believed to be {values[index]}" if values[index] >= 0 else "no guess")
        ),
        belief_note(scene.belief),
        numbered=False,
    )


def _answer_against_secret(scene: Scene) -> Content:
    assert scene.answer and scene.secret
    answer, right = (
        scene.answer,
        padded(list(map(str, scene.problem.answer_for(scene.secret))), len(scene.answer)),
    )
    content = word_row("The answer given", "ringed where it differs from the judge's", list(map(str, answer)))
    content.marks = {index: colours().bad for index, word in enumerate(answer) if str(word) != right[index]}
    content.tip = lambda index: (
        f"value {index + 1}: {clipped(str(answer[index]))}; the judge has {right[index]}"
    )
    return content


def _without_query(scene: Scene) -> list[list[Span]]:
    ending = scene.ending
    if ending is None:
        to_step = "Step forward to see the first query." * bool(len(scene.transcript))
        advice = to_step if scene.draft is None else "Ask your first query below."
        return [[(f"The judge has hidden its secret and says N = {scene.n}.", "ink")], [(advice, "muted")]]
    line = clipped(ending.rejected or "", 70)
    if ending.answer is not None:
        line = f"{scene.problem.answer_marker} {spaced(ending.answer, 8 if scene.length > 16 else 16)}"
    verdict: list[Span] = [(ending.verdict.value, "proved" if ending.accepted else "bad")]
    return [[(line, "ink")], verdict] if line else [verdict]
