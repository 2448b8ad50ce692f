"""The Scaling tab: python -m tests.benchmarks.plot"""

import os
import random
import shutil
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.report import report
from tests.helpers import EXAMPLES

PROGRAMS = 30


def save_made_up_sweep(path, players, sizes, trials):
    """Only the drawing is measured here, so the counts need not be real."""
    from engine.experiments.sweep_file import save_sweep
    from tests.sweeps import made_up

    rng = random.Random(1)
    counts = {
        f"player{k}": {
            n: [round(n * 30 ** (k / players) * rng.uniform(2, 3)) for _ in range(trials)]
            for n in range(2, sizes + 2)
        }
        for k in range(players)
    }
    save_sweep(made_up(counts), path)


def default_sweep(window, what):
    from gui.shell.application import wait_until_settled
    from tests.benchmarks.watch import Watch

    tab = window.tabs.scaling
    with Watch() as watch:
        began = time.perf_counter()
        tab.go.click()
        wait_until_settled(window)
    results = tab.experiment.results
    reached = [results.sample(player.name).n.max(initial=0) for player in results.plan.solvers]
    report(f"{what}: the default sweep", time.perf_counter() - began, "s", under=10)
    report("  trials", len(results.trials), "")
    report(
        f"  players that reached N = {results.plan.largest.n}",
        reached.count(results.plan.largest.n),
        f"of {len(reached)}",
    )
    report("  longest freeze", watch.freeze_ms, "ms", under=100)


def large_sweep(window, path, players, sizes, trials):
    from PySide6.QtTest import QTest

    from gui.scaling.series import Point
    from gui.shell.application import wait_until_settled
    from tests.benchmarks.watch import Watch, painted

    tab, view = window.tabs.scaling, window.tabs.scaling.view
    save_made_up_sweep(path, players, sizes, trials)
    with Watch() as watch:
        tab.open_file(path)
        wait_until_settled(window)
        for action in [view.bar.log_y.click] * 4 + [tab.commands["limits"].trigger] * 2:
            QTest.qWait(300)
            action()
        QTest.qWait(300)
    what = f"{players * sizes * trials:,} trials, {players} players, {sizes:,} sizes"
    report(f"{what}: longest freeze", watch.freeze_ms, "ms", under=100)
    spots = [view.plot.traces.position_of(Point("player2", n)) for n in range(2, sizes + 2, sizes // 25)]
    times = [painted(partial(view.plot.scene().sigMouseMoved.emit, spot)) for spot in spots]
    report("  hover until painted, median", statistics.median(times), "ms")


def main(folder):
    from PySide6.QtTest import QTest

    from engine import find_problem
    from gui.shell.application import show, wait_until_settled
    from gui.shell.first_view import FirstView
    from gui.shell.window import Window
    from tests.benchmarks.watch import painted, start

    os.environ["XDG_DATA_HOME"] = str(folder / "data")
    start()
    window = Window(FirstView(), remembers=False)
    window.resize(1920, 1080)
    show(window)
    tab = window.tabs.show_scaling()
    wait_until_settled(window)
    for name in "and-password", "zamboni", "passcode":
        tab.form.set_problem(find_problem(name))
        default_sweep(window, name)

    tab.form.set_problem(find_problem("and-password"))
    tab.form.solvers.set_players([], [])
    tab.form.add_programs(
        Path(shutil.copy(EXAMPLES / "and_password.py", folder / f"{k}.py")) for k in range(PROGRAMS)
    )
    default_sweep(window, f"{PROGRAMS} Python programs")
    tab.go.click()
    QTest.qWait(3000)
    report("  cancelling it", painted(tab.go.click), "ms", under=1000)

    for shape in (4, 25, 1000), (4, 1000, 25), (PROGRAMS, 25, 134), (PROGRAMS, 1000, 4):
        large_sweep(window, folder / "sweep.jsonl", *shape)
    window.stop_work()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
