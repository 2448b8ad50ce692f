import json
import os
import pickle

import pytest

from engine import Case, QueryscopeError, Verdict, find_problem, play
from engine.disk import writing
from engine.experiments.sweep_file import open_sweep
from engine.files import runs
from engine.files.exports import export_interaction, export_test_input
from engine.files.formats import RUN, SWEEP, VERSIONS, is_sweep
from engine.files.runs import open_run, save_run
from engine.files.secrets import case_from_text, read_secret_file
from engine.knowledge.analysis import analyse
from engine.record import BY_HAND, Record
from tests.helpers import DATA, GUESS, judged


def record_of(judge):
    return Record(judge.case, BY_HAND, judge.limit, judge.transcript, outcome=judge.outcome)


def altered(tmp_path, change):
    saved = json.loads((DATA / "run_v1.json").read_text())
    change(saved)
    (tmp_path / "run.json").write_text(json.dumps(saved))
    return tmp_path / "run.json"


@pytest.mark.parametrize("name", ["and-password", "zamboni", "passcode", GUESS])
def test_a_run_comes_back_as_it_was_saved(tmp_path, name):
    problem = find_problem(name)
    record = play(Case.draw(problem, 12, 1), problem.textbook_solver)
    record.notes.stderr.append((2, "é\n"))
    save_run(record, tmp_path / "run.json")
    opened = open_run(tmp_path / "run.json", problem if name == GUESS else None)
    assert (opened.case, opened.outcome, opened.limit) == (record.case, record.outcome, record.limit)
    assert (opened.transcript.packed(), opened.transcript.replies) == (
        record.transcript.packed(),
        record.transcript.replies,
    )
    for part in "reasons", "phases", "stderr":
        assert getattr(opened.notes, part) == getattr(record.notes, part)
    assert repr(opened.notes.beliefs) == repr(record.notes.beliefs)


@pytest.mark.parametrize("last", [[], ["? 1 1"], ["! 1 2 3"], [f"! 1 2 {10**30}"], ["! 1 2 " + "9" * 5000]])
def test_however_a_run_ended_it_can_be_kept(tmp_path, last):
    record = record_of(judged("and-password", (2, 1, 3), ["? 1 2", *last]))
    save_run(record, tmp_path / "run.json")
    assert open_run(tmp_path / "run.json").outcome == record.outcome


@pytest.mark.parametrize("version", range(1, VERSIONS[RUN] + 1))
def test_every_version_of_a_run_opens(version):
    record = open_run(DATA / f"run_v{version}.json")
    assert (record.case.secret, record.player) == ((1, 4, 2, 5, 3), "binary-search")
    assert record.outcome.verdict is Verdict.ACCEPTED
    assert analyse(record.transcript).count[-1] == 1


@pytest.mark.parametrize("version", range(1, VERSIONS[SWEEP] + 1))
def test_every_version_of_a_sweep_opens(version):
    results = open_sweep(DATA / f"sweep_v{version}.jsonl")
    assert len(results.trials) == results.plan.total == 12
    assert results.sample("all-pairs").curve().most.tolist() == [6, 28, 8128]


def test_a_run_opens_without_its_solver_and_after_an_editor_saved_it(tmp_path):
    saved = json.loads((DATA / "run_v1.json").read_text()) | {"player": "long gone", "added later": 1}
    (tmp_path / "run.json").write_text(json.dumps(saved, indent=2), encoding="utf-8-sig", newline="\r\n")
    assert open_run(tmp_path / "run.json").player == "long gone"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda run: run["steps"][2].update(reply=9), r"the reply to query 3 is 9, but the judge gives \d"),
        (lambda run: run["steps"][1].update(query="? 01"), "query 2: expected 5 digits"),
        (lambda run: run["steps"][1].update(query="! 1 4 2 5 3"), "query 2 is an answer"),
        (
            lambda run: run["outcome"].update(answer=[1, 2, 3, 4, 5]),
            "marked accepted, but the judge gives wrong-answer",
        ),
        (lambda run: run["outcome"].update(answer=None), "has no answer"),
        (lambda run: run.update(limit=2), "query 3: the limit is 2 queries"),
        (lambda run: run.update(secret=[1, 4, 4, 5, 3]), "4 appears twice and 2 is missing"),
        (lambda run: run.update(n=2**31 - 1), "takes N from 2 to 10,000"),
        (lambda run: run.update(version=2), "version 2, newer than this Queryscope reads"),
        (lambda run: run.pop("version"), "damaged: it has no version"),
        (lambda run: run.pop("steps"), "damaged: .*`steps`"),
        (lambda run: run.update(n="five"), r"damaged: .*\$\.n"),
        (lambda run: run.update(phases=[[99, "late"]]), "damaged: a phase starts at query 99"),
        (lambda run: run.update(format="other"), "is not a saved run"),
    ],
)
def test_a_run_that_was_changed_is_refused(tmp_path, change, words):
    with pytest.raises(QueryscopeError, match=words):
        open_run(altered(tmp_path, change))


@pytest.mark.parametrize("read", [open_run, open_sweep])
@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[1]",
        b"\xff\xfe{",
        b'{"format": "queryscope-run", "vers',
        b'{"a":' * 100_000,
        pickle.dumps(print),
    ],
    ids=["empty", "a list", "binary", "cut short", "deep", "a pickle"],
)
def test_a_damaged_file_is_refused(tmp_path, read, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(QueryscopeError, match=r"is damaged|is not a saved"):
        read(tmp_path / "file")


@pytest.mark.parametrize("read", [open_run, open_sweep, read_secret_file])
def test_an_oversized_or_missing_file_is_refused(tmp_path, read):
    with pytest.raises(QueryscopeError, match=r"cannot read .*No such file"):
        read(tmp_path / "file")
    (tmp_path / "file").touch()
    os.truncate(tmp_path / "file", (runs.MAX_MEGABYTES + 1) * 2**20)
    with pytest.raises(QueryscopeError, match="is larger than"):
        read(tmp_path / "file")


def test_the_two_formats_are_told_apart():
    assert (is_sweep(DATA / "sweep_v1.jsonl"), is_sweep(DATA / "run_v1.json")) == (True, False)
    with pytest.raises(QueryscopeError, match="is a saved sweep, not a run"):
        open_run(DATA / "sweep_v1.jsonl")
    with pytest.raises(QueryscopeError, match="is not a saved sweep"):
        open_sweep(DATA / "run_v1.json")


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ('"version":1', '"version":2', "newer than"),
        ('"queries":28', '"queries":-1', "damaged: line 6"),
        ('"trial":2', '"trial":1', "line 4 repeats a trial"),
        ('"trials":2', '"trials":1000000', "its plan is impossible"),
    ],
)
def test_a_sweep_that_was_changed_is_refused(tmp_path, before, after, words):
    (tmp_path / "sweep").write_text((DATA / "sweep_v1.jsonl").read_text().replace(before, after))
    with pytest.raises(QueryscopeError, match=words):
        open_sweep(tmp_path / "sweep")


def test_a_sweep_cut_short_loses_only_its_last_trial(tmp_path):
    (tmp_path / "sweep").write_bytes((DATA / "sweep_v1.jsonl").read_bytes()[:-20])
    assert len(open_sweep(tmp_path / "sweep").trials) == 11


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (tmp_path / "file").write_text("old")
    with (
        pytest.raises(QueryscopeError, match=r"cannot write .*disk full"),
        writing(tmp_path / "file") as file,
    ):
        file.write(b"new")
        raise OSError("disk full")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("last", "ending"), [("! 2,1,3", ">! 2 1 3\n"), ("? 3 3", ">? 3 3\n<-1\n"), ("! 2", ">! 2\n"), ("", "")]
)
def test_the_interaction_export(tmp_path, last, ending):
    export_interaction(
        record_of(judged("and-password", (2, 1, 3), ["? 1 2", "? 1 3", last])), tmp_path / "out"
    )
    assert (tmp_path / "out").read_text() == "<3\n>? 1 2\n<0\n>? 1 3\n<2\n" + ending


@pytest.mark.parametrize(("name", "secret", "n"), [("zamboni", (2, 1), 2), (GUESS, (7,), 9)])
def test_an_exported_test_input_reads_back(tmp_path, name, secret, n):
    judge = judged(name, secret, n=n)
    export_test_input(record_of(judge), tmp_path / "in")
    assert case_from_text(judge.case.problem, read_secret_file(tmp_path / "in"), 0) == judge.case
