import importlib
import inspect
import json
import pickle

import numpy as np
import pytest

import engine
from engine import Case, Fault, Line, QueryscopeError, Verdict, find_problem, play
from engine.judge import Judge
from engine.problems.and_password import AndPassword
from engine.problems.passcode import Passcode
from engine.problems.zamboni import Zamboni
from tests.release1.places import FILES, KEPT, kept

PUBLIC = kept("names.json")["public"]


@pytest.fixture
def lamps():
    problem = find_problem(str(FILES / "every_method.py"))
    problem.used.clear()
    return problem


@pytest.mark.parametrize("path", PUBLIC)
def test_a_public_name_keeps_its_place_its_members_and_their_parameters(path):
    module, _, name = path.rpartition(".")
    found = getattr(importlib.import_module(module), name)
    assert (
        module.startswith("gui")
        or name in ("Judge", "AndPassword", "Zamboni", "Passcode")
        or (getattr(engine, name) is found and name in engine.__all__)
    )
    for member, parameters in PUBLIC[path].items():
        value = getattr(found, member) if member else found
        if parameters is not None:
            now = list(inspect.signature(value).parameters)
            assert [word for word in now if word in parameters] == parameters, member


def test_a_solver_plays_through_a_files_fast_paths(lamps):
    record = play(Case.given(lamps, [1, 0]), "bare-numbers")
    assert list(record.transcript) == [({"lamp": 1}, "on"), ({"lamp": 2}, "off")]
    assert (record.outcome.answer, record.limit, record.player) == (("lit", 1), 3, "bare-numbers")
    assert record.transcript.packed() == b"\1\2"
    assert lamps.used >= {"check_query", "oracle", "pack", "unpack"}


def test_a_files_defaults_patterns_and_sizes_are_used(lamps):
    record = play(Case.draw(lamps, 60, 1, "all-on", unlimited=True), unlimited=True)
    assert (record.player, record.outcome.answer, record.limit) == ("backwards", ("dark", 0), None)
    assert record.outcome.accepted
    assert lamps.counting_bound(9) == 9
    with pytest.raises(QueryscopeError, match="a lamp is 0 or 1"):
        Case.given(lamps, [1, 2])
    with pytest.raises(QueryscopeError, match="2 to 30"):
        Case.draw(lamps, 31, 1)


def test_the_generic_solver_chooses_among_a_files_queries(lamps):
    assert play(Case.draw(lamps, 3, 1), "most-informative").outcome.accepted
    assert lamps.used >= {"all_queries", "replies"}


def test_replay_uses_a_files_deduction_and_rival(cli, lamps):
    file = KEPT / "runs" / "problem-file-large.json"
    facts = json.loads(cli("replay", file, "--problem", lamps.source, "--step", 2, "--json").stdout)
    differing = np.flatnonzero(np.array(facts["secret"]) != facts["rival"]).tolist()
    assert (facts["consistent"], facts["determined"], differing) == (2**18, False, [17])
    assert "deduce" in lamps.used


def test_the_judge_keeps_to_a_files_markers_history_and_refusal(lamps):
    judge = Judge(Case.given(lamps, [1, 0, 1]), 4)
    assert judge.opening == "3 4\nlamps ready"
    assert [judge.hear(line) for line in ("ask lamp 1", "ask lamp 2", "ask lamp 2")] == ["on", "off", "no"]
    assert (judge.outcome.verdict, judge.outcome.rejected) == (Verdict.INVALID_OUTPUT, "ask lamp 2")
    assert "the same lamp twice running" in judge.outcome.message


def test_the_judge_skims_a_line_where_a_file_can(tmp_path):
    source = (FILES / "every_method.py").read_text().replace("return NoRepeat()", "return None")
    (tmp_path / "skims.py").write_text(source)
    problem = find_problem(str(tmp_path / "skims.py"))
    assert Judge(Case.given(problem, [1, 0]), None).hear("ask lamp 1") == "on"
    assert "skim_query" in problem.used


@pytest.mark.parametrize("name", ["own_helpers", "subclass", "every_method"])
def test_a_file_plays_and_pickles(name):
    problem = pickle.loads(pickle.dumps(find_problem(str(FILES / f"{name}.py"))))
    case = pickle.loads(pickle.dumps(Case.draw(problem, 3, 2)))
    record = play(case)
    assert (record.outcome.verdict, len(record.transcript), record.limit) == (
        Verdict.ACCEPTED,
        3,
        problem.query_limit(3),
    )


def test_a_subclass_of_a_bundled_problem_gives_its_own_replies():
    record = play(Case.given(find_problem(str(FILES / "subclass.py")), [2, 1, 3]))
    assert record.transcript.replies == [100, 102, 101]


def test_a_file_with_helpers_of_its_own_passes_check(cli):
    done = cli("check", FILES / "own_helpers.py")
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("make", [AndPassword, lambda: find_problem("and-password")], ids=["bare", "found"])
def test_a_script_calls_every_method(make):
    problem, secret = make(), (2, 1, 3)
    assert (problem.query_limit(3), problem.secret_count(3), problem.reply_count(3)) == (5120, 6, 3)
    assert sorted(problem.random_secret(3, np.random.default_rng(1))) == list(problem.values(3)) == [1, 2, 3]
    assert problem.read_query(3, Line("1 3")) == problem.parse_query(3, "1 3") == (1, 3)
    assert problem.check_query(3, [1, 3]) == problem.skim_query(3, "? 1 3") == (1, 3)
    assert problem.unpack(3, problem.pack((1, 3))) == (1, 3)
    assert problem.reply(secret, (1, 3)) == problem.oracle(secret)((1, 3)) == 2
    assert problem.replies(np.array([secret, (1, 2, 3)]), (1, 3)).tolist() == [2, 1]
    assert problem.answer_for(secret) == problem.read_answer(3, Line("2, 1, 3")) == secret
    assert problem.is_correct(secret, secret) and not problem.is_correct(secret, (1, 2, 3))
    assert (len(list(problem.all_secrets(3))), list(problem.all_queries(3))) == (6, [(1, 2), (1, 3), (2, 3)])
    assert list(problem.patterns()["reversed"](3, None)) == [3, 2, 1]
    assert (problem.opening(3), problem.write_query((1, 3))) == ("3", "1 3")
    assert (problem.query_line((1, 3)), problem.answer_line(secret)) == ("? 1 3", "! 2 1 3")
    assert (problem.expand_shorthand(3, "1 3"), problem.history_rule(3)) == ("1 3", None)
    assert (problem.secret_length(3), len(problem.some_answer(3)), problem.counting_bound(3)) == (3, 3, 2)
    assert (problem.largest_n(False), problem.answers_with_the_secret(3)) == (2048, True)
    assert "AND" in problem.rules()
    assert problem.solvers["all-pairs"].takes(3)
    with pytest.raises(Fault, match="1 appears twice"):
        problem.check_secret(3, (1, 1, 2))
    transcript = play(Case.given(problem, secret), "all-pairs").transcript
    assert problem.deduce(transcript, None).steps == len(transcript)
    nothing = transcript.part(0, 0)
    assert sorted(problem.find_rival(nothing, secret, problem.deduce(nothing, None))) == [1, 2, 3]


@pytest.mark.parametrize("kind", [AndPassword, Zamboni, Passcode])
def test_a_bundled_class_plays_bare_and_pickles_when_found(kind):
    assert play(Case.draw(kind(), 6, 1)).outcome.accepted
    assert isinstance(pickle.loads(pickle.dumps(find_problem(kind.name))), kind)


def test_a_script_drives_the_judge():
    case = Case(find_problem("and-password"), 3, (2, 1, 3), 0)
    judge = Judge(case, 4, keep_transcript=True)
    assert (judge.opening, judge.ask((1, 2)), judge.hear("?1 3")) == ("3", 0, "2")
    with pytest.raises(Fault, match="query 3"):
        judge.ask((1, 1))
    move = judge.read("? 2 3")
    assert (move.is_answer, move.value, judge.count, judge.make(move), judge.count) == (
        False,
        (2, 3),
        2,
        1,
        3,
    )
    assert (judge.case, judge.limit, judge.outcome, len(judge.warnings)) == (case, 4, None, 1)
    judge.answer([2, 1, 3])
    judge.end(Verdict.IDLE, "too late")
    assert (judge.outcome.verdict, judge.outcome.answer) == (Verdict.ACCEPTED, (2, 1, 3))

    resumed = Judge(case, 3)
    resumed.resume(judge.transcript)
    with pytest.raises(Fault) as refused:
        resumed.ask((1, 2))
    resumed.reject(refused.value, "? 1 2")
    assert (resumed.count, resumed.outcome.verdict) == (3, Verdict.QUERY_LIMIT)


def test_a_line_is_read_from_left_to_right():
    line = Line("go 1,2 3 4 5 and more")
    line.also_split_on(",")
    assert (line.peek(), line.word("go"), line.integer(1, 1), line.integers(2)) == ("go", "go", 1, (2, 3))
    assert (line.array(2, 0, 9).tolist(), line.remaining) == ([4, 5], 2)
    with pytest.raises(Fault):
        line.end()
    line.warn("odd")
    assert (line.rest(), line.warnings) == (["and", "more"], ["odd"])
