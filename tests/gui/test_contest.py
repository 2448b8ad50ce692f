"""Packages, interactors and dialogues in the window."""

import csv

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextDocument

from engine import find_problem
from engine.files.dialogues import open_dialogue
from engine.files.runs import open_run
from gui.contest.dialogue_tab import MOST_WRITTEN_AT_ONCE
from gui.contest.pages import PackageDocument
from gui.kit.progress import ProgressDialog
from resources.files import FOLDER
from tests.helpers import cli, written
from tests.packages import folder_of, icpc_package


def titles(user):
    tabs = user.window.tabs
    return [tabs.tabText(index) for index in range(tabs.count())]


def click_cell(user, row, column):
    grid = user.window.opener.contests.solutions.grid
    user.click(grid.viewport(), grid.visualRect(grid.cells.index(row, column)).center())
    user.settle()


def said(tab):
    return tab.session.dialogue.lines.text.decode().split()


def test_a_package_is_graded_stepped_through_plotted_and_exported(launch, tmp_path):
    user, package = (
        launch("zamboni"),
        icpc_package(tmp_path / "guess", {"submissions/accepted/no.py": "print(1)"}),
    )
    contests = user.window.opener.contests
    user.will_press("Cancel")
    user.drop(package)
    assert titles(user.settle()) == ["Run", "Scaling"]
    user.will_press("Yes")
    user.drop(package)
    assert titles(user.settle()) == ["Run", "Scaling", "Solutions"]
    table = contests.solutions
    cells, first = table.grid.cells, len(table.grid.cells.summaries)
    assert table.tally.text() == "2 of 3 solutions as expected"
    assert cells.index(0, first + 1).data().startswith("✓ 5\n")
    stands_out = [
        cells.cell(cells.index(row, column)).is_unexpected for row, column in [(1, first), (2, first + 1)]
    ]
    assert stands_out == [True, False]

    user.will_pick(tmp_path / "t.csv")
    user.press("Ctrl+E")
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert [row["verdict"] for row in rows].count("wrong-answer") == 2

    click_cell(user, 0, first + 3)
    tab = contests.dialogue
    assert tab.isVisible()
    assert (tab.headline.text(), tab.pages.test.toPlainText()) == ("✓ accepted: found", "8 8")
    user.press("Home", "Right", "Right")
    tab.pages.below.setCurrentIndex(1)
    assert tab.position.text() == "step 2 of 5"
    assert tab.pages.below.currentWidget().toPlainText().startswith("With step 2\nbetween 5 8")
    user.will_pick(tmp_path / "d.json")
    user.press("Ctrl+S", "Ctrl+W")
    assert titles(user.settle()) == ["Run", "Scaling", "Solutions"]

    user.press("Ctrl+G")
    scaling = user.settle().window.tabs.scaling
    assert scaling.experiment.results.sample("halving.py").curve().most.tolist() == [2, 4, 5, 6]
    user.choose(table.plot_reading.size_from, "the second number of the test file")
    assert list(scaling.experiment.results.sizes) == [1, 3, 8, 50]

    user.drop(tmp_path / "d.json")
    assert said(user.settle().window.opener.contests.dialogue) == [
        "<8",
        ">4",
        "<>",
        ">6",
        "<>",
        ">7",
        "<>",
        ">8",
        "<=",
    ]
    for each in contests.dialogue, table:
        actions = [*user.window.commands.values(), *each.commands.values()]
        keys = [key.toString() for action in actions for key in action.shortcuts()]
        keys += [QKeySequence.mnemonic(menu.text()).toString() for menu in user.window.menuBar().actions()]
        assert len(keys) == len(set(keys))
        assert set(each.MENU.split()) - {"|"} == set(each.commands)


def test_undo_replays_to_a_fresh_judge_and_says_if_it_answers_differently(launch, tmp_path):
    judge = f"""
        import sys
        print(open({str(tmp_path / "opening")!r}).read(), flush=True)
        print("the secret is 7", file=sys.stderr)
        for line in sys.stdin:
            print(int(line) * 2, flush=True)
    """
    written(tmp_path / "opening", "hello")
    user = launch("zamboni")
    user.will_fill(lambda dialog: dialog.convention.setCurrentIndex(3))
    user.drop(written(tmp_path / "interactor.py", judge))
    user.press("Ctrl+L")
    tab = user.window.opener.contests.dialogue

    def wait_for_turn():
        user.wait_for(lambda: tab.session.game.is_waiting)

    user.enter("1", "2")
    wait_for_turn()
    assert said(tab) == ["<hello", ">1", "<2", ">2", "<4"]
    tab.pages.below.setCurrentWidget(stderr := tab.pages.stderr["judge"])
    assert "face down" in stderr.toPlainText()
    user.press("Ctrl+D")
    assert "the secret is 7" in stderr.toPlainText()
    user.press("Ctrl+Z")
    wait_for_turn()
    assert (said(tab), tab.session.notice) == (["<hello", ">1", "<2"], "")
    written(tmp_path / "opening", "goodbye")
    user.press("Ctrl+Z")
    wait_for_turn()
    user.wait_for(lambda: "answered differently in its opening" in tab.headline.text())
    user.click(tab.buttons["end"])
    tab.viewer.send(["3"])  # as if typed before the verdict was in
    user.settle().press("Ctrl+Z")
    user.settle()
    assert (tab.session.dialogue.outcome.accepted, tab.session.notice) == (True, "")


def test_a_folder_of_programs_is_graded_on_the_problem_in_view(launch, tmp_path):
    problem = """
        from engine import Problem

        class Bit(Problem):
            name, min_n, max_n = "bit", 1, 2
            def query_limit(self, n): return 1
            def random_secret(self, n, rng): return (1,)
            def read_query(self, n, line): return line.integer(1, 1)
            def reply(self, secret, query): return secret[0]
    """
    folder_of(tmp_path / "class", {"ann.py": "print('! 1')", "bo.py": "print('! 0')"})
    user = launch(written(tmp_path / "bit.py", problem), n=1)
    user.will_press("Yes")
    user.drop(tmp_path / "class")
    assert user.settle().window.opener.contests.solutions.tally.text() == "1 of 2 solutions accepted"
    click_cell(user, 1, 2)
    assert user.run.isVisible()
    assert (user.session.record.player, user.session.ending.verdict) == ("bo.py", "wrong-answer")


@pytest.mark.parametrize(
    ("name", "width"), [("in.png", 7), ("../../out.png", 1), ("{}/out.png", 1), ("file://{}/out.png", 1)]
)
def test_a_statement_shows_only_the_pictures_of_its_package(qapp, tmp_path, name, width):
    (folder := tmp_path / "package" / "statement").mkdir(parents=True)
    for file in folder / "in.png", tmp_path / "out.png":
        QImage(7, 7, QImage.Format.Format_RGB32).save(str(file))
    document = PackageDocument()
    document.pictures = folder, folder.parent
    assert (
        document.resource(QTextDocument.ResourceType.ImageResource, QUrl(name.format(tmp_path))).width()
        == width
    )


def test_a_run_of_several_cases_is_shown_as_saved_and_reopens_at_the_same_step(launch, tmp_path):
    file = written(tmp_path / "mine.py", (FOLDER / "gallery" / "gcd_queries.py").read_text())
    cli("run", file, "--n", 5, "--seed", 1, "--cases", 2, "--save", tmp_path / "run.json")
    record = open_run(tmp_path / "run.json", find_problem(file))
    user = launch("zamboni")
    user.drop(tmp_path / "run.json")
    tab = user.settle().window.opener.contests.dialogue
    user.press(*["Right"] * (len(record.transcript) + 2))
    assert record.later[0].notes.reason(1) in tab.pages.why.toPlainText()
    assert tab.pages.test.toPlainText().startswith("case 2 of 2")
    user.will_press("Yes")
    user.click(tab.buttons["load"])
    assert (user.settle().session.case_number, user.session.cursor) == (2, 1)


def test_a_long_dialogue_is_saved_and_exported_whole_behind_a_progress_bar(launch, tmp_path, monkeypatch):
    text = b">? 1\n<" + b"7" * MOST_WRITTEN_AT_ONCE + b"\n"
    (tmp_path / "a.interaction").write_bytes(text)
    shown, user = [], launch("zamboni")
    monkeypatch.setattr(ProgressDialog, "showEvent", lambda dialog, _: shown.append(dialog))
    user.drop(tmp_path / "a.interaction")
    for name, keys in ("b.json", "Ctrl+S"), ("b.interaction", "Ctrl+E"):
        user.settle().will_pick(tmp_path / name)
        user.press(keys)
        assert open_dialogue(tmp_path / name).lines.text == text
    assert len(shown) == 2
