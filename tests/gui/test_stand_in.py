"""A problem's file runs outside the window, which outlasts whatever that code does."""

import sys

import pytest

from engine import Case, Verdict, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.registry import load_files_with
from engine.run import play
from gui.boards.shapes.drafting import query_form
from gui.stand_in.host import _Hangs, host
from gui.stand_in.problem import load_stand_in
from tests.helpers import ROOT, written
from tests.protocols import CIRCLES, GUESSES, MEDIAN, NO_REPEATS, converse, halving

IN_C = "sum(range(10**13))"
GALLERY = ROOT / "resources" / "gallery"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(host, "seconds", 0.3)
    monkeypatch.setattr(host, "_hangs", _Hangs())
    monkeypatch.setattr("gui.stand_in.host.SAME_METHOD_SECONDS", 0)  # a test types faster than a person


def test_a_game_goes_on_with_its_history_after_a_reply_is_killed(launch, tmp_path, impatient):
    file = halving(tmp_path, NO_REPEATS, "return int(secret", f"return {IN_C} if query == 3 else int(secret")
    user = launch(file, 5, "me")
    user.will_press("Ok")
    user.enter("2", "3")
    assert "halving.py, line 18: it was still running after 0.3 s" in user.messages[-1]
    user.press("Escape")
    user.enter("4", "2")
    assert (user.session.count, user.run.move_input.remark.text()) == (2, "✗ query 3: asked before")


def test_a_solvers_run_ends_on_such_a_reply(launch, tmp_path):
    file = halving(tmp_path, "", "int(secret[0] <= query)", IN_C)
    user = launch(file, 5, "me")
    user.run.controller.start(user.session.case, Player("bisect"), Limits(seconds=1))
    assert "halving.py, line 18: it was still running after 0.5 s" in user.settle().headline


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("import numpy as np", IN_C), "halving.py, line 1: it was still running after 1.2 s"),
        (
            ("[rng.integers(1, n + 1)]", "__import__('re').match('(a+)+b', 'a' * 99)"),
            "halving.py, line 12: it was",
        ),
        (("return 70", "while True: pass"), "halving.py, line 9: it was still running after 0.3 s"),
        (("return 70", "__import__('os')._exit(3)"), "the process that ran it exited with status 3"),
    ],
)
def test_a_file_that_hangs_or_dies_as_it_opens_leaves_the_run_in_view(
    launch, tmp_path, impatient, change, words
):
    user = launch("sorting", 3)
    user.will_press("Ok")
    user.drop(halving(tmp_path, "", *change))
    assert words in user.messages[-1]
    user.settle().press("Right")
    assert (user.session.problem.name, user.session.cursor) == ("sorting", 1)


def test_a_hang_in_a_redraw_is_waited_for_once(launch, tmp_path, impatient):
    calls = tmp_path / "calls"
    user = launch(
        halving(
            tmp_path,
            f"def write_answer(self, answer):\n    open({str(calls)!r}, 'ab', 0).write(b'.')\n    {IN_C}",
        ),
        5,
        "me",
    )
    user.enter("! 2")
    user.press("Left", "Right", "Left", "Right")
    assert "halving.py, line 21: it was still running" in user.run.log.rows.index(1, 1).data()
    assert calls.read_text() == "."


def test_a_method_that_hangs_is_not_tried_on_query_after_query(launch, tmp_path, impatient, monkeypatch):
    monkeypatch.setattr("gui.stand_in.host.SAME_METHOD_SECONDS", 600)
    calls = tmp_path / "calls"
    method = f"def named_items(self, n, query):\n    open({str(calls)!r}, 'ab', 0).write(b'.')\n    {IN_C}"
    user = launch(halving(tmp_path, method), 5, "me")
    user.enter("1", "2", "3")
    assert "halving.py, line 21: it was still running" in user.run.board.given.text()
    assert (user.session.count, calls.read_text()) == (3, ".")


def test_the_files_own_classes_never_reach_the_window(launch, tmp_path):
    written(
        tmp_path / "halving_words.py",
        """
        import enum, typing
        class Side(enum.StrEnum):
            LOW, HIGH = "low", "high"
        class Cut(typing.NamedTuple):
            at: int
        """,
    )
    file = halving(
        tmp_path,
        "class Wide(shapes.Number):\n    def items(self, n):\n        return n + 1\nsecret_shape = Wide()",
        *("import numpy as np", "from halving_words import Cut, Side"),
        *("line.integer(1, n)", "Cut(line.integer(1, n))"),
        *("int(secret[0] <= query)", "Side.LOW if secret[0] <= query.at else Side.HIGH"),
        *("== 1", "== 'low'"),
    )
    user = launch(file, 8).settle()
    find_problem(MEDIAN)  # the host now has another file's folder on its path
    user.press("Right")
    user.run.take_over()
    user.enter("8")
    assert user.session.origin.record.outcome.accepted
    assert (user.session.record.transcript.reply(2), user.session.problem.secret_shape.items(8)) == ("low", 9)
    assert "halving_words" not in sys.modules


def test_a_stand_in_draws_and_judges_as_the_problem_does():
    def observed(file, moves):
        problem = find_problem(file)
        n = max(problem.min_n, min(4, problem.max_n))
        case = Case.draw(problem, n, 7).first_of(min(2, problem.max_cases))
        if file not in moves:
            moves[file] = "\n".join(
                line
                for each in play(case).records
                for line in [
                    *map(each.transcript.line, range(1, len(each.transcript) + 1)),
                    *([each.case.problem.answer_line(each.outcome.answer)] if each.outcome.answer else []),
                ]
            )
        referee, said = converse(case, moves[file])
        assert referee.outcome.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER)
        first = referee.whole.transcript
        return (
            [(each.n, each.public, each.secret) for each in case.cases],
            (said, referee.outcome, first.packed(), first.line(1), first.spent(1), problem.counting_bound(n)),
            {name: (solver.takes(n), solver.idea) for name, solver in problem.solvers.items()},
            query_form(case.problem, n, range(1, n + 1)),
        )

    files = [*map(str, GALLERY.glob("[a-z]*.py")), CIRCLES, GUESSES, MEDIAN]
    files += [
        str(ROOT / "tests" / "release1" / "files" / name) for name in ("every_method.py", "subclass.py")
    ]
    moves = {}
    real = [observed(file, moves) for file in files]
    load_files_with(load_stand_in)
    try:
        assert [observed(file, moves) for file in files] == real
    finally:
        load_files_with(None)
        host.close()


def test_drafting_an_answer_takes_no_call_for_each_secret(launch, monkeypatch):
    user = launch(str(GALLERY / "gcd_queries.py"), 6, "me").settle()
    calls, call = [], host.call
    monkeypatch.setattr(host, "call", lambda *arguments: calls.append(arguments) or call(*arguments))
    user.press("Ctrl+Shift+Return")
    assert user.session.draft == "! _ _"
    assert len(calls) < 30  # of 720 secrets


def test_a_game_keeps_the_module_beside_its_file_through_an_edit(launch, tmp_path):
    written(beside := tmp_path / "halving_base.py", "BASE = 10")
    file = halving(
        tmp_path,
        "",
        "import numpy as np",
        "from halving_base import BASE",
        "return int(",
        "return BASE + int(",
    )
    user = launch(file, 8, "me")
    user.enter("8")
    written(beside, "BASE = (")
    host.close()
    user.enter("8")
    assert (user.settle().session.record.transcript.replies, user.session.notice) == ([11, 11], "")
    written(beside, "BASE = 200")
    assert find_problem(file).reply((1,), 8) == 201


def test_a_class_that_a_method_imports_arrives_plain(launch, tmp_path):
    written(tmp_path / "halving_late.py", "class Word(str): pass")
    late = "__import__('halving_late').Word('low')"
    user = launch(halving(tmp_path, "", "int(secret[0] <= query)", late), 8, "me")
    user.enter("8")
    assert user.session.record.transcript.replies == ["low"]


def test_a_size_too_slow_to_list_still_opens(launch, tmp_path, monkeypatch):
    slow = """
        def all_secrets(self, n):
            for value in range(1, n + 1):
                time.sleep(0.2 * (n == 50))
                yield [value]
    """
    user = launch(halving(tmp_path, slow, "import numpy as np", "import time"), 8)
    assert user.run.case_bar.player.findText("most-informative") >= 0
    monkeypatch.setattr(host, "_work_seconds", 0.5)
    user.fill(user.run.case_bar.n, 50)
    assert (user.session.case.n, user.run.case_bar.player.findText("most-informative")) == (50, -1)


def test_pasted_lines_before_a_mistake_in_the_file_count_as_played(launch, tmp_path):
    user = launch(halving(tmp_path, "", "return int(secret", "return 1 // (query - 3) * int(secret"), 5, "me")
    user.run.move_input.field.setText("1\n2\n3\n4")
    user.will_press("Ok")
    user.press("Return")
    assert "ZeroDivisionError" in user.messages[-1]
    assert (user.session.cursor, user.session.draft) == (2, "3\n4")
