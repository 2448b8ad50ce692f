"""The search, against the published optima and against a plain minimax."""

import math
from collections import defaultdict, deque
from functools import cache
from itertools import islice, permutations, product

import numpy as np
import pytest

from engine import Fault, PermutationProblem, Problem, find_problem
from engine.optimal import search
from engine.optimal.advisor import Advisor
from engine.optimal.legal import legal_lines
from engine.optimal.split import Alive


def minimax(problem, queries, answers):
    @cache
    def value(secrets):
        if any(all(problem.is_correct(secret, answer) for secret in secrets) for answer in answers):
            return 0
        best = math.inf
        for query in queries:
            parts = defaultdict(list)
            for secret in secrets:
                parts[problem.reply(secret, query)].append(secret)
            if len(parts) > 1:
                best = min(
                    best, problem.query_cost(query) + max(value(tuple(part)) for part in parts.values())
                )
        return best

    return value


def solved(advisor, position):
    deque(advisor.search.narrow(position), 0)
    found = advisor.worst_case(position)
    assert found.exact
    return found.lower


def table_problem(rng, goal, has_cost):
    """Random replies, costs and right answers."""
    count = int(rng.integers(2, 12))
    replies, costs = rng.integers(rng.integers(2, 4), size=(count, 8)), rng.integers(0, 9, size=8)
    right = {
        "secret": np.eye(count, dtype=bool),
        "class": np.eye(count, dtype=bool)[rng.integers(min(3, count), size=count)],
        "several": np.eye(count, dtype=bool)[rng.integers(count, size=count)]
        | (rng.random((count, count)) < 0.3),
    }[goal]

    class Table(Problem):
        name, min_n, max_n = "table", count, count

        def query_limit(self, n):
            return 100

        def random_secret(self, n, rng):
            return [rng.integers(n)]

        def all_secrets(self, n):
            return ([x] for x in range(n))

        def read_query(self, n, line):
            return line.integer(0, 7)

        def reply(self, secret, query):
            return int(replies[secret[0], query])

        def query_cost(self, query):
            return int(costs[query]) if has_cost else 1

        def answer_for(self, secret):
            return (int(right[secret[0]].argmax()),)

        def is_correct(self, secret, answer):
            return 0 <= answer[0] < count and right[secret[0], answer[0]]

    return Table(), count


def pair_problem(rng):
    """A random function of the values at two places, so that renaming the places changes nothing."""
    replies, goal = rng.integers(3, size=(5, 5)), rng.integers(3)

    class Pairs(PermutationProblem):
        name, min_n, max_n = "pairs", 4, 4

        def query_limit(self, n):
            return 100

        def read_query(self, n, line):
            return line.integers(2, 1, n)

        def reply(self, secret, query):
            return int(replies[secret[query[0] - 1], secret[query[1] - 1]])

        def answer_for(self, secret):
            return (secret, (secret.index(1) + 1,), secret[:1])[goal]

    return Pairs()


def assert_agrees(problem, n, queries, answers, rng):
    """At the start, and in each position of a random game."""
    advisor, value = Advisor(problem, n, use_cache=False), minimax(problem, queries, answers)
    alive = Alive.at_start(problem, n)
    if advisor.game.obstacle:
        assert value(tuple(alive)) == math.inf
        return
    for _ in range(3):
        assert solved(advisor, alive.position) == (best := value(tuple(alive)))
        if not advisor.game.is_won(alive.position):
            deque(advisor.choose(alive.position), 0)
            number, worst = advisor.best_query(alive.position)
            query = advisor.game.queries[number]
            rest = max(value(tuple(part)) for part in alive.branches(query).values())
            assert worst.upper == best == problem.query_cost(query) + rest
        parts = list(alive.branches(queries[rng.integers(len(queries))]).values())
        alive = parts[rng.integers(len(parts))]


@pytest.fixture
def standard_forms_everywhere(monkeypatch):
    monkeypatch.setattr(search, "SMALL", 3)


@pytest.mark.parametrize("has_cost", [False, True])
@pytest.mark.parametrize("goal", ["secret", "class", "several"])
def test_random_tables_agree_with_minimax(goal, has_cost, standard_forms_everywhere):
    rng = np.random.default_rng(1)
    for _ in range(15):
        problem, n = table_problem(rng, goal, has_cost)
        assert_agrees(problem, n, range(8), [(x,) for x in range(n)], rng)


def test_symmetric_problems_agree_with_minimax(standard_forms_everywhere):
    rng = np.random.default_rng(2)
    for _ in range(5):
        problem = pair_problem(rng)
        answers = {problem.answer_for(secret) for secret in permutations(range(1, 5))}
        assert_agrees(problem, 4, list(product(range(1, 5), repeat=2)), answers, rng)


@pytest.mark.parametrize(
    ("name", "n", "length"), [("gcd-queries", 4, 2), ("more-wrong", 4, 1), ("bit-change", 6, 1)]
)
def test_shared_answers_and_costs_in_the_gallery_agree_with_minimax(
    name, n, length, standard_forms_everywhere
):
    problem = find_problem(name)
    answers = list(product(range(1, n + 1), repeat=length))
    assert_agrees(problem, n, list(problem.all_queries(n)), answers, np.random.default_rng(4))


def test_a_position_that_no_listed_query_leads_to(standard_forms_everywhere):
    problem, rng = find_problem("and-password"), np.random.default_rng(3)
    advisor = Advisor(problem, 4, use_cache=False)
    alive = Alive.at_start(problem, 4)
    value = minimax(problem, advisor.game.queries, list(permutations(range(1, 5))))
    for size in range(2, 24):
        position = np.sort(rng.permutation(alive.position)[:size])
        assert solved(advisor, position) == value(tuple(map(alive.__getitem__, position)))


@pytest.mark.parametrize(
    ("name", "optima"),
    [
        ("and-password", {3: 2, 4: 5, 5: 6}),
        ("zamboni", {2: 0, 3: 2, 4: 3, 5: 4}),
        ("sorting", {3: 3, 4: 5, 5: 7, 6: 10, 7: 13}),
    ],
)
def test_the_known_optima(name, optima):
    for n, optimum in optima.items():
        advisor = Advisor(find_problem(name), n, use_cache=False)
        assert solved(advisor, advisor.game.opening) == optimum
        assert advisor.optimum() == (optimum, optimum)
        assert advisor.search.symmetry.size >= math.factorial(n) // 2


def test_a_stopped_search_has_proved_its_range():
    advisor = Advisor(find_problem("zamboni"), 6, use_cache=False)
    ranges = set()
    for _ in islice(advisor.search.narrow(advisor.game.opening), 100):
        ranges.add(advisor.optimum())
    assert len(ranges) > 1
    assert all(lower <= 6 <= upper for lower, upper in ranges)


def test_every_legal_line_is_found():
    def read(line):
        if line.word("pair", "list") == "list":
            return line.integers(line.integer(0, 2), 7, 8)
        low = line.integer(1, 3)
        if line.integer(low + 1, 3) - low > 1:
            raise Fault("too far")
        return None

    lists = ["0", "1 7", "1 8", "2 7 7", "2 7 8", "2 8 7", "2 8 8"]
    assert legal_lines(read, 9) == ["pair 1 2", "pair 2 3", *(f"list {each}" for each in lists)]
    assert legal_lines(read, 8) is None


@pytest.mark.parametrize(
    "read",
    [
        lambda line: line.integer(1),
        lambda line: line.word(),
        lambda line: line.peek(),
        lambda line: line.rest(),
        lambda line: line.text,
    ],
)
def test_a_reader_without_bounds_cannot_be_listed(read):
    assert legal_lines(read, 1000) is None
