"""The judge hides a number in 2..100. Is it prime?

The judge says nothing first. A query is a bare number in 2..100, and gets `yes` if it divides the secret and `no` if
not. You may ask 20 times. End with the bare word `prime` or `composite`.

The rules are those of Codeforces 679A.
"""

from numpy.random import Generator

from engine import Answer, Ask, Conclusion, Line, Play, Problem, Secret, shapes, solver

PRIMES = [number for number in range(2, 101) if all(number % smaller for smaller in range(2, number))]


class PrimeOrNot(Problem):
    name, title = "prime-or-not", "Prime or not"
    min_n = max_n = 100
    secret_shape = shapes.Number(2)
    query_marker = answer_marker = ""

    def opening(self, n: int) -> str:
        return ""

    def query_limit(self, n: int) -> int:
        return 20

    def is_answer(self, line: Line, asked: int) -> bool:
        return line.peek() in ("prime", "composite")

    def read_query(self, n: int, line: Line) -> int:
        return line.integer(2, n)

    def reply(self, secret: Secret, query: int) -> str:
        return "no" if secret[0] % query else "yes"

    def answer_for(self, secret: Secret) -> Answer:
        return ("prime" if secret[0] in PRIMES else "composite",)


@solver(
    "prime-or-not",
    "two-divisors",
    summary="Try the primes up to 50 and the squares of those up to 10. Two divisors make a composite.",
    bound="19",
    proved=True,
)
def two_divisors(n: int, rng: Generator) -> Play[str]:
    """A composite up to 100 has two different prime factors, both at most 50, or else the square of one.

    A prime has at most one divisor among those, itself.
    """
    found: list[int] = []
    for divisor in sorted([p for p in PRIMES if 2 * p <= n] + [p * p for p in PRIMES if p * p <= n]):
        reason = (
            f"{found[0]} divides it, so a second divisor would settle it." if found else "No divisor so far."
        )
        if (yield Ask(divisor, reason)) == "yes":
            found.append(divisor)
        if len(found) == 2:
            yield Conclusion(f"Both {found[0]} and {found[1]} divide it.")
            return "composite"
    yield Conclusion("Every composite would have shown two divisors by now.")
    return "prime"
