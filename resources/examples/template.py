"""Try it with `queryscope-cli check FILE`, or open it with `queryscope --problem FILE`."""

from engine import Ask, Fault, Problem, shapes, solver


class ClassName(Problem):
    """The judge hides N digits, and opens with N.

    `? l r`, with l ≤ r, gets the sum of digits l..r. You may ask N times. End with `! d_1 … d_N`.
    """

    name = "problem-name"
    min_n, max_n = 1, 1000
    secret_shape = shapes.Row(0, 9)  # or Permutation(), Number(), Text("ab"), Grid(".#"), Tree(), Graph()

    def query_limit(self, n):
        return n

    def read_query(self, n, line):
        left, right = line.integers(2, 1, n)
        if left > right:
            raise Fault(f"l is {left}, which is past r")
        return left, right

    def reply(self, secret, query):
        left, right = query
        return sum(secret[left - 1 : right])


# A solver is optional: your own program can play, after `--` on the command line.
@solver("problem-name", "one-by-one", summary="Ask for each digit alone.", bound="N", proved=True)
def one_by_one(n, rng):
    digits = []
    for place in range(1, n + 1):
        digits.append((yield Ask((place, place), f"A stretch of one gives digit {place} itself.")))
    return digits
