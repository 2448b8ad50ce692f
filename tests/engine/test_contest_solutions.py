"""Solutions written for the original judges pass unchanged."""

import pytest

from engine import Case, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.run import start_run
from tests.helpers import DATA
from tests.programs import need

SIZES = {"tournament": 5, "prime_or_not": 100, "going_in_circles": 60, "guess": 1}
SOLUTIONS = sorted(path.name for path in (DATA / "contest").iterdir() if path.is_file())


@pytest.mark.parametrize("file", SOLUTIONS)
def test_a_contest_solution_is_accepted_with_no_warning(file):
    name, suffix = file.split(".")
    if suffix == "cpp":
        need("g++")
    rules = DATA / "protocols" / f"{name}.py"
    problem = find_problem(str(rules) if rules.exists() else name.replace("_", "-"))
    cases = min(3, problem.max_cases)
    case = Case.draw(problem, SIZES.get(name, 13), 1).first_of(cases)
    with start_run(case, Player.of_program([str(DATA / "contest" / file)]), Limits()) as run:
        outcome = run.finish()
    assert (outcome.verdict, outcome.warnings) == ("accepted", ()), outcome.message
    assert [record.outcome.accepted for record in run.record.records] == [True] * cases
