from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from engine import Case, find_problem, play
from engine.hand import Hand
from engine.knowledge.analysis import analyse
from engine.limits import Limits
from engine.record import BY_HAND, Record
from engine.transcript import Transcript
from gui.boards.registry import board_for
from gui.boards.shapes.node_places import in_layers
from gui.kit.qt import dress
from gui.kit.theme import colours
from gui.run.session import END, Session
from tests.gui.user import LEFT, PLAIN
from tests.helpers import DATA, EXAMPLES, written

PROBLEM = """
from engine import Problem, shapes

class Hidden(Problem):
    name, min_n, max_n = "hidden", 2, 1000
    secret_shape = shapes.{shape}

    def query_limit(self, n):
        return 99

    def read_query(self, n, line):
        return {query}

    def reply(self, secret, query):
        return {reply}
"""
OWN = {
    "grid": (
        'Grid(".#")',
        "line.integers(2, 1, n)",
        "secret[(query[0] - 1) * int(len(secret) ** 0.5) + query[1] - 1]",
    ),
    "graph": (
        "Graph()",
        "line.distinct(2, 1, n)",
        "int(query[1] in self.secret_shape.neighbours(secret, query[0]))",
    ),
    "text": ('Text("ab")', "line.integer(1, n)", "secret[query - 1]"),
    "subset": (
        "Number()",
        "(k := line.integer(1, n), *line.distinct(k, 1, n))",
        "int(secret[0] in query[1:])",
    ),
}


class Table:
    """A board and a person's game on it, without the rest of the window and its worker."""

    def __init__(self, case):
        self.hand = Hand(Record(case, BY_HAND, None, Transcript(case.problem, case.n)), 0)
        self.board, self.draft, self.face_down = board_for(case.problem)(), "", True
        self.board.drafted.connect(self.type)
        self.board.resize(880, 500)
        self.play()
        self.board.show()

    def type(self, draft):
        self.draft = draft
        scene = Session(self.hand.whole, None, Limits(), END).scene(self.face_down)
        self.board.show_scene(replace(scene, knowledge=self.knowledge, draft=draft))
        QTest.qWait(1)

    def play(self, *lines):
        for line in lines:
            self.hand.play(line)
        self.knowledge, self.face_down = analyse(self.hand.record.transcript), not self.hand.record.outcome
        self.type("")
        return self

    def click(self, *items):
        for item in items:
            view = getattr(self.board, "view", None)
            if view is None:
                index = self.board.items(self.board.scene).index(item)
                view, point = self.board.secret.viewport(), self.board.secret.cell_rect(index).center()
            elif isinstance(item, tuple):
                point = view.cell_centre(item[0] - 1, item[1] - 1)
            else:
                point = view.node_centre(item - 1)
            QTest.mouseClick(view, LEFT, PLAIN, point.toPoint())
        return self.draft

    def answer(self):
        self.board.offer(self.board.scene.problem.answer_marker, self.board.proved_answer())
        return self.draft


@pytest.fixture
def table(qtbot, qapp, tmp_path):
    dress(qapp)

    def lay(name, n, secret=None, seed=1, **options):
        if name in OWN:
            source = PROBLEM.format(**dict(zip(("shape", "query", "reply"), OWN[name], strict=True)))
            name = written(tmp_path / "hidden.py", source)
        problem = find_problem(str(name))
        made = Table(
            Case.draw(problem, n, seed, **options) if secret is None else Case.given(problem, secret, n=n)
        )
        qtbot.addWidget(made.board)
        return made

    return lay


def edges_in(board, colour):
    kinds = [edges.ends for edges in board.view.network.edges if edges.colour == colour]
    return sorted(tuple(edge) for ends in kinds for edge in (ends + 1).tolist())


@pytest.mark.parametrize(
    ("name", "n", "clicks", "draft"),
    [
        ("sorting", 8, [5, 2], "? 5 2"),
        ("sorting", 8, [5, 2, 7], "? 2 7"),
        ("sorting", 8, [5, 2, 5, 3], "? 2 3"),
        ("more-wrong", 8, [6, 2], "? 2 6"),
        ("tournament", 3, [8, 1], "? 8 1"),
        ("and-or-rank", 5, [1, 4], "and 1 4"),
        ("prime-or-not", 100, [7, 2], "2"),
        ("bit-change", 9, [4], "? 4"),
        ("subset", 9, [4, 9, 1, 2, 3], "? 5 4 9 1 2 3"),
        ("lost-tree", 30, [3, 17], "? 17"),
        ("graph", 5, [4, 2], "? 4 2"),
        ("last-rook", 8, [(6, 2), (3, 5)], "? 3 6 2 5"),
        ("last-rook", 8, [(6, 2), (3, 5), (1, 7)], "? 1 1 7 7"),
        ("grid", 5, [(1, 1), (4, 2)], "? 4 2"),
    ],
)
def test_clicks_draft_a_legal_query(table, name, n, clicks, draft):
    game = table(name, n)
    assert game.click(*clicks) == draft
    assert len(game.play(draft).hand.record.transcript) == 1


def test_a_querys_items_are_marked_on_a_plain_row_a_tree_and_a_grid(table):
    row = table(EXAMPLES / "or_permutation.py", 5).play("? 2 5").board
    assert row.secret.content.marks == row.known.content.marks == {1: colours().query, 4: colours().query}
    assert table("lost-tree", 9).play("? 4").board.view.network.marks == {3: colours().query}
    (box,) = table("last-rook", 9).play("? 2 4 5 9").board.view.squares.boxes
    assert (box.rows, box.columns, box.colour) == (range(1, 4), range(4, 9), colours().query)
    stretch = table("more-wrong", 500).play("? 101 400").board.secret.content
    assert np.flatnonzero(stretch.paints != stretch.paints[0]).tolist() == list(range(100, 400))


@pytest.mark.parametrize(
    ("name", "n", "secret", "lines", "partly", "rest"),
    [
        ("sorting", 3, [3, 1, 2], ["? 1 2", "? 1 3"], "! 3 _ _", ["? 2 3"]),
        ("text", 3, [0, 1, 1], ["? 3", "? 1"], "! a_b", ["? 2"]),
        ("grid", 2, [0, 1, 1, 1], ["? 1 1", "? 2 2"], "! ._ _#", ["? 1 2", "? 2 1"]),
        ("graph", 3, [1, 2, 2, 3], ["? 3 2"], "! 1 2 3", ["? 1 2", "? 1 3"]),
        (
            "lost-tree",
            9,
            [x for k in range(1, 9) for x in (k, k + 1)],
            ["? 2"],
            "! 1 2 2 3" + " _" * 12,
            [4, 6, 8],
        ),
        ("prime-or-not", 100, [6], ["2"], "_", ["3"]),
        ("gcd-queries", 3, [1, 0, 2], [], "! _ _", ["? 1 2", "? 2 3", "? 1 3"]),
        ("bit-change", 4, [0, 0, 1, 1], ["? 3"], "! _", ["? 2"]),
    ],
)
def test_the_answer_is_drafted_as_far_as_it_is_proved(table, name, n, secret, lines, partly, rest):
    game = table(name, n, secret).play(*lines)
    assert game.answer() == partly
    game.play(*map(str, rest))
    assert game.play(game.answer()).hand.record.outcome.accepted


@pytest.mark.parametrize(
    ("name", "n"), [("sorting", 4), ("tournament", 2), ("lost-tree", 6), ("last-rook", 4)]
)
def test_what_is_shown_as_proved_is_just_what_every_fitting_secret_has(table, name, n):
    game = table(name, n)
    problem, transcript = game.board.scene.problem, play(game.hand.record.case).transcript
    is_row = name in ("sorting", "tournament")
    fitting = list(map(tuple, problem.all_secrets(n)))
    for query, _ in transcript:
        wanted = problem.reply(game.hand.record.case.secret, query)
        fitting = [secret for secret in fitting if problem.reply(secret, query) == wanted]
        facts = [set(enumerate(s, 1) if is_row else zip(s[::2], s[1::2], strict=True)) for s in fitting]
        scene = game.play(problem.query_line(query)).board.scene
        shown = game.board.proofs.at(scene, scene.step)
        assert set(map(tuple, shown.pairs(shown.proved) + 1)) == set.intersection(*facts)
        assert set(zip(shown.first, shown.second, strict=True)) == set.union(*facts)


def test_named_items_may_be_lazy_and_a_mistake_in_it_is_shown(table, tmp_path):
    source = PROBLEM.format(shape="Permutation()", query="line.integer(1, n)", reply="secret[query - 1]")
    method = source + "\n    def named_items(self, n, query):\n        {} query\n"
    lazy = table(written(tmp_path / "lazy.py", method.format("yield")), 4).play("? 2").board
    assert list(lazy.secret.content.marks) == list(lazy.known.content.marks) == [1]
    wrong = table(written(tmp_path / "wrong.py", method.format("return")), 4).play("? 2").board
    assert "named_items must return" in wrong.given.text()


def test_clicks_on_nodes_complete_a_tree_and_its_wrong_edges_are_shown(table):
    game = table("lost-tree", 9, [x for k in range(1, 9) for x in (k, k + 1)]).play("? 2", "? 4", "? 6")
    assert edges_in(game.board, colours().query) == [(5, 6), (6, 7)]
    game.answer()
    assert game.click(7, 8, 1, 9, 9, 1, 9, 7).endswith("6 7 7 8 7 9")
    game.play(game.draft)
    assert (edges_in(game.board, colours().bad), edges_in(game.board, colours().accent)) == (
        [(7, 9)],
        [(8, 9)],
    )


def test_a_wrong_answer_is_set_against_the_right_one(table):
    text = table("text", 3, [0, 1, 1]).play("! aab").board.draft.content
    assert (list(text.marks), text.lines(1)) == ([1], ["a", "b"])
    rook = table("last-rook", 2, [1, 2])
    rook.answer()
    squares = rook.play(rook.click((2, 2))).board.view.squares
    assert {box.colour: (box.rows[0], box.columns[0]) for box in squares.boxes} == {
        colours().bad: (1, 1),
        colours().proved: (1, 0),
    }
    (box,) = table("grid", 2, [0, 1, 1, 1]).play("! .. ##").board.view.squares.boxes
    assert (box.rows, box.columns, box.colour) == (range(1), range(1, 2), colours().bad)


@pytest.mark.parametrize(
    ("name", "n"),
    [("lost-tree", 40), ("last-rook", 9), ("graph", 20), ("grid", 6), ("sorting", 9), ("subset", 9)],
)
def test_face_down_two_secrets_look_alike(table, name, n):
    one, other = (table(name, n, seed=seed) for seed in (1, 2))
    assert one.hand.record.case.secret != other.hand.record.case.secret
    assert one.board.grab().toImage() == other.board.grab().toImage()
    for game in one, other:
        game.face_down = False
        game.type("")
    assert one.board.grab().toImage() != other.board.grab().toImage()


def test_face_down_a_hidden_n_does_not_show(table):
    games = [table(DATA / "protocols" / "going_in_circles.py", n, public=[1]) for n in (3, 6)]
    for moves in [], ["flip"]:
        short, long = (game.play(*moves).board.grab().toImage() for game in games)
        assert short == long
    assert [game.answer() for game in games] == ["! _"] * 2
    assert games[0].board.given.text() == "Public input: 1"


@pytest.mark.parametrize("seed", range(5))
def test_no_two_nodes_are_placed_together(seed):
    rng = np.random.default_rng(seed)
    edges = np.array([(node, rng.integers(max(0, node - 3**seed), node)) for node in range(1, 80)])
    for some in edges, edges[::2], edges[:0], np.vstack([edges, rng.permutation(80).reshape(-1, 2)]):
        assert min(np.abs(a - b).max() for a, b in combinations(in_layers(80, some), 2)) > 0.89


@pytest.mark.parametrize(
    ("name", "n", "query", "item", "draft"),
    [
        ("lost-tree", 2000, "? 1234", 1234, "? 1234"),
        ("last-rook", 1000, "? 1 700 1 300", (699, 298), "? 699 699 298 298"),
        ("bit-change", 200_000, "? 123456", 123_457, "? 123457"),
    ],
)
def test_zoom_goes_to_the_query_and_makes_the_largest_secret_readable(table, name, n, query, item, draft):
    game = table(name, n).play(query)
    for _ in range(5):
        game.board.zoom_by(1)
        QTest.qWait(1)
    if view := getattr(game.board, "view", None):
        assert view.pitch().min() >= view.readable_pitch() - 1e-6
    else:
        assert game.board.secret.grid().header
    assert game.click(item) == draft


def test_a_drag_moves_a_zoomed_grid_and_drafts_nothing(table):
    game = table("last-rook", 1000).play("? 1 500 1 500")
    game.board.zoom_by(5)
    view, start, moved = game.board.view, QPoint(400, 200), QPoint(-120, 60)
    before = view.cell_centre(499, 499)
    QTest.mousePress(view, LEFT, PLAIN, start)
    QTest.mouseMove(view, start + moved)
    QTest.mouseRelease(view, LEFT, PLAIN, start + moved)
    assert ((view.cell_centre(499, 499) - before).toPoint(), game.draft) == (moved, "")


def test_a_tree_is_played_in_the_window_by_clicks(launch):
    user = launch("lost-tree", secret=[1, 2, 2, 3, 2, 4]).settle()
    user.press("Ctrl+L")
    view = user.settle().run.board.view
    user.click(view, view.node_centre(1).toPoint())
    user.press("Return")
    assert edges_in(user.settle().run.board, colours().proved) == [(1, 2), (2, 3), (2, 4)]
    for _ in range(2):
        user.click(user.run.move_input.buttons["answer"])
    assert user.settle().session.record.outcome.accepted
