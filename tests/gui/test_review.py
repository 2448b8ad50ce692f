"""Play against the adversary, the review and the decision tree, in the window."""

from xml.etree import ElementTree

from engine.files.runs import open_run, save_run
from gui.run.stress import StressDialog
from tests.helpers import written

BITS = """
    from engine import Problem, solver

    class Bits(Problem):
        name, min_n, max_n = "bits", 10, 10

        def query_limit(self, n): return n
        def random_secret(self, n, rng): return [rng.integers(1, 2**n)]  # never 0, which the solver gets wrong
        def all_secrets(self, n): return ([x] for x in range(2**n))
        def read_query(self, n, line): return line.integer(0, n - 1)
        def reply(self, secret, query): return secret[0] >> query & 1

    @solver("bits", "careless")
    def careless(n, rng):
        value = 0
        for bit in range(n):
            value += (yield bit) << bit
        return [value or 1]
"""


def by_hand(launch, problem, n, **options):
    user = launch(problem, n, **options).settle()
    user.press("Ctrl+L")
    return user.settle()


def cells(table, row):
    return [table.item(row, column).text() for column in range(table.columnCount())]


def test_a_slip_on_a_fixed_secret_and_then_a_game_against_the_adversary(launch, tmp_path):
    user = by_hand(launch, "sorting", 5, secret=[1, 2, 3, 4, 5])
    strip, page = user.run.coaching.strip, user.run.coaching.page
    user.enter("1 2")
    user.type("2 3")
    user.settle()
    assert "0.92 bits expected, against 1.00 for the best query" in strip.text()
    user.enter("", "4 5")
    user.press("Alt+7")
    user.settle()
    assert cells(page.table, 1) == ["2", "? 2 3", "0.92 / 1.00", "+0.7", "slip +1"]
    user.click(page.table.viewport(), page.table.visualItemRect(page.table.item(1, 1)).center())
    assert user.session.cursor == 2
    assert "was 6 by ? 3 4" in strip.text()

    user.will_press("Discard")
    user.press("Alt+1")
    user.choose(user.run.case_bar.pattern, "adversary")
    user.settle().run.focus_run()
    user.enter("1 2", "2 3")  # the second is typed while the first still waits
    first, second = user.settle().session.record.transcript.replies
    assert first != second  # the same again would put three in order
    assert "40 secrets alive" in strip.text()
    assert "best play still needs 6 queries" in strip.text()
    assert user.run.transport.total.text() == "2 in all · par 7"

    user.type("2 1")
    user.settle()
    assert "already certain" in strip.text()
    user.press("Return")
    user.settle().press("Alt+7")
    assert [cells(page.table, row)[-1] for row in range(user.settle().session.count)] == [
        "optimal",
        "slip +1",
        "wasted",
    ]
    user.press("Ctrl+Z")
    user.settle().press("Ctrl+D")
    assert user.run.board.scene.secret is None  # face up or not, none is fixed

    user.press("Ctrl+I")
    user.settle().press("Escape")
    user.enter("! " + " ".join(map(str, user.session.case.secret)))
    assert "wrong-answer" in user.settle().headline
    assert "Par 7, 1 slip, 1 hint, 1 undo." in user.headline
    save_run(user.session.whole, tmp_path / "game.json")
    saved = open_run(tmp_path / "game.json")
    assert (saved.transcript.replies, saved.hints, saved.undos) == ([first, second], 1, 1)


def test_above_the_listed_sizes(launch):
    user = by_hand(launch, "passcode", 2)
    coaching = user.run.coaching
    user.enter("1 2")
    user.type("3 6")
    assert "adds no rank" in user.settle().run.coaching.strip.text()
    user.press("Backspace", "7", "Alt+7")
    assert "adds rank, making it 2 of 2" in user.settle().run.coaching.strip.text()
    assert coaching.page.table.rowCount() == 0  # the counts could tell on a secret that is face down
    user.press("Ctrl+D")
    counts = dict(
        cells(coaching.page.table, row) for row in range(user.settle().run.coaching.page.table.rowCount())
    )
    assert counts.items() >= {"this run": "1", "counting bound": "2", "elimination": "2"}.items()


def test_the_tree_unfolds_opens_a_leaf_and_exports(launch, tmp_path):
    user = by_hand(launch, "sorting", 4)
    user.enter("1 2")
    user.settle().press("F7")
    tree = user.run.coaching.tree
    user.wait_for(lambda: not tree.busy)
    folds, view = tree.folds, tree.view
    assert [node.size for node in folds.lit] == [24, 12]  # face down, only what was played
    assert "All 24 secrets" in tree.status.text()
    assert folds.deepest_caption == "deepest: 5 queries"

    node = next(child for child in folds.root.children if child not in folds.lit)
    while not node.is_leaf:
        user.click(view.viewport(), view.place_of(node))
        user.wait_for(lambda: not tree.busy)
        node = node.children[0]
    user.will_press("Discard")
    user.click(view.viewport(), view.place_of(node))
    assert user.settle().session.case.secret == node.example
    assert user.session.ending.accepted
    user.wait_for(lambda: not tree.busy)
    assert folds.lit[-1] is node
    assert [each.reply for each in folds.lit[1:]] == user.session.record.transcript.replies

    user.click(tree.buttons["all"])
    user.wait_for(lambda: not tree.busy)
    user.will_pick(tmp_path / "tree.svg")
    user.click(tree.buttons["export"])
    texts = [text.text for text in ElementTree.parse(tmp_path / "tree.svg").iterfind(".//{*}text")]
    assert len({text for text in texts if text.startswith("!")}) == 24


def test_stress_opens_a_loss_to_the_adversary_which_is_no_failure(launch, tmp_path):
    user = launch(written(tmp_path / "bits.py", BITS), 10, "careless").settle()
    user.press("F6")
    dialog = user.window.findChild(StressDialog)
    user.wait_for(lambda: dialog.beaten)
    user.click(dialog.toggle)
    assert "No failure found." in dialog.text.toPlainText()
    assert "the adversary wins at N = 10" in dialog.text.toPlainText()
    user.click(dialog.show_run)
    assert (user.session.case.secret, user.session.ending.verdict) == ((0,), "wrong-answer")
