"""Every problem and solver gets these tests by being registered."""

from pathlib import Path

import pytest

from engine import Case, QueryscopeError, find_problem
from engine.checks import checks
from engine.checks.solvers import check_repeat, check_run
from engine.knowledge.listing import all_secrets
from engine.limits import Limits
from engine.player import Player
from engine.registry import find_solver, installed
from engine.run import start_run
from tests.helpers import EXAMPLES, GUESS, written

PROBLEMS = [
    *map(find_problem, ("and-password", "zamboni", "passcode")),
    find_problem(GUESS),
    find_problem(str(EXAMPLES / "or_permutation.py")),
]
# Past these sizes a run of the solver takes more than a few seconds.
LARGEST = {"all-pairs": 256, "pair-by-pair": 200, "elimination": 300, "list-decoding": 20}
# These take a tenth of a second even at N = 6, so they meet fewer of the small cases.
SLOW_TO_START = {"list-decoding", "message-passing"}
EVERY_SECRET_UP_TO = dict.fromkeys(SLOW_TO_START, 4) | {"entropy": 5, "most-informative": 5}
# The solver's own tests play these sizes, or an eighth or a quarter of them that is awkward in the same way.
COUNTED_ELSEWHERE = {
    "entropy": {255, 256, 1025, 1536, 2047, 2048},
    "message-passing": {513},
    "coin-weighing": {1000},
}

every_problem = pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
every_solver = pytest.mark.parametrize(
    ("problem", "solver"),
    [
        (problem, solver)
        for problem in PROBLEMS
        for solver in problem.solvers.values()
        if not solver.on_request
    ],
    ids=lambda value: value.name,
)


def sizes_of(problem, solver, sizes):
    largest = LARGEST.get(solver.name, problem.max_n)
    if (problem.name, solver.name) == ("or-permutation", "most-informative"):
        largest = 5  # it has no fast `replies`
    return [n for n in sizes if problem.min_n <= n <= largest and solver.takes(n)]


def within_limit(record):
    return len(record.transcript) <= record.case.problem.query_limit(record.case.n)


def wins(case, solver, unlimited=False):
    """As in a sweep, with nothing drawn."""
    with start_run(case, Player(solver.name), Limits(unlimited=unlimited), keep=False) as run:
        return run.finish().accepted


def test_every_bundled_module_loads():
    assert [failure for failure in installed().failures if "was skipped" in failure] == []
    assert list(installed().problems) == ["and-password", "passcode", "zamboni", *installed().gallery]
    assert len(installed().gallery) == 10


@every_problem
def test_the_rules(problem):
    assert all(check() for name, check in checks(problem) if not name.startswith("solver"))


@every_solver
def test_a_solver_has_a_header(problem, solver):
    assert solver.summary
    assert solver.bound


@every_solver
def test_every_small_secret(problem, solver):
    for n in sizes_of(problem, solver, range(EVERY_SECRET_UP_TO.get(solver.name, 6) + 1)):
        secrets = all_secrets(problem, n)
        for seed, secret in enumerate([] if secrets is None else secrets.tolist()):
            assert wins(Case(problem, n, tuple(secret), seed), solver)


@every_solver
def test_every_size_up_to_64(problem, solver):
    for n in sizes_of(problem, solver, range(1, 65, 4 if solver.name in SLOW_TO_START else 1)):
        assert wins(Case.draw(problem, n, n), solver)


@every_solver
def test_the_same_seed_gives_the_same_run_and_sound_knowledge(problem, solver):
    for n in sizes_of(problem, solver, (3, 5, 15, 32)):
        record = check_run(Case.draw(problem, n, 1), solver.name)
        check_repeat(record)
        assert record.case == Case.draw(problem, n, 1)


@every_solver
def test_every_pattern(problem, solver):
    n = sizes_of(
        problem,
        solver,
        range(7 if solver.name == "most-informative" else 13 if solver.name in SLOW_TO_START else 34),
    )[-1]
    for pattern in problem.patterns():
        assert within_limit(check_run(Case.draw(problem, n, 1, pattern), solver.name))


@every_solver
def test_the_awkward_and_the_largest_sizes(problem, solver):
    sizes = {*problem.awkward_sizes, LARGEST.get(solver.name, problem.max_n)}
    for n in sizes_of(problem, solver, sizes - COUNTED_ELSEWHERE.get(solver.name, set())):
        assert wins(Case.draw(problem, n, 1), solver, unlimited=solver.name in LARGEST)


@pytest.mark.parametrize(("name", "bound"), [("and-password", 1781), ("zamboni", 856), ("passcode", 2500)])
def test_the_counting_bound_at_the_largest_size(name, bound):
    problem = find_problem(name)
    assert problem.counting_bound(problem.max_n) == bound


def test_a_solver_refuses_a_size_that_it_does_not_take():
    with pytest.raises(QueryscopeError, match="all-ones takes only N = 3, 7, 15"):
        find_solver(find_problem("and-password"), "all-ones", 8)


@pytest.mark.parametrize(
    ("before", "after", "check", "words"),
    [
        ("rng.integers(1, n + 1)", "__import__('random').randint(1, n)", "secrets", "only from the rng"),
        ("rng.integers(1, n + 1)", "n + 1", "secrets", "not a secret"),
        ("line.integer(1, n)", "int(line.word())", "bad lines", "ValueError"),
        ('"odd" if', '"odd\\nnumber" if', "queries", "vary, so write read_reply"),
        ("for x in range(1, n + 1)", "for x in range(1, max(2, n))", "list of secrets", "leaves out"),
        ("return [low]", "return [1]", "solver bisect", "wrong-answer at N = 2"),
        ("(low + high) // 2", "low", "solver bisect", "over the limit"),
    ],
)
def test_the_checks_catch_a_mistake(tmp_path, before, after, check, words):
    source = Path(GUESS).read_text().replace(before, after)
    source = source.replace(
        "    def reply(", "    def all_queries(self, n):\n        return ['parity']\n\n    def reply("
    )
    with pytest.raises(QueryscopeError, match=words):
        dict(checks(find_problem(written(tmp_path / "guess.py", source))))[check]()
