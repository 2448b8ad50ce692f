"""What a solver draws and concludes: when it shows, that it is saved, and that it never changes a verdict."""

import json
import pickle
import sys

import numpy as np
import pytest

from engine import (
    Ask,
    Bars,
    Belief,
    Case,
    Conclusion,
    Draw,
    Erase,
    Heat,
    Links,
    Mark,
    Next,
    Progress,
    QueryscopeError,
    Reason,
    Row,
    Table,
    Value,
    Verdict,
    drawings,
    find_problem,
    is_watched,
    play,
    solver,
)
from engine.files.runs import open_run, save_run
from engine.limits import Limits
from engine.markdown import markdown_of_docstring
from engine.notes import Notes
from engine.player import Player
from engine.programs.marked_lines import MarkedLines
from engine.referee import Referee
from engine.run import start_run
from engine.solver_run import SolverRun
from tests.helpers import written


def run_with(*notes, keep=True):
    """The notes come between the first query and the second."""

    @solver("and-password", "noting")
    def noting(n, rng):
        yield Ask((1, 2), "first")
        for note in notes:  # noqa: UP028
            yield note
        yield Ask((1, 3), "second")
        return [2, 1, 3]

    run = SolverRun(
        Referee(Case.given(find_problem("and-password"), [2, 1, 3]), "noting", Limits()),
        noting,
        take_notes=keep,
    )
    run.finish()
    return run.record


def shown(notes, step):
    drawing = notes.drawings.at(step)
    return [mark for _, mark in drawing.marks] + list(drawing.figures)


def test_a_note_shows_with_the_latest_reply_and_next_with_the_following_query():
    notes = run_with(
        Next(Value("x", 2)),
        Value("x", 1),
        Mark("tip", np.array([3])),
        Next(Erase("tip")),
        Conclusion("So."),
        Draw(lambda: [Conclusion("Also."), Reason("because")]),
    ).notes
    assert [shown(notes, step) for step in range(3)] == [
        [],
        [Mark("tip", [3]), Value("x", 1)],
        [Value("x", 2)],
    ]
    assert [notes.conclusion(step) for step in range(3)] == ["", "So. Also.", ""]
    assert notes.reasons == ["first", "second because"]


def test_erasing_everything_leaves_the_progress():
    notes = run_with(Value("x", 1), Progress("found", 1, 3), Next(Erase())).notes
    assert shown(notes, 2) == [Progress("found", 1, 3)]


@pytest.mark.parametrize("keep", [True, False])
def test_nothing_is_drawn_unless_notes_are_kept(keep):
    calls = []

    @solver("and-password", "asking")
    def asking(n, rng):
        calls.append((yield from is_watched()))
        yield Draw(calls.append, "drawn")

    SolverRun(
        Referee(Case.given(find_problem("and-password"), [2, 1, 3]), "noting", Limits()),
        asking,
        take_notes=keep,
    ).finish()
    assert calls == ([True, "drawn"] if keep else [False])


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        (Belief("x", [None]), "values must be whole numbers"),
        (Belief("x", [2**70]), "values must be whole numbers"),
        (Belief("x", links=[1, 2, 3]), "links must be pairs"),
        (Mark("tip", [0]), ">= 1"),
        (Mark("tip", range(1, 10**9)), "larger than"),
        (Mark(["tip"], [1]), "Mark"),
        (Value("x", object()), "cannot be drawn"),
        (Progress("x", 4, 3), "not a share"),
        (Table("t", [[1, 2], [3]]), "one row has 1 cell"),
        (Heat("h", [[float("nan")]]), "Heat 'h'"),
        (Links("l", [0, 0, 1], [(0, 2, 1)]), "group above 1"),
        (Bars("b", [1, 2], ["a"]), "1 label for 2 bars"),
        (Draw(lambda: 1 / 0), "ZeroDivisionError"),
        (Draw(lambda: ["words"]), "'words' is not a note"),
    ],
)
def test_a_bad_note_is_a_warning_on_the_solvers_line_and_never_a_verdict(note, cause):
    kept, swept = run_with(note, note).outcome, run_with(note, keep=False).outcome
    assert kept.verdict is swept.verdict is Verdict.ACCEPTED
    [warning] = kept.warnings
    assert warning.startswith(f"test_notes.py, line {run_with.__code__.co_firstlineno + 7}: ")
    assert cause in warning


def test_every_kind_of_figure_is_saved_with_the_run(tmp_path):
    figures = [
        Mark("tip", [1], [(1, 2)]),
        Value("T", 2**70),
        Progress("found", 1, 3),
        Row("list", [1, "a"], [0]),
        Table("t", [[1, "a"]], ["x", "y"], [0], "why"),
        Heat("h", [[0.5]]),
        Links("l", [0, 0, 1], [(0, 1, 2.0)]),
        Bars("b", [1.0, 2.0], front=1, log=True),
    ]
    save_run(run_with(*figures, Conclusion("So."), Next(Erase("h"))), tmp_path / "run.json")
    notes = open_run(tmp_path / "run.json").notes
    assert shown(notes, 1) == figures
    assert shown(notes, 2) == [figure for figure in figures if figure.name != "h"]
    assert notes.conclusion(1) == "So."


@pytest.mark.parametrize("figure", [{"kind": "mark", "name": "m", "items": [-1]}, {"kind": "nothing"}, 7])
def test_a_damaged_figure_is_named(tmp_path, figure):
    save_run(run_with(), path := tmp_path / "run.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"figures": [{"step": 1, "figure": figure}]}))
    with pytest.raises(QueryscopeError, match="figure at query 1 cannot be drawn"):
        open_run(path)


def test_notes_sent_in_batches_are_those_of_the_whole_run():
    case = Case.draw(find_problem("and-password"), 15, 1)
    run, gathered = (
        SolverRun(Referee(case, "noting", Limits()), case.problem.solvers["all-ones"], take_notes=True),
        Notes(),
    )
    while run.step():
        gathered.extend(run.notes.drain())
    gathered.extend(run.notes.drain())
    whole = play(case, "all-ones").notes
    assert (gathered.drawings, gathered.conclusions) == (whole.drawings, whole.conclusions)


def test_past_their_limit_the_figures_stop_and_say_so(monkeypatch):
    monkeypatch.setattr(drawings, "MAX_BYTES", 500)
    notes = run_with(*(Value("x", k) for k in range(50)), Next(Progress("found", 1, 3))).notes
    assert shown(notes, 2) == [
        Value("From here on", "the figures are too many to keep"),
        Progress("found", 1, 3),
    ]


def test_figures_and_their_erasures_reach_another_process_whole():
    notes = Notes()
    for step, note in enumerate([Value("v", "é\n"), Mark("m", [2]), Erase("v"), Value("v", 3)]):
        notes.take(step, note)
    assert pickle.loads(pickle.dumps(notes)) == notes


def test_a_programs_marked_lines_become_notes():
    notes = Notes()
    lines = MarkedLines()
    lines.read(
        notes,
        2,
        "noise @why not this\n@phase scan\r\n@why it is new\n@mark probe: 3, 5-6\n@value T: 4\n@so it is 7",
    )
    lines.read(notes, 3, " or 8\n@mark probe:\n@mark bad: x\n")
    assert (notes.phases, notes.reasons) == ([(2, "scan")], ["", "it is new"])
    assert [shown(notes, step) for step in (1, 2, 3)] == [
        [],
        [Mark("probe", [3, 5, 6]), Value("T", "4")],
        [Value("T", "4")],
    ]
    assert notes.conclusion(2) == "it is 7 or 8"
    assert "@mark bad: 'x' is neither a number nor a range" in notes.conclusion(3)


def test_a_real_programs_marks_go_with_the_query_that_follows_them(tmp_path):
    source = """
        import sys
        input()
        print("? 1 2", flush=True); input()
        print("@so no shared bit\\n@phase second\\n@why 3 is new\\n@mark new: 3", file=sys.stderr, flush=True)
        print("? 1 3", flush=True); input()
        print("! 2 1 3", flush=True)
    """
    player = Player.of_program([sys.executable, written(tmp_path / "marking.py", source)])
    with start_run(Case.given(find_problem("and-password"), [2, 1, 3]), player, Limits()) as run:
        assert run.finish().accepted
    save_run(run.record, tmp_path / "run.json")
    notes = open_run(tmp_path / "run.json").notes
    assert (notes.conclusion(1), notes.phase(2), notes.reason(2)) == ("no shared bit", "second", "3 is new")
    assert [shown(notes, 1), shown(notes, 2)] == [[], [Mark("new", [3])]]


def test_an_idea_is_the_file_beside_the_solver_or_else_its_docstring():
    @solver("and-password", "mine")
    def mine(n, rng):
        """Ask a*b."""

    assert mine.idea == markdown_of_docstring("Ask a*b.") == r"Ask a\*b\."
    assert "**Knock out.**" in find_problem("and-password").solvers["all-ones"].idea
