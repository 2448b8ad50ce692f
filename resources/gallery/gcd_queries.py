"""The judge hides a permutation of 0..n−1. Name two positions, at least one of which holds the 0.

The run opens with the number of cases, and each case with n. `? i j`, with i ≠ j, gets the greatest common divisor of
the two values, where gcd(0, x) = x. A case allows 2n queries. It ends with `! x y`, where x may equal y, and the judge
replies 1 if that is right and -1 if not.

The rules are those of Codeforces 1762D.
"""

from math import gcd

from numpy.random import Generator

from engine import Answer, Ask, Conclusion, Line, Mark, Next, Play, Problem, Secret, shapes, solver


class GcdQueries(Problem):
    name, title = "gcd-queries", "GCD queries"
    min_n, max_n, max_cases, max_total_n = 2, 20_000, 10_000, 20_000
    secret_shape = shapes.Permutation(first=0)
    refusal, answer_replies = "-1", ("1", "-1")

    def query_limit(self, n: int) -> int:
        return 2 * n

    def read_query(self, n: int, line: Line) -> tuple[int, ...]:
        return line.distinct(2, 1, n)

    def reply(self, secret: Secret, query: tuple[int, int]) -> int:
        return gcd(secret[query[0] - 1], secret[query[1] - 1])

    def read_answer(self, n: int, line: Line) -> Answer:
        return line.integers(2, 1, n)

    def answer_for(self, secret: Secret) -> Answer:
        return (secret.index(0) + 1,) * 2

    def is_correct(self, secret: Secret, answer: Answer) -> bool:
        return secret.index(0) + 1 in answer

    def describe_mistake(self, secret: Secret, answer: Answer) -> str:
        return f"the 0 is at position {secret.index(0) + 1}"


@solver(
    "gcd-queries",
    "two-suspects",
    summary="Keep two suspects. Against a third position, two queries clear one of the three.",
    bound="2 (n − 2)",
    proved=True,
)
def two_suspects(n: int, rng: Generator) -> Play[tuple[int, int]]:
    """The gcd of 0 and x is x, and no gcd with x is larger. So a suspect that shows less of x is not the 0.

    If both show the same, x is not the 0, as they would then have shown their own, different values.
    """
    a, b = 1, 2
    for new in range(3, n + 1):
        yield Next(Mark("suspect", [a, b]))
        with_a = yield Ask((a, new), f"Were suspect {a} the 0, it would show the whole value at {new}.")
        with_b = yield Ask((b, new), f"Suspect {a} showed {with_a}. Does suspect {b} show more, or less?")
        cleared = a if with_a < with_b else b if with_b < with_a else new
        yield Conclusion(f"With {with_a} and {with_b}, position {cleared} is not the 0.")
        a, b = (position for position in (a, b, new) if position != cleared)
    return a, b
