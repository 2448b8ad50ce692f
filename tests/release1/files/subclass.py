"""A bundled problem with another name, limit and reply."""

from itertools import combinations

from engine import solver
from engine.problems.and_password import AndPassword


class TightPassword(AndPassword):
    name = "tight-password"
    max_n = 7
    default_solver = textbook_solver = None

    def query_limit(self, n):
        return n * (n - 1) // 2

    def reply(self, secret, query):
        return super().reply(secret, query) + 100

    def replies(self, secrets, query):
        return super().replies(secrets, query) + 100

    def deduce(self, transcript, listing):
        return None


@solver("tight-password", "pairs")
def pairs(n, rng):
    values = [0] * n
    for i, j in combinations(range(n), 2):
        both = (yield (i + 1, j + 1)) - 100
        values[i] |= both
        values[j] |= both
    return values
