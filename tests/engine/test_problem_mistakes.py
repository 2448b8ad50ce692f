"""Problem files that are unusual or wrong: nothing false is proved, and the right party is blamed."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from engine import Case, Fault, QueryscopeError, Verdict, find_problem, play
from engine.checks import checks
from engine.checks.moves import check_revealed
from engine.errors import PluginError
from engine.files.runs import open_run, save_run
from engine.judge import Judge
from engine.knowledge.analysis import analyse
from engine.watchdog import watchdog
from tests.engine.test_protocols import invoked, outcome_of, sides_of
from tests.helpers import CLI, written
from tests.programs import on_linux, on_unix
from tests.protocols import NO_REPEATS, converse, given, halving

LISTS = "def all_secrets(self, n):\n    return ([x] for x in range(1, n + 1))\n"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watchdog, "seconds", 0.2)


# False proofs


def test_secrets_on_both_sides_of_63_bits_stay_exact(tmp_path):
    methods = (
        "def all_secrets(self, n):\n    return ([(1 << top) + low] for top in (62, 63) for low in (0, 1))"
    )
    changes = "[rng.integers(1, n + 1)]", "[2**63 + 1]", "int(secret[0] <= query)", "secret[0] & query"
    referee, _ = converse(given(halving(tmp_path, methods, *changes), [2**63 + 1], n=2), "? 1")
    assert analyse(referee.judge.transcript).count.tolist() == [4, 2]


@pytest.mark.parametrize("secret", [2, 3])
def test_a_list_that_lacks_a_secret_is_the_files_mistake(tmp_path, secret):
    referee, _ = converse(given(halving(tmp_path, LISTS.replace("n + 1", "n")), [secret], n=3), "? 1")
    with pytest.raises(PluginError, match="at N = 3, all_secrets of halving leaves out the secret 3"):
        analyse(referee.judge.transcript)


def test_a_subclass_with_other_rules_loses_the_deduction_and_fast_paths_of_the_old(tmp_path):
    source = """
        from engine.problems.and_password import AndPassword
        class Other(AndPassword):
            {}
        """
    changed = written(
        tmp_path / "a.py", source.format("def reply(self, p, q): return p[q[0] - 1] | p[q[1] - 1]")
    )
    kept = written(tmp_path / "b.py", source.format("def query_limit(self, n): return 9"))
    knowledge = analyse(converse(given(changed, [1, 2, 3, 4]), "? 1 2")[0].judge.transcript)
    assert (knowledge.facts, knowledge.count.tolist()) == (None, [24, 12])
    assert analyse(converse(given(kept, [1, 2, 3, 4]), "? 1 2")[0].judge.transcript).facts is not None
    assert ["all-pairs" in find_problem(file).solvers for file in (changed, kept)] == [False, True]


def test_a_file_that_takes_a_bundled_name_gets_none_of_its_solvers(tmp_path):
    assert list(find_problem(halving(tmp_path, "", '"halving"', '"zamboni"')).solvers) == ["bisect"]


def test_a_problem_keeps_its_rules_in_a_worker_after_its_file_is_edited(tmp_path):
    sent = pickle.dumps(find_problem(halving(tmp_path)))
    halving(tmp_path, "", "return 70", "return 1 / 0")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).query_limit(5))"
    assert (
        subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True).stdout.strip() == b"70"
    )


def test_with_n_hidden_no_size_is_listed_once_the_secrets_are_too_many(tmp_path):
    methods = """
        n_is_hidden = True
        def all_secrets(self, n):
            assert n < 400
            return [[x] for x in range(1, n + 1)]
        """
    assert list(find_problem(halving(tmp_path, methods, "2, 100", "2, 10**5")).solvers) == ["bisect"]


# The right party


@pytest.mark.parametrize(
    "stuck", ["while True: pass", pytest.param("__import__('time').sleep(600)", marks=on_unix)]
)
def test_a_reply_that_never_returns_is_the_files_mistake(tmp_path, impatient, stuck):
    file = halving(tmp_path, "", "return int(secret[0] <= query)", stuck)
    case, words = (
        given(file, [1], n=5),
        r"not in the player: halving\.py, line 18: it was still running after",
    )
    with pytest.raises(PluginError, match=words):
        play(case)
    with pytest.raises(PluginError, match=words):
        outcome_of(case, "print('? 1', flush=True); input(); input()")


@pytest.mark.parametrize(
    "stuck",
    [
        "secret_shape = shapes.Row(1, lambda n: next(x for x in iter(int, 1) if x))",
        "@property\ndef secret_shape(self):\n    while True: pass",
    ],
)
def test_so_is_a_shape_that_never_returns(tmp_path, impatient, stuck):
    with pytest.raises(PluginError, match=r"halving\.py, (line \d+|in \S+): it was still running"):
        Case.draw(find_problem(halving(tmp_path, stuck, "def random_secret", "def unused")), 5, 1)


def test_waiting_for_the_rest_of_a_move_is_not(tmp_path, impatient):
    file = halving(tmp_path, "def read_answer(self, n, line):\n    return line.integers(1)")
    assert outcome_of(
        given(file, [1], n=5), "import time; print('!', flush=True); time.sleep(0.8); print(1)"
    ).accepted


@pytest.mark.parametrize("reads", ["input()", "sys.stdin.readline()", "sys.stdin.buffer.read()"])
def test_a_solution_is_not_taken_for_a_problem(tmp_path, reads):
    with pytest.raises(PluginError, match=r"sol\.py reads its input as it loads, so it is a solution"):
        find_problem(written(tmp_path / "sol.py", f"import sys\nn = int({reads})"))


def test_a_history_rule_applies_even_while_it_is_empty(tmp_path):
    judge = Judge(given(halving(tmp_path, NO_REPEATS), [1], n=5), None)
    judge.ask(2)
    with pytest.raises(Fault, match="asked before"):
        judge.ask(2)


@pytest.mark.parametrize(
    ("reply", "seen"),
    [
        ("np.bool_(secret[0] <= query)", "1"),
        ("[secret[0]] * (secret[0] <= query)", "'37'"),
        ("str(int(secret[0] <= query))", "'1'"),
    ],
)
def test_a_reply_has_one_type_under_run_and_solve(tmp_path, reply, seen):
    file = halving(tmp_path, "", "int(secret[0] <= query)", reply, "== 1", f"== {seen}")
    record = play(given(file, [37], n=100))
    judges, players = sides_of(record, tmp_path)
    assert record.outcome.accepted
    assert invoked("solve", file, "--seed", 0, stdin=judges).stdout == players


@pytest.mark.parametrize(
    "change", [("return [low]", "return map(int, 'x')"), ("yield middle", "yield (1 // 0 for _ in 'x')")]
)
def test_a_lazy_move_that_fails_is_the_solvers_error(tmp_path, change):
    outcome = play(given(halving(tmp_path, "", *change), [1], n=5)).outcome
    assert (outcome.verdict, "halving.py" in outcome.message) == (Verdict.RUNTIME_ERROR, True)


def test_a_solver_that_calls_a_faulty_rule_is_not_blamed(tmp_path):
    file = halving(tmp_path, LISTS, "int(secret[0] <= query)", "1 // 0")
    with pytest.raises(PluginError, match=r"halving\.py, line 18: ZeroDivisionError"):
        play(given(file, [1], n=4), "most-informative")


def test_methods_take_keywords_and_a_patterns_mistake_has_its_line(tmp_path):
    methods = """
        def patterns(self):
            return {"random": lambda n, rng: self.random_secret(n, rng=rng), "odd": lambda n, rng: 1 / 0}
        """
    problem = find_problem(halving(tmp_path, methods))
    assert play(Case.draw(problem, 9, 1)).outcome.accepted
    with pytest.raises(PluginError, match=r"halving\.py, line 21: ZeroDivisionError"):
        Case.draw(problem, 9, 1, "odd")


@pytest.mark.parametrize(
    ("read", "used"), [("{'at': line.integer(1, n)}", "query['at']"), ("line.integer(1, n) - 1", "query + 1")]
)
def test_a_query_may_be_read_into_anything(tmp_path, read, used):
    problem = find_problem(
        halving(tmp_path, LISTS, "return line.integer(1, n)", f"return {read}", "<= query", f"<= {used}")
    )
    save_run(play(Case.given(problem, [1], n=4), "bisect"), tmp_path / "run.json")
    transcript = open_run(tmp_path / "run.json", problem).transcript
    assert ([transcript.line(step) for step in (1, 2)], analyse(transcript).count.tolist()) == (
        ["? 2", "? 1"],
        [4, 2, 1],
    )


def test_a_file_imports_a_module_beside_it_and_follows_its_edits(tmp_path):
    file = halving(
        tmp_path, "", "import numpy as np", "import halving_limit", "return 70", "return halving_limit.LIMIT"
    )
    for limit in 7, 88:
        helper = written(tmp_path / "halving_limit.py", f"LIMIT = {limit}")
        os.utime(helper, (limit, limit))
        assert find_problem(file).query_limit(5) == limit


def test_a_wrong_chain_is_blamed_on_its_links():
    outcome = converse(given("zamboni", [7, 4, 1, 8, 5, 3, 6, 2]), "! 2 6 3 5 8 1 7 4")[0].outcome
    assert outcome.message.endswith(": 1 and 7 are not neighbours")


# Nothing lost


def test_runs_of_a_vast_n_or_of_a_secret_of_any_length_reopen(tmp_path):
    vast = play(Case.draw(find_problem(halving(tmp_path, "", "2, 100", "2, 10**18")), 10**10, 1))
    subset = "[x for x in range(n) if rng.random() < 0.5]"
    problem = find_problem(
        halving(tmp_path, "", "[rng.integers(1, n + 1)]", subset, "secret[0] <= query", "query in secret")
    )
    cases = [Case.draw(problem, 9, seed) for seed in range(5)]
    for record in vast, *(converse(case, problem.answer_line(case.secret))[0].whole for case in cases):
        save_run(record, tmp_path / "run.json")
        assert open_run(tmp_path / "run.json", record.case.problem).outcome.accepted


@pytest.mark.parametrize(
    "command",
    [
        "run {0} --n 5 --save {0}",
        "stress {0} --save {1} -- {1}",
        "judge {0} --n 5 --secret-file {1} --save {1}",
    ],
)
def test_no_output_overwrites_an_input(tmp_path, command):
    files = halving(tmp_path), written(tmp_path / "one.py", "1")
    with pytest.raises(QueryscopeError, match="this command reads it"):
        invoked(*command.format(*files).split())


@on_linux
def test_a_run_is_saved_although_its_problems_file_has_a_name_that_is_not_utf8(tmp_path):
    file = Path(halving(tmp_path, "", "return [low]", "return 1 / 0")).rename(
        tmp_path / os.fsdecode(b"p\xff.py")
    )
    case = given(str(file), [1], n=4)
    save_run(play(case, "bisect"), tmp_path / "run.json")
    assert r"p\xff.py, line" in open_run(tmp_path / "run.json", case.problem).outcome.message


def test_what_a_file_prints_stays_out_of_results_and_does_not_flood_check(tmp_path):
    file = halving(
        tmp_path, "", "return int(secret", "print('debug')\n        return int(secret", "2, 100", "2, 4"
    )
    invoked("run", file, "--n", 4, "--save", tmp_path / "run.json")
    assert json.loads(invoked("replay", tmp_path / "run.json", "--problem", file, "--json").stdout)["judged"]
    assert invoked("check", file).output.count("debug") == 1


@on_linux
def test_a_full_or_closed_stdout_is_no_verdict():
    command = [CLI, "run", "sorting", "--n", "3"]
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
        helped = subprocess.run([CLI, "--help"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (helped.returncode, helped.stderr) == (2, "error: [Errno 28] No space left on device\n")
    assert (done.returncode, done.stderr) == (2, "error: cannot write to stdout: No space left on device\n")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_judge_ends_although_its_player_never_reads():
    command = [CLI, "judge", "lost-tree", "--n", "2000", "--query-limit", "30"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as judge:
        judge.stdin.write(b"? 1\n" * 31)
        judge.stdin.close()
        assert judge.wait(120) == 1
        assert b"query-limit" in judge.stderr.read()


# check


@pytest.mark.parametrize(
    ("methods", "check", "words"),
    [
        ("query_marker = answer_marker = ''", "queries", "reads as the answer"),
        ("answer_marker = '?'", "queries", "reads as the answer"),
        ("def read_query(self, n, line):\n    raise Fault('never')", "queries", "no legal query was found"),
        ("def oracle(self, secret):\n    return lambda query: 7", "fast paths", "oracle differs"),
        (
            "def replies(self, secrets, query):\n    return secrets[:, 0] < query",
            "fast paths",
            "replies differs",
        ),
        ("def skim_query(self, n, line):\n    return 1", "fast paths", "skim_query differs"),
        ("def unpack(self, n, packed):\n    return 1", "fast paths", "pack or unpack differs"),
        ("def reveals(self, query, reply):\n    return [(1, query)]", "queries", "not true of the secret"),
        ("def opening(self, n):\n    return f'9 {n}'", "opening", "write read_opening"),
        ("def is_correct(self, secret, answer):\n    return True", "answers", "right for every secret"),
        (
            "secret_shape = shapes.Permutation()\nrandom_secret = Problem.random_secret\n"
            "def is_correct(self, secret, answer):\n    return True",
            "answers",
            "right for every secret",
        ),
        (
            "def random_public(self, n, rng):\n    return [0] * rng.integers(9)",
            "opening",
            "write read_opening",
        ),
    ],
)
def test_check_catches(tmp_path, methods, check, words):
    with pytest.raises(QueryscopeError, match=words):
        dict(checks(find_problem(halving(tmp_path, methods))))[check]()


@pytest.mark.parametrize(
    ("method", "result"),
    [
        ("all_queries", "None"),
        ("all_secrets", "5"),
        ("secret_count", "[2]"),
        ("patterns", "['random']"),
        ("history_rule", "5"),
        ("read_opening", "5"),
        ("describe_mistake", "None"),
        ("named_items", "None"),
        ("named_items", "['1']"),
        ("reveals", "None"),
        ("reveals", "(1, 2)"),
    ],
)
def test_a_result_of_the_wrong_form_is_reported_with_its_line(tmp_path, method, result):
    problem = find_problem(halving(tmp_path, f"def {method}(self, *arguments):\n    return {result}"))
    with pytest.raises(PluginError, match=rf"halving\.py, line 19: {method} must return"):
        [check() for _, check in checks(problem)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("refusal = -1", "refusal must be a text"),
        ("query_marker = None", "must be texts"),
        ("secret_shape = shapes.Row(1, 1e9)", "line 19: .* whole number or a function of N"),
        ("secret_shape = shapes.Text(['a', 'b'])", "line 19: .* one text"),
        ("secret_shape = shapes.Row(0, length=lambda n: n / 2)", "is 1.0, not a whole number"),
        ("secret_shape = shapes.Grid(rows=lambda n: 1 // 0)", "line 19: ZeroDivisionError"),
        ("secret_shape = shapes.Row(5)", "5..2, and there are none"),
        ("secret_shape = shapes.Row(0, 2**64)", "write random_secret"),
        ("secret_shape = shapes.SparseGrid(marks=5)", "cannot mark 5 of 4 squares"),
    ],
)
def test_a_wrong_declaration_is_the_files_mistake(tmp_path, line, words):
    with pytest.raises(PluginError, match=words):
        Case.draw(
            find_problem(halving(tmp_path, line, *["def random_secret", "def unused"] * ("shape" in line))),
            2,
            1,
        )


def test_reveals_gets_a_reply_as_a_solver_does_and_is_checked_through_a_run(tmp_path):
    methods = """
        def read_reply(self, query, line):
            return line.integer() == 1
        def reveals(self, query, reply):
            return [(1, 1)] * (reply is True and query == 1)
        """
    record = play(given(halving(tmp_path, methods), [1], n=4))
    assert analyse(record.transcript).revealed.tolist() == [[2, 1, 1]]
    changing = methods + "def next_state(self, secret, query):\n            return [1]"
    record = converse(given(halving(tmp_path, changing), [3], n=4), "? 2\n? 1")[0].record
    with pytest.raises(Fault, match="reveals says 1 1 after"):
        check_revealed(record.case, record.transcript)


def test_check_passes_an_answer_that_is_n_and_a_vast_n(tmp_path):
    answers_n = halving(
        tmp_path,
        "def answer_for(self, secret):\n    return [len(secret)]",
        "[rng.integers(1, n + 1)]",
        "[0] * n",
        "2, 100",
        "2, 10**9",
    )
    results = {name: check() for name, check in checks(find_problem(answers_n)) if "solver" not in name}
    assert "too long to try" in results["secrets"]
    results = {
        name: check() for name, check in checks(find_problem(halving(tmp_path, "", "2, 100", "2, 10**9")))
    }
    assert results["solver bisect"].endswith("up to N = 1000000000")


@pytest.mark.parametrize("launcher", ["command_line", "window"])
def test_ctrl_c_while_a_command_starts_is_quiet(launcher):
    code = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Interrupting:
    def find_spec(self, name, *rest):
        if name == "numpy":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError  # as a library written in C does
sys.meta_path.insert(0, Interrupting())
from resources.launchers import {launcher}
{launcher}()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
