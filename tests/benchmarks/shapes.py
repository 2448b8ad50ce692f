"""The window on the largest secret of each shape, at 1920×1080: python -m tests.benchmarks.shapes"""

import random
import statistics
import time

from PySide6.QtWidgets import QApplication

from engine import Case, find_problem
from engine.limits import Limits
from engine.player import Player
from gui.boards.grid import MOST_ZOOM
from gui.shell.application import show, wait_until_settled
from gui.shell.first_view import FirstView
from gui.shell.window import Window
from tests.benchmarks.report import report
from tests.benchmarks.watch import start

PROBLEMS = "lost-tree", "last-rook", "bit-change", "tournament"
SEEKS = 60


def seek_milliseconds(control):
    rng, times = random.Random(1), []
    for _ in range(SEEKS):
        step = (control.session.step + rng.randrange(1, control.session.count)) % control.session.count
        began = time.thread_time()
        control.seek(step)
        QApplication.processEvents()
        times.append(1000 * (time.thread_time() - began))
    return statistics.median(times)


def measure(window):
    control = window.run.controller
    for problem in map(find_problem, PROBLEMS):
        control.start(Case.draw(problem, problem.max_n, 1), Player(next(iter(problem.solvers))), Limits())
        wait_until_settled(window)
        report(f"{problem.name}: seek until painted, median CPU", seek_milliseconds(control), "ms", under=16)
        window.run.board.zoom_by(MOST_ZOOM)
        report("  zoomed in", seek_milliseconds(control), "ms", under=16)
        window.run.board.zoom_by(-MOST_ZOOM)
        control.turn_over()
        report("  face down", seek_milliseconds(control), "ms", under=16)
        control.turn_over()


def main():
    start()
    window = Window(FirstView(), remembers=False)
    window.resize(1920, 1080)
    show(window)
    try:
        measure(window)
    finally:
        window.stop_work()


if __name__ == "__main__":
    main()
