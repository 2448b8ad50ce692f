"""Dr Zamboni's Molecules: the colouring in label order and along the chain, and the neighbours proved so far."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.problem import Problem, Query
from engine.problems.zamboni.deduction import ZamboniFacts
from engine.ranges import write_ranges
from engine.wording import clipped
from gui.boards.board import Board
from gui.boards.cells import Cells, Content
from gui.boards.matrix import Matrix
from gui.boards.scene import Scene
from gui.boards.working import Span
from gui.boards.zamboni_rows import (
    believed_row,
    chain_row,
    molecules,
    neighbours,
    proved_order,
    proved_row,
    wrong_chain,
)

WRITTEN_IN_FULL = 24  # up to this N a colouring is shown digit by digit, and past it as ranges
MOST_RANGES = 12


class ZamboniBoard(Board[ZamboniFacts]):
    problem_name = "zamboni"

    def __init__(self) -> None:
        super().__init__()
        self.colouring, self.neighbours = Cells(), Matrix()
        self._brush = 1
        rows = (self.colouring, 4), (self.secret, 4), self.working, (self.known, 4), (self.belief, 5)
        self.arrange(*rows, draft_stretch=4, aside=self.neighbours)
        self.draft.dragged.connect(self._paint)

    def draw(self, scene: Scene[ZamboniFacts]) -> None:
        colouring = np.zeros(scene.n, np.uint8) if scene.query is None else scene.query
        chain = self.colouring.order
        labels = molecules("This query", np.arange(scene.n) if chain is None else chain, colouring)
        labels.note = f"in {'label' if chain is None else 'chain'} order; a filled disc is colour 1"
        self.colouring.show_content(labels)
        self.secret.show_content(chain_row(scene, colouring))
        self.neighbours.show_table(neighbours(scene))
        self.known.show_content(proved_row(scene, chain))
        self.belief.show_content(believed_row(scene, chain))

    def orders(self, scene: Scene[ZamboniFacts]) -> dict[str, Callable[[], Ints]]:
        chain = self.true_order(scene)
        return {} if chain is None else {"along the chain": lambda: chain}

    def true_order(self, scene: Scene[ZamboniFacts]) -> Ints | None:
        return None if scene.secret is None else np.array(scene.secret) - 1

    def wrong_answer(self, scene: Scene[ZamboniFacts]) -> Content:
        return wrong_chain(scene) or super().wrong_answer(scene)

    def work_out(self, scene: Scene[ZamboniFacts]) -> Sequence[Sequence[Span]]:
        colouring = np.asarray(scene.query)
        count: list[Span] = [
            (str(scene.reply), "query"),
            (" colour change" + "s" * (scene.reply != 1), "muted"),
        ]
        asked: list[Span] = [
            ("by label  ", "muted"),
            (clipped(self.brief(scene.problem, colouring), 80), "ink"),
        ]
        if scene.secret is None:
            return [asked, [("in chain  hidden, with ", "muted"), *count]]
        along = colouring[np.array(scene.secret[: WRITTEN_IN_FULL + 1]) - 1].tolist()
        spans: list[Span] = [("in chain  ", "muted")]
        for colour, following in zip(along[:WRITTEN_IN_FULL], [*along[1:], along[-1]], strict=False):
            spans += [(str(colour), "ink"), ("/", "query") if colour != following else (" ", "ink")]
        return [asked, [*spans, ("… → " if scene.n > WRITTEN_IN_FULL else "→ ", "muted"), *count]]

    @staticmethod
    def brief(problem: Problem, query: Query) -> str:
        if len(query) <= WRITTEN_IN_FULL:
            return problem.query_line(query)
        colours = np.asarray(query, np.uint8).tobytes()
        runs = [match.span() for match in islice(re.finditer(b"\x01+", colours), MOST_RANGES + 1)]
        ranges = [f"{start + 1}-{end}" if end > start + 1 else str(end) for start, end in runs[:MOST_RANGES]]
        return f"{colours.count(1)} coloured: {' '.join(ranges + ['…'] * (len(runs) > MOST_RANGES))}".rstrip(
            ": "
        )

    def proved_answer(self) -> list[str]:
        """The proved fragments end to end, which is the whole chain once enough is known."""
        return [str(molecule + 1) for molecule in proved_order(self.scene)]

    def query_row(self, scene: Scene[ZamboniFacts], arguments: str) -> Content:
        content = molecules("Your next query", np.arange(scene.n), _drafted(scene))
        content.note = "click or drag to colour"
        return content

    def press_draft(self, index: int) -> None:
        if self.scene.drafted_query is None:
            super().press_draft(index)
        else:
            self._brush = 1 - int(_drafted(self.scene)[index])
            self._paint(index, index)

    def _paint(self, start: int, end: int) -> None:
        if self.scene.drafted_query is None:
            return
        colouring = _drafted(self.scene)
        colouring[min(start, end) : max(start, end) + 1] = self._brush
        digits = self.scene.n <= WRITTEN_IN_FULL or not colouring.any()
        text = (
            self.scene.problem.write_query(colouring)
            if digits
            else write_ranges(np.flatnonzero(colouring) + 1)
        )
        self.offer("?", [text])


def _drafted(scene: Scene[ZamboniFacts]) -> Ints:
    problem, typed = scene.problem, scene.drafted_query or ""
    colouring = np.zeros(scene.n, np.uint8)
    with suppress(Fault):  # the field beside it says what is wrong
        digits = problem.expand_shorthand(scene.n, typed).ljust(scene.n, "0")
        colouring[:] = problem.parse_query(scene.n, digits)
    return colouring
