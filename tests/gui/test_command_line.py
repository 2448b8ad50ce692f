import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtGui import QImage
from typer.testing import CliRunner

from engine import QueryscopeError
from gui.main import app
from tests.helpers import written
from tests.sweeps import in_process

WINDOW = str(Path(sys.executable).with_name("queryscope"))


def queryscope(*arguments):
    bare = {
        key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"
    }
    return subprocess.run(
        [WINDOW, *map(str, arguments)], capture_output=True, text=True, timeout=120, env=bare
    )


def test_a_screenshot_needs_no_display(tmp_path):
    in_process("run", "zamboni", "--n", 4, "--seed", 1, "--save", tmp_path / "run.json")
    for name, arguments in (
        ("a", ["--problem", "zamboni", "--n", 4, "--step", 2]),
        ("b", [tmp_path / "run.json", "--step", "end"]),
    ):
        done = queryscope(*arguments, "--screenshot", tmp_path / f"{name}.png")
        assert (done.returncode, done.stderr) == (0, "")
        assert QImage(str(tmp_path / f"{name}.png")).width() == 1280


def test_slides_of_a_saved_run_beside_another_solver_need_no_display(tmp_path):
    in_process("run", "passcode", "--n", 3, "--seed", 1, "--save", tmp_path / "run.json")
    done = queryscope(
        tmp_path / "run.json", "--beside", "elimination", "--export", tmp_path / "a.gif", "--steps", "2-3"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert Image.open(tmp_path / "a.gif").n_frames == 2


def test_a_program_after_the_options_is_run(tmp_path):
    source = written(tmp_path / "mine.py", f"open({str(tmp_path / 'ran')!r}, 'w').write(input())")
    done = queryscope("--n", 5, "--screenshot", tmp_path / "a.png", "--", source)
    assert (done.returncode, (tmp_path / "ran").read_text()) == (0, "5")


def test_a_plot_is_exported_without_a_window(tmp_path):
    in_process("sweep", "passcode", "--sizes", "4,8", "--trials", 1, "--save", tmp_path / "s.jsonl")
    assert (
        queryscope(tmp_path / "s.jsonl", "--export", tmp_path / "s.svg", "--measure", "per-n").returncode == 0
    )
    assert "queries per N" in (tmp_path / "s.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--problem", "nope"], "there is no problem 'nope'"),
        (["--secret", "1 1 2"], "1 appears twice"),
        (["--n", "8", "--solver", "all-ones"], "takes only"),
        (["--step", "soon"], "--step"),
        (["missing.json"], "cannot read missing.json"),
        (["--export", "plot.png"], "saved sweep"),
    ],
)
def test_bad_usage_is_one_sentence(arguments, cause):
    with pytest.raises(QueryscopeError, match=cause) as refusal:
        CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert "\n" not in str(refusal.value)


@pytest.mark.skipif(sys.platform != "linux", reason="X11")
def test_a_refusal_is_one_line_and_exits_with_2():
    done = queryscope()
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "queryscope-cli works without one" in done.stderr
