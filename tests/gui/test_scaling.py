import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

from engine import find_problem
from engine.experiments.plan import Trial, make_plan
from engine.experiments.results import Results
from engine.experiments.sweep_file import save_sweep
from engine.limits import Limits
from engine.player import Player
from engine.verdict import Verdict
from gui.kit.theme import LIGHT
from gui.scaling.axis import round_ratios
from gui.scaling.export import HEIGHT, WIDTH, export_plot
from gui.scaling.series import Measure, View, series_of, telling_measure
from tests.gui.user import position_of
from tests.helpers import EXAMPLES


def made_up(counts, problem="and-password"):
    """`counts` has each N's query counts for all-pairs, with None for a time-out."""
    rules = find_problem(problem)
    plan = make_plan(
        rules,
        [next(name for name in ("all-pairs", "elimination") if name in rules.solvers)],
        None,
        list(counts),
        [],
        2,
        1,
        Limits(),
    )
    results = Results(plan)
    for key in plan.keys():  # noqa: SIM118
        count = counts[key.n][key.trial - 1]
        verdict = Verdict.ACCEPTED if count else Verdict.TIME_LIMIT
        results.add(Trial(*key, plan.seed_of(key), count or 50, verdict, 0.1))
    return results


def sweep(user, sizes, solvers):
    user.press("Ctrl+2")
    tab = user.window.tabs.scaling
    for row in range(tab.form.solvers.count()):
        item = tab.form.solvers.item(row)
        item.setCheckState(Qt.CheckState.Checked if item.text() in solvers else Qt.CheckState.Unchecked)
    user.choose(tab.form.spacing, "a list")
    tab.form.listed.setText(sizes)
    return tab


def spot(tab, solver, n):
    tab.plot.grab()
    return tab.plot.mapFromScene(position_of(tab.plot, solver, n))


def pixels_of(image, colour):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) == QColor(colour).rgb()


def test_a_sweep_is_plotted_and_a_click_opens_the_worst_trial(launch, tmp_path):
    user = launch("and-password")
    tab = sweep(user, "8, 32, 110", ["all-pairs", "two-probes"])
    user.click(tab.go)
    user.settle().wait_for(
        lambda: tab.details.table.rowCount() and tab.details.table.item(0, 4).text() == "0 of 9"
    )
    assert tab.status.text() == "18 trials done"
    assert tab.details.table.item(0, 3).text() == "from N = 110"
    assert pixels_of(tab.plot.grab().toImage(), LIGHT.series[1]).sum() > 400  # a curve, and not only its key

    user.will_pick(tmp_path / "t.csv")
    user.press("Ctrl+E")
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    worst = max(int(row["queries"]) for row in rows if (row["solver"], row["n"]) == ("two-probes", "32"))
    for solver, n, count in ("two-probes", 32, worst), ("all-pairs", 110, 5995):
        user.press("Ctrl+2")
        QTest.mouseMove(tab.plot.viewport(), spot(tab, solver, n))
        user.click(tab.plot.viewport(), spot(tab, solver, n))
        user.settle()
        assert not user.window.tabs.in_scaling
        assert (user.session.record.player, user.session.case.n, user.session.count) == (solver, n, count)
        assert "accepted" in user.headline


def test_a_saved_sweep_opens_and_says_when_a_trial_plays_out_otherwise(launch, tmp_path):
    save_sweep(made_up({8: [20, 24], 16: [100, 140], 32: [400, None]}), tmp_path / "s.jsonl")
    user = launch("zamboni")
    user.drop(tmp_path / "s.jsonl")
    tab = user.settle().window.tabs.scaling
    user.wait_for(lambda: tab.details.point)
    assert tab.form.problems.currentText() == "And Password"
    assert tab.details.table.item(0, 4).text() == "1 of 6 (time-limit)"
    assert "failed or timed out" in [key.name for key in tab.plot.key.keys]
    user.fill(tab.view_bar.limit, 120)
    user.wait_for(lambda: tab.details.table.item(0, 3).text() == "from N = 16")
    user.choose(tab.details.sizes, "16")
    assert sum(tab.details.histogram.counts) == 2

    legend = tab.plot.mapFromScene(tab.plot.key.mapToScene(tab.plot.key.row(0).center()))
    for shown in False, True:
        user.click(tab.plot.viewport(), legend)
        user.settle()
        assert (pixels_of(tab.plot.grab().toImage(), LIGHT.series[0]).sum() > 300) == shown

    user.press("Ctrl+Return")
    assert "no longer plays out as recorded" in user.settle().headline
    assert "140 queries" in user.headline


def test_cancel_keeps_what_is_done(launch):
    user = launch("and-password")
    tab = sweep(user, "8 20000", ["all-pairs"])
    tab.form.awkward.setChecked(False)
    user.press("F5")
    user.wait_for(lambda: len(tab.experiment.results.trials) == 3)
    user.press("Esc")
    assert tab.status.text() == "Stopped after 3 trials, with 3 to go"


def test_a_programs_worst_run_is_kept(launch):
    user = launch("and-password")
    tab = sweep(user, "9", [])
    user.drop(EXAMPLES / "and_password.py")
    user.press("F5")
    user.settle().wait_for(lambda: tab.details.point and len(tab.details.point) == 3)
    worst = tab.details.point.queries.most
    user.press("Ctrl+Return")
    assert user.settle().session.count == worst
    assert user.session.player == Player.of_program([str(EXAMPLES / "and_password.py")])


@pytest.mark.parametrize(
    ("sizes", "solvers", "cause"), [("8", [], "at least one solver"), ("2", ["all-pairs"], "from 3")]
)
def test_a_bad_form_says_why(launch, sizes, solvers, cause):
    user = launch("and-password")
    sweep(user, sizes, solvers)
    user.will_press("Ok")
    user.press("F5")
    assert cause in user.messages[0]


@pytest.mark.parametrize("view", [View(), View(Measure.PER_N, log_x=False, log_y=False)])
def test_the_svg_draws_the_data_where_the_png_does(qapp, tmp_path, view):
    results = made_up({8: [20, 24], 16: [100, 140], 32: [400, 500]})
    for name in "p.png", "p.svg":
        export_plot(results, view, tmp_path / name)
    drawn = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(tmp_path / "p.svg")).render(painter)
    svg, png = (pixels_of(image, LIGHT.series[0]) for image in (drawn, QImage(str(tmp_path / "p.png"))))
    assert png.sum() > 1000
    assert (svg & png).sum() > 0.8 * png.sum()


def test_failures_stay_out_of_the_mean():
    series = series_of(made_up({8: [20, 24], 32: [400, None]}), "all-pairs", View(Measure.PER_N, limit=100))
    assert series.mean.tolist() == [22 / 8, 400 / 32]
    assert series.over.tolist() == [False, True]
    assert np.isnan(series.failed).tolist() == [True, False]


def test_time_is_shown_where_every_solver_asks_the_same():
    assert telling_measure(made_up({8: [8, 8]}, "passcode").plan) is Measure.TIME
    assert telling_measure(made_up({8: [8, 8]}).plan) is Measure.QUERIES


@given(st.floats(-7, 7), st.floats(0.01, 12), st.integers(4, 20))
def test_a_log_axis_has_some_ticks_and_room_for_them(low, decades, room):
    ticks = round_ratios(10**low, 10 ** (low + decades), room, whole=False)
    assert 1 <= len(ticks) <= room + 1
    assert ticks == sorted(ticks)
