import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from engine.experiments.sweep_file import open_sweep, save_sweep
from gui.kit.widgets import GOOD, PLAIN
from gui.scaling import additions, unsaved
from tests.gui.sweeps import shown, without_a_run
from tests.gui.user import LEFT
from tests.helpers import written
from tests.sweeps import made_up


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(unsaved, "folder", lambda: tmp_path / "unsaved")


def opened(launch, results, file):
    tab = shown(user := without_a_run(launch), results, file)
    user.press("Ctrl+L")
    return user.settle(), tab


def tick(user, table, row, column):
    cell = table.visualItemRect(table.item(row, column))
    user.click(table.viewport(), QPoint(cell.left() + 10, cell.center().y()))
    user.settle()


def test_marks_a_dragged_limit_and_more_trials_answer_the_question(launch, tmp_path):
    counts = {"two-probes": {40: [90, 100]}, "all-pairs": {40: [780, 780]}}
    user, tab = opened(launch, made_up(counts, limit=800), tmp_path / "s.jsonl")
    page, table = tab.view.limits, tab.view.limits.table
    assert page.headline.text().startswith("Mark a player")
    tick(user, table, 0, 1)
    tick(user, table, 1, 2)
    assert page.headline.text() == "Any limit from 100 to 779 separates them at N = 40, so 800 does not."
    assert page.headline.foregroundRole() == PLAIN
    assert "all-pairs passes, though meant to fail" in page.findings.toPlainText()

    start, end = (QPoint(round(table.x_of(limit)), 30) for limit in (800, 300))
    QTest.mousePress(table.viewport(), LEFT, pos=start)
    QTest.mouseMove(table.viewport(), end)
    QTest.mouseRelease(table.viewport(), LEFT, pos=end)
    user.settle()
    assert page.report.limit == tab.view.bar.limit.value() == pytest.approx(300, abs=3)
    assert page.headline.foregroundRole() == GOOD
    assert "all-pairs is defeated by random (2 of 2)" in page.findings.toPlainText()

    user.press("Ctrl+M")
    user.settle()
    assert [table.item(row, 4).text() for row in (0, 1)] == ["0 of 22", "22 of 22"]
    assert "one test is at most 13%" in page.findings.toPlainText()
    assert len(open_sweep(tmp_path / "s.jsonl").trials) == 4


def test_a_marked_player_with_no_trial_at_this_size_comes_with_advice(launch, tmp_path):
    results = made_up({"two-probes": {8: [20], 40: [90]}, "all-pairs": {8: [28]}})
    user, tab = opened(launch, results, tmp_path / "s.jsonl")
    tick(user, tab.view.limits.table, 1, 2)
    assert tab.view.limits.headline.text() == "There is no trial at N = 40 of all-pairs."
    assert "Run more here" in tab.view.limits.findings.toPlainText()


def test_the_search_turns_to_the_worst_size_that_it_finds(launch, tmp_path, monkeypatch):
    monkeypatch.setattr(additions, "SEARCH_SECONDS", 3600)
    user, tab = opened(launch, made_up({"two-probes": {40: [90]}}), tmp_path / "s.jsonl")
    user.press("Ctrl+F")
    user.wait_for(lambda: tab.view.limits.report.n > 2000)
    user.press("Esc")
    user.settle()
    assert "The worst N for two-probes is 2" in tab.view.limits.findings.toPlainText()


def test_an_unsaved_sweep_is_kept_until_it_is_saved(launch, tmp_path):
    user = without_a_run(launch)
    user.press("Ctrl+2")
    tab = user.window.tabs.scaling
    tab.form.solvers.set_players(["all-pairs"], ["all-pairs"])
    user.press("F5")
    user.wait_for(lambda: tab.experiment.results and len(tab.experiment.results.trials) > 3)
    (file,) = unsaved.unsaved_sweeps()
    trials = tab.experiment.results.trials
    assert open_sweep(file).trials == trials  # so a kill would lose none
    save_sweep(made_up({"all-pairs": {8: [28, 28], 9: [36]}}), tmp_path / "half.jsonl")
    user.drop(tmp_path / "half.jsonl")
    user.settle().click(tab.finish)
    user.settle()
    assert tab.status.text() == "4 trials done"

    assert tab.recover.isVisible()
    tab.recover.menu().aboutToShow.emit()
    tab.recover.menu().actions()[0].trigger()
    user.settle()
    assert tab.experiment.results.trials == trials
    user.will_pick(tmp_path / "kept.jsonl")
    user.press("Ctrl+S")
    assert open_sweep(tmp_path / "kept.jsonl").trials == trials
    assert [len(open_sweep(path).trials) for path in unsaved.unsaved_sweeps()] == [4]


def test_a_program_that_a_file_names_runs_only_when_the_user_agrees(launch, tmp_path):
    program = written(tmp_path / "p.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    results = made_up({"p.py": {8: [20]}})
    player = replace(results.plan.solvers[0], program="as it was", words=(program,))
    results.plan = replace(results.plan, solvers=(player,))
    user, tab = opened(launch, results, tmp_path / "s.jsonl")
    user.fill(tab.view.limits.more, 1)
    for key in "F5", "Ctrl+M":
        user.expected.append(lambda dialog: dialog.reject())
        user.press(key)
    user.settle()
    assert not (tmp_path / "ran").exists()
    user.will_fill(lambda dialog: None)
    user.press("Ctrl+M")
    user.settle()
    assert (tmp_path / "ran").exists()
    assert [(each.name, each.tally()) for each in tab.view.limits.report.players] == [
        ("p.py (version 1)", "0 of 1"),
        ("p.py", "1 of 1"),
    ]


def test_given_results_open_their_trials_their_own_way_and_take_no_more(launch):
    user, chosen, side = without_a_run(launch), [], QLabel("about them")
    tab = user.window.tabs.show_scaling()
    tab.show_given(made_up({"a.cpp": {8: [20, 24], 9: [30]}}), chosen.append, side)
    user.settle().press("Ctrl+Return")
    assert ([trial.queries for trial in chosen], tab.status.text()) == ([30], "3 trials done")
    assert (side.isVisible(), tab.commands["more"].isEnabled()) == (True, False)
