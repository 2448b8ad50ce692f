"""A problem and its solver in one file: the rules of Codeforces 1364E.

Try `queryscope --problem or_permutation.py` or `queryscope-cli check or_permutation.py`.
"""

from engine import Ask, Fault, PermutationProblem, Phase, solver


class OrPermutation(PermutationProblem):
    """The judge hides a permutation P of 0..N−1.

    `? i j`, with i ≠ j, is answered with P_i OR P_j, bitwise. You may ask 4,269 times.
    End with `! P_1 … P_N`.
    """

    name = "or-permutation"
    title = "OR permutation"
    min_n, max_n = 3, 2048
    first_value = 0

    def query_limit(self, n):
        return 4269

    def read_query(self, n, line):
        i, j = line.integers(2, 1, n)
        if i == j:
            raise Fault("the two positions must differ")
        return i, j

    def reply(self, secret, query):
        i, j = query
        return secret[i - 1] | secret[j - 1]


@solver(
    "or-permutation",
    "find-zero",
    summary="Find the position of 0, whose OR with any other position is that position's value.",
    bound="2 N and a few more; past 4,269 only with vanishing probability",
    proved=True,
)
def find_zero(n, rng):
    order = (rng.permutation(n) + 1).tolist()

    yield Phase("keep two suspects")
    a, b = order[:2]
    both = yield Ask((a, b), "Start with two suspects for the position of 0.")
    for c in order[2:]:
        # Of a|b and b|c, the larger shows a bit that b lacks, so its other end is not 0.
        other = yield Ask((b, c), f"Compare {c} with suspect {a}, through suspect {b}.")
        if other < both:
            a, both = c, other
        elif other == both:  # were b the 0, the two replies would differ
            b, both = c, (yield Ask((a, c), f"Equal replies clear {b}, so {c} takes its place."))

    yield Phase("pick the zero")
    while True:
        c = int(rng.choice([c for c in order if c not in (a, b)]))
        with_a = yield Ask((a, c), f"Try both suspects against {c}.")
        with_b = yield Ask((b, c), "The smaller reply belongs to the 0.")
        if with_a != with_b:
            zero = a if with_a < with_b else b
            break

    yield Phase("read the values")
    values = []
    for i in range(1, n + 1):
        values.append(
            0 if i == zero else (yield Ask((zero, i), f"Position {zero} holds 0, so this is P_{i}."))
        )
    return values
