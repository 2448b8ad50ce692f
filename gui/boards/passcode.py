"""Dormitory Passcode: the products and their sum, the matrix of queries, and the coordinates fixed so far."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from operator import mul

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Ints
from engine.errors import Fault
from engine.hand import BLANK
from engine.line import to_integer, write_words
from engine.problem import Problem, Query
from engine.problems.passcode import P, matrix_of
from engine.problems.passcode.deduction import PasscodeFacts
from engine.wording import clipped, counted
from gui.boards.board import Board, guess_row, padded, value_row, word_row
from gui.boards.cells import Cells, Content
from gui.boards.matrix import Matrix, Table
from gui.boards.paints import Paints, shades
from gui.boards.scene import Scene
from gui.boards.working import Span
from gui.kit.theme import colours

MOST_WRITTEN = 20  # a larger matrix never has room for its numbers
MOST_LETTERS = 72  # of a sum that is written in full


class PasscodeBoard(Board[PasscodeFacts]):
    problem_name = "passcode"
    can_fill = True

    def __init__(self) -> None:
        super().__init__()
        self.arguments, self.products, self.queries = Cells(), Cells(), Matrix()
        asked = (self.secret, 1), (self.arguments, 1), (self.products, 1)
        self.arrange(
            *asked, self.working, (self.known, 1), (self.belief, 1), draft_stretch=1, aside=self.queries
        )

    def draw(self, scene: Scene[PasscodeFacts]) -> None:
        x = None if scene.secret is None else np.array(scene.secret)
        secret = value_row("Secret x", x, scene.n, _largest(x), lambda place: f"x[{place}]")
        secret.note = "face down" if x is None else f"numbers mod p = {P:,}"
        self.secret.show_content(secret)
        arguments = value_row(
            "This query a", scene.query, scene.n, _largest(scene.query), lambda place: f"a[{place}]", ""
        )
        terms = None if scene.query is None or x is None else x * scene.query % P
        products = value_row(
            "Products a·x mod p", terms, scene.n, _largest(terms), lambda i: f"a[{i}]·x[{i}] mod p", ""
        )
        arguments.numbered = products.numbered = False
        self.arguments.show_content(arguments)
        self.products.show_content(None if x is None else products)
        self.queries.show_table(_queries(scene))
        self.known.show_content(_known(scene))
        self.belief.show_content(guess_row(scene, _largest(scene.belief.values if scene.belief else None)))

    def work_out(self, scene: Scene[PasscodeFacts]) -> Sequence[Sequence[Span]]:
        arguments = np.asarray(scene.query)
        terms: list[Span] = []
        odd_one = _odd_one_out(arguments)
        for previous, i in pairwise([-1, *_terms_shown(scene)]):
            term = f"{arguments[i]}·{scene.secret[i] if scene.secret else f'x[{i + 1}]'}"
            joint = "" if i == 0 else " + " if i == previous + 1 else " + … + "
            terms += [(joint, "ink"), (term, "query" if i == odd_one else "ink")]
        total = f"= {sum(map(mul, arguments.tolist(), scene.secret))} " if scene.secret else ""
        return [
            terms,
            [(f"{total}≡ ", "ink"), (str(scene.reply), "query"), (" (mod p)", "muted")],
        ]

    @staticmethod
    def brief(problem: Problem, query: Query) -> str:
        return clipped(f"? {' '.join(map(str, query[:30].tolist()))}", 60)

    def proved_answer(self) -> list[str]:
        scene, facts = self.scene, self.scene.facts
        if facts is None:
            return [BLANK] * scene.n
        fixed = (facts.fixed_from <= scene.known_step).tolist()
        return [str(value) if known else BLANK for value, known in zip(facts.value, fixed, strict=True)]

    def query_row(self, scene: Scene[PasscodeFacts], arguments: str) -> Content:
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


def _largest(values: ArrayLike | None) -> int:
    """Small numbers are written large."""
    return 9 if values is None else int(np.max(values, initial=9))


def _odd_one_out(arguments: Ints) -> int | None:
    """The one place that breaks an otherwise even count."""
    if len(arguments) < 4:
        return None
    row = arguments.astype(np.int64)
    offsets = row - np.arange(len(row)) * int(np.sort(np.diff(row))[(len(row) - 1) // 2])
    breaks = np.flatnonzero(offsets != np.sort(offsets)[len(row) // 2])
    return int(breaks[0]) if len(breaks) == 1 else None


def _terms_shown(scene: Scene[PasscodeFacts]) -> list[int]:
    """All that fit, or else the first, the last, and the one that matters."""
    arguments = np.asarray(scene.query)
    factor = len(str(max(scene.secret))) if scene.secret else len(f"x[{scene.n}]")
    if scene.n * (len(str(arguments.max())) + factor + 4) <= MOST_LETTERS:
        return list(range(scene.n))
    odd_one = _odd_one_out(arguments)
    return sorted({0, 1 if odd_one in (None, 0, scene.n - 1) else odd_one or 0, scene.n - 1})


def _queries(scene: Scene[PasscodeFacts]) -> Table:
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


def _known(scene: Scene[PasscodeFacts]) -> Content:
    content = value_row("Known so far", None, scene.n, 9, lambda place: f"x[{place}]")
    facts = scene.facts
    if facts is None:
        content.note = "working it out…"
        return content
    fixed, free = facts.fixed_from <= scene.known_step, scene.n - facts.rank[scene.known_step]
    content.paints = shades(0.9 * fixed, colours().proved)
    content.letters = (len(str(_largest(facts.value[fixed]))),)
    content.lines = lambda index: [str(facts.value[index]) if fixed[index] else "?"]
    content.tip = lambda index: (
        f"x[{index + 1}] " + (f"= {facts.value[index]}" if fixed[index] else "is not fixed yet")
    )
    left = f"{counted(int(free), 'unknown')} still free" if free else "1 secret fits"
    content.note = scene.known_note(f"{left}; {fixed.sum():,} of {scene.n:,} fixed")
    content.gained = [] if fixed.all() and scene.n > 100 else scene.gained(facts.fixed_from)
    return content
