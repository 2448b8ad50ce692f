"""What the boards of all shapes share: the public input, the query's items, clicks, and the proved answer."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.errors import QueryscopeError
from engine.hand import BLANK
from engine.knowledge.stated import items_of
from engine.problem import Secret
from engine.shapes import Text
from gui.boards.board import Board, on_one_line
from gui.boards.content import Content
from gui.boards.rows import answer_row
from gui.boards.scene import Scene
from gui.boards.shapes.drafting import QueryForm, drafted_items, named_by, query_form, with_item
from gui.boards.shapes.proved import Proofs, answers_in_its_shape, hides_n
from gui.boards.shapes.zoom_view import ZoomView
from gui.kit.widgets import BAD, PLAIN, OneLine


class ShapeBoard(Board):
    """A subclass arranges `given` among its parts, and draws the secret in `draw_secret`."""

    def __init__(self) -> None:
        super().__init__()
        self.given = OneLine()
        self.proofs = Proofs()
        self._values: tuple[Secret | None, Ints | None] = None, None

    def draw(self, scene: Scene) -> None:
        problem, named, remark, tone = scene.problem, None, "", PLAIN
        try:
            if problem.has_public:
                remark = f"Public input: {on_one_line(problem.opening(scene.n), 400)}"
            if scene.query is not None and not hides_n(scene):
                named = problem.delegate(items_of, problem, scene.n, scene.query)
        except QueryscopeError as mistake:
            remark, tone = str(mistake), BAD
        for view in self._views():
            view.map_note = self.secret.map_note
        self.given.say(remark, tone)
        self.given.setVisible(bool(remark))
        self.draw_secret(scene, named)

    def draw_secret(self, scene: Scene, named: Any) -> None:
        """`named` is what `Problem.named_items` gives for the query, or None."""
        raise NotImplementedError

    def secret_values(self, scene: Scene) -> Ints | None:
        """As an array, which takes too long to make at every step."""
        if scene.secret is not self._values[0]:
            values = None if scene.secret is None else np.array(scene.secret)
            is_rounded = (
                values is not None and values.dtype.kind == "f"
            )  # as numbers on both sides of 2^63 are
            self._values = scene.secret, np.array(scene.secret, object) if is_rounded else values
        return self._values[1]

    def zoom_by(self, change: int, around: int | None = None) -> None:
        super().zoom_by(change, around)
        for view in self._views():
            view.set_zoom(self.zoom)

    def proved_answer(self) -> list[str]:
        return self.proofs.answer(self.scene)

    def wrong_answer(self, scene: Scene) -> Content:
        shape = scene.problem.secret_shape
        if isinstance(shape, Text) and answers_in_its_shape(scene):
            return answer_row(
                tuple("".join(map(str, scene.answer or ()))), tuple(shape.text(scene.secret or ()))
            )
        return super().wrong_answer(scene)

    def offer(self, marker: str, words: Sequence[str]) -> None:
        problem = self.scene.problem
        super().offer(marker if problem.winning_reply is None else problem.query_marker, words)

    def _views(self) -> list[ZoomView]:
        return self.findChildren(ZoomView)

    # Clicks on items, which are known by their numbers

    def items(self, scene: Scene) -> range:
        raise NotImplementedError

    def form(self, scene: Scene) -> QueryForm | None:
        """Only while a query is being drafted."""
        items = self.items(scene) if scene.drafted_query is not None else None
        return query_form(scene.problem, scene.n, items) if items else None

    def picked(self, scene: Scene) -> Sequence[int]:
        """The items of the drafted query."""
        if (form := self.form(scene)) is None:
            return ()
        named = named_by(scene.problem, scene.n, (scene.drafted_query or "").split())
        return drafted_items(scene, form) if named is None else named

    def how_to_click(self, scene: Scene, noun: str) -> str:
        if (form := self.form(scene)) is None:
            return ""
        if form.most == 1:
            return f"click a {noun} to ask about it"
        return f"click {form.most or 'some'} {noun}s to ask about them"

    def pick(self, index: int) -> None:
        scene = self.scene
        item = self.items(scene)[index]
        if form := self.form(scene):
            self.offer(scene.problem.query_marker, with_item(scene, form, item))
        elif scene.drafted_answer is not None:
            self.add_to_answer([item])

    def add_to_answer(self, numbers: Sequence[int]) -> None:
        """In its first blanks, or else at its end in place of as many words at its start."""
        words = self.drafted_words()
        for number in numbers:
            if BLANK in words:
                words[words.index(BLANK)] = str(number)
            elif len(words) <= 2:
                words = [*words[1:], str(number)]
        self.offer(self.scene.problem.answer_marker, words)


def joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))
