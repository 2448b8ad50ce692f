"""Reading packages, and grading their solutions."""

import csv
import json
import shutil
import stat
import zipfile
from itertools import permutations

import pytest

from engine import QueryscopeError, Verdict, find_problem
from engine.files.dialogues import open_dialogue
from engine.interactors import package_files
from engine.interactors.building import Source, build
from engine.interactors.packages import open_package
from engine.interactors.problem_suite import problem_suite
from engine.interactors.processes import called, run_to_end
from engine.interactors.reading import likely_size
from engine.interactors.recorder import Counts
from engine.interactors.selection import with_programs, with_tests
from engine.interactors.suite import Result
from engine.interactors.table import Table
from engine.verdict import Outcome
from tests.helpers import EXAMPLES, cli, written
from tests.packages import POLYGON, TESTS, folder_of, icpc_package, polygon_package
from tests.programs import need, on_unix

LEGACY = {
    "problem.yaml": "validation: custom interactive score\nvalidator_flags: a\nlimits: {memory: 64}",
    "output_validator/validate.py": None,
    "output_validators/only/validate.py": "pass",
}
VERDICTS = {"A": Verdict.ACCEPTED, "W": Verdict.WRONG_ANSWER, "T": Verdict.IDLE, "J": Verdict.JUDGE_ERROR}


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_an_icpc_package_is_graded_and_left_as_it_was(tmp_path):
    changes = {
        "output_validator/validate.py": None,
        "output_validator/__main__.py": "import game",
        "submissions/accepted/=notes.xyz": "",
        "data/secret/test_group.yaml": "output_validator_args: [hard, 2]",
    }
    package = icpc_package(tmp_path / "guess")
    (package / "output_validator/validate.py").rename(package / "output_validator/game.py")
    before = files_in(folder_of(package, changes))
    done = cli(
        "test", package, "--json", "--save", tmp_path / "runs", "--csv", tmp_path / "t.csv", "--jobs", 1
    )
    unbuilt, good, bad = json.loads(done.stdout)["solutions"]
    assert done.returncode == 1
    assert (unbuilt["as_expected"], unbuilt["error"]) == (
        False,
        "=notes.xyz is in no language that Queryscope builds",
    )
    assert (good["name"], good["verdict"]) == ("submissions/accepted/halving.py", "accepted")
    assert [
        (test["name"], test["n"], test["queries"], test["score"], test["message"]) for test in good["tests"]
    ] == [
        ("sample/1", 4, 2, 1, "found"),
        ("secret/large/1", 64, 5, 2.5, "found hard 2"),
        ("secret/large/2", 99, 6, 3, "found hard 2"),
        ("secret/small/1", 8, 4, 2, "found hard 2"),
    ]
    assert (bad["expected"], bad["verdict"], bad["as_expected"], len(bad["tests"])) == (
        "wrong-answer",
    ) * 2 + (True, 2)
    saved = open_dialogue(tmp_path / "runs/submissions/wrong_answer/one_by_one.py/secret/large/1.json")
    assert (saved.outcome.message, saved.test_text) == ("too many guesses hard 2", "64 50")
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    assert [row["queries"] for row in rows] == ["", "2", "5", "6", "4", "3", "20"]
    assert files_in(package) == before


def test_a_zipped_polygon_package_is_graded_with_its_checker(tmp_path):
    polygon_package(tmp_path / "in" / "guess")
    done = cli("test", shutil.make_archive(tmp_path / "guess", "zip", tmp_path / "in"), "--jobs", 1)
    assert done.returncode == 0
    assert "Guess: 2 tests, 2 s, 256 MB" in done.stdout
    assert "solutions/slow.py on 02: wrong answer over 4 guesses" in done.stdout
    assert "lacks 1 of its 3 tests" in done.stderr


def test_a_class_is_graded_on_a_problem(tmp_path):
    good = (EXAMPLES / "and_password.py").read_text()
    folder_of(tmp_path, {"ann/a.py": good, "bo/a.py": "input(); print('! 9')"})
    done = cli("test", "and-password", "--program", tmp_path, "--test", "random-8", "--json", "--jobs", 1)
    rows = [
        (each["name"], each["expected"], each["as_expected"]) for each in json.loads(done.stdout)["solutions"]
    ]
    assert (done.returncode, rows) == (1, [("ann/a.py", None, True), ("bo/a.py", None, False)])


@pytest.mark.parametrize("part", ['<tests><test points="5"/></tests>', '<groups><group name="1"/></groups>'])
def test_a_polygon_package_with_points_says_that_they_are_not_added_up(tmp_path, part):
    package = polygon_package(tmp_path, {"problem.xml": POLYGON.replace("</testset>", f"{part}</testset>")})
    assert "the points of its tests and groups are not added up" in open_package(package).notes


def test_a_problem_is_tested_on_its_patterns_awkward_sizes_and_subtasks():
    problem = find_problem("and-password")
    suite = problem_suite(problem)
    table = Table(suite, suite.limits, runs_all=True)
    assert {test.n for test in suite.tests} >= {*problem.awkward_sizes, problem.min_n, problem.max_n}
    assert {test.pattern for test in suite.tests if test.n == problem.max_n} == set(problem.patterns())
    row = next(row for row in table.rows if len(row.tests) == len(suite.tests))
    for index, test in enumerate(suite.tests):
        row.add(index, Result(Outcome(VERDICTS["AW"[test.n == problem.max_n]], ""), Counts()))
    assert (
        0
        < table.points(row)
        == sum(each.points for each in problem.subtasks if not each.covers(problem.max_n))
    )


def test_points_that_a_stop_may_have_cost_are_mentioned(tmp_path):
    done = cli("test", "and-password", "--jobs", "1", "--program", written(tmp_path / "a.py", "print('! 0')"))
    assert "may earn more points with --all" in done.stdout


@pytest.mark.parametrize(
    ("changes", "folder", "verdicts", "ran", "as_expected"),
    [
        ({}, "accepted", "AAAA", 4, True),
        ({}, "accepted", "AWAA", 2, False),
        ({}, "wrong_answer", "AAAA", 4, False),
        ({}, "wrong_answer", "AWTA", 2, True),
        ({}, "rejected", "AJWA", 2, False),
        ({}, "time_limit_exceeded", "WATA", 1, False),
        (LEGACY, "time_limit_exceeded", "WATA", 3, True),
        (LEGACY, "partially_accepted", "AAWA", 4, True),
        (LEGACY, "partially_accepted", "AAWW", 4, False),
        ({"submissions/submissions.yaml": "accepted: {permitted: [AC, WA]}"}, "accepted", "AWAA", 2, True),
        (
            {"submissions/submissions.yaml": "'*/{a,b}.py': {sample: {permitted: [AC]}}"},
            "rejected",
            "WAAA",
            1,
            False,
        ),
    ],
)
def test_a_row_meets_its_expectation_in_whatever_order_results_come(
    tmp_path, changes, folder, verdicts, ran, as_expected
):
    suite = open_package(icpc_package(tmp_path, changes | {f"submissions/{folder}/a.py": ""}))
    suite = with_programs(suite, [tmp_path / f"submissions/{folder}/a.py"])
    for order in permutations(range(4)):
        (row,) = Table(suite, suite.limits, runs_all=False).rows
        for test in order:
            row.add(test, Result(Outcome(VERDICTS[verdicts[test]], ""), Counts()))
        assert (sorted(row.results), row.as_expected) == (list(range(ran)), as_expected)


def test_the_legacy_layout_gives_its_limits_flags_and_notes(tmp_path):
    changes = {
        "data/secret/large/testdata.yaml": "output_validator_flags: b c\ngrading: custom",
        ".timelimit": "2.5",
    }
    suite = open_package(icpc_package(tmp_path, LEGACY | changes))
    assert (suite.limits.seconds, suite.limits.megabytes, suite.judge.path.name) == (2.5, 64, "only")
    assert [test.judge_arguments for test in suite.tests[:2]] == [("a",), ("a", "b", "c")]
    assert "its custom grader is not run" in suite.notes
    assert [test.name for test in with_tests(suite, ["large"]).tests] == ["secret/large/1", "secret/large/2"]


def test_a_solution_is_built_with_the_included_files_of_its_language(tmp_path):
    changes = {
        "include/cpp/main.cpp": "",
        "include/python3/main.py": "import sys, answer, tools.twice; sys.exit(tools.twice.of(answer.HALF))",
        "include/python3/tools/twice.py": "def of(x): return 2 * x",
        "submissions/accepted/a/README": "",
        "submissions/accepted/a/answer.py": "HALF = 21",
    }
    suite = open_package(icpc_package(tmp_path / "guess", changes))
    assert run_to_end(called(build(suite.solutions[0].source), [], tmp_path / "empty"), 10) == (42, "")
    assert "the files under include are added only to its own solutions" in suite.notes


def test_a_polygon_package_of_two_passes_needs_its_interactor_in_both(tmp_path):
    def with_runs(runs):
        text = POLYGON.replace("<judging>", '<judging run-count="2">')
        text = text.replace("</interactor>", f"{runs}</interactor>")
        return open_package(polygon_package(tmp_path, {"problem.xml": text}))

    suite = with_runs("<runs><run>1</run><run>2</run></runs>")
    assert (suite.passes, len(suite.notes)) == (2, 1)
    assert "does not say which passes" in with_runs("").notes[1]
    with pytest.raises(QueryscopeError, match="has a pass without its interactor"):
        with_runs("<runs><run>1</run></runs>")


def test_n_is_the_second_number_after_a_count_of_cases(tmp_path):
    changes = {f"data/{name}.in": f"1\n{text}" for name, text in TESTS.items()}
    assert likely_size(open_package(icpc_package(tmp_path, changes)).tests) == "second"


@pytest.mark.parametrize(
    ("make", "changes", "words"),
    [
        (icpc_package, {"problem.yaml": "name: Sum"}, "is not an interactive problem"),
        (icpc_package, {"output_validator/validate.py": None}, "has no interactor"),
        (icpc_package, dict.fromkeys(f"data/{name}.in" for name in TESTS), "has no tests"),
        (icpc_package, {"problem.yaml": None}, "is not a problem package"),
        (icpc_package, {"problem.yaml": "a: 1\n b: 2"}, "problem.yaml, line 2"),
        (icpc_package, {"problem.yaml": "limits: {memory: lots}"}, "limits.memory"),
        (icpc_package, {"problem.yaml": "[" * 9999}, "nest 20 deep"),
        (icpc_package, {"problem.yaml": "a: !!python/name:os.getcwd ''"}, "cannot read"),
        (icpc_package, {"problem.yaml": "a: !!bool maybe"}, "does not fit its tag"),
        (polygon_package, {"problem.xml": "<problem/>"}, "is not an interactive problem"),
        (polygon_package, {"problem.xml": "<a>" * 99_999}, "nest 20 deep"),
        (
            polygon_package,
            {"problem.xml": POLYGON.replace("tests/%02d<", "../%02d<")},
            "leads out of the package",
        ),
        (polygon_package, {"files/interactor.py": None}, "lacks its interactor"),
        (polygon_package, {"tests/01": None, "tests/02": None}, "has no tests: download the full package"),
    ],
)
def test_a_package_that_cannot_be_run_gets_a_sentence(tmp_path, make, changes, words):
    with pytest.raises(QueryscopeError, match=words):
        open_package(make(tmp_path, changes))


@on_unix
def test_a_link_may_lead_anywhere_inside_the_package_and_nowhere_else(tmp_path):
    package = icpc_package(tmp_path / "guess")
    (package / "data/secret/again").symlink_to("small")
    (package / "data/secret/circle").symlink_to(".")
    (package / "data/secret/lost.in").symlink_to("gone.in")
    suite = open_package(package)
    assert (len(suite.tests), len({test.identity for test in suite.tests})) == (5, 4)
    assert suite.notes[0].endswith("left out: data/secret/lost.in")
    (package / "data/secret/out.in").symlink_to(tmp_path)
    with pytest.raises(QueryscopeError, match=r"out\.in leads out of the package"):
        open_package(package)


@pytest.mark.parametrize(
    ("name", "link", "words"),
    [
        ("../out", False, "outside its folder"),
        ("C:\\out", False, "outside its folder"),
        pytest.param("out", True, "leads out of the package", marks=on_unix),
    ],
)
def test_a_zip_writes_nothing_outside_its_folder(tmp_path, name, link, words):
    with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
        member = zipfile.ZipInfo(name)
        member.external_attr = (stat.S_IFLNK if link else stat.S_IFREG) << 16
        archive.writestr(member, str(tmp_path))
    with pytest.raises(QueryscopeError, match=words):
        open_package(tmp_path / "p.zip")


def test_a_yaml_file_of_too_many_items_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(package_files, "MAX_ITEMS", 50)
    with pytest.raises(QueryscopeError, match="50 items"):
        open_package(icpc_package(tmp_path, {"problem.yaml": str(list(range(50)))}))


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(package_files, "MAX_FILES", 5)
    package = icpc_package(tmp_path / "guess")
    for path in package, tmp_path / shutil.make_archive(tmp_path / "guess", "zip", package):
        with pytest.raises(QueryscopeError, match="it may hold 5 files"):
            open_package(path)


@on_unix
@pytest.mark.parametrize(
    "files",
    [
        {"build": "printf '#!/bin/sh\\nexit {{status}}' > run; chmod +x run"},
        {"a.c": "int f(void); int main(void) { return f(); }", "b.c": "int f(void) { return {{status}}; }"},
    ],
    ids=["scripts", "sources"],
)
def test_a_folder_is_built_in_a_copy_with_its_constants(tmp_path, files):
    need("gcc")
    before = files_in(folder := folder_of(tmp_path / "judge", files))
    program = build(Source(folder, constants=(("status", "42"),)))
    assert run_to_end(called(program, [], tmp_path / "empty"), 10)[0] == 42
    assert files_in(folder) == before
