import pytest

from engine import QueryscopeError
from engine.programs.named import MAX_PROGRAMS, find_programs, name_programs


def touched(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_a_folder_gives_its_source_files_under_the_shortest_names_that_differ(tmp_path):
    touched(tmp_path, "b.cpp", "ok/sol.py", "slow/sol.py", "slow/x.py", "notes.txt", ".git/a.py", "rules.py")
    found = find_programs([tmp_path, tmp_path / "ok" / ".." / "b.cpp"], skip=[tmp_path / "rules.py"])
    named = name_programs([*found, ["node", str(tmp_path / "notes.txt"), "a b"], ["cat"]], taken=["cat"])
    assert list(named) == [
        "b.cpp",
        "ok/sol.py",
        "slow/sol.py",
        "x.py",
        "node notes.txt 'a b'",
        "cat (program)",
    ]
    assert named["slow/sol.py"] == (str(tmp_path / "slow" / "sol.py"),)


def test_nothing_to_run_or_too_much_is_refused(tmp_path):
    with pytest.raises(QueryscopeError, match="holds no source file"):
        find_programs([tmp_path])
    with pytest.raises(QueryscopeError, match="no file or folder"):
        find_programs([tmp_path / ("x" * 300)])
    touched(tmp_path, *(f"{number}.py" for number in range(MAX_PROGRAMS + 1)))
    with pytest.raises(QueryscopeError, match=f"more than {MAX_PROGRAMS} programs"):
        find_programs([tmp_path])
