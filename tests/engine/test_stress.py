import json
import signal
import subprocess
from pathlib import Path

from engine import Verdict, find_problem
from engine.experiments import stress
from engine.experiments.pool import all_cores
from engine.experiments.stress import Stress
from engine.files.runs import open_run
from engine.limits import Limits
from engine.player import Player
from engine.problems.and_password import AndPassword
from tests.helpers import CLI, EXAMPLES, GUESS, cli, eventually, written
from tests.programs import BRIEF, on_unix

AMPLE_SECONDS = 3600  # the search ends at its smallest failure, so the clock plays no part


def report_of(problem, solver, until=lambda report: False, queries=None):
    hunt = Stress(find_problem(problem), Player(solver), Limits(queries=queries), AMPLE_SECONDS, 1)
    for report in hunt.run(1):
        if until(report):
            break
    return hunt.report


def guess_with(tmp_path, before, after):
    return written(tmp_path / "guess.py", Path(GUESS).read_text().replace(before, after))


def test_the_faulty_example_fails_at_4_and_the_run_is_saved(tmp_path):
    program = EXAMPLES / "and_password_faulty.py"
    done = cli(
        "stress",
        "and-password",
        "--seconds",
        AMPLE_SECONDS,
        "--json",
        "--save",
        tmp_path / "run",
        "--",
        program,
    )
    found = json.loads(done.stdout)
    assert (done.returncode, found["verdict"], found["secret"]) == (1, "wrong-answer", [1, 2, 3, 4])
    assert [subtask["points"] for subtask in found["subtasks"]] == [0, 0, 0]
    assert len(open_run(tmp_path / "run").transcript) == found["queries"] == 6


def test_a_failure_is_reduced_and_scored_by_subtask(monkeypatch, no_workers):
    monkeypatch.setattr(stress, "EXHAUSTIVE_SECRETS", 24)
    monkeypatch.setattr(AndPassword, "max_n", 63)
    report = report_of("and-password", "all-pairs", queries=300)
    assert (report.failure.record.case.n, report.failure.record.outcome.verdict) == (26, Verdict.QUERY_LIMIT)
    assert [score.points for score in report.scores()] == [30, 0, 0]
    assert "Score: 30 of 100." in report.lines()


def test_a_fault_at_one_awkward_size_is_found(tmp_path, no_workers):
    report = report_of(guess_with(tmp_path, "return [low]", "return [low + (n == 1025)]"), "bisect")
    assert report.failure.record.case.n == 1025


def test_with_no_failure_it_says_what_was_tried_and_which_wins_were_lucky(tmp_path, no_workers):
    report = report_of(GUESS, "bisect", until=lambda report: report.stages["random secrets"])
    text = "\n".join(report.lines())
    assert (report.failure, report.lucky_wins) == (None, 0)
    assert "No failure found." in text
    assert "Every secret was tried up to N = 16. Sizes reached N = 1000000." in text
    assert f"Worst count: {report.worst.used.queries} queries of {report.worst.record.limit} allowed" in text

    report = report_of(guess_with(tmp_path, "while low < high", "while False"), "bisect")
    assert (
        "Only lucky: 1 win where another secret fitted every reply too, the first at N = 2, secret 1."
        in report.lines()
    )


def test_a_run_that_outlasts_the_budget_is_seen_to_its_verdict(tmp_path):
    program = Player.of_program([written(tmp_path / "spins.py", "while True: pass")]).built()
    hunt = Stress(find_problem("zamboni"), program, Limits(seconds=BRIEF), 0.01, 1)
    *_, report = hunt.run(1)
    assert report.failure.record.outcome.verdict is Verdict.TIME_LIMIT


@on_unix
def test_ctrl_c_reports_what_was_tried(tmp_path):
    reached = tmp_path / "reached"
    solution = (EXAMPLES / "zamboni.py").read_text()
    tally = f"open({str(reached)!r}, 'a').write('x')\n"
    command = [
        CLI,
        "stress",
        "zamboni",
        "--seconds",
        "600",
        "--",
        written(tmp_path / "tallied.py", tally + solution),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: reached.exists() and len(reached.read_text()) > 2 * all_cores())
        finally:
            process.send_signal(signal.SIGINT)
        assert "No failure found" in process.communicate(timeout=60)[0]
    assert process.returncode == 130
