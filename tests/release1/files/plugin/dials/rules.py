from engine import Belief, PermutationProblem, solver


class Dials(PermutationProblem):
    """`? i` reads dial i."""

    name = "dials"
    min_n, max_n = 2, 9
    first_value = 0

    def query_limit(self, n):
        return n

    def read_query(self, n, line):
        return line.integer(1, n)

    def reply(self, secret, query):
        return secret[query - 1]


@solver("dials", "read-all")
def read_all(n, rng):
    values = [-1] * n
    for dial in range(n):
        values[dial] = yield dial + 1
        yield Belief("read so far", values=list(values))
    return values


def solvers_for(problem):
    return [solver(problem.name, "offered")(read_all.method)] if problem.name == "dials" else []
