"""A crash is told by its cause and its line."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from engine import Verdict
from engine.debugging.crash_line import add_line
from engine.limits import Limits
from engine.player import Player
from engine.programs.build import can_sanitise
from engine.programs.crashes import read_crash
from engine.programs.places import Places
from engine.run import start_run
from tests.helpers import written
from tests.programs import need, on_unix, outcome_of, small_case

FAULTS = """
    #include <cassert>
    #include <cstdio>
    #include <cstring>
    #include <vector>
    int deep(int n) { std::vector<int> own(1); return deep(n + 1) + own[0]; }
    int at(std::vector<int>& values, int i) { return values[i]; }
    int main(int count, char** words) {
        auto is = [&](const char* name) { return !strcmp(words[1], name); };
        std::vector<int> values(3);
        int* leak = new int[2];
        if (is("index")) at(values, 7);
        if (is("heap")) leak[count] = 1;
        if (is("overflow")) printf("%d", 2147483646 + count);
        if (is("recursion")) deep(0);
        if (is("throw")) values.at(9);
        if (is("assert")) assert(count == 0);
        if (is("null")) *(volatile int*) (long) (count - 2) = 1;
        if (is("hash")) count *= 2147483647;
        if (is("hash")) *(volatile int*) 8 = count;
        leak = nullptr;
        puts("! 2 1 3");
    }
"""


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    need("g++")
    source = written(tmp_path_factory.mktemp("my folder") / "crash.cpp", FAULTS)
    if not can_sanitise([source]):
        pytest.skip("the compiler has no sanitisers")
    return source


def replayed(*words):
    player = Player.of_program(words)
    with start_run(small_case(), player, Limits()) as run:
        run.finish()
    add_line(run.record, player, Limits())
    return run.record.outcome.message


@pytest.mark.parametrize(
    ("fault", "start"),
    [
        (
            "index",
            "at crash.cpp:6, called from line 11: attempt to subscript container with out-of-bounds index 7",
        ),
        ("heap", "at crash.cpp:12: a write outside an allocated array;"),
        ("overflow", "at crash.cpp:13: signed integer overflow"),
        ("recursion", "at crash.cpp:5: a stack overflow"),
        ("throw", "at crash.cpp:15: uncaught std::out_of_range"),
        ("assert", "at crash.cpp:16: the assertion `count == 0` failed"),
    ],
)
def test_a_debug_build_stops_at_the_first_fault(faults, fault, start):
    outcome = outcome_of(Player.of_program([faults, fault], debug=True))
    assert outcome.verdict is Verdict.RUNTIME_ERROR
    assert outcome.message.startswith(start), outcome.message
    assert "0x" not in outcome.message


@pytest.mark.parametrize(
    ("fault", "start"),
    [("null", "at crash.cpp:17: store to null pointer"), ("throw", "at crash.cpp:15: uncaught")],
)
def test_an_ordinary_build_s_crash_is_played_again_for_its_line(faults, fault, start):
    message = replayed(faults, fault)
    assert message.startswith(start)
    assert "(found by a debug build); the program was killed by SIG" in message


def test_an_overflow_that_does_no_harm_is_not_given_as_the_cause(faults):
    message = replayed(faults, "hash")
    assert message.startswith("at crash.cpp:19: a write through a bad pointer"), message
    assert "following an overflow at crash.cpp:18" in message


@on_unix
def test_without_sanitisers_the_verdict_stands(tmp_path, monkeypatch):
    need("gcc")
    written(
        tmp_path / "gcc",
        f'#!/bin/sh\ncase "$*" in *sanitize*) exit 1;; esac; exec {shutil.which("gcc")} "$@"',
    )
    (tmp_path / "gcc").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    player = Player.of_program([written(tmp_path / "a.c", "int main() { *(volatile int*) 8 = 1; }")])
    with start_run(small_case(), player, Limits()) as run:
        run.finish()
    add_line(run.record, player, Limits())
    assert run.record.outcome == run.outcome
    assert run.outcome.message.startswith("the program was killed by SIGSEGV")
    assert outcome_of(Player.of_program(player.words, debug=True)).verdict is Verdict.RUNTIME_ERROR


def test_a_leak_is_no_fault(faults):
    outcome = outcome_of(Player.of_program([faults, "none"], debug=True))
    assert (outcome.verdict, outcome.warnings) == (Verdict.ACCEPTED, ())


@pytest.mark.parametrize(
    ("tool", "name", "source", "start"),
    [
        (sys.executable, "a.py", "import json\ndef f(): json.loads('')\nf()", "at a.py:2, called from line 3: json"),
        (sys.executable, "a.py", "pass\nif 1 1: pass", "at a.py:2: SyntaxError"),
        (
            "javac",
            "mine.java",
            "public class Main {\nstatic int f() { return 1 / 0; }\npublic static void main(String[] a) { f(); } }",
            "at mine.java:2, called from line 3: ArithmeticException: / by zero",
        ),
        ("node", "a.js", "let a;\na.b = 1", "at a.js:2: TypeError"),
        ("go", "a.go", "package main\nfunc main() { var a []int\na[1] = 1 }", "at a.go:3: index out of range"),
    ],
    ids=["Python", "Python's syntax", "Java", "JavaScript", "Go"],
)  # fmt: skip
def test_a_traceback_gives_the_line(tmp_path, tool, name, source, start):
    need(tool)
    message = outcome_of(written(tmp_path / name, source)).message
    assert message.startswith(start), message


def test_a_java_stack_overflow_is_called_that(tmp_path):
    trace = 'Exception in thread "main" java.lang.StackOverflowError\n' + "\tat Main.f(Main.java:7)\n" * 1024
    crash = read_crash(trace, [Path(written(tmp_path / "Main.java", ""))])
    assert str(crash).startswith("at Main.java:7: a stack overflow")


def test_a_library_s_file_of_the_same_name_is_not_the_user_s(tmp_path):
    mine = tmp_path / "random.py"
    text = f'File "{mine}", line 3\nFile "/usr/lib/random.py", line 40\nmy-random.py:5 random.py:6:1'
    assert [mention.place for mention in Places([mine]).mentions(text)] == [(mine, 3), (mine, 6)]


def test_java_is_judged_by_its_heap(tmp_path):
    need("javac")
    source = written(
        tmp_path / "Main.java",
        """
        public class Main {
            static volatile Object garbage, kept;
            public static void main(String[] words) {
                for (int i = 0; i < 20000; i++) garbage = new byte[8192];
                kept = new byte[Integer.parseInt(words[0]) << 20];
                System.out.println("! 2 1 3");
            }
        }""",
    )
    small, large = (Player.of_program([source, megabytes]) for megabytes in ("1", "80"))
    outcome = outcome_of(small)
    assert (outcome.verdict, outcome.warnings) == (Verdict.ACCEPTED, ())
    assert 80 <= outcome_of(large).usage.megabytes < 90
    assert outcome_of(large, megabytes=64).verdict is Verdict.MEMORY_LIMIT
