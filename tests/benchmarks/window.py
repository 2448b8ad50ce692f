"""The Run tab at each problem's largest N, at 1920×1080: python -m tests.benchmarks.window"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from engine.player import Player
from tests.benchmarks.report import report

SEEKS = 300
LAUNCHES = 7
EXIT_ON_PAINT = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
def until_painted(*_):
    window = next(each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    os._exit(0)
QApplication.exec = until_painted
"""
OURS = EXIT_ON_PAINT + "from gui.main import main; main()"
BARE = f"""{EXIT_ON_PAINT}
import pyqtgraph
application, window = QApplication([]), QMainWindow()
window.setCentralWidget(pyqtgraph.PlotWidget())
window.resize(1280, 720)
window.show()
application.exec()
"""


def launch_seconds(code):
    platform = {} if os.environ.get("DISPLAY") else {"QT_QPA_PLATFORM": "offscreen"}
    with tempfile.TemporaryDirectory() as settings:
        environment = os.environ | platform | {"XDG_CONFIG_HOME": settings}
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", code], env=environment, stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began


def measure(name, solver):
    from engine import Case, find_problem
    from engine.limits import Limits
    from gui.shell.application import show, wait_until_settled
    from gui.shell.first_view import FirstView
    from gui.shell.window import Window
    from tests.benchmarks.watch import Watch, painted, start

    start()
    problem, window = find_problem(name), Window(FirstView(), remembers=False)
    window.resize(1920, 1080)
    show(window)
    wait_until_settled(window)
    control = window.run.controller
    with Watch() as watch:
        control.start(Case.draw(problem, problem.max_n, 1), Player(solver), Limits())
        window.run.playback.speed = 1000
        window.run.playback.toggle()
        wait_until_settled(window)
        window.run.playback.pause()
    rng, last = random.Random(1), control.session.last
    times = [painted(partial(control.seek, rng.randint(0, last))) for _ in range(SEEKS)]
    control.seek(last // 2)
    times += [painted(partial(control.move, 1)) for _ in range(SEEKS)]
    window.stop_work()
    report(f"{name}, {solver}: seek until painted, median", statistics.median(times), "ms", under=16)
    report("  the same, at worst", max(times), "ms", under=50)
    report("  longest freeze while it runs, plays and deduces", watch.freeze_ms, "ms", under=100)
    report("  peak memory of window and worker", watch.megabytes, "MB", under=600)


def main():
    from engine.registry import installed

    pairs = [(launch_seconds(OURS), launch_seconds(BARE)) for _ in range(LAUNCHES)]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    report("launch to first paint", ours, "s")
    report("  against a bare PySide6 and pyqtgraph window", ours / bare, "×", under=1.5)
    for problem in installed().problems.values():
        for solver in problem.textbook_solver, problem.default_solver:
            if solver in problem.solvers:
                with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                    fresh.submit(measure, problem.name, solver).result()


if __name__ == "__main__":
    main()
