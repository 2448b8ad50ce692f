"""Remakes the pictures in the docs: python -m tests.screenshots FOLDER"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from engine.player import Player
from tests.helpers import EXAMPLES, ROOT


def draw_plots(scratch, folder):
    """By the very commands that the docs give."""
    commands = re.search("```sh\n(.*?)```", (ROOT / "docs" / "scaling.md").read_text(), re.DOTALL)[1]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", commands], cwd=scratch, env=os.environ | {"PATH": path}, check=True)
    for picture in scratch.glob("*.svg"):
        shutil.copy(picture, folder)


def choose_a_limit(window):
    """With a sweep of Zamboni in view."""
    from engine.experiments.plan import Meant
    from gui.shell.application import wait_until_settled

    tab = window.tabs.scaling
    tab.experiment.mark("insertion", Meant.PASS)
    tab.experiment.mark("binary-search", Meant.FAIL)
    tab.view.bar.limit.setValue(17_500)
    wait_until_settled(window)
    tab.commands["patterns"].trigger()


def animate(window, path):
    """The run that the first launch opens, step by step."""
    from gui.shell.application import wait_until_settled
    from gui.slides.gif import Animation

    animation = Animation()
    wait_until_settled(window)
    for step in range(1, window.run.session.last + 1):
        window.run.controller.seek(step)
        wait_until_settled(window)
        animation.add(window.grab().toImage())
    animation.save(path)
    assert path.stat().st_size < 10**6


def photograph_the_window(scratch, folder):
    from PySide6.QtTest import QTest

    from engine import Case, find_problem
    from engine.limits import Limits
    from gui.kit.pictures import save_png
    from gui.kit.qt import start_qt
    from gui.shell.application import wait_until_settled
    from gui.shell.first_view import FirstView
    from gui.shell.window import Window

    os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = str(scratch)
    start_qt(offscreen=True)
    window = Window(FirstView(), remembers=False)
    window.show()
    control = window.run.controller

    def start(problem, n, seed, player, step=None):
        control.start(Case.draw(find_problem(problem), n, seed), player, Limits(), step)
        wait_until_settled(window)

    def take(name):
        wait_until_settled(window)
        QTest.qWait(300)
        save_png(window, folder / f"{name}.png")

    animate(window, folder / "run.gif")
    start("and-password", 4, 1, Player.of_program([str(EXAMPLES / "and_password_faulty.py")]))
    take("program")
    window.tabs.show_scaling().open_file(scratch / "zamboni.jsonl")
    take("scaling")
    choose_a_limit(window)
    take("limit")
    window.tabs.show_run()
    window.appearance.toggle_theme()
    start("and-password", 2048, 1, Player("entropy"), 1200)
    take("large")
    window.appearance.toggle_theme()
    start("and-password", 8, 3, Player("me"))
    control.set_draft("1 2\n2 5\n5 8")
    window.run.move_input.submit()
    control.set_draft("? 3 5")
    take("by-hand")
    window.stop_work()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for make in draw_plots, photograph_the_window:
            make(Path(temporary), Path(sys.argv[1]))
