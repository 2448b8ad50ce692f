"""The Scaling tab: python -m tests.benchmarks.plot"""

import random
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.report import report

SOLVERS = ["binary-search", "coin-weighing", "insertion", "pair-by-pair"]


def save_made_up_sweep(path, sizes, trials):
    """Only the drawing is measured here, so the counts need not be real."""
    from engine import Verdict, find_problem
    from engine.experiments.plan import Trial, make_plan
    from engine.experiments.results import Results
    from engine.experiments.sweep_file import save_sweep
    from engine.limits import Limits

    plan, rng = (
        make_plan(find_problem("zamboni"), SOLVERS, None, range(2, sizes + 2), [], trials, 1, Limits()),
        random.Random(1),
    )
    results = Results(plan)
    for key in plan.keys():  # noqa: SIM118
        count = round(key.n * 3 ** SOLVERS.index(key.solver) * rng.uniform(2, 3))
        results.add(Trial(*key, 1, count, Verdict.ACCEPTED, count / 1e5))
    save_sweep(results, path)


def main():
    from PySide6.QtTest import QTest

    from engine.registry import installed
    from gui.shell.application import show, wait_until_settled
    from gui.shell.first_view import FirstView
    from gui.shell.window import Window
    from tests.benchmarks.watch import Watch, painted, start
    from tests.gui.user import position_of

    start()
    window = Window(FirstView(), remembers=False)
    window.resize(1920, 1080)
    show(window)
    tab = window.tabs.show_scaling()
    wait_until_settled(window)
    for problem in installed().problems.values():
        tab.form.set_problem(problem)
        with Watch() as watch:
            began = time.perf_counter()
            tab.go.click()
            wait_until_settled(window)
        report(f"{problem.name}: the default sweep", time.perf_counter() - began, "s", under=10)
        report("  longest freeze", watch.freeze_ms, "ms", under=100)

    tab.form.last.setValue(2500)
    tab.go.click()
    QTest.qWait(3000)
    report("cancelling a sweep", painted(tab.go.click), "ms", under=1000)

    for sizes, trials in (25, 1000), (1000, 25):
        with tempfile.TemporaryDirectory() as folder:
            save_made_up_sweep(path := Path(folder) / "sweep.jsonl", sizes, trials)
            with Watch() as watch:
                tab.open_file(path)
                wait_until_settled(window)
                for _ in range(4):
                    QTest.qWait(300)
                    tab.view_bar.log_y.click()
                QTest.qWait(300)
        report(f"100,000 trials at {sizes:,} sizes: longest freeze", watch.freeze_ms, "ms", under=100)
        spots = [position_of(tab.plot, "insertion", n) for n in range(2, sizes + 2, sizes // 25)]
        times = [painted(partial(tab.plot.scene().sigMouseMoved.emit, spot)) for spot in spots]
        report("  hover until painted, median", statistics.median(times), "ms")
    window.stop_work()


if __name__ == "__main__":
    main()
