"""The judge hides N bits, of which the first is 0 and the last is 1. Find a place where the bit changes.

The run opens with N. `? i` gets bit i, and you may ask 20 times. End with `! p`, for any p whose bit differs from the
next.

The rules are those of AtCoder ABC299 D.
"""

from numpy.random import Generator

from engine import Answer, Ask, Conclusion, Fault, Line, Mark, Next, Play, Problem, Secret, shapes, solver


class BitChange(Problem):
    name, title = "bit-change", "Where the bit changes"
    min_n, max_n = 2, 200_000
    secret_shape = shapes.Text("01")

    def query_limit(self, n: int) -> int:
        return 20

    def check_secret(self, n: int, secret: Secret) -> None:
        if (secret[0], secret[-1]) != (0, 1):
            raise Fault("it must start with 0 and end with 1")

    def read_query(self, n: int, line: Line) -> int:
        return line.integer(1, n)

    def reply(self, secret: Secret, query: int) -> int:
        return secret[query - 1]

    def read_answer(self, n: int, line: Line) -> Answer:
        return (line.integer(1, n - 1),)

    def answer_for(self, secret: Secret) -> Answer:
        return (secret.index(1),)

    def is_correct(self, secret: Secret, answer: Answer) -> bool:
        return 0 < (p := int(answer[0])) < len(secret) and secret[p - 1] != secret[p]

    def reveals(self, query: int, reply: int) -> list[tuple[int, int]]:
        return [(query, reply)]


@solver(
    "bit-change",
    "bisect",
    summary="Between a 0 and a later 1 the bit must change, so halve the gap between them.",
    bound="⌈log₂ (N − 1)⌉",
    proved=True,
)
def bisect(n: int, rng: Generator) -> Play[int]:
    """The bits are not sorted, and need not be: a 0 on the left and a 1 on the right always have a change between them.

    The bit in the middle replaces the end that it equals, until the two ends are neighbours.
    """
    zero, one = 1, n
    while zero + 1 < one:
        yield Next(Mark("ends", [zero, one]))
        middle = (zero + one) // 2
        bit = yield Ask(middle, f"Bit {zero} is 0 and bit {one} is 1, so there is a change between them.")
        zero, one = (zero, middle) if bit else (middle, one)
        yield Conclusion(f"There is a change between bits {zero} and {one}.")
    return zero
