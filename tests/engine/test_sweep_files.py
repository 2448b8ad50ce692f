import csv
import json
import shutil

import pytest
from msgspec.structs import replace

from engine import QueryscopeError
from engine.experiments.sweep_csv import export_csv
from engine.experiments.sweep_file import open_sweep, save_sweep
from tests.helpers import EXAMPLES, written
from tests.programs import need
from tests.sweeps import in_process, made_up

pytestmark = pytest.mark.usefixtures("no_workers")


def sweep(*arguments):
    return in_process("sweep", *arguments)


def test_a_folder_of_programs_with_one_that_does_not_build_gives_the_table_and_the_report(tmp_path):
    need("g++")
    folder = tmp_path / "solutions"
    folder.mkdir()
    shutil.copy(EXAMPLES / "and_password.py", folder / "mine.py")
    written(folder / "broken.cpp", "int main( {")
    players = "--solver", "all-pairs", "--program", folder, "--pass", "mine.py", "--fail", "all-pairs"
    done = sweep("and-password", "--sizes", 40, "--trials", 1, "--more", 1, "--seed", 1, *players, "--json")
    facts = json.loads(done.stdout)
    slow, broken, mine = facts["solvers"]
    keys = "name", "growth", "worst", "worst_n", "first_over_limit", "failures", "trials"
    assert [slow[key] for key in keys] == ["all-pairs", None, 780, 40, None, 0, 2]
    assert (broken["name"], broken["trials"], "did not build" in broken["error"]) == ("broken.cpp", 0, True)
    assert facts["limit_report"]["separating"] == {"least": mine["worst"], "most": 779}


def test_a_solver_that_has_changed_starts_afresh_beside_its_earlier_trials(tmp_path):
    results = made_up({"all-pairs": {4: [99, 99], 5: [99]}, "two-probes": {4: [77, 77], 5: [77, 77]}})
    old, same = results.plan.solvers
    results.plan = replace(results.plan, solvers=(replace(old, revision=old.revision + 1), same))
    save_sweep(results, file := tmp_path / "sweep.jsonl")
    assert "all-pairs has changed since" in sweep("and-password", "--save", file).stderr
    rows = json.loads(sweep("and-password", "--save", file, "--json").stdout)["solvers"]
    assert [(row["name"], row["trials"], row["worst"]) for row in rows] == [
        (f"all-pairs (version {old.revision + 1})", 3, 99),
        ("two-probes", 4, 77),
        ("all-pairs", 4, 10),
    ]


@pytest.mark.parametrize("flag", ["--save", "--csv"])
@pytest.mark.parametrize("name", ["mine.py", "helper.py"])
def test_no_output_replaces_an_input(tmp_path, flag, name):
    written(tmp_path / "helper.py", "")
    mine = written(tmp_path / "mine.py", "import helper")
    before = (tmp_path / name).read_bytes()
    for way in ["--program", tmp_path], [mine]:
        with pytest.raises(QueryscopeError, match="this command reads it"):
            sweep("and-password", "--sizes", 4, flag, tmp_path / name, *way)
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--pass", "nobody"], "has no player 'nobody'"),
        (["--pass", "entropy", "--fail", "entropy"], "both to pass and to fail"),
        (["--at", 9], "not one of this sweep's sizes"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_before_the_trials(options, words):
    with pytest.raises(QueryscopeError, match=words):
        sweep("and-password", "--sizes", 2048, "--trials", 10_000, *options)


def test_names_stay_text_in_a_csv(tmp_path):
    names = ["a;=1+2;.py", 'é,"b"', "plain"]
    results, file = made_up({name: {8: [5]} for name in names}), tmp_path / "t.csv"
    export_csv(results, file)
    lines = file.read_text(encoding="utf-8").splitlines()
    assert [row["solver"] for row in csv.DictReader(lines)] == names
    assert (lines[0][:8], lines[1][:26], lines[3][:26]) == (
        "problem,",
        'and-password,"a;=1+2;.py",',
        "and-password,plain,random,",
    )
    export_csv(results, file, for_spreadsheet=True)
    assert file.read_bytes().startswith(b"\xef\xbb\xbfproblem,")
    assert "a;'=1+2;.py" in file.read_text(encoding="utf-8")


def test_a_small_file_with_a_huge_plan_opens_without_listing_its_trials(tmp_path):
    results = made_up({"a": {n: [1] if n == 5002 else [] for n in range(3, 5003)}})
    results.plan = replace(
        results.plan, solvers=(replace(results.plan.solvers[0], sizes=(5002,)),), trials=100_000
    )
    save_sweep(results, tmp_path / "sweep")
    opened = open_sweep(tmp_path / "sweep")
    assert (opened.count_pending(), next(opened.plan.keys()).n) == (99_999, 5002)


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ('"seconds":0.1', '"seconds":1e308', r"line 2: Expected `float` <= .* at `\$.seconds`"),
        ('"name":"b"', '"name":"a"', "its plan is impossible"),
        ('"sizes":null', '"sizes":[]', "its plan is impossible"),
        ('{"n":8,', '{"n":99,', "its plan is impossible"),
        ('"solver":"a"', '"solver":"c"', "not in the plan"),
    ],
)
def test_a_sweep_that_no_run_could_give_is_refused(tmp_path, before, after, words):
    save_sweep(made_up({name: {8: [5], 9: [6]} for name in "ab"}), file := tmp_path / "sweep")
    file.write_text(file.read_text().replace(before, after))
    with pytest.raises(QueryscopeError, match=words):
        open_sweep(file)
