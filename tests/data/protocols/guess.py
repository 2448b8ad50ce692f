"""No N, no opening and no answer: bare guesses of a number in 1..1000, until the reply is `correct`."""

from engine import Problem, shapes, solver


class Guess(Problem):
    name = "guess"
    secret_shape = shapes.Number(1, 1000)
    query_marker, winning_reply = "", "correct"

    def query_limit(self, n):
        return 10

    def read_query(self, n, line):
        return line.integer(1, 1000)

    def reply(self, secret, query):
        return "lower" if secret[0] < query else "higher" if secret[0] > query else "correct"


@solver("guess", "bisect", summary="Halve the range.", bound="10", proved=True)
def bisect(n, rng):
    low, high = 1, 1000
    while True:
        middle = (low + high) // 2
        low, high = (low, middle - 1) if (yield middle) == "lower" else (middle + 1, high)
