"""Dr Zamboni's Molecules: the colouring in label order and along the chain, and the neighbours proved so far."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.knowledge.model import NEVER
from engine.problem import Problem, Query
from engine.ranges import write_ranges
from engine.wording import clipped, counted, listed
from gui.boards.board import Board, belief_note
from gui.boards.cells import Cells, Content, Joint
from gui.boards.fragments import lay_out
from gui.boards.matrix import Matrix, Table
from gui.boards.paints import Paints, by_group, shades
from gui.boards.scene import Scene
from gui.boards.working import Span
from gui.kit.theme import colours
from gui.kit.widgets import column, row

WRITTEN_IN_FULL = 24  # up to this N a colouring is shown digit by digit, and past it as ranges


class ZamboniBoard(Board):
    problem_name = "zamboni"

    def __init__(self) -> None:
        super().__init__()
        self.colouring, self.neighbours = Cells(), Matrix()
        self._brush = 1
        known = row((self.neighbours, 1), (column((self.known, 1), (self.belief, 1)), 3), spacing=12)
        self.arrange((self.colouring, 4), (self.secret, 4), self.working, (known, 8), draft_stretch=4)
        self.draft.dragged.connect(self._paint)

    def draw(self, scene: Scene) -> None:
        colouring = np.zeros(scene.n, np.uint8) if scene.query is None else scene.query
        labels = _molecules("This query", np.arange(scene.n), colouring)
        labels.note = "molecules in label order; a filled disc is colour 1"
        self.colouring.show_content(labels)
        self.secret.show_content(_chain(scene, colouring))
        self.neighbours.show_table(_neighbours(scene))
        self.known.show_content(_proved(scene))
        self.belief.show_content(_believed(scene))

    def work_out(self, scene: Scene) -> Sequence[Sequence[Span]]:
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
        ones = np.flatnonzero(query) + 1
        starts = np.flatnonzero(ones[1:] != ones[:-1] + 1)
        shown = ones[: starts[11] + 1] if len(starts) > 11 else ones
        return f"{len(ones)} coloured: {write_ranges(shown)}{' …' * (len(shown) < len(ones))}".rstrip(": ")

    def proved_answer(self) -> list[str]:
        """The proved fragments end to end, which is the whole chain once enough is known."""
        return [str(molecule + 1) for molecule in _proved_order(self.scene)[0]]

    def query_row(self, scene: Scene, arguments: str) -> Content:
        content = _molecules("Your next query", np.arange(scene.n), _drafted(scene))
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


def _drafted(scene: Scene) -> Ints:
    problem, typed = scene.problem, scene.drafted_query or ""
    colouring = np.zeros(scene.n, np.uint8)
    with suppress(Fault):  # the field beside it says what is wrong
        digits = problem.expand_shorthand(scene.n, typed).ljust(scene.n, "0")
        colouring[:] = problem.parse_query(scene.n, digits)
    return colouring


def _molecules(title: str, order: Ints, colouring: Ints) -> Content:
    ordered = colouring[order]
    return Content(
        title,
        shades(ordered, colours().accent),
        lambda index: [str(order[index] + 1)],
        (len(str(len(order))),),
        lambda index: f"molecule {order[index] + 1}, colour {ordered[index]}",
        numbered=False,
        rounded=ordered == 1,
        joints=np.zeros(0, int),
    )


def _chain(scene: Scene, colouring: Ints) -> Content:
    if scene.secret is None:
        content = _molecules("Secret chain", np.arange(scene.n), np.zeros(scene.n, int))
        content.lines, content.tip, content.note = (
            lambda _: ["?"],
            lambda index: f"place {index + 1}",
            "face down",
        )
        content.joints = np.full(scene.n - 1, Joint.LINK)
        return content
    order = np.array(scene.secret) - 1
    content = _molecules("Secret chain", order, colouring)
    content.joints = np.where(np.diff(colouring[order]) != 0, Joint.TICK, Joint.LINK)
    content.note = "in hidden order; the reply counts the colour changes"
    return content


def _proved_order(scene: Scene) -> tuple[Ints, Ints]:
    facts, step = scene.facts, scene.known_step
    if facts is None:
        return lay_out(scene.n, np.zeros(0, int))
    return lay_out(
        scene.n,
        facts.links[facts.link_from <= step],
        np.flatnonzero(facts.end_from <= step).tolist(),
    )


def _in_a_fragment(joints: Ints) -> Ints:
    return np.asarray(np.append(joints, 0) | np.append(0, joints))


def _proved(scene: Scene) -> Content:
    facts, step = scene.facts, scene.known_step
    order, joints = _proved_order(scene)
    content = _molecules("Known so far", order, np.zeros(scene.n, int))
    content.joints = joints
    if facts is None:
        content.note = "working it out…"
        return content
    is_end = facts.end_from[order] <= step
    content.paints = shades(np.maximum(0.9 * _in_a_fragment(joints), 0.45 * is_end), colours().proved)
    content.marks = dict.fromkeys(np.flatnonzero(is_end).tolist(), colours().ink)
    content.note = scene.known_note(
        f"{joints.sum():,} of {scene.n - 1:,} links; ends ringed; ◆ this step's gain"
    )
    gained = [*facts.links[scene.gained(facts.link_from)].ravel(), *scene.gained(facts.end_from)]
    content.gained = np.flatnonzero(np.isin(order, gained)).tolist()
    content.tip = lambda index: _about(scene, int(order[index]))
    return content


def _about(scene: Scene, molecule: int) -> str:
    facts, step = scene.facts, scene.known_step
    links = facts.links[(facts.link_from <= step) & (facts.links == molecule).any(axis=1)]
    lines = [f"molecule {molecule + 1}"]
    if min(facts.end_from[molecule], facts.inner_from[molecule]) <= step:
        lines.append("an end" if facts.end_from[molecule] <= step else "not an end")
    if len(links):
        lines.append(f"next to {listed((links[links != molecule] + 1).tolist())}")
    if facts.apart_from is not None:
        possible = [
            other + 1 for other in np.flatnonzero(facts.apart_from[molecule] > step) if other != molecule
        ]
        lines.append(f"{counted(len(possible), 'possible neighbour')}: {listed(possible, 10)}")
    return "\n".join(lines)


def _neighbours(scene: Scene) -> Table:
    facts, step, theme = scene.facts, scene.known_step, colours()
    links = np.zeros((0, 2), int) if facts is None else facts.links[facts.link_from <= step]
    new_step = -1 if scene.query is None else scene.step

    def apart_from(rows: Ints, columns: Ints) -> Ints:
        if facts is None or facts.apart_from is None:
            return np.full((len(rows), len(columns)), NEVER)
        return np.asarray(facts.apart_from[np.ix_(rows, columns)])

    def paints(rows: Ints, columns: Ints) -> Paints:
        since = apart_from(rows, columns)
        tones = np.array([shades(0, theme.muted), shades(0.45, theme.muted), shades(0.7, theme.query)])
        painted: Paints = tones[(since <= step) * (1 + (since == new_step))]
        np.fill_diagonal(painted, 0)
        a, b = np.searchsorted(rows, links.T)  # a link matters too much to be lost between the sampled rows
        painted[a, b] = painted[b, a] = shades(1, theme.proved)
        return painted

    @cache
    def pairs() -> set[tuple[int, int]]:
        return {pair for a, b in links.tolist() for pair in ((a, b), (b, a))}

    def sign(a: int, b: int) -> str:
        apart = apart_from(np.array([a]), np.array([b]))[0, 0] <= step
        return "" if a == b else "●" if (a, b) in pairs() else "×" if apart else ""

    def tip(a: int, b: int) -> str:
        state = {"●": "are neighbours", "×": "are not neighbours", "": "may be neighbours"}[sign(a, b)]
        return "" if a == b else f"{a + 1} and {b + 1} {state}"

    return Table("Neighbours", "● yes  × no", (scene.n, scene.n), paints, sign, 1, tip)


def _believed(scene: Scene) -> Content | None:
    belief = scene.belief
    if belief is None:
        return None
    links, groups = np.asarray(belief.links, int).reshape(-1, 2) - 1, np.asarray(belief.groups, int)
    links = links[((links >= 0) & (links < scene.n)).all(axis=1)]
    order, joints = lay_out(scene.n, links)
    grouped = len(groups) == scene.n and not len(links)
    if grouped:
        order = np.argsort(groups, kind="stable")
    content = _molecules("The solver's belief", order, np.zeros(scene.n, int))
    content.note, content.joints = belief_note(belief), joints
    content.paints = (
        by_group(groups[order]) if grouped else shades(0.6 * _in_a_fragment(joints), colours().belief)
    )
    content.tip = lambda index: (
        f"molecule {order[index] + 1}" + (f", group {groups[order[index]] + 1}" if grouped else "")
    )
    return content
