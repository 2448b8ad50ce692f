import os
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Case, QueryscopeError, find_problem
from engine.player import Player
from engine.programs import cache, compilers, precompiled
from engine.programs.build import BuildError, prepare, split_command
from engine.programs.java import java_classes
from engine.programs.languages import DEFAULTS, settings_file
from tests.helpers import DATA, EXAMPLES, eventually, written
from tests.programs import need, on_linux, on_unix, outcome_of

C = '#include <stdio.h>\nint main() { puts("! 2 1 3"); }\n'
SOURCES = {
    "c": ("gcc", C),
    "cpp": ("g++", C),
    "py": (sys.executable, 'print("! 2 1 3")'),
    "java": (
        "javac",
        'public class Main { public static void main(String[] a) { System.out.println("! 2 1 3"); } }',
    ),
    "kt": ("kotlinc", 'fun main() { println("! 2 1 3") }'),
    "go": ("go", 'package main\nimport "fmt"\nfunc main() { fmt.Println("! 2 1 3") }'),
    "js": ("node", 'console.log("! 2 1 3")'),
    "pypy": ("pypy3", 'import __pypy__; print("! 2 1 3")'),
    "rs": ("rustc", 'fn main() { println!("! 2 1 3"); }'),
}


def wrapper(path, script):
    written(path, f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def settings(tmp_path, monkeypatch):
    for variable in "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA":
        monkeypatch.setenv(variable, str(tmp_path / "config"))
    return settings_file()


@pytest.mark.parametrize("suffix", SOURCES)
def test_a_source_file_with_an_awkward_path_is_built_and_run(tmp_path, suffix):
    tool, source = SOURCES[suffix]
    need(tool)
    folder = tmp_path / ("Zoë's $HOME; tries" + ' "best"' * (sys.platform != "win32"))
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


@on_unix
def test_a_save_during_a_build_is_not_kept_as_the_build_of_the_text_before(tmp_path, settings):
    source, saved = tmp_path / "a.c", tmp_path / "saved"
    compiler = wrapper(tmp_path / "cc", f'[ -f {saved} ] && mv {saved} "$1"; install "$1" "$2"')
    written(settings, f'[c]\nbuild = ["{compiler}", "{{source}}", "{{output}}"]')
    wrapper(saved, "second")
    builds = [Path(prepare([str(wrapper(source, "first"))]).command[0]).read_text() for _ in range(2)]
    assert [build.split()[-1] for build in builds] == ["second", "first"]


def test_compiler_errors_are_shown(tmp_path):
    need("gcc")
    with pytest.raises(BuildError, match=r"(?s)bad\.c did not build.*bad\.c:2:.*missing"):
        prepare([written(tmp_path / "bad.c", "int main() {\nreturn missing; }")])


@on_unix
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
        ('[python]\nrun = ["{standard}"]', "belongs in `build`"),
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
        ("notes.txt", "of no language that Queryscope knows"),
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


# As the judges build


@pytest.mark.parametrize(("suffix", "tool"), [("c", "gcc"), ("cpp", "g++")])
def test_a_template_that_redirects_unless_it_is_judged(tmp_path, monkeypatch, suffix, tool):
    need(tool)
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "output.txt", "mine")
    source = """
        #include <stdio.h>
        int main() {
        #ifndef ONLINE_JUDGE
            freopen("output.txt", "w", stdout);
        #endif
            puts("! 2 1 3");
        }"""
    assert outcome_of(written(tmp_path / f"a.{suffix}", source)).accepted
    assert (tmp_path / "output.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "is_the_cause"),
    [
        ('freopen("output.txt", "w", stdout);', True),
        pytest.param('freopen("input.txt", "r", stdin);', True, marks=on_linux),
        ('if (n == 99) freopen("input.txt", "r", stdin);', False),
        ('\n#ifdef LOCAL\nfreopen("output.txt", "w", stdout);\n#endif\nreturn 0;', False),
    ],
    ids=["stdout", "stdin", "not reached", "not compiled"],
)
def test_a_program_that_redirects_anyway_is_told_so(tmp_path, monkeypatch, line, is_the_cause):
    need("gcc")
    monkeypatch.chdir(tmp_path)
    written(tmp_path / "input.txt", "3")
    source = f'#include <stdio.h>\nint n; int main() {{ {line} scanf("%d", &n); puts("! 1 2 3"); }}'
    outcome = outcome_of(written(tmp_path / "a.c", source))
    assert not outcome.accepted
    assert ("the cause is freopen" in outcome.message) is is_the_cause


@on_unix
@pytest.mark.parametrize(("taken", "flag"), [("*2[ab03]|*17", "-std=gnu++23"), ("*2a|*17", "-std=gnu++2a")])
def test_the_newest_standard_that_the_compiler_takes_is_used(tmp_path, taken, flag):
    compiler = wrapper(tmp_path / "g++", f"case $1 in {taken}) exit 0;; esac; exit 1")
    assert compilers.newest_standard(compiler) == [flag]


@on_unix
def test_on_macos_the_newest_real_gcc_is_preferred(tmp_path, monkeypatch):
    for name in "g++", "g++-9", "g++-114", "g++-115.txt":
        wrapper(tmp_path / name, "")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(compilers.sys, "platform", "darwin")
    assert compilers.find_tool("g++") == tmp_path / "g++-114"


@pytest.mark.parametrize(
    ("header", "words"), [("bits/no_such.h", "comes only with GCC"), ("atcoder/no_such", "AtCoder Library")]
)
def test_a_missing_header_comes_with_advice(tmp_path, header, words):
    need("g++")
    with pytest.raises(BuildError, match=words):
        prepare([written(tmp_path / "a.cpp", f"#include <{header}>")])


def test_an_include_folder_is_one_setting_and_its_headers_count_as_sources(tmp_path, settings):
    need("gcc")
    (library := tmp_path / "my library").mkdir()
    written(settings, f"[c]\ninclude = ['{library}']")
    source = written(tmp_path / "a.c", "#include <stdio.h>\n#include <say.h>\nint main() { puts(SAY); }")
    for answer, is_right in ("1 2 3", False), ("2 1 3", True):
        written(library / "say.h", f'#define SAY "! {answer}"')
        assert outcome_of(source).accepted is is_right


def test_a_program_of_several_sources(tmp_path):
    need("gcc")
    main = written(tmp_path / "main.c", "void win(void); int main() { win(); }")
    written(tmp_path / "win.c", '#include <stdio.h>\nvoid win(void) { puts("! 2 1 3"); }')
    program = prepare([main], more_sources=[tmp_path / "win.c"])
    assert outcome_of(Player("main.c", (main,), program)).accepted


@pytest.mark.parametrize(("name", "words"), [("a.kt", "Kotlin"), ("a.go", "go.dev"), ("a.js", "Node.js")])
def test_a_missing_compiler_names_what_to_install(tmp_path, monkeypatch, name, words):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(compilers, "MACOS_FOLDERS", ())
    with pytest.raises(QueryscopeError, match=f"was not found: install .*{words}"):
        prepare([written(tmp_path / name, "")])


def test_a_first_line_that_names_pypy_chooses_it(tmp_path, settings):
    written(settings, '[pypy]\nrun = ["{python}", "-B", "{source}"]')
    assert "-B" in prepare([written(tmp_path / "a.py", "#!/usr/bin/env pypy3\n")]).command
    assert "-B" not in prepare([written(tmp_path / "b.py", "# not pypy\n")]).command


def test_an_unedited_copy_of_the_first_release_s_settings_does_not_hide_the_defaults(settings):
    settings.write_bytes((DATA / "languages_v1.toml").read_bytes())
    assert settings_file().read_bytes() == DEFAULTS.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_gets_one_sentence(tmp_path, encoding):
    (tmp_path / "a.cpp").write_text(C, encoding=encoding)
    with pytest.raises(QueryscopeError, match=r"^a\.cpp is saved as UTF-16, so save it again as UTF-8$"):
        prepare([str(tmp_path / "a.cpp")])


@pytest.mark.parametrize(
    ("code", "public", "main"),
    [
        ("class U { static void main(int x) {} } class S { public static void main(String[] a) {} }", "x", "S"),
        ("public class P { static class In { static void main(final String... a) {} } }", "P", "P$In"),
        ("package p; class A { void main() {} } public final class B { void main(String a[]) {} }", "B", "p.B"),
        ('class A { String s = "void main(String[] a)"; Object o = A.class; void main() {} }', "x", "A"),
    ],
)  # fmt: skip
def test_the_java_class_to_start(tmp_path, code, public, main):
    assert java_classes(Path(written(tmp_path / "x.java", code))) == (public, main)


def test_java_with_a_byte_order_mark_or_an_old_code_page(tmp_path):
    need("javac")
    main = 'public class Main { public static void main(String[] a) { if (Boolean.getBoolean("ONLINE_JUDGE")) Say.it(); } }'  # noqa: E501
    (tmp_path / "Bom.java").write_text(main, encoding="utf-8-sig")
    say = 'class Say { /* ответ */ static void it() { System.out.println("! 2 1 3"); } }'
    (tmp_path / "Say.java").write_text(say, encoding="cp1251")
    assert outcome_of(str(tmp_path / "Bom.java")).accepted


@on_linux
def test_a_name_that_is_not_utf8_is_saved_and_shown(tmp_path):
    player = Player.of_program([written(tmp_path / os.fsdecode(b"caf\xe9.py"), "print('! 2 1 3')")])
    assert player.short_name == r"caf\xe9.py"
    assert player.name.encode().endswith(rb"caf\xe9.py")
    assert outcome_of(player).accepted


# The precompiled header and the cache


@pytest.fixture
def small_header(tmp_path, settings, monkeypatch):
    """A compiler with a bits/stdc++.h that is quick to compile, and a way to build with it.

    Building returns the program's exit status, and whether the compiled header was read.
    """
    need("g++")
    (tmp_path / "system" / "bits").mkdir(parents=True)
    header = tmp_path / "system" / "bits" / "stdc++.h"
    written(header, "#pragma once\n#include <part.h>\n#ifdef EARLY\n#undef VALUE\n#define VALUE 2\n#endif")
    written(tmp_path / "system" / "part.h", "#define VALUE 1")
    read = tmp_path / "read"
    script = f'case "$*" in *a.cpp*) exec 2>{read};; esac; exec g++ -H -isystem {tmp_path}/system "$@"'
    compiler = wrapper(tmp_path / "my-g++", script)
    written(
        settings,
        f'[cpp]\nbuild = ["{compiler}", "-O2", "-I{tmp_path}/mine", "-o", "{{output}}", "{{source}}"]',
    )

    def build(start="#include <bits/stdc++.h>"):
        source = written(
            tmp_path / "a.cpp", f"{start}\nint main() {{ return VALUE; }} // {os.urandom(4).hex()}"
        )
        return subprocess.run(prepare([source]).command).returncode, "! " in read.read_text()

    return build


@on_unix
def test_the_header_is_compiled_in_the_background_and_then_used(small_header):
    assert small_header() == (1, False)
    eventually(lambda: not list(cache.builds_folder().glob("unfinished-*")))
    assert small_header("// A comment\n#include<bits/stdc++.h>\n#include <bits/stdc++.h>") == (1, True)


@on_unix
def test_the_compiled_header_never_changes_what_a_program_means(small_header, tmp_path, monkeypatch):
    monkeypatch.setattr(
        precompiled.PrecompiledHeader, "make_in_background", precompiled.PrecompiledHeader.make
    )
    assert [small_header(), small_header()] == [(1, False), (1, True)]
    assert small_header("#define EARLY\n#include <bits/stdc++.h>") == (2, False)
    written(tmp_path / "system" / "part.h", "#define VALUE 3")
    assert [small_header(), small_header()] == [(3, False), (3, True)]
    (tmp_path / "mine").mkdir()
    written(tmp_path / "mine" / "part.h", "#define VALUE 4")
    assert small_header() == (4, False)


@pytest.mark.parametrize(
    "start", ["#pragma GCC optimize(3)\n", "// \\ \n", "/* *\\\n/ int a; /* */\n", "// "]
)
def test_only_an_include_that_comes_first_gets_the_compiled_header(tmp_path, start):
    source = Path(written(tmp_path / "a.cpp", f"{start}#include <bits/stdc++.h>"))
    assert precompiled.header_for(tmp_path / "g++", [], source) is None


@on_unix
def test_a_header_that_failed_to_compile_is_tried_again(tmp_path):
    header = precompiled.PrecompiledHeader(wrapper(tmp_path / "g++", f"echo >> {tmp_path}/tries; exit 1"), [])
    header.make()
    header.make()
    assert (tmp_path / "tries").read_text() == "\n\n"


def test_the_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "builds_folder", lambda: tmp_path)
    monkeypatch.setattr(cache, "MAX_BYTES", 350)
    for second, key in enumerate("abcad"):
        folder = cache.cached_build(key, lambda folder: (folder / "program").write_bytes(b"x" * 100))
        os.utime(folder, (0, folder.stat().st_mtime - 100 + second))
    assert sorted(folder.name for folder in tmp_path.iterdir()) == ["a", "c", "d"]
