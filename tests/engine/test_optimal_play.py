"""The command, the solver, the adversary, the review and the tree."""

import json
from collections import deque
from itertools import combinations

import numpy as np
import pytest

from engine import Case, find_problem, play
from engine.case import ADVERSARY
from engine.cli.optimal import optimal
from engine.errors import QueryscopeError
from engine.experiments.planning import Request, make_plan
from engine.files.runs import open_run, save_run
from engine.hand import Hand
from engine.judge import Judge
from engine.knowledge.analysis import first_contradiction
from engine.optimal import cache
from engine.optimal.adversary import Adversary
from engine.optimal.advisor import Advisor, advisor_or_reason
from engine.optimal.commentary import comment, mark, summary
from engine.optimal.known import known_optima, shipped_optimum
from engine.optimal.review import Review
from engine.optimal.split import Alive
from engine.optimal.tree import Node, graft, path_of
from engine.record import BY_HAND, Record
from engine.transcript import Transcript
from gui.review import jobs
from tests.helpers import GUESS, cli, judged, written

THRESHOLD = """
    from engine import Problem

    class Threshold(Problem):
        name, min_n, max_n = "threshold", 1, 100

        def query_limit(self, n): return n
        def random_secret(self, n, rng): return [rng.integers(n)]
        def all_secrets(self, n): return ([x] for x in range(n))
        def read_query(self, n, line): return line.integers(4, 0, 2)
        def reply(self, secret, query): return int(secret[0] < sum(query))
"""


@pytest.fixture
def threshold(tmp_path):
    """A problem whose queries are too long for `all_queries` to list, with further lines for its class."""

    def write(*lines):
        path = tmp_path / f"threshold{len(list(tmp_path.iterdir()))}.py"
        return written(path, THRESHOLD + "".join(f"        {line}\n" for line in lines))

    return write


@pytest.fixture
def found(capfd):
    def search(problem, n=None, **options):
        optimal(problem, n, json=True, **options)
        return json.loads(capfd.readouterr().out)

    return search


def against(name, n, lines=()):
    case = Case.draw(find_problem(name), n, 1, ADVERSARY)
    judge = Judge(case, None, opponent=Adversary(case))
    for line in lines:
        judge.hear(line)
    return judge


def reviewed(transcript):
    review = Review(transcript, Alive.at_start(transcript.problem, transcript.n))
    deque(review.work, 0)
    return review.report


# The command


def test_the_command_prints_the_optimum():
    done = cli("optimal", "zamboni", "--n", 5, "--afresh", "--json")
    facts = {"problem": "zamboni", "n": 5, "lower": 4, "upper": 4, "counting_bound": 3, "complete": True}
    assert json.loads(done.stdout).items() >= facts.items()


@pytest.mark.parametrize(
    ("name", "n", "optimum"),
    [
        ("bit-change", 9, 3),
        ("gcd-queries", 4, 3),
        ("last-rook", 3, 4),
        ("tournament", 2, 2),
        ("more-wrong", 3, 5),
        ("lost-tree", 4, 2),
    ],
)
def test_the_gallery_is_searched_completely(found, name, n, optimum):
    facts = found(name, n)
    assert (facts["lower"], facts["upper"], facts["complete"]) == (optimum, optimum, True)


def test_queries_that_may_be_missing_prove_no_lower_bound(found, threshold):
    assert found(threshold(), 8).items() >= {"lower": 3, "upper": 3, "complete": True}.items()
    facts = found(GUESS, 7)
    assert (facts["lower"], facts["upper"], facts["complete"]) == (0, 2, False)


def test_answers_that_may_be_missing_prove_no_lower_bound(found, threshold):
    multiple = "def is_correct(self, secret, answer): return answer[0] > 0 == answer[0] % (secret[0] + 1)"
    lines = multiple, "def answer_for(self, secret): return [secret[0] + 1]"
    facts = found(threshold(*lines), 5)  # 60 is right for all five
    assert (facts["lower"], facts["complete"]) == (0, False)
    facts = found(threshold(*lines, "def read_answer(self, n, line): return line.integers(1, 1, 60)"), 5)
    assert (facts["upper"], facts["complete"]) == (0, True)


def test_out_of_time_it_gives_a_range(found):
    facts = found("zamboni", 7, afresh=True, seconds=1e-9)
    assert facts["lower"] < 7 < facts["upper"]


@pytest.mark.parametrize(
    ("line", "n", "why"),
    [
        (
            "def history_rule(self, n): return type('Rule', (), {'check': id, 'add': id})()",
            4,
            "a rule ties each query",
        ),
        ("def next_state(self, secret, query): return [0]", 4, "change the hidden state"),
        ("n_is_hidden = True", 4, "N is hidden"),
        ("winning_reply = 1", 4, "won on a reply"),
        ("def all_secrets(self, n): return ()", 4, "does not list its secrets"),
        ("", 10, "no query tells apart 2 secrets"),
    ],
)
def test_it_says_why_it_does_not_apply(threshold, line, n, why):
    with pytest.raises(QueryscopeError, match=why):
        optimal(threshold(line), n)


def test_a_kept_result_serves_only_the_same_rules(found, threshold):
    halving, probing = (
        threshold(),
        threshold("def reply(self, secret, query): return int(secret[0] == sum(query))"),
    )
    assert found(halving, 7)["upper"] == 3
    assert found(halving, 7).items() >= {"lower": 3, "upper": 3, "positions": 0}.items()
    assert known_optima(find_problem(halving), [7]) == {7: 3}
    assert known_optima(find_problem(probing), [7]) == {}
    assert found(probing, 7)["lower"] == 6
    for path in cache.cache_folder().glob("threshold.7.*"):
        path.write_text('{"": [9, 1')
    assert found(halving, 7)["upper"] == 3


@pytest.mark.parametrize("name", ["and-password", "zamboni", "sorting"])
def test_the_shipped_results_are_of_todays_rules(name):
    advisor = Advisor(problem := find_problem(name), 6, use_cache=False)
    deque(advisor.search.narrow(advisor.game.opening), 0)
    assert (cache.SHIPPED / advisor.file_name).is_file()
    assert advisor.optimum().upper == shipped_optimum(problem, 6)


def test_a_sweep_carries_the_optima_that_are_known():
    plan = make_plan(Request(find_problem("zamboni"), sizes=[2, 8, 9]))
    assert [size.optimum for size in plan.sizes] == [0, 8, None]
    assert "optimal" not in [player.name for player in plan.solvers]


# The solver and the adversary


@pytest.mark.parametrize(
    ("name", "n", "optimum"), [("and-password", 4, 5), ("zamboni", 5, 4), ("gcd-queries", 4, 3)]
)
def test_the_solver_never_needs_more_and_the_adversary_never_allows_less(name, n, optimum):
    problem = find_problem(name)
    records = [play(Case.given(problem, secret), "optimal") for secret in Alive.at_start(problem, n)]
    assert all(record.outcome.accepted for record in records)
    assert max(len(record.transcript) for record in records) == optimum
    for solver in (name for name, each in problem.solvers.items() if each.takes(n)):
        record = play(Case.draw(problem, n, 3, ADVERSARY), solver)
        assert len(record.transcript) >= optimum or not record.outcome.accepted
        assert solver != "optimal" or len(record.transcript) == optimum


def test_each_reply_of_the_adversary_is_the_hardest():
    rng, advisor = np.random.default_rng(0), advisor_or_reason(find_problem("and-password"), 5)
    for _ in range(5):
        judge, pairs = against("and-password", 5), rng.permutation(list(combinations(range(1, 6), 2)))
        for pair in pairs[:5].tolist():
            branches = Alive.after(judge.transcript).branches(pair)
            reply = judge.ask(tuple(pair))
            for part in branches.values():
                deque(advisor.search.narrow(part.position), 0)
            needs = {each: advisor.worst_case(part.position) for each, part in branches.items()}
            assert needs[str(reply)] == max(needs.values())


def test_out_of_reach_the_adversary_keeps_the_most_and_says_so(threshold):
    judge = against(
        threshold("def next_state(self, secret, query): return [secret[0] // 2]"),
        8,
        ["? 0 0 1 2", "? 0 0 1 2"],
    )
    assert judge.transcript.replies == [0, 1]  # 3 to 7 are left, and become 1 2 2 3 3
    assert (
        judge.opponent.reasons[1]
        == "Greedy, as queries change the hidden state: this reply keeps the most secrets, 5."
    )


def test_the_adversary_puts_off_a_winning_reply(threshold):
    problem = threshold(
        "winning_reply = 1", "def reply(self, secret, query): return int(secret[0] == sum(query))"
    )
    judge = against(problem, 3, ["? 0 0 0 1", "? 0 0 0 0", "? 0 0 0 2"])
    assert (judge.transcript.replies, judge.case.secret, judge.outcome.accepted) == ([0, 0, 1], (2,), True)


@pytest.mark.parametrize(
    ("name", "n"),
    [
        ("sorting", 3),
        ("zamboni", 4),
        ("and-password", 40),
        ("passcode", 3),
        ("tournament", 4),
        ("lost-tree", 12),
    ],
)
def test_a_guess_always_loses(name, n):
    judge = against(name, n)
    judge.answer(guess := judge.case.problem.answer_for(judge.case.secret))
    assert judge.outcome.verdict == "wrong-answer"
    assert not judge.case.problem.is_correct(judge.case.secret, guess)


@pytest.mark.parametrize(("skipped", "verdict"), [(17, "wrong-answer"), (None, "accepted")])
def test_past_the_listed_sizes_one_missing_comparison_loses(skipped, verdict):
    judge = against("sorting", 30)
    secret = judge.case.secret
    for value in set(range(1, 30)) - {skipped}:
        judge.hear(f"? {secret.index(value) + 1} {secret.index(value + 1) + 1}")
    judge.answer(secret)
    assert judge.outcome.verdict == verdict
    assert first_contradiction(judge.transcript, judge.case.secret) is None


def test_no_rival_is_made_up_where_nothing_says_that_it_is_legal(threshold):
    problem = threshold(
        "def all_secrets(self, n): return ()", "def random_secret(self, n, rng): return [2 * rng.integers(4)]"
    )
    judge = against(problem, 4)
    (secret,) = judge.case.secret
    for query in "? 0 0 0 2", "? 0 0 2 2", "? 0 2 2 2":
        judge.hear(query)
    judge.answer([secret])  # the next odd number would fit too
    assert judge.outcome.accepted


def test_a_lost_guess_stays_lost_when_its_case_is_undone_and_redone():
    first, second = (Case.draw(find_problem("gcd-queries"), n, 1, ADVERSARY) for n in (2, 3))
    hand = Hand(Record(Case.in_turn([first, second]), BY_HAND, None, Transcript(first.problem, 2)), 0)
    hand.play("! 1 2")
    guess = second.problem.answer_for(second.secret)
    hand.change_secret(*next(jobs.respond(second, hand.record.transcript, guess)))
    hand.play(second.problem.answer_line(guess))
    for action in hand.undo, hand.undo, hand.redo, hand.redo:
        action()
    assert hand.record.outcome.verdict == "wrong-answer"


def test_a_run_against_the_adversary_saves_and_replays(tmp_path):
    record = play(Case.draw(find_problem("zamboni"), 5, 1, ADVERSARY), "binary-search")
    save_run(record, tmp_path / "run.json")
    again = open_run(tmp_path / "run.json")
    assert (again.case, again.reply_reasons) == (record.case, record.reply_reasons)
    assert again.reply_reasons[1].startswith("Perfect")


def test_a_guessing_program_loses_to_the_adversary_as_judge(tmp_path):
    save = tmp_path / "run.json"
    done = cli("judge", "sorting", "--n", 3, "--adversary", "--save", save, input="? 1 2\n? 2 3\n! 1 3 2\n")
    assert (done.stdout.split(), done.returncode) == (["3", "<", ">"], 1)
    assert "The adversary played perfectly." in done.stderr
    assert open_run(save).case.secret == (2, 3, 1)


def test_the_greedy_solver_finds_an_answer_that_is_no_secrets_own():
    assert play(Case.draw(find_problem("gcd-queries"), 2, 1), "most-informative").outcome.answer == (1, 2)


# The review and the tree


def test_the_review_finds_the_slip_and_a_better_query():
    lines = ["? 1 2", "? 2 3", "? 1 3", "? 3 4"]
    report = reviewed(judged("sorting", [1, 2, 3, 4, 5], lines).transcript)
    assert [mark(grade) for grade in report.grades] == ["optimal", "slip +1", "wasted", "optimal"]
    slip = report.grades[1]
    assert (slip.asked.split.sizes, slip.luck) == ({"<": 20, ">": 40}, pytest.approx(2 / 3))
    assert comment(slip) == "A slip: the worst case from here was 6 by ? 3 4, and this query makes it 7."
    assert report.par == (7, 7)


def test_the_review_does_not_reward_luck():
    lucky, unlucky = (
        reviewed(judged("and-password", s, ["? 1 2"]).transcript) for s in ([2, 3, 1], [1, 2, 3])
    )
    assert summary(lucky, 1)[0] == summary(unlucky, 1)[0]


def test_the_optimal_solver_makes_no_slip():
    report = reviewed(play(Case.draw(find_problem("zamboni"), 6, 1), "optimal").transcript)
    assert {mark(grade) for grade in report.grades} == {"optimal"}


def test_a_query_after_the_answer_is_certain_is_needless():
    report = reviewed(judged("bit-change", [0, 1, 0, 1], ["? 2", "? 3"]).transcript)
    assert [mark(grade) for grade in report.grades] == ["optimal", "needless"]
    assert summary(report, 2)[-1] == "The answer was certain after 1 query, and 1 more came."


def test_a_tree_has_a_leaf_for_each_secret():
    problem = find_problem("sorting")
    alive, root = Alive.at_start(problem, 4), Node(24, (1, 2, 3, 4))
    paths = [graft(root, path_of(play(Case.given(problem, secret), "optimal"), alive)) for secret in alive]
    assert [path[-1].example for path in paths] == list(alive)
    assert max(map(len, paths)) == 5 + 1
    assert all(
        node.size == sum(child.size for child in node.children) for path in paths for node in path[:-1]
    )


def test_the_adversary_leads_to_the_optimal_solvers_deepest_leaf(monkeypatch):
    monkeypatch.setattr(jobs, "MOST_SEARCHED", 1)
    (survey,) = jobs.survey(Case.draw(find_problem("and-password"), 5, 1), "optimal")
    assert (survey.is_optimum, len(survey.deepest)) == (True, 6 + 1)
