"""A tree or a graph. Face down it has only the proved edges, and is laid out by them alone."""

from typing import Any

import numpy as np
from PySide6.QtGui import QColor

from engine.arrays import Ints
from engine.line import to_integer
from engine.shapes import Tree
from engine.shapes.shape import pairs_in
from engine.wording import listed
from gui.boards.content import Content
from gui.boards.paints import by_group, shades
from gui.boards.rows import belief_note, padded
from gui.boards.scene import Scene
from gui.boards.shapes.base import ShapeBoard, joined
from gui.boards.shapes.graph_view import Edges, GraphView, Network
from gui.boards.shapes.node_places import MOST_ON_A_CIRCLE, in_layers, on_a_circle
from gui.boards.shapes.proved import Possible, answers_in_its_shape, hides_n, how_much
from gui.boards.sketch.marks import mark_colour
from gui.kit.theme import colours


class GraphBoard(ShapeBoard):
    def __init__(self) -> None:
        super().__init__()
        self.view = GraphView()
        self._first_end: int | None = None  # of an edge that is being added to the answer
        self.arrange(self.given, (self.view, 8), self.working, draft_stretch=2)
        self.view.pressed.connect(self.pick)
        self.view.zoom_asked.connect(self.zoom_by)

    def items(self, scene: Scene) -> range:
        return range(0) if hides_n(scene) else range(1, scene.n + 1)

    def draw_secret(self, scene: Scene, named: Any) -> None:
        if not self.items(scene):
            self.view.show_network(None)
            return
        n, theme, possible = scene.n, colours(), self.proofs.at(scene, scene.known_step)
        is_tree, proved = isinstance(scene.problem.secret_shape, Tree), _proved(possible)
        shown = proved if scene.secret is None else _edges(scene.secret, n)
        gained = _without(proved, _proved(self.proofs.before(scene)), n)
        edges = [
            Edges(_without(shown, proved, n), theme.muted),
            Edges(proved, theme.proved, 2),
            Edges(gained, theme.query, 2),
        ]
        notes = ["face down" * (scene.secret is None), how_much(scene, possible, "edges")]
        notes.append("green is proved" + ", orange just now" * bool(len(gained)) if len(proved) else "")
        paints = shades(np.zeros(n), theme.proved)
        if scene.belief is not None:
            edges.insert(0, Edges(_edges(scene.belief.links, n), theme.belief, 3, dashed=True))
            paints = (
                by_group(np.asarray(scene.belief.groups)) if np.size(scene.belief.groups) == n else paints
            )
            notes.append(f"the solver's belief, in pink: {belief_note(scene)}")
        for number, mark in sorted(
            scene.drawing.marks if scene.drawing else (), key=lambda m: -len(m[1].items)
        ):
            paints[[item - 1 for item in mark.items if item <= n]] = QColor(mark_colour(number)).rgba()
            edges.append(Edges(_edges(mark.links, n), mark_colour(number), dashed=True))
        if self._is_wrong(scene):
            given = _edges(scene.answer, n)
            edges += (
                Edges(_without(shown, given, n), theme.accent, 3),
                Edges(_without(given, shown, n), theme.bad, 2, True),
            )
            notes = ["the answer lacks the blue edges, and is wrong in the dashed red ones"]
        marks = dict.fromkeys(named or (), theme.query) | dict.fromkeys(self.picked(scene), theme.ink)
        if self._drafts_edges(scene):
            edges.append(Edges(_without(_edges(self._drafted_edges(), n), proved, n), theme.ink, dashed=True))
            marks |= {self._first_end: theme.ink} if self._first_end else {}
            notes = ["click two nodes to add their edge to your answer, or to drop it"]
        else:
            self._first_end = None
        is_plain_tree = is_tree and scene.secret is not None and not self._is_wrong(scene)
        on_circle = n <= MOST_ON_A_CIRCLE and not is_plain_tree
        words = str(scene.reply).split() if scene.query is not None else []
        captions = words if len(words) == n > 2 else []

        def tip(node: int) -> str:
            neighbours = np.sort(shown[(shown == node).any(axis=1)].sum(axis=1) - node + 1).tolist()
            how = "joined to" if scene.secret is not None else "proved to be joined to"
            reply = f"\nthe reply gives it {captions[node]}" if captions else ""
            return f"node {node + 1}" + f", {how} {listed(neighbours, 16)}" * bool(neighbours) + reply

        self.view.show_network(
            Network(
                "Secret tree" if is_tree else "Secret graph",
                joined(*notes, self.how_to_click(scene, "node")),
                on_a_circle(n) if on_circle else in_layers(n, shown),
                paints,
                edges,
                tip,
                {node - 1: colour for node, colour in marks.items() if 0 < node <= n},
                captions,
            )
        )

    def show_marks(self, scene: Scene) -> None:
        self.marked.show_content(None)  # they are on the nodes

    def orders(self, scene: Scene) -> dict[str, Any]:
        return {}

    def last_row(self, scene: Scene) -> Content | None:
        return None if self._is_wrong(scene) or self._drafts_edges(scene) else super().last_row(scene)

    def pick(self, index: int) -> None:
        scene = self.scene
        if not self._drafts_edges(scene):
            super().pick(index)
            return
        first, self._first_end = self._first_end, None if self._first_end else index + 1
        if first in (None, index + 1):
            self.show_scene(scene)
            return
        edge, edges = tuple(sorted((first or 0, index + 1))), self._drafted_edges()
        edges = [each for each in edges if each != edge] if edge in edges else [*edges, edge]
        words = [str(node) for each in edges for node in each]
        if isinstance(scene.problem.secret_shape, Tree):
            self.offer(scene.problem.answer_marker, padded(words, max(len(words), 2 * scene.n - 2)))
        else:
            self.offer(scene.problem.answer_marker, [str(len(edges)), *words])

    def _is_wrong(self, scene: Scene) -> bool:
        is_lost = scene.ending and not scene.ending.accepted and scene.answer is not None
        return bool(is_lost and scene.secret is not None and answers_in_its_shape(scene))

    def _drafts_edges(self, scene: Scene) -> bool:
        return scene.drafted_answer is not None and answers_in_its_shape(scene)

    def _drafted_edges(self) -> list[tuple[int, ...]]:
        has_count = not isinstance(self.scene.problem.secret_shape, Tree)
        numbers = [to_integer(word) or 0 for word in (self.scene.drafted_answer or [])[has_count:]]
        return [tuple(sorted(pair)) for pair in pairs_in(numbers) if all(pair)]


def _edges(ends: Any, n: int) -> Ints:
    """A row for each, from 0 and with the smaller node first. Any with an end outside 1..N is left out."""
    pairs = np.array(ends if ends is not None else (), float).reshape(-1, 2)
    return np.sort(pairs[((pairs >= 1) & (pairs <= n)).all(axis=1)].astype(np.int64)) - 1


def _proved(possible: Possible | None) -> Ints:
    return np.zeros((0, 2), np.int64) if possible is None else possible.pairs(possible.proved)


def _without(edges: Ints, others: Ints, n: int) -> Ints:
    return edges[~np.isin(edges @ (n, 1), others @ (n, 1))]
