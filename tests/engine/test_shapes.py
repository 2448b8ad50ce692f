from collections import Counter

import numpy as np
import pytest

from engine import Case, QueryscopeError, Verdict, find_problem, shapes
from engine.files.exports import as_test_input
from engine.files.secrets import case_from_text
from engine.knowledge.analysis import analyse
from engine.knowledge.stated import items_of
from tests.helpers import written
from tests.protocols import converse, given

SHAPES = {
    "Row(0, 2)": 27,
    "Number()": 3,
    "Permutation(0)": 6,
    "Text('ab')": 8,
    "Grid('.#', columns=2)": 64,
    "SparseGrid('.R', marks=2)": 36,
    "Tree()": 3,
    "Graph()": 8,
}
SOURCE = """
from engine import Problem, shapes

class Hidden(Problem):
    name = "hidden"
    min_n, max_n = 2, 60
    secret_shape = shapes.{}

    def query_limit(self, n):
        return 99

    def read_query(self, n, line):
        return line.integer(1, 9)

    def reply(self, secret, query):
        return (secret + (0,) * 9)[query - 1]
"""


@pytest.fixture
def problem_of(tmp_path):
    return lambda shape: find_problem(written(tmp_path / "hidden.py", SOURCE.format(shape)))


@pytest.mark.parametrize(("shape", "count"), SHAPES.items())
def test_a_shape_lists_draws_and_counts_the_same_secrets(problem_of, shape, count):
    problem = problem_of(shape)
    listed = set(map(tuple, problem.all_secrets(3)))
    assert len(listed) == count == problem.secret_count(3)
    assert set(problem.some_secrets(3, 600)) == listed
    assert {Case.draw(problem, 3, 1, pattern).secret for pattern in problem.patterns()} <= listed


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("n", [2, 3, 10, 60])
def test_a_secret_is_written_typed_and_answered_in_its_natural_form(problem_of, shape, n):
    problem = problem_of(shape)
    for seed in range(6):
        case, other = Case.draw(problem, n, seed), Case.draw(problem, n, seed + 1)
        typed = case_from_text(problem, as_test_input(case), 0)
        assert (typed.n, typed.secret) == (n, case.secret)
        for answered in case, other:
            outcome = converse(case, problem.answer_line(problem.answer_for(answered.secret)))[0].outcome
            right = answered.secret == case.secret
            assert (outcome.verdict, outcome.warnings) == (
                Verdict.ACCEPTED if right else Verdict.WRONG_ANSWER,
                (),
            )


@pytest.mark.parametrize("text", ["5", "5 0\n"])
def test_a_graph_with_no_edges_can_be_typed(problem_of, text):
    case = case_from_text(problem_of("Graph()"), text, 0)
    assert (case.n, case.secret) == (5, ())


def test_a_grid_that_names_single_items_is_told_so(problem_of):
    problem = problem_of("Grid()\n    def named_items(self, n, query): return [query, query]")
    with pytest.raises(QueryscopeError, match="line 7: named_items must return a range of rows"):
        items_of(problem, 3, 1)


def test_trees_are_drawn_evenly():
    rng = np.random.default_rng(1)
    counts = Counter(tuple(shapes.Tree().draw(4, rng)) for _ in range(3200))
    assert len(counts) == 16
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


@pytest.mark.parametrize(
    ("shape", "texts", "n", "secret"),
    [
        (
            "Text('ab')",
            ["abba", "ABBA\r\n", "a b b a", "4\nabba", '"abba"', "a,b,b,a", "my text\nabba"],
            4,
            (0, 1, 1, 0),
        ),
        ("Text('01')", ["0110", "4\n0110", "! 0 1 1 0"], 4, (0, 1, 1, 0)),
        ("Grid()", ["#.\n.#", "2\n#.\n.#", "2 2\n# .\n. #\n\n", "# a comment\n#,.\n.,#"], 2, (1, 0, 0, 1)),
        ("SparseGrid('.R', 2)", ["..R\n...\nr..", "3\n3 1\n1 3", "3\n(1,3) (3,1)"], 3, (1, 3, 3, 1)),
        (
            "Tree()",
            ["1 2\n3 2", "3\n2 3\n2 1", "1-2, 2-3", "[[1, 2], [2, 3]]", "u,v\n1,2\n2,3"],
            3,
            (1, 2, 2, 3),
        ),
        ("Graph()", ["4 1\n4 1", "4\n1 4", "1 4"], 4, (1, 4)),
    ],
)
def test_the_ways_to_type_a_secret(problem_of, shape, texts, n, secret):
    problem = problem_of(shape)
    assert {(case.n, case.secret) for case in (case_from_text(problem, text, 0) for text in texts)} == {
        (n, secret)
    }


def test_a_typed_secret_may_start_with_the_public_input():
    case = case_from_text(find_problem("and-or-rank"), "3 2\n7 8 9", 0)
    assert (case.n, case.public, case.secret) == (3, (2,), (7, 8, 9))


@pytest.mark.parametrize(
    ("shape", "text", "words"),
    [
        ("Text('ab')", "abca", "'c' on line 1 of the secret is not one of ab"),
        ("Text('ab')", "5\nabba", "N = 5 needs 5 letters, not 4"),
        ("Grid()", "#.\n.", "line 2 of the secret has 1 letter, and the first 2"),
        ("SparseGrid('.R', 2)", "R..\n...\n...", "needs 2 marked squares, not 1"),
        ("Tree()", "1 2\n2 3\n3 1", "have a cycle, and do not join node 4"),
        ("Tree()", "1 2\n2 2", "the edge 2 2 is a loop"),
        ("Tree()", "1 2\n0 1", "the edge 0 1 has an end outside 1..3"),
        ("Graph()", "1 2\n2 1", "the edge 1 2 is given twice"),
        ("Graph()", "1 2 3", "the last edge has only one end"),
        ("Row(0, 2)", "1 3", "value 2 is 3, outside 0..2"),
    ],
)
def test_what_is_wrong_with_a_secret_is_named(problem_of, shape, text, words):
    with pytest.raises(QueryscopeError, match=words):
        case_from_text(problem_of(shape), text, 0)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("bit-change", "0110", "must start with 0 and end with 1"),
        ("last-rook", "RR.\n...\n...", "two rooks share a row"),
        ("tournament", "1 2 0 0", "each game of round 1"),
    ],
)
def test_a_problem_narrows_its_shape(name, text, words):
    with pytest.raises(QueryscopeError, match=words):
        case_from_text(find_problem(name), text, 0)


def test_what_replies_reveal_is_known_at_any_size():
    path = [node for k in range(1, 20) for node in (k, k + 1)]
    referee, _ = converse(given("lost-tree", path), "\n".join(f"? {node}" for node in range(2, 21, 2)))
    knowledge = analyse(referee.judge.transcript)
    assert knowledge.revealed[:3].tolist() == [[1, 1, 2], [1, 2, 3], [2, 3, 4]]
    assert knowledge.count[-2:].tolist() == [0, 1]
