"""Dormitory Passcode: the products and their sum, the matrix of queries, and the coordinates fixed so far."""

from collections.abc import Sequence
from contextlib import suppress
from operator import mul

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.hand import BLANK
from engine.line import to_integer, write_words
from engine.problem import Problem, Query
from engine.problems.passcode import P, matrix_of
from engine.wording import clipped
from gui.boards.board import Board, guess_row, padded, value_row, word_row
from gui.boards.cells import Cells, Content
from gui.boards.matrix import Matrix, Table
from gui.boards.paints import Paints, by_size, shades
from gui.boards.scene import Scene
from gui.boards.working import Span
from gui.kit.theme import colours
from gui.kit.widgets import column, row

MOST_WRITTEN = 20  # a larger matrix never has room for its numbers


class PasscodeBoard(Board):
    problem_name = "passcode"
    can_fill = True

    def __init__(self) -> None:
        super().__init__()
        self.arguments, self.products, self.queries = Cells(self.secret), Cells(self.secret), Matrix()
        known = row((self.queries, 2), (column((self.known, 1), (self.belief, 1)), 3), spacing=12)
        rows = (self.secret, 4), (self.arguments, 4), (self.products, 4)
        self.arrange(*rows, self.working, (known, 10), draft_stretch=4)

    def draw(self, scene: Scene) -> None:
        x = None if scene.secret is None else np.array(scene.secret)
        secret = value_row("Secret x", x, scene.n, P - 1, lambda place: f"x[{place}]")
        secret.note = "face down" if x is None else f"numbers mod p = {P:,}"
        self.secret.show_content(secret)
        arguments = value_row("This query a", scene.query, scene.n, P - 1, lambda place: f"a[{place}]", "")
        if scene.query is not None:
            arguments.paints = by_size(scene.query, scene.query.max())
        terms = None if scene.query is None or x is None else x * scene.query % P
        products = value_row(
            "Products a·x mod p", terms, scene.n, P - 1, lambda i: f"a[{i}]·x[{i}] mod p", ""
        )
        arguments.numbered = products.numbered = False
        self.arguments.show_content(arguments)
        self.products.show_content(None if x is None else products)
        self.queries.show_table(_queries(scene))
        self.known.show_content(_known(scene))
        self.belief.show_content(guess_row(scene, P - 1))

    def work_out(self, scene: Scene) -> Sequence[Sequence[Span]]:
        arguments = np.asarray(scene.query)
        places = range(scene.n) if scene.n <= 3 else (0, 1, scene.n - 1)
        terms = [f"{arguments[i]}·{scene.secret[i] if scene.secret else f'x[{i + 1}]'}" for i in places]
        if scene.n > 3:
            terms.insert(2, "…")
        total = f"= {sum(map(mul, arguments.tolist(), scene.secret))} " if scene.secret else ""
        return [
            [(" + ".join(terms), "ink")],
            [(f"{total}≡ ", "ink"), (str(scene.reply), "query"), (" (mod p)", "muted")],
        ]

    @staticmethod
    def brief(problem: Problem, query: Query) -> str:
        return clipped(problem.query_line(query[:30]), 60)

    def proved_answer(self) -> list[str]:
        scene, facts = self.scene, self.scene.facts
        if facts is None:
            return [BLANK] * scene.n
        fixed = (facts.fixed_from <= scene.known_step).tolist()
        return [str(value) if known else BLANK for value, known in zip(facts.value, fixed, strict=True)]

    def query_row(self, scene: Scene, arguments: str) -> Content:
        return word_row("Your next query", "click a cell to change it", self.drafted_words())

    def drafted_words(self) -> list[str]:
        typed = self.scene.drafted_query
        if typed is None:
            return super().drafted_words()
        with suppress(Fault):  # the field beside it says what is wrong
            typed = self.scene.problem.expand_shorthand(self.scene.n, typed)
        return padded(typed.split(), self.scene.n)

    def fill(self) -> None:
        """At random, since such a row is almost surely independent, and as small as there is room for."""
        scene = self.scene
        words = self.drafted_words() if scene.drafted_answer is None else [BLANK] * scene.n
        typed = [number for number in map(to_integer, words) if number is not None and 0 <= number < P]
        top = min(P, 10 ** len(str(4 * scene.n * (len(scene.transcript) + 1))))
        used = np.zeros(top, bool)
        for numbers in *matrix_of(scene.transcript), np.array(typed, int):
            used[numbers[numbers < top]] = True
        drawn = np.random.default_rng().choice(top, min(top, 4 * scene.n + 50), replace=False)
        unused = iter(write_words(drawn[~used[drawn]]).split())
        self.offer("?", [next(unused, BLANK) if word == BLANK else word for word in words])


def _queries(scene: Scene) -> Table:
    transcript, step = scene.transcript, scene.step

    def paints(rows: Ints, columns: Ints) -> Paints:
        asked = [transcript.query(row + 1)[columns] for row in rows[rows < step].tolist()]
        painted = shades(np.zeros((len(rows), len(columns))), colours().accent)
        if asked:
            values = np.array(asked)
            painted[: len(asked)] = shades(0.2 + 0.7 * values / max(1, values.max()), colours().accent)
        return painted

    def text(row: int, column: int) -> str:
        return str(transcript.query(row + 1)[column]) if row < step else ""

    def tip(row: int, column: int) -> str:
        return f"query {row + 1}, argument {column + 1}: {text(row, column)}" if row < step else ""

    rank = scene.facts.rank[scene.known_step] if scene.facts else 0
    written = range(1, min(step, MOST_WRITTEN) + 1) if scene.n <= MOST_WRITTEN else ()
    letters = max((len(str(transcript.query(k).max())) for k in written), default=len(str(P)))
    note = scene.known_note(f"rank {rank:,} of {scene.n:,}")
    marked = None if scene.query is None else step - 1
    return Table("Queries", note, (max(scene.n, step), scene.n), paints, text, letters, tip, marked)


def _known(scene: Scene) -> Content:
    content = value_row("Known so far", None, scene.n, P - 1, lambda place: f"x[{place}]")
    facts = scene.facts
    if facts is None:
        content.note = "working it out…"
        return content
    fixed, free = facts.fixed_from <= scene.known_step, scene.n - facts.rank[scene.known_step]
    content.paints = shades(0.9 * fixed, colours().proved)
    content.lines = lambda index: [str(facts.value[index]) if fixed[index] else "?"]
    content.tip = lambda index: (
        f"x[{index + 1}] " + (f"= {facts.value[index]}" if fixed[index] else "is not fixed yet")
    )
    left = f"p^{free} secrets fit" if free else "1 secret fits"
    content.note = scene.known_note(f"{left}; {fixed.sum():,} of {scene.n:,} fixed")
    content.gained = [] if fixed.all() and scene.n > 100 else scene.gained(facts.fixed_from)
    return content
