"""Each feature of a protocol, for each kind of player and through each command."""

import inspect
import json
import pickle
import re
import sys

import pytest
from typer.testing import CliRunner

from engine import Case, Fault, QueryscopeError, Verdict, find_problem, play
from engine.case import most_cases
from engine.checks import RULE_CHECKS
from engine.checks.samples import Samples
from engine.cli.app import app
from engine.experiments.stress import Stress
from engine.files.exports import export_interaction
from engine.files.runs import open_run, save_run
from engine.guards import unguarded
from engine.hand import Hand
from engine.knowledge.analysis import analyse, certainty
from engine.limits import Limits
from engine.player import Player
from engine.referee import Referee
from engine.registry import installed
from engine.run import start_run
from tests.helpers import cli, written
from tests.protocols import CIRCLES, GUESSES, MEDIAN, converse, given, halving

GALLERY = installed().gallery
every_protocol = pytest.mark.parametrize(
    "name", [*GALLERY, MEDIAN, CIRCLES, GUESSES], ids=lambda name: name[-20:]
)


def invoked(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def small_run(name, seed=1):
    problem = find_problem(name)
    n = max(problem.min_n, min(problem.max_n, 5))
    return play(Case.draw(problem, n, seed).first_of(min(3, problem.max_cases)))


def sides_of(record, folder):
    export_interaction(record, folder / "lines")
    lines = (folder / "lines").read_text().splitlines()
    return ("".join(f"{line[1:]}\n" for line in lines if line[0] == side) for side in "<>")


def outcome_of(case, code, **limits):
    player = Player.of_program([sys.executable, "-S", "-c", code])
    with start_run(case, player, Limits(**limits)) as run:
        return run.finish()


@every_protocol
def test_a_solver_a_program_a_person_and_solve_all_have_the_same_dialogue(name, tmp_path):
    record = small_run(name)
    assert (record.last.outcome.verdict, record.last.outcome.warnings) == (Verdict.ACCEPTED, ())
    judges, players = sides_of(record, tmp_path)

    referee, said = converse(record.case, players)
    assert (referee.outcome.verdict, referee.outcome.warnings) == (Verdict.ACCEPTED, ())
    assert said == judges.splitlines()

    solved = invoked("solve", name, "--seed", 1, stdin=judges)
    assert (solved.exit_code, solved.stdout) == (0, players)

    hand, lines = Hand(Referee(record.case, "me", Limits()).whole, 0), iter(players.splitlines())
    for line in lines:
        hand.play(line, lambda: next(lines, None))
    while hand.can_undo:
        hand.undo()
    while hand.can_redo:
        hand.redo()
    assert (hand.whole.last.outcome.verdict, hand.whole.used) == (Verdict.ACCEPTED, record.used)


@every_protocol
def test_a_run_saves_reopens_and_travels_whole(name, tmp_path):
    record = small_run(name)
    save_run(record, tmp_path / "run.json")
    for copy in open_run(tmp_path / "run.json", find_problem(name)), pickle.loads(pickle.dumps(record)):
        assert (copy.case, copy.used) == (record.case, record.used)
        for one, other in zip(copy.records, record.records, strict=True):
            assert (list(one.transcript), one.outcome, one.limit) == (
                list(other.transcript),
                other.outcome,
                other.limit,
            )


@every_protocol
def test_the_rules_pass_their_checks(name):
    samples = Samples(find_problem(name))
    samples.sizes = [n for n in samples.sizes[:3] if n < 5] or samples.sizes[:1]
    assert all(check(samples) for check in RULE_CHECKS.values())


@pytest.mark.parametrize("name", GALLERY)
def test_a_gallery_solver_proves_its_answer_and_explains_each_query(name):
    for seed in range(4):
        for record in small_run(name, seed).records:
            transcript, knowledge = record.transcript, analyse(record.transcript)
            sure = certainty(transcript, record.case.secret, knowledge, record.outcome.answer)
            assert sure.determined is (True if knowledge.listing is not None else None)
            assert all(map(record.notes.reason, range(1, len(transcript) + 1)))


@pytest.mark.parametrize("name", GALLERY)
def test_a_gallery_problem_is_short_and_uses_only_the_public_interface(name):
    kind = unguarded(type(find_problem(name)))
    assert len(inspect.getsourcelines(kind)[0]) <= 30
    assert not re.search(r"(from|import) (engine\.|gui|solvers)", inspect.getsource(inspect.getmodule(kind)))
    assert find_problem(name.replace("-", "_")).rules()


# T cases


def test_a_run_is_not_accepted_after_its_first_case():
    case = given("gcd-queries", [1, 0], [0, 1])
    referee, said = converse(case, "! 2 2")
    assert (referee.outcome, said) == (None, ["2", "2", "1", "2"])
    outcome = outcome_of(case, "print('! 2 2')")
    assert outcome.verdict is Verdict.NO_ANSWER
    assert outcome.message.startswith("case 2 of 2: the program exited with status 0 and no answer")


def test_the_verdict_names_the_case_and_a_wrong_answer_gets_its_reply():
    referee, said = converse(given("gcd-queries", [1, 0], [0, 1], [0, 1]), "!2 2\n? 1 2\n! 2 2")
    assert referee.outcome.message == "case 2 of 3: a wrong answer, after 1 query: the 0 is at position 1"
    assert referee.outcome.warnings[0].startswith("case 1, the answer: no space")
    assert said[-2:] == ["1", "-1"]


def test_cases_not_reached_are_saved_too(tmp_path):
    case = given("gcd-queries", [1, 0], [0, 1], [2, 0, 1])
    save_run(converse(case, "! 2 2\n! 2 2")[0].whole, tmp_path / "run.json")
    opened = open_run(tmp_path / "run.json")
    assert (opened.case, len(opened.records), opened.last.outcome.verdict) == (case, 2, Verdict.WRONG_ANSWER)
    facts = json.loads(invoked("replay", tmp_path / "run.json", "--case", 1, "--json").stdout)
    assert (facts["cases"], facts["case"], facts["verdict"], facts["consistent"]) == (3, 2, "wrong-answer", 2)


@pytest.mark.parametrize(("name", "n", "count"), [("tournament", 16, 200), ("more-wrong", 1000, 100)])
def test_later_cases_are_no_larger_and_keep_to_the_total(name, n, count):
    problem = find_problem(name)
    sizes = [case.n for case in Case.draw(problem, n, 1).first_of(count).cases]
    assert (len(sizes), sizes[0], max(sizes)) == (count, n, n)
    assert sum(map(problem.weight_of, sizes)) <= problem.max_total_n
    assert most_cases(problem, problem.max_n) == 1


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run sorting --n 5 --cases 2", "sorting has one case in a run"),
        ("run more-wrong --n 1998 --cases 3", "from 1 to 2 cases at N = 1,998"),
        ("run sorting --n 5 --public 3", "sorting has no public input"),
        ("run and-or-rank --n 5 --public 6", "not a public input of and-or-rank: it is k"),
        (f"run {GUESSES} --n 5", "guess has no N"),
        ("run bad-juice --secret 5", "does not show N"),
        ("run sorting", "give the case with --n"),
    ],
)
def test_a_case_that_cannot_be_is_named(command, words):
    with pytest.raises(QueryscopeError, match=words):
        invoked(*command.split())


def test_one_limit_is_shared_by_all_cases():
    case = given(MEDIAN, [1, 2, 3, 4], [4, 3, 2, 1])
    referee, said = converse(case, "1 2 3\n" * 20 + "1 2 3 4\n" + "1 2 3\n" * 5)
    assert (said[0], said[21], said[-1]) == ("2 4 24", "1", "-1")
    assert (referee.outcome.verdict, referee.used.queries) == (Verdict.QUERY_LIMIT, 24)


def test_stress_finds_what_a_larger_case_leaves_behind_and_reduces_it(tmp_path):
    program = written(
        tmp_path / "stale.py",
        """
        largest = 0
        for _ in range(int(input())):
            largest = max(largest, int(input()))
            a, b = 1, 2
            for new in range(3, largest + 1):
                print("?", a, new); first = int(input())
                print("?", b, new); second = int(input())
                a, b = (new, b) if first < second else (a, new) if second < first else (a, b)
            print("!", a, b); input()
        """,
    )
    hunt = Stress(
        find_problem("gcd-queries"), Player.of_program([sys.executable, "-S", program]), Limits(), 600, 1
    )
    hunt._exhaustive = hunt._adaptive = lambda: iter(())  # 872 runs and a search, all of one case
    failure = list(hunt.run(1))[-1].failure.record
    assert [case.n for case in failure.case.cases] == [3, 2]
    assert "2 cases: N = 3" in hunt.report.lines()[0]


# Costs, openings, state


def test_the_limit_is_on_the_cost():
    referee, _ = converse(given("more-wrong", [1, 3, 2]), "? 1 3\n" * 11 + "? 1 2\n? 2 3")
    assert referee.outcome.message == "query 13: it costs 1, with 45 spent, and the limit is 45"
    facts = json.loads(invoked("run", "more-wrong", "--secret", "1 3 2", "--json").stdout)
    assert (facts["queries"], facts["cost"], facts["limit"]) == (2, 2, 45)
    assert "after 2 queries costing 2" in facts["message"]


def test_no_opening_is_no_line():
    code = "print(2); print('composite' if input() == 'yes' else 'prime')"
    assert outcome_of(given("prime-or-not", [4]), code).accepted
    assert invoked("run", "prime-or-not").exit_code == invoked("run", GUESSES).exit_code == 0


def test_the_public_input_is_said_and_may_set_the_limit(tmp_path):
    referee, said = converse(given("and-or-rank", [5, 9, 7], public=[2]), "or 1 2\nfinish 7")
    assert (said, referee.outcome.accepted) == (["3 2", "13"], True)
    methods = "def random_public(self, n, rng):\n    return [rng.integers(7, 99)]"
    problem = find_problem(
        halving(
            tmp_path,
            methods,
            "return 70",
            "return self.public[0]",
            "(n, rng):\n    low",
            "(n, rng, public):\n    low",
        )
    )
    records = [play(Case.draw(problem, 100, seed)) for seed in range(3)]
    assert [record.limit for record in records] == [record.case.public[0] for record in records]
    assert len({record.limit for record in records}) > 1


def test_a_case_is_won_on_the_reply_and_that_guess_is_not_wasted():
    referee, said = converse(given(GUESSES, [2]), "3\n1\n2\n7")
    assert (said, referee.outcome.accepted) == (["lower", "higher", "correct"], True)
    knowledge = analyse(referee.judge.transcript)
    assert (knowledge.count.tolist(), knowledge.wasted.any()) == ([1000, 2, 1, 1], False)


def test_with_n_hidden_and_a_state_knowledge_covers_every_size(tmp_path):
    with open(CIRCLES) as file:  # noqa: PTH123
        small = written(tmp_path / "circles.py", file.read().replace("3, 5000", "3, 5"))
    moves = ["flip", "right", "right", "right"]
    referee, said = converse(given(small, [0, 0, 0], public=[0]), "\n".join(f"? {move}" for move in moves))
    assert said == ["0", "1", "0", "0", "1"]
    knowledge = analyse(referee.judge.transcript)
    assert knowledge.count[0] == 4 + 8 + 16
    assert set(knowledge.listing.at(4).tolist()) == {
        (0, 0, 0),
        (0, 0, 0, 1),
        (0, 0, 0, 1, 0),
        (0, 0, 0, 1, 1),
    }
    assert certainty(referee.judge.transcript, (0, 0, 0), knowledge).determined is False


# Several lines


@pytest.mark.parametrize("text", ["!\n2 1 3", "! 2\n1\n\n3", "!\n2,\n1, 3"])
def test_an_answer_may_be_broken_over_lines(text):
    outcome = converse(given("and-password", [2, 1, 3]), text)[0].outcome
    assert outcome.accepted
    assert outcome.warnings == ("the answer: it is broken over lines; a stricter judge may refuse it",)


def test_that_holds_for_a_reader_that_counts_the_words_first(tmp_path):
    methods = """
        def read_answer(self, n, line):
            if line.remaining != 1:
                raise Fault("one number")
            return [int(word) for word in line.rest()]
        """
    assert converse(given(halving(tmp_path, methods), [7], n=9), "!\n7")[0].outcome.accepted


def test_a_short_query_is_invalid_at_once():
    referee = Referee(given("and-password", [2, 1, 3]), "test", Limits())
    assert referee.hear("? 1", lambda: pytest.fail("it waited for more")) == "-1"
    assert referee.outcome.message == "query 1: expected 2 arguments, found 1"


@pytest.mark.parametrize(
    ("code", "verdict", "words"),
    [
        ("print('!'); print(2, 1); print(3, end='')", Verdict.ACCEPTED, "the right answer"),
        ("print('! 2 1')", Verdict.INVALID_OUTPUT, "expected 3 values, found 2"),
        ("print('!'); 1 / 0", Verdict.RUNTIME_ERROR, "in the middle of a move"),
        ("print('!' + '\\n' * 30000)", Verdict.INVALID_OUTPUT, "blank lines without end"),
    ],
)
def test_a_program_that_stops_within_its_answer(code, verdict, words):
    outcome = outcome_of(given("and-password", [2, 1, 3]), code)
    assert outcome.verdict is verdict
    assert words in outcome.message


@pytest.mark.parametrize(
    ("text", "verdict", "warnings"),
    [
        ("!\n3 2\n1 2", Verdict.ACCEPTED, 0),
        ("! 1 2 2 3", Verdict.ACCEPTED, 1),
        ("!\n1 2\n1 3", Verdict.WRONG_ANSWER, 0),
        ("!\n1 2\n2 1", Verdict.WRONG_ANSWER, 0),
        ("!\n1 2", Verdict.INVALID_OUTPUT, 0),
    ],
)
def test_a_tree_is_answered_in_any_order(text, verdict, warnings):
    outcome = converse(given("lost-tree", [1, 2, 2, 3]), text)[0].outcome
    assert (outcome.verdict, len(outcome.warnings)) == (verdict, warnings)


def test_a_batch_has_a_line_for_each_list():
    case = given("bad-juice", [3], n=3)
    referee, said = converse(case, "2\n2 1 3\n0\n3")
    assert (said, referee.outcome.accepted, referee.outcome.warnings) == (["3", "10"], True, ())
    assert converse(case, "2\n2 3 1")[0].outcome.rejected == "2\n2 3 1"
    with pytest.raises(Fault, match="the least that always suffices is 2"):
        Referee(case, "", Limits()).judge.read("3")


@pytest.mark.parametrize("varies", [False, True])
def test_a_reply_of_several_lines_reaches_a_solver_the_same_way_everywhere(tmp_path, varies):
    reader = "def read_reply(self, query, line):\n    return sum(line.integers(line.integer()))"
    reply = '"2\\n0\\n1" if secret[0] <= query else "0"' if varies else 'f"{int(secret[0] <= query)}\\nend"'
    wanted = "== 1" if varies else '== "1\\nend"'
    file = halving(tmp_path, reader * varies, "int(secret[0] <= query)", reply, "== 1", wanted)
    record = play(Case.given(find_problem(file), [37], n=100), "bisect")
    judges, players = sides_of(record, tmp_path)
    assert record.outcome.accepted
    assert invoked("solve", file, "--seed", 0, stdin=judges).stdout == players


def test_the_judge_command_takes_cases_and_a_broken_answer():
    done = cli("judge", "gcd-queries", "--n", 2, "--cases", 2, input="! 1 2\n!\n1 2\n")
    assert (done.returncode, done.stdout) == (0, "2\n2\n1\n2\n1\n")
    assert "all 2 cases are right" in done.stderr


def test_new_writes_a_file_that_passes_check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("engine.checks.solvers.SECONDS", 0.1)
    assert invoked("new", "2-digit sums").exit_code == 0
    assert find_problem("2-digit sums.py").name == "2-digit-sums"
    assert invoked("check", "2-digit sums.py").exit_code == 0
    with pytest.raises(QueryscopeError, match="is there already"):
        invoked("new", "2-digit sums")
