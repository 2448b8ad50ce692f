"""A run as a lesson: the solver's drawing, the order of the cells, side by side, the hidden future, and slides."""

import re
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont

from engine import Belief, Case, Mark, Problem, QueryscopeError, Verdict, find_problem, play
from engine.drawings import Drawing, Drawings
from engine.figures import Bars, Heat, Links, Row, Table, Value
from engine.files.runs import open_run
from engine.knowledge.analysis import Certainty
from engine.limits import Limits
from engine.verdict import Outcome
from gui.boards import writing
from gui.boards.content import Joint
from gui.boards.registry import board_for
from gui.boards.sketch.heat import along
from gui.boards.sketch.marks import mark_colour
from gui.boards.sketch.panel import Sketch
from gui.boards.statement import Document, rules_of
from gui.kit.progress import ProgressDialog
from gui.kit.theme import colours
from gui.run import files, jobs, story
from gui.run.session import Session
from gui.slides.export import Deck, export
from gui.slides.slide import Slide
from gui.slides.steps import read_steps, sample


def session_of(problem, n, solver, step=0, secret=None):
    rules = find_problem(problem)
    return Session(
        play(Case.given(rules, secret) if secret else Case.draw(rules, n, 1), solver), None, Limits(), step
    )


def board_showing(qtbot, scene):
    qtbot.addWidget(board := board_for(scene.problem)())
    board.resize(880, 540)
    board.show_scene(scene)
    board.show()
    board.grab()
    return board


def pages_in(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_the_first_launch_teaches_and_the_keys_step_after_a_number_is_typed(launch):
    user = launch().settle()
    assert user.session.case.secret == (2, 8, 6, 5, 4, 3, 1, 7)
    assert (user.session.cursor, user.window.width()) == (0, 1280)
    assert user.session.record.player == user.session.problem.textbook_solver
    user.press("Right")
    assert user.session.record.notes.reason(1) in user.run.explanation.why.toPlainText()
    assert "best two" in user.run.board.sketch.text()
    assert f"Reply {user.session.record.transcript.reply(1)} →" in user.run.explanation.why.toPlainText()
    user.press("Alt+6")
    assert "Find two probes" in user.run.explanation.idea.toPlainText()
    narrow = user.run.side.width()
    user.press("Alt+3")
    assert user.run.side.width() > 1.5 * narrow
    assert user.run.explanation.source.text.shown_lines()[0][0] > 1
    user.press("Alt+1")
    assert user.run.side.width() == narrow
    for field, text in (user.run.case_bar.n, 9), (user.run.case_bar.seed, 5):
        user.fill(field, text)
        user.settle().press("Right")
        assert user.session.cursor == 1
    user.choose(user.run.case_bar.problem, "Dormitory Passcode")
    assert max(user.settle().session.case.secret) < 10
    assert user.session.record.player == "constructed"


def test_the_future_is_hidden_and_a_wasted_query_names_its_causes(launch):
    user = launch("zamboni", 8, "binary-search").settle()
    user.press("Right", "Right", "Ctrl+H")
    assert user.run.log.rows.rowCount() == 3
    assert str(user.session.count) not in user.run.transport.total.text()
    before = user.run.transport.timeline.grab().toImage()
    user.session.knowledge.wasted[3:] = True
    user.press("Right", "Left")
    assert user.run.transport.timeline.grab().toImage() == before
    user.press("Ctrl+H")
    assert user.run.log.rows.rowCount() == user.session.last + 1
    user.run.controller.seek(11)
    assert "Wasted: this reply follows from that to query 1." in user.run.explanation.why.toPlainText()


def test_two_players_share_a_secret_and_a_cursor(launch):
    user = launch("and-password", 8, "entropy").settle()
    beside = user.run.beside
    user.press("Ctrl+Shift+T")
    user.settle().choose(beside.choice, "all-pairs")
    user.settle().press("Right", "Right")
    assert (beside.board.scene.step, beside.board.scene.query) == (2, (1, 3))
    assert beside.board.scene.secret == user.run.board.scene.secret
    user.press("End", "Left")
    assert user.run.board.scene.ending and beside.board.scene.step == 28 and not beside.board.scene.ending
    user.press("Ctrl+N")
    assert user.settle().session.beside.case == user.session.case

    user.choose(beside.choice, "me")
    user.settle().enter("1 2")
    assert (user.settle().session.count, beside.lane.session.record.player) == (1, "entropy")
    assert (beside.board.scene.step, beside.board.scene.secret) == (1, None)
    user.press("Ctrl+Shift+T")
    assert user.session.beside is None and user.run.log.isVisible() and not beside.isVisible()


def test_slides_and_a_long_run_are_written_by_a_worker_and_an_export_can_be_cancelled(
    launch, tmp_path, monkeypatch
):
    user = launch("passcode", 4, "constructed").settle()
    user.will_fill(lambda dialog: dialog.range.setText("1-2"))
    user.will_pick(tmp_path / "a.pdf")
    user.press("Ctrl+Shift+P")
    assert pages_in(tmp_path / "a.pdf") == 2

    monkeypatch.setattr(files, "MOST_WRITTEN_AT_ONCE", 0)
    user.will_pick(tmp_path / "run.json")
    user.press("Ctrl+S")
    assert open_run(tmp_path / "run.json").notes.conclusions == user.session.record.notes.conclusions

    monkeypatch.setattr(ProgressDialog, "showEvent", lambda dialog, _: dialog.cancel.animateClick())
    user.will_fill(lambda dialog: None)
    user.will_pick(tmp_path / "b.pdf")
    user.press("Ctrl+Shift+P")
    assert sorted(path.name for path in tmp_path.glob("*.*")) == ["a.pdf", "run.json"]


def test_a_pdf_has_a_page_of_vector_text_a_step_and_a_gif_a_frame(qtbot, tmp_path):
    deck = Deck.of(session_of("passcode", 3, "constructed"), range(5), False, "")
    for name in "a.pdf", "a.gif":
        shares = list(export(deck, tmp_path / name))
        assert shares == sorted(shares) and shares[-1] == 1
    data = (tmp_path / "a.pdf").read_bytes()
    streams = [
        zlib.decompressobj().decompress(part)
        for part in re.findall(rb"stream\n(x\x9c.*?)endstream", data, re.S)
    ]
    assert pages_in(tmp_path / "a.pdf") == 5 == sum(stream.count(b" Tj") > 200 for stream in streams)
    assert Image.open(tmp_path / "a.gif").n_frames == 5


def test_a_long_run_is_sampled_with_each_phases_start():
    steps = sample(range(10, 25_001), [1, 17, 18, 9001, 30_000])
    assert {10, 17, 18, 9001, 25_000} <= set(steps) and 100 < len(steps) <= 120 and min(steps) == 10
    assert len(sample(range(5000), range(5000))) == 120
    assert [read_steps(text, 9) for text in ("3-5", " 7 ", "8–END")] == [
        range(3, 6),
        range(7, 8),
        range(8, 10),
    ]


@pytest.mark.parametrize(("text", "cause"), [("5-3", "backwards"), ("3-10", "0 to 9"), ("-1", "3-12")])
def test_bad_steps_are_named(text, cause):
    with pytest.raises(QueryscopeError, match=cause):
        read_steps(text, 9)


@pytest.mark.parametrize(
    ("problem", "n", "solver"),
    [
        ("and-password", 127, "all-ones"),
        ("and-password", 20, "entropy"),
        ("zamboni", 100, "insertion"),
        ("passcode", 30, "constructed"),
    ],
)
def test_the_rows_of_a_board_wrap_alike(qtbot, problem, n, solver):
    board = board_showing(qtbot, session_of(problem, n, solver, 12).scene(False))
    for _ in range(3):
        assert (
            len(
                {
                    (grid.columns, grid.width)
                    for grid in (row.grid() for row in (board.secret, board.known, board.belief))
                }
            )
            == 1
        )
        board.zoom_by(1)


def test_a_sampled_deck_says_how_many_steps_each_slide_passes_over(qtbot, tmp_path, monkeypatch):
    titles = []
    monkeypatch.setattr(Slide, "_draw_title", lambda slide, painter, place: titles.append(place))
    monkeypatch.setattr(Deck, "shown_steps", [1, 2, 6])
    list(export(Deck(session_of("and-password", 5, "all-pairs"), range(1, 7)), tmp_path / "run.pdf"))
    assert titles == ["Query 1 of 10", "Query 2 of 10", "Query 6 of 10, after 3 not shown"]


def test_zoomed_rows_follow_the_query_together(qtbot):
    session = session_of("tournament", 11, "by-fours", 1)
    board = board_showing(qtbot, session.scene(False))
    board.zoom_by(5)
    session.wanted = 700
    board.show_scene(session.scene(False))
    asked = list(board.secret.content.marks)[-1]
    assert asked > 1000
    for row in board.secret, board.marked:
        assert row.viewport().rect().contains(row.cell_rect(asked).center().toPoint())


def test_another_order_moves_a_position_in_every_row_and_a_click_still_names_it(qtbot):
    session = session_of("and-password", 5, "all-pairs", 1, secret=[5, 3, 1, 4, 2])
    board = board_showing(qtbot, replace(session.scene(False), draft=""))
    board.next_order()
    board.next_order()
    assert [board.secret.content.lines(index)[0] for index in range(5)] == list("12345")
    assert board.belief.content.items.tolist() == [2, 4, 1, 3, 0]
    assert sorted(board.secret.content.marks) == [2, 4]
    with qtbot.waitSignal(board.drafted) as drafted:
        qtbot.mouseClick(
            board.secret.viewport(),
            Qt.MouseButton.LeftButton,
            pos=board.secret.cell_rect(0).center().toPoint(),
        )
    assert drafted.args == ["? 3"]
    board.show_scene(session.scene(True))
    assert board.belief.content.items is None


def test_a_mark_is_painted_under_its_cell(qtbot):
    scene = session_of("and-password", 8, "all-pairs", 1).scene(False)
    board = board_showing(
        qtbot, replace(scene, drawing=scene.drawing._replace(marks=((0, Mark("m", [3, 99])),)))
    )
    picture = board.belief.viewport().grab().toImage()
    under = [board.belief.cell_rect(index).bottomLeft().toPoint() + QPoint(6, 8) for index in range(8)]
    assert [index for index in range(8) if picture.pixelColor(under[index]).name() == mark_colour(0)] == [2]


def test_the_last_line_of_the_solvers_view_is_not_cut_off_under_a_narrow_board(qtbot):
    qtbot.addWidget(sketch := Sketch())
    sketch.setFont(writing.face(14).font)
    sketch.resize(610, 90)
    pictures = []
    for last in 1, 2:
        values = [Value(name, 0) for name in "abcdefg"] + [Value("difference", last)]
        sketch.show_drawing(Drawing(figures=tuple(values)), None)
        pictures.append(sketch.grab().toImage())
    assert pictures[0] != pictures[1]


def test_groups_are_numbered_and_the_boards_weaker_deduction_does_not_deny_the_solvers(qtbot):
    session = session_of("zamboni", 16, "coin-weighing", 8)
    record, scene = session.record, session.scene(False)
    content = board_showing(qtbot, scene).belief.content
    assert dict(map(content.lines, range(16))) == {
        str(label): f"g{group + 1}" for label, group in enumerate(scene.belief.groups, 1)
    }
    belief = Belief("", groups=[0, 1, 2, 3] + [4, 5] * 6, links=[(2, 3)])
    content = board_showing(qtbot, replace(scene, belief=belief)).belief.content
    assert (content.items + 1).tolist() == [2, 3, 1, 4, *range(5, 17, 2), *range(6, 17, 2)]
    session.insight = next(jobs.understand(record.transcript, record.case.secret, record.outcome))
    assert any("as far as the board can deduce" in part.text for part in story.why(session, False))
    session.wanted, session.insight = session.last, session.insight._replace(certainty=Certainty(None))
    assert story.PROVED_BY_THE_SOLVER in [part.text for part in story.why(session, False)]


ODD_FIGURES = [
    Mark("", [1, 1, 2**31 - 1], [(1, 1), (2, 99)]),
    Mark("m" * 5000, range(1, 9)),
    Value("", ""),
    Value("v", "x" * 5000),
    Value("f", 1e308),
    Row("r", []),
    Row("r", ["a\nb"] * 500, [900]),
    Table("t", []),
    Table("t", [[]]),
    Table("t", [], ["a"], [3]),
    Table("t", [list(range(90))] * 90, lit=[89], caption="c " * 999),
    Heat("h", []),
    Heat("h", [[]]),
    Heat("h", [[]] * 50),
    Heat("h", [[0, -1e99]], [7]),
    Heat("h", np.ones((1, 300))),
    Heat("h", np.ones((300, 2)), [299]),
    Links("l", [], []),
    Links("l", [-1] * 8, []),
    Links("l", [0, 0, 5, 5, 5, -1, 999, 2], [(0, 999, -1), (3, 3, 0.5)], [5000]),
    Bars("b", []),
    Bars("b", [0, -1], front=-4),
    Bars("b", range(999), range(999), [998, 5000], 10**6, True),
]


@pytest.mark.parametrize(("problem", "size"), [("zamboni", (880, 540)), ("sorting", (300, 200))])
def test_any_figure_that_is_kept_can_be_painted(qtbot, problem, size):
    scene = session_of(problem, 8, None, 1).scene(False)
    board = board_showing(qtbot, scene)
    board.resize(*size)
    for figure in ODD_FIGURES:
        (drawings := Drawings()).draw(1, figure)
        board.show_scene(replace(scene, drawing=drawings.at(1)))
        board.grab()  # an error in painting fails the test
        assert figure.name[:50] in board.sketch.text() and board.sketch.isVisible()


def test_the_table_of_links_sharpens_toward_the_diagonal():
    chain, near = np.random.default_rng(1).permutation(64), []
    for size in 16, 4, 1:
        groups = np.arange(64) // size
        pairs = np.sort(np.column_stack([groups[chain[:-1]], groups[chain[1:]]]), axis=1)
        counts = np.column_stack(np.unique(pairs, axis=0, return_counts=True))
        expected = along(Links("l", groups.tolist(), counts.tolist()), chain).shares ** 2
        assert expected.sum() == pytest.approx(2 * 63, rel=1e-3)
        near.append(expected.diagonal(1).mean())
    assert near[0] < near[1] < near[2] == 1


@pytest.mark.parametrize("problem", ["and-password", "zamboni"])
def test_a_belief_of_the_wrong_length_is_named(qtbot, problem):
    belief = Belief("Mine.", values=[2, 1])
    board = board_showing(qtbot, replace(session_of(problem, 5, None, 1).scene(False), belief=belief))
    assert board.belief.content.note == "⚠ it has 2 values, not 5. Mine."


def test_a_wrong_chain_is_compared_by_links(qtbot):
    scene = session_of("zamboni", 8, "insertion", 99, secret=[7, 4, 1, 8, 5, 3, 6, 2]).scene(False)
    ending = Outcome(Verdict.WRONG_ANSWER, "", (2, 6, 3, 5, 8, 1, 7, 4))
    content = board_showing(qtbot, replace(scene, ending=ending)).draft.content
    assert np.flatnonzero(content.joints == Joint.WRONG).tolist() == [5]
    assert content.note == "1 link that the secret lacks: 1–7"


def test_the_working_keeps_the_lifted_term(qtbot):
    board = board_showing(qtbot, session_of("passcode", 40, "constructed", 17).scene(True))
    assert f"… + {16 * 40 + 16 + 1600}·x[17] + …" in board.working.text()


def test_the_working_does_not_overprint_in_a_proportional_font(qtbot, monkeypatch):
    monkeypatch.setattr(writing, "fixed_font", QFont)
    monkeypatch.setattr("gui.boards.working.face", writing.face.__wrapped__)
    board = board_showing(qtbot, session_of("passcode", 3, None, 1).scene(False))
    working = board.working
    working.show_lines([[("WWWWWWWW", "ink"), ("WWWW", "query")]])
    picture = working.grab().toImage()

    def columns_in(colour):
        return [
            x
            for x in range(300)
            for y in range(picture.height())
            if picture.pixelColor(x, y).name() == colour
        ]

    assert max(columns_in(colours().ink)) < min(columns_in(colours().query))


def test_a_docstring_and_a_name_stay_text_in_the_rules(qtbot):
    class Sum(type(find_problem("passcode"))):
        """The reply is a*x + b*y, or x**2 + y**2 for `? 0 0`. **Never** more.

        ? 1 2
        5
        """

        title, rules = "![x](secret.png) *a*", Problem.rules

    document = Document()
    document.show_markdown(rules_of(Sum()))
    assert document.toPlainText().splitlines() == [
        Sum.title,
        "The reply is a*x + b*y, or x**2 + y**2 for ? 0 0. Never more.",
        "? 1 2",
        "5",
    ]
    assert "<img" not in document.toHtml()
