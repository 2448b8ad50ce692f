import shutil
import sys
from pathlib import Path

import pytest

from engine import Case, QueryscopeError, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.programs.build import BuildError, prepare, split_command
from engine.programs.languages import DEFAULTS, settings_file
from engine.run import start_run
from tests.helpers import EXAMPLES, written

C = '#include <stdio.h>\nint main() { puts("! 2 1 3"); }\n'
SOURCES = {
    "c": ("gcc", C),
    "cpp": ("g++", C),
    "py": (sys.executable, 'print("! 2 1 3")'),
    "java": (
        "javac",
        'public class Main { public static void main(String[] a) { System.out.println("! 2 1 3"); } }',
    ),
    "rs": ("rustc", 'fn main() { println!("! 2 1 3"); }'),
}


def need(tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")


def outcome_of(program, case=None):
    with start_run(case or Case.given(find_problem("and-password"), (2, 1, 3)), program, Limits()) as run:
        return run.finish()


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return settings_file()


@pytest.mark.parametrize("suffix", SOURCES)
def test_a_source_file_with_an_awkward_path_is_built_and_run(tmp_path, suffix):
    tool, source = SOURCES[suffix]
    need(tool)
    folder = tmp_path / 'Zoë\'s "best" $HOME; tries'
    folder.mkdir()
    outcome = outcome_of(Player.of_program([written(folder / f"my solution é.{suffix}", source)]))
    assert outcome.accepted, outcome.message


@pytest.mark.parametrize("suffix", ["cpp", "py"])
@pytest.mark.parametrize("name", ["and-password", "zamboni", "passcode"])
def test_the_examples_are_right(name, suffix):
    need(SOURCES[suffix][0])
    problem, program = (
        find_problem(name),
        Player.of_program([str(EXAMPLES / f"{name.replace('-', '_')}.{suffix}")]),
    )
    for n in problem.min_n, 4, 100, *((1025, 2046, 2048) if name == "and-password" else ()):
        outcome = outcome_of(program, Case.draw(problem, n, n))
        assert outcome.accepted, (n, outcome.message)


def test_a_build_is_cached_until_the_source_or_its_header_changes(tmp_path):
    need("gcc")
    written(tmp_path / "answer.h", '#define ANSWER "! 1 2 3"')
    source = written(
        tmp_path / "a.c", '#include <stdio.h>\n#include "answer.h"\nint main() { puts(ANSWER); }'
    )
    first = Player.of_program([source]).built()
    built = Path(first.program.command[0]).stat().st_mtime_ns
    assert prepare([source]) == first.program
    assert Path(first.program.command[0]).stat().st_mtime_ns == built
    written(tmp_path / "answer.h", '#define ANSWER "! 2 1 3"')
    second = Player.of_program([source]).built()
    assert second.program.fingerprint != first.program.fingerprint
    assert (outcome_of(first).accepted, outcome_of(second).accepted) == (False, True)


def test_compiler_errors_are_shown(tmp_path):
    need("gcc")
    with pytest.raises(BuildError, match=r"(?s)bad\.c did not build.*bad\.c:2:.*missing"):
        prepare([written(tmp_path / "bad.c", "int main() {\nreturn missing; }")])


def test_the_user_changes_a_command_and_adds_a_language(tmp_path, settings):
    assert settings.read_bytes() == DEFAULTS.read_bytes()
    written(
        settings,
        """
        [python]
        run = ["{python}", "-O", "{source}"]
        [shell]
        suffixes = [".sh"]
        run = ["sh", "{source}"]
        """,
    )
    assert outcome_of(
        Player.of_program([written(tmp_path / "a.py", "assert False\nprint('! 2 1 3')")])
    ).accepted
    assert outcome_of(Player.of_program([written(tmp_path / "a.sh", 'echo "! $1"'), "2 1 3"])).accepted


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[python", "cannot read"),
        ("run = []", "must be inside a table"),
        ('[python]\nrun = "python3 {source}"', r"under \[python\]: Expected `array`"),
        ('[python]\nrun = ["{sauce}"]', "{sauce} is not one of"),
        ('[python]\nrun = ["no-such-python"]', "needs no-such-python, which was not found"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, settings, text, words):
    written(settings, text)
    with pytest.raises(QueryscopeError, match=words):
        prepare([written(tmp_path / "a.py", "")])


@pytest.mark.parametrize(
    ("word", "words"),
    [
        ("no-such-command", "no such file or command"),
        ("missing.cpp", "no such file"),
        (".", "it is a folder"),
        ("notes.txt", "not executable"),
        ("", "no program was given"),
    ],
)
def test_what_cannot_be_run_is_a_usage_error(tmp_path, monkeypatch, word, words):
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "notes.txt", "")
    with pytest.raises(QueryscopeError, match=words):
        prepare([word])


def test_a_typed_command_needs_no_quotes_around_a_real_path(tmp_path):
    path = written(tmp_path / "it's mine.py", "")
    assert split_command(f"pypy3 {path} 'two words'") == ["pypy3", path, "two words"]
    with pytest.raises(QueryscopeError, match="no closing quotation"):
        split_command("run 'this")
