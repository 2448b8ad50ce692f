"""A problem whose own helpers have names that a later `Problem` might want."""

from engine import Problem, solver


class Prices(Problem):
    """`? i` gives the price of item i, doubled."""

    name = "prices"
    min_n, max_n = 1, 6
    cases = ("upper", "lower")
    shape = "round"

    def __init__(self):
        self.public = {"factor": 2}

    def cost(self, secret, item):
        return secret[item - 1] * self.public["factor"]

    def fast(self, n):
        return n

    def query_limit(self, n):
        return self.fast(n)

    def random_secret(self, n, rng):
        return rng.integers(1, 10, n)

    def read_query(self, n, line):
        assert (self.shape, self.cases) == ("round", ("upper", "lower"))
        return line.integer(1, n)

    def reply(self, secret, query):
        return self.cost(secret, query)


@solver("prices", "each")
def each(n, rng):
    prices = []
    for item in range(1, n + 1):
        prices.append((yield item) // 2)
    return prices
