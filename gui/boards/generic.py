"""The board of a problem that has none of its own."""

from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.hand import BLANK
from engine.unloaded import UnloadedProblem
from engine.wording import listed
from gui.boards.board import Board, guess_row, value_row
from gui.boards.cells import Content
from gui.boards.paints import shades
from gui.boards.scene import Scene
from gui.kit.theme import colours


class GenericBoard(Board):
    def __init__(self) -> None:
        super().__init__()
        self.arrange((self.secret, 3), self.working, (self.known, 3), (self.belief, 2), draft_stretch=2)

    def draw(self, scene: Scene) -> None:
        largest = max(scene.secret or (), key=abs, default=scene.n)
        secret = value_row("Secret", scene.secret, scene.length, largest, lambda place: f"value {place}")
        secret.note = "" if scene.secret else "face down"
        self.secret.show_content(secret if scene.length else None)
        self.known.show_content(_known(scene) if scene.length else None)
        self.belief.show_content(guess_row(scene, largest) if scene.length else None)

    def proved_answer(self) -> list[str]:
        problem, fitting = self.scene.problem, _fitting(self.scene, self.scene.known_step)
        if fitting is None:
            return [BLANK] * len(problem.some_answer(self.scene.n))
        if problem.answers_with_the_secret(self.scene.n):
            return [str(column[0]) if (column == column[0]).all() else BLANK for column in fitting.T]
        answers = [tuple(problem.answer_for(tuple(secret))) for secret in fitting.tolist()]
        return [str(parts[0]) if len(set(parts)) == 1 else BLANK for parts in zip(*answers, strict=False)]


def _fitting(scene: Scene, step: int) -> Ints | None:
    listing = scene.knowledge.listing if scene.knowledge else None
    return None if listing is None or not len(fitting := listing.at(step)) else fitting


def _known(scene: Scene) -> Content:
    fitting = _fitting(scene, scene.known_step)
    if fitting is None or scene.knowledge is None:
        content = value_row("Known so far", None, scene.length, scene.n, lambda place: f"value {place}")
        unloaded = isinstance(scene.problem, UnloadedProblem)
        content.note = (
            "the rules are not loaded" if unloaded else scene.known_note("too many secrets to list")
        )
        return content
    options = [np.unique(column) for column in fitting.T]
    before = _fitting(scene, max(0, scene.known_step - 1)) if scene.query is not None else fitting
    assert before is not None

    def lines(index: int) -> list[str]:
        left: Any = options[index]
        return [str(left[0]), "proved"] if len(left) == 1 else ["?", f"{len(left):,} left"]

    return Content(
        "Known so far",
        shades([0.85 / len(left) for left in options], colours().proved),
        lines,
        (len(str(fitting.max())), 5 + len(f"{max(map(len, options)):,}")),
        lambda index: f"value {index + 1} can be {listed(options[index].tolist(), 16, 'or')}",
        scene.known_note(f"{scene.knowledge.secrets_left(scene.known_step)}; ◆ marks this step's gain"),
        gained=[index for index, left in enumerate(options) if len(np.unique(before[:, index])) > len(left)],
    )
