"""What becomes of an outside program, each time with a real child process."""

import sys
from textwrap import dedent

import pytest

from engine import Case, Verdict, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.programs import run as program_run
from engine.programs import running, watch
from engine.programs.stderr import MAX_RUN_BYTES
from engine.programs.system.threaded import ThreadedChild
from engine.run import start_run
from tests.helpers import GUESS, is_gone
from tests.programs import BRIEF, on_linux, on_unix, small_case

SECRETS = {"and-password": (2, 1, 3), "zamboni": (1, 4, 2, 5, 3), "passcode": (1, 1)}
PRELUDE = """
import os, sys, time
def say(text, end="\\n"): print(text, end=end, flush=True)
def ask(): say("? 1 2"); return input()
def win(): say("! 2 1 3")
input()
"""


def program(code):
    return Player.of_program([sys.executable, "-S", "-c", PRELUDE + dedent(code)]).built()


def played(code, name="and-password", **limits):
    with start_run(Case.given(find_problem(name), SECRETS[name]), program(code), Limits(**limits)) as run:
        run.finish()
    return run.record


def assert_verdict(record, verdict, *phrases, queries=None):
    assert record.outcome.verdict is verdict, record.outcome.message
    for phrase in phrases:
        assert phrase in record.outcome.message
    assert queries in (None, len(record.transcript))


@pytest.mark.parametrize(("count", "verdict"), [(5120, Verdict.ACCEPTED), (5121, Verdict.QUERY_LIMIT)])
def test_exactly_the_limit_and_one_more(count, verdict):
    assert_verdict(played(f"for _ in range({count}): ask()\nwin()"), verdict, queries=5120)


@pytest.mark.parametrize(
    "oddity",
    [
        "say('? 1', ''); time.sleep(0.01); say(' 2'); input()",
        "say('? 1 2\\n? 1 3'); input(); input()",
        "say('? 1\\n2'); input()",
        "say('? 1 2' + ' ' * 999); input()",
        "say(''); print('here', file=sys.stderr); ask()",
        "say('? 3 3'); input()",
        "os.write(1, b'? 1\\xa02\\n'); input()",
        "os._exit(3)",
    ],
)
def test_a_run_finished_at_once_is_the_same_as_one_taken_step_by_step(oddity):
    code = f"for k in range(300):\n  say(f'? {{k % 2 + 1}} 3'); input()\n  if k == 201: {oddity}\nwin()"
    quick = played(code)
    with start_run(small_case(), program(code), Limits()) as run:
        while run.step():
            pass
    assert len(quick.transcript) > 200
    assert list(quick.transcript) == list(run.record.transcript)
    assert quick.notes.stderr == run.notes.stderr
    assert (quick.outcome.message, quick.outcome.warnings) == (run.outcome.message, run.outcome.warnings)


def test_many_short_sleeps_count_against_the_wall_limit():
    code = "for _ in range(99): ask()\nwhile True: time.sleep(0.01); ask()"
    assert_verdict(played(code, seconds=BRIEF), Verdict.IDLE, "mostly asleep")


@pytest.mark.parametrize(
    "code",
    [
        r"say('? 1 2\r'); input(); say('! 2 1 3\r')",
        "say('  ? 1  2  '); input(); say('! 2 1 3 ')",
        "for piece in '? 1 2': say(piece, ''); time.sleep(0.02)\nsay(''); input(); win()",
        "ask(); say('! 2 1 3', '')",
        "ask(); win(); sys.stdin.read()",
        "say('? 1 2'); win()",
        "os.close(0); say('? 1 2'); win()",
    ],
    ids=["CRLF", "spaces", "pieces", "no last newline", "reads to the end", "reply unread", "input closed"],
)
def test_harmless_habits_are_accepted(code):
    record = played(code)
    assert_verdict(record, Verdict.ACCEPTED, queries=1)
    assert record.outcome.warnings == ()


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("and-password", "say(''); ask(); say(' '); win()", "before query 1: a blank line"),
        ("and-password", "say('? +1 2'); input(); win()", "query 1: a number is written with a plus sign"),
        (
            "and-password",
            "ask(); say('! 02 1 3')",
            "the answer: a number is written with a plus sign or a leading",
        ),
        ("zamboni", "say('? 1 0 0 0 0'); input(); say('! 1 4 2 5 3')", "the colouring has spaces"),
        ("and-password", "win(); say('done')", "after the answer: the program wrote 'done'"),
    ],
)
def test_a_loose_form_is_accepted_with_a_warning(name, code, words):
    record = played(code, name)
    assert_verdict(record, Verdict.ACCEPTED)
    (warning,) = record.outcome.warnings
    assert words in warning
    assert "a stricter judge may refuse it" in warning


def test_more_after_a_wrong_answer_does_not_mend_it():
    record = played(r"say('! 1 2 3\n! 2 1 3')")
    assert_verdict(record, Verdict.WRONG_ANSWER)
    assert "after the answer" in record.outcome.warnings[0]


@on_linux
@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            r"sys.stdout.write('? 1 2\n'); sys.stdin.readline()",
            "'? 1 2' came out only when its input was closed",
        ),
        ("say('? 1 2', ''); input()", "it wrote '? 1 2' with no newline"),
        ("ask(); input()", "reads once too often"),
        ("import select; ask(); select.select([0], [], [])", "reads once too often"),
        ("import select; ask(); p = select.poll(); p.register(0); p.poll()", "reads once too often"),
    ],
    ids=["unflushed", "no newline", "one read too many", "select", "poll"],
)
def test_a_deadlock_is_seen_without_waiting_for_the_limit(code, words, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    monkeypatch.setattr(program_run, "GRACE_SECONDS", 60)
    record = played(code, seconds=3600)
    assert_verdict(record, Verdict.IDLE, "waits for input while the judge waits for a line", words, "flush")


@on_linux
@pytest.mark.parametrize(
    ("code", "reads_all"),
    [
        ("sys.stdin.read(); ask()", True),
        ("while True: print('? 1 2'); int(sys.stdin.readline())", False),
    ],
)
def test_reading_everything_first_is_told_from_a_missing_flush(code, reads_all):
    message = played(code, seconds=3600).outcome.message
    assert ("reads all of its input before it writes" in message) is reads_all
    assert ("flush" in message) is not reads_all


def test_a_program_at_rest_is_suspected_long_before_its_limit(monkeypatch):
    def look(is_stalled):
        if is_stalled:
            raise TimeoutError

    monkeypatch.setattr(watch, "STALL_SECONDS", 0.2)
    with start_run(small_case(), program("time.sleep(3600)"), Limits(seconds=20)) as run:
        run.while_waiting(look)
        with pytest.raises(TimeoutError):
            run.finish()


def test_sleeping_for_ever():
    assert_verdict(played("say('? 1', ''); time.sleep(3600)", seconds=BRIEF), Verdict.IDLE, "flush")


def test_spinning_for_ever():
    assert_verdict(
        played("ask()\nwhile True: pass", seconds=BRIEF), Verdict.TIME_LIMIT, f"{BRIEF} s", queries=1
    )


@pytest.mark.parametrize(
    "code",
    ["hoard = []\nwhile True: hoard.append(b'x' * 2**20)", "b'x' * 2**27; win()", "b'x' * 2**60"],
    ids=["bit by bit", "for a moment", "refused"],
)
def test_eating_memory(code):
    assert_verdict(played(code, megabytes=64), Verdict.MEMORY_LIMIT)


@pytest.mark.parametrize("sequel", ["os.abort()", "while True: pass", "while True: input(); say('? 1 2')"])
def test_a_bad_query_comes_before_whatever_follows_it(sequel):
    record = played(f"ask(); say('? 3 3')\n{sequel}")
    assert_verdict(record, Verdict.INVALID_OUTPUT, "query 2: both positions are 3", queries=1)


def test_a_bad_query_gets_its_minus_one(monkeypatch):
    monkeypatch.setattr(program_run, "GRACE_SECONDS", 60)
    record = played("say('? 3 3'); sys.exit('heard ' + input())")
    assert_verdict(record, Verdict.INVALID_OUTPUT, "heard -1")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        pytest.param("os.kill(os.getpid(), 11)", "SIGSEGV", marks=on_unix),
        ("sys.exit(3)", "status 3"),
        ("win(); sys.exit(3)", "status 3"),
    ],
)
def test_a_crash_comes_with_the_last_exchange_and_the_end_of_stderr(code, words):
    record = played(f"ask(); os.write(2, b'last words')\n{code}")
    assert_verdict(record, Verdict.RUNTIME_ERROR, words, "'? 1 2' → '0'", "last words")


def test_exiting_without_an_answer():
    assert_verdict(played("ask()"), Verdict.NO_ANSWER, "status 0", queries=1)


def test_asking_for_ever_without_reading():
    case = Case.draw(find_problem("zamboni"), 1000, 1)  # replies of four bytes, which overfill a pipe
    with start_run(case, program("while True: say('? ' + '01' * 500)"), Limits()) as run:
        run.finish()
    assert_verdict(run.record, Verdict.QUERY_LIMIT, queries=25_000)


def test_asking_for_ever_with_no_limit_and_no_transcript(monkeypatch):
    monkeypatch.setattr(program_run, "MAX_QUERIES", 100)
    case = Case.given(find_problem("and-password"), (2, 1, 3))
    with start_run(case, program("while True: ask()"), Limits(unlimited=True), keep=False) as run:
        assert run.finish().verdict is Verdict.QUERY_LIMIT


@pytest.mark.parametrize(
    ("chunk", "words"),
    [
        ("b'1' * 4096", "a line goes on for over 4 MB"),
        ("b' ' * 4096", "a line goes on for over 4 MB"),
        (r"b'\n' * 4096", "blank lines without end"),
        (r"b'\xff\xfe\n'", "bytes that are not text"),
        (r"b'\xff' * 4096", "bytes that are not text"),
        (r"b'\0' * 4096", "bytes that are not text"),
    ],
)
def test_endless_or_binary_output(chunk, words):
    assert_verdict(played(f"while True: os.write(1, {chunk})"), Verdict.INVALID_OUTPUT, words)


def test_a_flood_of_stderr_is_capped():
    record = played("for _ in range(500): sys.stderr.write('x' * 100_000); ask()\nwin()")
    assert_verdict(record, Verdict.ACCEPTED, queries=500)
    assert 0 < sum(len(text) for _, text in record.notes.stderr) < 1.1 * MAX_RUN_BYTES


def test_stderr_is_filed_under_the_query_that_it_came_with():
    record = played(
        "os.write(2, b'one'); ask(); ask(); os.write(2, b'three'); ask(); os.write(2, b'end'); win()"
    )
    assert record.notes.stderr == [(1, "one"), (3, "three"), (4, "end")]


@on_unix
@pytest.mark.parametrize("escape", ["pass", pytest.param("os.setsid()", marks=on_linux)])
def test_a_child_that_outlives_it_is_ended(escape):
    record = played(
        f"""
        ready, tell = os.pipe()
        if (pid := os.fork()) == 0:
            {escape}; os.write(tell, b"!"); time.sleep(3600)
        os.read(ready, 1); print(pid, file=sys.stderr); win()
        """,
        seconds=3600,
    )
    assert_verdict(record, Verdict.ACCEPTED)
    assert is_gone(int(record.notes.stderr[0][1]))


def test_stopping_mid_run_ends_the_program():
    case = Case.given(find_problem("and-password"), (2, 1, 3))
    with start_run(
        case, program("print(os.getpid(), file=sys.stderr); ask()\nwhile True: pass"), Limits()
    ) as run:
        assert run.step()
    assert is_gone(int(run.notes.stderr[0][1]))


def test_usage_is_reported_and_set_against_the_original_limits():
    record = played("hoard = b'x' * 100 * 2**20; ask(); win()")
    assert_verdict(record, Verdict.ACCEPTED)
    assert record.outcome.usage.cpu_seconds > 0
    assert 100 < record.outcome.usage.megabytes < 150
    assert any("the original judge allows 64 MB" in warning for warning in record.outcome.warnings)


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("ask(); win()", Verdict.ACCEPTED),
        ("sys.exit('no')", Verdict.RUNTIME_ERROR),
        ("while True: pass", Verdict.TIME_LIMIT),
    ],
)
def test_the_threaded_pipes_of_windows_give_the_same_verdicts(code, verdict, monkeypatch):
    monkeypatch.setattr(running, "launch", ThreadedChild)
    assert_verdict(played(code, seconds=BRIEF if verdict is Verdict.TIME_LIMIT else 60), verdict)


def test_a_program_hears_replies_that_are_words():
    case = Case.given(find_problem(GUESS), [7], n=9)
    with start_run(
        case, program("say('? parity'); say('! 7' if input() == 'odd' else '! 8')"), Limits()
    ) as run:
        assert run.finish().accepted
