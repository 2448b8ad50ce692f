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
from pathlib import Path

from engine.player import Player
from tests.benchmarks.report import report

SOLVERS = {
    "and-password": ("two-probes", "entropy"),
    "zamboni": ("binary-search", "message-passing"),
    "passcode": ("elimination", "constructed"),
}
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
OURS = EXIT_ON_PAINT + "from resources.launchers import window; window()"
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


def measure(name, solver, other):
    from engine import Case, find_problem
    from engine.files.runs import save_run
    from engine.limits import Limits
    from gui.kit.progress import run_with_progress
    from gui.run.files import write_in_background
    from gui.shell.application import show, wait_until_settled
    from gui.shell.first_view import FirstView
    from gui.shell.window import Window
    from gui.slides.export import Deck, export_in_worker
    from tests.benchmarks.watch import Watch, start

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
    times = seek_times(control)
    report(f"{name}, {solver}: seek until painted, median", statistics.median(times), "ms", under=16)
    report("  the same, at worst", max(times), "ms", under=50)
    report("  longest freeze while it runs, plays and deduces", watch.freeze_ms, "ms", under=100)
    report("  peak memory of window and worker", watch.megabytes, "MB", under=600)

    with tempfile.TemporaryDirectory() as folder, Watch() as watch:
        write_in_background(window, save_run, control.session.record, Path(folder, "run.json"))
        deck = Deck.of(control.session, range(100, 105), False, "")
        run_with_progress(window, "", partial(export_in_worker, deck, Path(folder, "run.pdf"), False))
    report("  longest freeze while it is saved and exported", watch.freeze_ms, "ms", under=100)

    with Watch() as watch:
        window.run.beside.start(Player(other))
        wait_until_settled(window)
    report(f"  beside {other}: seek, median", statistics.median(seek_times(control)), "ms", under=30)
    report("  longest freeze while that starts", watch.freeze_ms, "ms", under=100)
    window.stop_work()


def seek_times(control):
    from tests.benchmarks.watch import painted

    rng, last = random.Random(1), control.session.last
    times = [painted(partial(control.seek, rng.randint(0, last))) for _ in range(SEEKS)]
    control.seek(last // 2)
    return times + [painted(partial(control.move, 1)) for _ in range(SEEKS)]


def main():
    pairs = [(launch_seconds(OURS), launch_seconds(BARE)) for _ in range(LAUNCHES)]
    ours, bare = map(statistics.median, zip(*pairs, strict=True))
    report("launch to first paint", ours, "s")
    report("  against a bare PySide6 and pyqtgraph window", ours / bare, "×", under=1.5)
    for name, solvers in SOLVERS.items():
        for solver, other in solvers, solvers[::-1]:
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                fresh.submit(measure, name, solver, other).result()


if __name__ == "__main__":
    main()
