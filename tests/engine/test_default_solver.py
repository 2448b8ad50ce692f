import pytest

from engine import Case, find_problem, play
from engine.cli.list_problems import list_problems
from engine.problems.zamboni import Zamboni
from engine.registry import default_solver, find_solver


@pytest.mark.parametrize(
    ("problem", "n", "name"),
    [
        ("zamboni", 7, "most-informative"),
        ("zamboni", 8, "list-decoding"),
        ("zamboni", 165, "list-decoding"),
        ("zamboni", 166, "message-passing"),
        ("zamboni", None, "message-passing"),
        ("and-password", 8, "most-informative"),
        ("and-password", 9, "entropy"),
        ("passcode", 2, "constructed"),
    ],
)
def test_the_default_depends_on_n(problem, n, name):
    assert find_solver(find_problem(problem), None, n).name == name


def test_one_solver_plays_cases_of_several_sizes():
    assert default_solver(find_problem("zamboni"), 5, 30, 6).name == "list-decoding"


def test_a_run_names_its_default():
    assert play(Case.draw(find_problem("zamboni"), 9, 1)).player == "list-decoding"


def test_a_subclass_that_names_a_default_has_it_at_every_size():
    class Mine(Zamboni):
        default_solver = "insertion"

    assert default_solver(Mine(), 20).name == "insertion"


def test_the_list_of_problems_gives_the_sizes(capsys):
    list_problems()
    assert "most-informative up to N = 7, then list-decoding up to N = 165." in capsys.readouterr().out
