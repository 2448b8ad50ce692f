"""The board of a problem that has none of its own, and whose secret is a row, a text or a number."""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from engine.arrays import Ints
from engine.figures import Mark
from engine.shapes import Number
from gui.boards.content import Content
from gui.boards.paints import by_group
from gui.boards.rows import guess_row, item_row
from gui.boards.scene import Scene
from gui.boards.shapes.base import ShapeBoard, joined
from gui.boards.shapes.proved import hides_n, how_much
from gui.boards.shapes.row_contents import candidate_row, known_row, mark_cells, secret_row, written
from gui.kit.theme import colours

MOST_SHORT = 100  # cells, which have room for the solver's marks under them
MOST_CANDIDATES = 250_000  # of a secret number; with more, it is shown as a row of one


class GenericBoard(ShapeBoard):
    def __init__(self) -> None:
        super().__init__()
        self._space = QWidget()  # in place of what is known, so that a short secret stays near the query
        rows = (self.secret, 3), self.working, (self.known, 3), (self.belief, 2), (self._space, 2)
        self.arrange(self.given, *rows, draft_stretch=2)
        for cells in self.secret, self.known, self.marked:
            cells.pressed.connect(self.pick)

    def items(self, scene: Scene) -> range:
        if isinstance(scene.problem.secret_shape, Number):
            return _candidates(scene) or range(0)
        return range(1, scene.length + 1)

    def draw_secret(self, scene: Scene, named: Any) -> None:
        possible, before = self.proofs.at(scene, scene.known_step), self.proofs.before(scene)
        items, known = self.items(scene), None
        if candidates := _candidates(scene):
            secret = candidate_row(scene, candidates, possible)
        else:
            secret = secret_row(scene, self.secret_values(scene))
            if possible is not None and before is not None:
                known = known_row(scene, possible, before)
            elif scene.length:
                secret.note = joined(secret.note, how_much(scene, None, ""))
        secret.note = joined(secret.note, self.how_to_click(scene, "cell"))
        for content in filter(None, (secret, known)) if items else ():
            mark_cells(content, named or (), items.start, colours().query)
            mark_cells(content, self.picked(scene), items.start, colours().ink)
        self.secret.show_content(secret)
        self.known.show_content(known)
        self._space.setVisible(known is None and scene.belief is None and len(secret.paints) <= MOST_SHORT)
        self.belief.show_content(_belief(scene, secret) if scene.length else None)

    def show_marks(self, scene: Scene) -> None:
        items, marks = self.items(scene), None
        if items and scene.drawing and scene.drawing.has_marks:
            marks = [(number, _from_first(mark, items.start)) for number, mark in scene.drawing.marks]
        has_own_row = marks is not None and len(items) > MOST_SHORT
        self.marked.show_content(
            item_row("The solver's marks", len(items), items.start) if has_own_row else None
        )
        self.marked.show_solver_marks(marks)
        self.secret.show_solver_marks(None if has_own_row else marks)

    def orders(self, scene: Scene) -> dict[str, Callable[[], Ints]]:
        return {} if scene.problem.secret_shape.letters else super().orders(scene)


def _candidates(scene: Scene) -> range | None:
    shape = scene.problem.secret_shape
    if not isinstance(shape, Number) or hides_n(scene):
        return None
    values = shape.values(scene.n)
    return values if values.stop - values.start <= MOST_CANDIDATES else None


def _belief(scene: Scene, secret: Content) -> Content | None:
    content = guess_row(scene, 10 ** secret.letters[0] - 1)
    if content is None or scene.belief is None:
        return None
    values, groups = np.asarray(scene.belief.values, int), np.asarray(scene.belief.groups, int)
    if len(groups) == len(content.paints):
        content.paints = by_group(groups)
    if len(values) == len(content.paints):
        content.lines = lambda index: [written(scene, values[index]) if values[index] >= 0 else ""]
    return content


def _from_first(mark: Mark, first: int) -> Mark:
    """With its items as cells from 1, where the first cell is item `first`."""
    if first == 1:
        return mark
    links = [(a - first + 1, b - first + 1) for a, b in mark.links if min(a, b) >= first]
    return replace(mark, items=[item - first + 1 for item in mark.items if item >= first], links=links)
