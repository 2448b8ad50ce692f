"""An outside judge against a program, as real processes."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import QueryscopeError
from engine.dialogue import Dialogue, Piece, Side, in_pieces
from engine.files.dialogues import export_dialogue, open_dialogue, save_dialogue
from engine.interactors import recorder
from engine.interactors.choices import Convention
from engine.interactors.contest import bare_interactor, file_test
from engine.interactors.conventions import Interactor
from engine.interactors.match import ProgramMatch
from engine.limits import Limits
from engine.programs.build import prepare
from tests.helpers import written
from tests.packages import CHECKER, HALVING, ICPC, ONE_BY_ONE, TESTLIB
from tests.programs import BRIEF, need, on_linux, on_unix

FLOOD = "import os\nwhile True: os.write(1, b'x' * 99_999 + b'\\n')"


@pytest.fixture
def play(tmp_path):
    def built(name, text):
        return prepare([sys.executable, "-S", written(tmp_path / name, f"import os, sys, time\n{text}")])

    def play(
        judge,
        program,
        convention="icpc",
        checker=None,
        seconds=10,
        judge_seconds=None,
        passes=1,
        in_package=False,
    ):
        before = psutil.Process().children(recursive=True)
        checker = checker and built("checker.py", checker)
        interactor = Interactor(
            built("judge.py", judge), Convention(convention), checker, passes, judge_seconds
        )
        written(tmp_path / "test.in", "8 7")
        test = file_test("test", "", (tmp_path / "test.in", None))
        program = built("program.py", program)
        program = replace(program, folder="") if in_package else program
        match, dialogue = ProgramMatch(interactor, test, program, Limits(seconds)), Dialogue("")
        for piece in match.pieces():
            dialogue.extend(piece)
        assert set(psutil.Process().children(recursive=True)) <= set(before)
        outcome = dialogue.outcome
        return SimpleNamespace(
            verdict=outcome.verdict, message=outcome.message, dialogue=dialogue, counts=match.recorder.counts
        )

    return play


def test_an_accepted_run_has_its_lines_its_stderr_and_its_score(play):
    run = play(ICPC, HALVING)
    dialogue = run.dialogue
    assert (run.verdict, run.message, dialogue.score, run.counts.turns) == ("accepted", "found", 1.5, 3)
    assert dialogue.lines.text.replace(b"\r", b"") == b"<8\n>4\n<>\n>6\n<>\n>7\n<=\n"
    said = [(dialogue.step_at(piece.offset), piece.text.strip()) for piece in dialogue.stderr]
    assert said == [(1, "between 1 8"), (2, "between 5 8"), (3, "between 7 8")]


@pytest.mark.parametrize(
    ("program", "verdict", "words"),
    [
        ("print('x', flush=True); os._exit(3)", "wrong-answer", "guess 1 is not a number"),
        ("print('x', flush=True)\nwhile True: pass", "wrong-answer", "guess 1 is not a number"),
        ("print(1, flush=True); os._exit(3)", "runtime-error", "exited with status 3, after 1 query"),
        ("print(1)", "wrong-answer", "guess 2 is not a number"),
        ("print(7, flush=True); os._exit(3)", "runtime-error", "though the judge accepted it"),
        ("print(7, flush=True); os.close(1)\nwhile True: pass", "time-limit", "though the judge accepted it"),
        ("print(7, end='')", "accepted", "found"),
    ],
)
def test_the_verdict_follows_protocol_order_though_the_judge_is_slow(play, program, verdict, words):
    run = play(f"time.sleep(0.1)\n{ICPC}", program, seconds=BRIEF)
    assert run.verdict == verdict
    assert words in run.message


@pytest.mark.parametrize(
    ("convention", "judge", "verdict", "words"),
    [
        ("icpc", "pass", "judge-error", "status 0, where an ICPC validator exits with 42 or 43"),
        ("icpc", "1 / 0", "judge-error", "ZeroDivisionError"),
        ("icpc", "open(sys.argv[3] + 'score.txt', 'w').write('nan'); sys.exit(42)", "judge-error", "'nan'"),
        ("testlib", "sys.exit('wrong answer no')", "wrong-answer", "wrong answer no"),
        ("testlib", "sys.exit(2)", "invalid-output", "no message"),
        ("testlib", "sys.exit(3)", "judge-error", "its own failure"),
        ("testlib", "1 / 0", "judge-error", "ZeroDivisionError"),
        ("plain", "pass", "accepted", "no message"),
        ("plain", "sys.exit('no')", "wrong-answer", "no"),
        ("plain", "misspelt", "judge-error", "NameError"),
        pytest.param("plain", "os.abort()", "judge-error", "SIGABRT", marks=on_unix),
    ],
)
def test_what_an_exit_status_means(play, convention, judge, verdict, words):
    run = play(judge, "sys.stdin.read()", convention)
    assert run.verdict == verdict
    assert words in run.message


def test_the_stderr_of_both_sides_is_in_order(play):
    dialogue = play(f"print('ready', file=sys.stderr)\n{ICPC}", HALVING).dialogue
    said = [(piece.side, dialogue.step_at(piece.offset)) for piece in dialogue.stderr]
    assert said == [("judge", 0), ("program", 1), ("program", 2), ("program", 3)]


def test_the_checker_has_the_last_word(play):
    assert play(TESTLIB, ONE_BY_ONE, "testlib", CHECKER).message == "wrong answer over 4 guesses"
    points = "print('points 2.5 fair', file=sys.stderr); sys.exit(7)"
    assert play(TESTLIB, HALVING, "testlib", points).dialogue.score == 2.5


@on_linux
@pytest.mark.parametrize(
    ("judge", "program", "words"),
    [
        (
            ICPC,
            "sys.stdin.readline(); print(4); sys.stdin.readline()",
            "'4' came out only when its input was closed",
        ),
        ("print(8); sys.stdin.readline()", "input()", "the judge does not flush: it wrote '8'"),
        (FLOOD, FLOOD, "each wait for the other to read"),
    ],
    ids=["program", "judge", "floods"],
)
def test_a_deadlock_says_who_waits_for_whom(play, judge, program, words):
    run = play(judge, program)
    assert run.verdict == "idle"
    assert words in run.message


@on_linux
@pytest.mark.parametrize(
    ("judge", "program"), [("time.sleep(99)", FLOOD), (FLOOD, "pass")], ids=["deaf", "floods"]
)
def test_a_judge_that_hangs_is_to_blame(play, judge, program):
    run = play(judge, program, judge_seconds=0.3)
    assert (run.verdict, run.message) == ("judge-error", "the judge was stopped after 0.3 s of its own time")


@on_linux
def test_only_its_own_sleep_is_charged_to_the_program(play):
    assert play(f"time.sleep(0.8)\n{ICPC}", "input(); print(7)", seconds=0.2).verdict == "accepted"
    assert play(ICPC, "time.sleep(99)", seconds=0.1).verdict == "idle"


@on_unix
def test_a_closed_output_ends_the_other_sides_input(play):
    judge = "print(1, flush=True); os.close(1); sys.exit(42 + (input() != '1'))"
    assert play(judge, "print(sys.stdin.read(), end='')").verdict == "accepted"


def test_a_second_pass_gets_the_file_that_the_first_left(play):
    judge = """
n = int(open(sys.argv[1]).read().split()[0])
print(n, flush=True)
if n < 30:
    open(sys.argv[3] + "nextpass.in", "w").write(input())
sys.exit(42)
"""
    run = play(judge, "print(int(input()) * 2)", passes=2)
    assert run.dialogue.lines.text.replace(b"\r", b"") == b"<8\n>16\n---\n<16\n>32\n"
    assert (run.verdict, run.message) == ("judge-error", "the judge asked for more than 2 passes")
    assert play(judge, "print(int(input()) * 4)", passes=2).verdict == "accepted"


def test_a_program_cannot_leave_a_file_for_its_next_pass(play):
    judge = "open(sys.argv[2], 'w').write(input())"
    run = play(judge, "print(os.listdir()); open('note', 'w')", "testlib", passes=2, in_package=True)
    assert run.dialogue.lines.text.split() == [b">[]", b"---", b">[]"]


def test_a_dialogue_past_its_limit_is_still_judged_and_counted(play, monkeypatch):
    monkeypatch.setattr(recorder, "MAX_LINES", 3)
    run = play(ICPC, ONE_BY_ONE)
    assert (run.verdict, run.counts.turns) == ("accepted", 7)
    assert len(run.dialogue.lines) <= 3
    assert "are kept" in run.dialogue.outcome.warnings[0]


@given(st.lists(st.tuples(st.booleans(), st.text("?1\n", max_size=5), st.booleans())))
def test_counts_and_steps_do_not_depend_on_how_the_bytes_came(writes):
    recording, dialogue, lines, partial = recorder.Recorder(), Dialogue(""), [], ["", ""]
    speakers = [recorder.Speaker(side, recording) for side in (Side.JUDGE, Side.PLAYER)]
    for by_player, text, drains in writes:
        speakers[by_player].say(text.encode())
        *whole, partial[by_player] = (partial[by_player] + text).split("\n")
        lines += ["<>"[by_player] + line for line in whole]
        if drains:
            dialogue.extend(recording.drain())
    dialogue.extend(recording.drain())
    marks = "".join(line[0] for line in lines)
    assert dialogue.lines.text.decode().splitlines() == lines
    assert dialogue.lines.steps == f"<{marks}".count("<>")
    marked = sum(line.startswith(">?") for line in lines)
    assert recording.counts == recorder.Counts(
        marks.count("><"), marks.count(">"), marks.lstrip("<").count("<"), marked
    )


def test_a_dialogue_is_saved_and_exported_whole(play, tmp_path):
    dialogue = play(ICPC, HALVING).dialogue
    dialogue.extend(Piece('>é "\\\0\n---\n'.encode()))
    save_dialogue(dialogue, tmp_path / "d.json")
    export_dialogue(dialogue, tmp_path / "d.interaction")
    saved, exported = open_dialogue(tmp_path / "d.json"), open_dialogue(tmp_path / "d.interaction")
    assert saved.lines.text == exported.lines.text == dialogue.lines.text
    assert (saved.outcome, saved.score, saved.stderr) == (dialogue.outcome, dialogue.score, dialogue.stderr)


def test_long_lines_are_read_and_saved_in_small_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.dialogue.PIECE_BYTES", 3)
    text = "<ééééé\n>a\n>€€€€\n<\n>b\n".encode()
    assert max(len(piece.text) for piece in in_pieces(text)) == 3
    (tmp_path / "a.interaction").write_bytes(text)
    save_dialogue(open_dialogue(tmp_path / "a.interaction"), tmp_path / "a.json")
    lines = open_dialogue(tmp_path / "a.json").lines
    assert (lines.text, lines.line(2, 99)) == (text, "€€€€")
    assert [lines.step_of(line) for line in range(len(lines))] == [0, 1, 1, 1, 2]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_an_interaction_file_may_be_typed_by_hand(tmp_path, end):
    (file := tmp_path / "a.interaction").write_text("<8\n\n>4\n---\n<=", "utf-8-sig", newline=end)
    lines = open_dialogue(file).lines
    assert [lines.mark(k).decode() + lines.line(k, 9) for k in range(len(lines))] == ["<8", ">4", "---", "<="]
    file.write_text("<8\n4\n")
    with pytest.raises(QueryscopeError, match=r"line 2 of .* starts with neither"):
        open_dialogue(file)


def test_testlib_is_recognised_and_a_missing_header_is_named(tmp_path):
    need("g++")
    source, test = tmp_path / "i.cpp", tmp_path / "1.in"
    test.touch()
    source.write_text("int main() {}")
    with pytest.raises(QueryscopeError, match="--convention"):
        bare_interactor(source, None, [test])
    source.write_text('#include "testlib.h"\nint main() {}')
    contest = bare_interactor(source, None, [test])
    assert contest.convention == "testlib"
    with pytest.raises(QueryscopeError, match=r"testlib\.h, which was not found") as error:
        contest.build()
    assert str(tmp_path) in str(error.value)
