import csv
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

from engine.experiments.results import Results
from engine.experiments.sweep_file import save_sweep
from gui.kit.theme import DARK, LIGHT
from gui.scaling.axis import round_ratios
from gui.scaling.export import HEIGHT, WIDTH, export_plot
from gui.scaling.looks import look_of
from gui.scaling.series import Measure, Point, Sizes, View, telling_view
from tests.gui.sweeps import shown, without_a_run
from tests.helpers import EXAMPLES
from tests.sweeps import made_up, planned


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
    tab.view.plot.grab()
    return tab.view.plot.mapFromScene(tab.view.plot.traces.position_of(Point(solver, n)))


def pixels_of(image, colour):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) == QColor(colour).rgb()


def test_a_sweep_is_plotted_and_a_click_opens_the_worst_trial(launch, tmp_path):
    user = without_a_run(launch)
    tab = sweep(user, "8, 32, 110", ["all-pairs", "two-probes"])
    user.click(tab.go)
    user.settle().wait_for(
        lambda: tab.view.details.table.rowCount() and tab.view.details.table.item(0, 4).text() == "0 of 9"
    )
    assert tab.status.text() == "18 trials done"
    assert tab.view.details.table.item(0, 3).text().startswith("from N = 110")
    assert (
        pixels_of(tab.view.plot.grab().toImage(), LIGHT.series[1]).sum() > 400
    )  # a curve, and not only its key

    user.will_pick(tmp_path / "t.csv")
    user.press("Ctrl+E")
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    worst = max(int(row["queries"]) for row in rows if (row["solver"], row["n"]) == ("two-probes", "32"))
    for solver, n, count in ("two-probes", 32, worst), ("all-pairs", 110, 5995):
        user.press("Ctrl+2")
        QTest.mouseMove(tab.view.plot.viewport(), spot(tab, solver, n))
        user.click(tab.view.plot.viewport(), spot(tab, solver, n))
        user.settle()
        assert not user.window.tabs.in_scaling
        assert (user.session.record.player, user.session.case.n, user.session.count) == (solver, n, count)
        assert "accepted" in user.headline


def test_a_saved_sweep_opens_and_says_when_a_trial_plays_out_otherwise(launch, tmp_path):
    save_sweep(made_up({"all-pairs": {8: [20, 24], 16: [100, 140], 32: [400, None]}}), tmp_path / "s.jsonl")
    user = without_a_run(launch, "zamboni")
    user.drop(tmp_path / "s.jsonl")
    tab = user.settle().window.tabs.scaling
    user.wait_for(lambda: tab.view.details.point)
    assert tab.form.problems.currentText() == "And Password"
    assert tab.view.details.table.item(0, 4).text() == "1 of 6 (time-limit)"
    assert "failed or timed out" in [key.name for key in tab.view.plot.key.keys]
    user.fill(tab.view.bar.limit, 120)
    user.wait_for(lambda: tab.view.details.table.item(0, 3).text().startswith("from N = 16"))
    user.choose(tab.view.details.sizes, "16")
    assert sum(tab.view.details.histogram.counts) == 2

    legend = tab.view.plot.mapFromScene(tab.view.plot.key.mapToScene(tab.view.plot.key.row(0).center()))
    for is_drawn in False, True:
        user.click(tab.view.plot.viewport(), legend)
        user.settle()
        assert (pixels_of(tab.view.plot.grab().toImage(), LIGHT.series[0]).sum() > 300) == is_drawn

    user.press("Ctrl+Return")
    assert "no longer plays out as recorded" in user.settle().headline
    assert "140 queries" in user.headline


def test_cancel_keeps_what_is_done(launch):
    user = without_a_run(launch)
    tab = sweep(user, "8 20000", ["all-pairs"])
    tab.form.awkward.setChecked(False)
    user.press("F5")
    user.wait_for(lambda: tab.experiment.results and len(tab.experiment.results.trials) == 3)
    user.press("Esc")
    assert tab.status.text() == "Stopped after 3 trials, with 3 to go"


def test_a_folder_of_programs_joins_the_list_and_each_ones_worst_run_is_kept(launch, tmp_path):
    for name in "ok/sol.py", "slow/sol.py":
        (tmp_path / "all" / name).parent.mkdir(parents=True)
        shutil.copy(EXAMPLES / "and_password.py", tmp_path / "all" / name)
    user = without_a_run(launch)
    tab = sweep(user, "9", [])
    user.drop(EXAMPLES / "and_password.py")
    user.drop(tmp_path / "all")
    user.fill(tab.form.trials, 2)
    user.press("F5")
    user.settle()
    assert tab.view.details.table.names == ["and_password.py", "ok/sol.py", "slow/sol.py"]
    user.click(tab.view.plot.viewport(), spot(tab, "slow/sol.py", 9))
    assert user.settle().session.count == tab.experiment.results.sample("slow/sol.py").spent.max()
    assert user.session.player.words == (str(tmp_path / "all" / "slow" / "sol.py"),)


def test_thirty_players_with_long_names_and_one_curve_can_be_told_apart(launch, tmp_path):
    names = [f"{'a/very/long/path/' * 5}{number}.py" for number in range(30)]
    results = made_up({name: {8: [20], 32: [400], 128: [900]} for name in names})
    tab = shown(without_a_run(launch), results, tmp_path / "s.jsonl")
    plot, table = tab.view.plot, tab.view.details.table
    for theme in LIGHT, DARK:
        looks = [look_of(index, theme) for index in range(30)]
        assert len({look.colour for look in looks}) == len({look[1:] for look in looks}) == 30
    assert len({spot(tab, name, 32).x() for name in names}) == 30
    assert plot.plotItem.vb.width() > plot.width() / 2
    assert table.columnWidth(0) < table.width() / 3
    assert table.item(29, 0).text().endswith("/29.py")


def test_the_tab_follows_the_run_tab_until_it_has_results(launch, tmp_path):
    user = without_a_run(launch, "zamboni")
    form = user.window.tabs.show_scaling().form
    results = made_up({"all-pairs": {8: [20, 24], 9: [30, 30], 32: [400, 500]}})
    for title, name in ("Dormitory Passcode", "passcode"), ("Dr Zamboni's Molecules", "and-password"):
        user.press("Ctrl+1")
        user.choose(user.run.case_bar.problem, title)
        user.run.controller.worker.stop()
        user.settle().press("Ctrl+2")
        assert form.problem.name == name
        shown(user, results, tmp_path / "s.jsonl")
    request = form.request()
    assert (request.solvers, request.sizes, request.trials) == (["all-pairs"], [8, 9, 32], 2)


def test_a_bad_form_says_why(launch):
    user = without_a_run(launch)
    for sizes, solvers, cause in ("8", [], "at least one solver"), ("2", ["all-pairs"], "from 3"):
        sweep(user, sizes, solvers)
        user.will_press("Ok")
        user.press("F5")
        user.wait_for(lambda: user.messages)
        assert cause in user.messages.pop()


@pytest.mark.parametrize("view", [View(), View(Measure.PER_N, log_x=False, log_y=False)])
def test_the_svg_draws_the_data_where_the_png_does(qapp, tmp_path, view):
    results = made_up({"all-pairs": {8: [20, 24], 16: [100, 140], 32: [400, 500]}})
    for name in "p.png", "p.svg":
        export_plot(results, view, tmp_path / name)
    drawn = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(tmp_path / "p.svg")).render(painter)
    svg, png = (pixels_of(image, LIGHT.series[0]) for image in (drawn, QImage(str(tmp_path / "p.png"))))
    assert png.sum() > 1000
    assert (svg & png).sum() > 0.8 * png.sum()


@pytest.mark.parametrize(("seconds", "count"), [(5e-324, 0), (1e9, 2**53)])
def test_the_furthest_figures_that_a_file_may_hold_are_drawn(launch, tmp_path, seconds, count):
    results = made_up({"all-pairs": {8: [count] * 2, 16: [count] * 2, 32: [count] * 2}})
    results = Results(results.plan, (replace(trial, seconds=seconds) for trial in results.trials))
    user = without_a_run(launch)
    tab = user.window.tabs.show_scaling()
    for measure in Measure.TIME, Measure.QUERIES:
        tab.show_saved(results, tmp_path / "s.jsonl", measure)
        user.settle().window.grab()
        assert sum(tab.view.details.histogram.counts) == 2
    user.press("Ctrl+L")
    user.settle().window.grab()
    assert tab.view.limits.report.players[0].tally() == f"{2 if count else 0} of 2"


def test_failures_stay_out_of_the_mean():
    results = made_up({"all-pairs": {8: [20, 24], 32: [400, None]}})
    curve = Sizes(results, View(Measure.PER_N, limit=100)).curve("all-pairs")
    assert curve.mean.tolist() == [22 / 8, 400 / 32]
    assert curve.over.tolist() == [False, True]
    assert np.isnan(curve.failed).tolist() == [True, False]


def test_time_is_shown_where_every_solver_asks_the_same():
    assert telling_view(planned("passcode", [], [8])[1].plan).measure is Measure.TIME
    assert telling_view(planned("and-password", [], [8])[1].plan).measure is Measure.QUERIES


@given(st.floats(-7, 7), st.floats(0.01, 12), st.integers(4, 20))
def test_a_log_axis_has_some_ticks_and_room_for_them(low, decades, room):
    ticks = round_ratios(10**low, 10 ** (low + decades), room, whole=False)
    assert 1 <= len(ticks) <= room + 1
    assert ticks == sorted(ticks)
