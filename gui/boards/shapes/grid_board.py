"""A grid of letters, or one with some marked squares."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtGui import QColor

from engine.arrays import Bools, Ints
from engine.shapes import Grid, SparseGrid
from engine.wording import listed
from gui.boards.content import Content
from gui.boards.paints import Paints, shades
from gui.boards.rows import belief_note
from gui.boards.scene import Scene
from gui.boards.shapes.base import ShapeBoard, joined
from gui.boards.shapes.drafting import named_by, with_rectangle
from gui.boards.shapes.grid_view import Box, GridView, Squares
from gui.boards.shapes.proved import Possible, answers_in_its_shape, hides_n, how_much
from gui.boards.sketch.marks import mark_colour
from gui.kit.theme import colours

MOST_BOXES = 60  # of one kind


class GridBoard(ShapeBoard):
    def __init__(self) -> None:
        super().__init__()
        self.view = GridView()
        self._corner: tuple[int, int, list[str]] | None = None  # the first of two clicks, with its draft
        self.arrange(self.given, (self.view, 8), self.working, draft_stretch=2)
        self.view.pressed.connect(self.pick)
        self.view.zoom_asked.connect(self.zoom_by)

    def draw_secret(self, scene: Scene, named: Any) -> None:
        if hides_n(scene):
            self.view.show_squares(None)
            return
        possible, theme = self.proofs.at(scene, scene.known_step), colours()
        if isinstance(_shape(scene), SparseGrid):
            squares = _marked_squares(scene, possible)
        else:
            squares = _letter_squares(scene, self.secret_values(scene), possible)
        notes = ["face down" * (scene.secret is None), how_much(scene, possible, "squares"), squares.note]
        boxes = [*_marks(scene), *([_box_around(named, theme.query)] if named else [])]
        if scene.belief is not None:
            notes.append(f"the solver's belief, in pink: {belief_note(scene)}")
            boxes = [*self._believed(scene), *boxes]
        if scene.answer and scene.secret and scene.ending:
            boxes += self._answered(scene, scene.ending.accepted)
            notes += ["red is where the answer is wrong"] * any(box.colour == theme.bad for box in boxes)
        if scene.drafted_query is not None:
            if drafted := named_by(scene.problem, scene.n, scene.drafted_query.split()):
                boxes.append(_box_around(drafted, theme.ink))
            if words := with_rectangle(scene, range(1, 2), range(1, 2)):
                notes.append(f"click {'two corners' if len(words) > 3 else 'a square'} to ask")
        squares.note, squares.boxes = joined(*notes), [box for box in boxes if box.rows and box.columns]
        self.view.show_squares(squares)

    def show_marks(self, scene: Scene) -> None:
        self.marked.show_content(None)  # they are on the grid

    def orders(self, scene: Scene) -> dict[str, Any]:
        return {}

    def last_row(self, scene: Scene) -> Content | None:
        return None if scene.ending and answers_in_its_shape(scene) else super().last_row(scene)

    def pick(self, index: int) -> None:
        scene = self.scene
        row, column = (place + 1 for place in divmod(index, _shape(scene).sides(scene.n)[1]))
        if scene.drafted_query is None:
            if scene.drafted_answer is not None and isinstance(_shape(scene), SparseGrid):
                self.add_to_answer([row, column])
            return
        corner, self._corner, words = self._corner, None, None
        if corner and corner[2] == scene.drafted_query.split():
            rows, columns = (
                range(min(ends), max(ends) + 1) for ends in ((row, corner[0]), (column, corner[1]))
            )
            words = with_rectangle(scene, rows, columns)
        if not words and (words := with_rectangle(scene, range(row, row + 1), range(column, column + 1))):
            self._corner = row, column, words
        if words:
            self.offer(scene.problem.query_marker, words)

    def _believed(self, scene: Scene) -> list[Box]:
        """The squares that it takes for marked, or for any letter but the first."""
        assert scene.belief is not None
        values, shape = np.asarray(scene.belief.values, int), _shape(scene)
        if isinstance(shape, SparseGrid):
            return _boxes(_squares_of(values), colours().belief)
        is_whole = len(values) == shape.length(scene.n)
        return (
            _boxes(np.argwhere(values.reshape(shape.sides(scene.n)) > 0), colours().belief)
            if is_whole
            else []
        )

    def _answered(self, scene: Scene, accepted: bool) -> list[Box]:
        assert scene.answer and scene.secret
        shape, theme, claimed = _shape(scene), colours(), _shape(scene).claimed(scene.answer)
        if answers_in_its_shape(scene) and isinstance(shape, Grid):
            is_whole = claimed is not None and len(claimed) == len(scene.secret)
            differs = np.not_equal(claimed or (), scene.secret) if is_whole else np.zeros(len(scene.secret))
            return _boxes(np.argwhere(differs.reshape(shape.sides(scene.n))), theme.bad)
        if answers_in_its_shape(scene):
            differing = set(map(tuple, _squares_of(claimed or ()))) ^ set(
                map(tuple, _squares_of(scene.secret))
            )
            return _boxes(np.array(sorted(differing)), theme.bad)
        right = scene.problem.answer_for(scene.secret)
        if not all(len(each) == 2 and set(map(type, each)) == {int} for each in (scene.answer, right)):
            return []
        # An answer of two numbers is a square.
        wrong = [] if accepted else _boxes(_squares_of(scene.answer), theme.bad)
        return _boxes(_squares_of(scene.answer if accepted else right), theme.proved) + wrong


def _shape(scene: Scene) -> Grid | SparseGrid:
    shape = scene.problem.secret_shape
    assert isinstance(shape, Grid | SparseGrid)
    return shape


def _marked_squares(scene: Scene, possible: Possible | None) -> Squares:
    shape, theme = _shape(scene), colours()
    sides = shape.sides(scene.n)
    secret = _squares_of(scene.secret or ())
    proved = _squares_of(()) if possible is None else possible.pairs(possible.proved)
    left = possible.pairs(possible.share > 0) if possible and possible.is_complete else None

    def is_empty(rows: Ints, columns: Ints) -> Bools:
        cells = rows[:, None] * sides[1] + columns
        return np.zeros(cells.shape, bool) if left is None else ~np.isin(cells, left @ (sides[1], 1))

    def tip(row: int, column: int) -> str:
        is_marked, is_proved = ((cells == (row, column)).all(axis=1).any() for cells in (secret, proved))
        what = (
            ""
            if scene.secret is None and not is_proved
            else f": {shape.letters[int(is_marked or is_proved)]}"
        )
        known = (
            "proved" if is_proved else "proved empty" * bool(is_empty(np.array([row]), np.array([column])))
        )
        return joined(f"row {row + 1}, column {column + 1}{what}", known)

    palette = shades([0, 0.3], theme.proved)
    return Squares(
        "Secret grid",
        "green is proved" * (left is not None or bool(len(proved))),
        sides,
        None if left is None else lambda rows, columns: palette[is_empty(rows, columns).view(np.uint8)],
        tip,
        pieces=[(secret, theme.accent), (proved, theme.proved)],
    )


def _letter_squares(scene: Scene, secret: Ints | None, possible: Possible | None) -> Squares:
    shape, theme = _shape(scene), colours()
    sides, letters = shape.sides(scene.n), shape.letters
    proved = np.full(sides, -1, np.int16)
    if possible is not None:
        proved.flat[possible.first[possible.proved] - 1] = possible.second[possible.proved]
    values = proved if secret is None else secret.reshape(sides)
    depth = np.linspace(0.25, 0.9, len(letters))
    palette = np.array(
        [
            [*shades(depth - 0.15, theme.accent), QColor(theme.blank).rgba()],
            [*shades(depth, theme.proved), 0],
        ],
        np.uint32,
    )

    def paints(rows: Ints, columns: Ints) -> Paints:
        return np.asarray(palette[(proved[rows][:, columns] >= 0).view(np.uint8), values[rows][:, columns]])

    def text(row: int, column: int) -> str:
        return (letters + " ")[int(values[row, column])].strip()

    def tip(row: int, column: int) -> str:
        known = "proved" * bool(proved[row, column] >= 0)
        if not known and possible is not None and possible.is_complete:
            options = possible.second[possible.first == row * sides[1] + column + 1]
            known = f"it can be {listed([letters[value] for value in options], 16, 'or')}"
        return joined(f"row {row + 1}, column {column + 1}: {text(row, column) or '?'}", known)

    return Squares("Secret grid", "green is proved" * (possible is not None), sides, paints, tip, text)


def _marks(scene: Scene) -> list[Box]:
    """A mark's items are rows, or columns if its name says so, and its links are squares."""
    rows, columns = map(range, _shape(scene).sides(scene.n))
    boxes = []
    for number, mark in scene.drawing.marks if scene.drawing else ():
        items, colour = np.unique(np.array(mark.items, int)) - 1, mark_colour(number)
        for run in np.split(items, np.flatnonzero(np.diff(items) > 1) + 1)[: MOST_BOXES * bool(len(items))]:
            span = range(run[0], run[-1] + 1)
            lines = (rows, span) if "column" in mark.name.lower() else (span, columns)
            boxes.append(Box(*lines, colour, is_filled=True))
        boxes += _boxes(_squares_of(np.ravel(mark.links)), colour)
    return boxes


def _squares_of(numbers: Any) -> Ints:
    """From 0. A number too large for an array is off the grid anyway."""
    return (
        np.array(numbers[: len(numbers) // 2 * 2], float).clip(0, 2**31).astype(np.int64).reshape(-1, 2) - 1
    )


def _boxes(squares: Ints, colour: str) -> list[Box]:
    return [Box(range(r, r + 1), range(c, c + 1), colour) for r, c in squares[:MOST_BOXES].tolist()]


def _box_around(named: Sequence[range], colour: str) -> Box:
    rows, columns = (range(lines[0] - 1, lines[-1]) if lines else range(0) for lines in named)
    return Box(rows, columns, colour)
