"""A hidden N, and a state that queries change: the rules of NWERC 2022, Going in Circles."""

from itertools import product

from engine import Problem, shapes, solver


class GoingInCircles(Problem):
    """The lights of a circular train, from the carriage that you stand in. The opening is that one's light."""

    name = "going-in-circles"
    min_n, max_n, n_is_hidden = 3, 5000, True
    secret_shape = shapes.Text("01")

    def random_public(self, n, rng):
        return [rng.integers(2)]

    def random_secret(self, n, rng):
        return [*self.public, *rng.integers(2, size=n - 1)]

    def all_secrets(self, n):
        return ((*self.public, *rest) for rest in product((0, 1), repeat=n - 1))

    def query_limit(self, n):
        return 3 * n + 500

    def read_query(self, n, line):
        return line.word("left", "right", "flip")

    def next_state(self, lights, query):
        if query == "flip":
            return (1 - lights[0], *lights[1:])
        return lights[1:] + lights[:1] if query == "right" else lights[-1:] + lights[:-1]

    def reply(self, lights, query):
        return self.next_state(lights, query)[0]

    def answer_for(self, secret):
        return [len(secret)]


@solver(
    "going-in-circles", "pattern", summary="Leave a pattern, and walk until it comes round.", bound="N + 250"
)
def pattern(n, rng, public):
    assert n is None
    (light,) = public

    def leave(wanted):
        if light != wanted:
            yield "flip"

    for _ in range(40):
        yield from leave(0)
        light = yield "right"
    yield from leave(1)
    for walked in range(1, 41):
        if (yield "left"):
            return walked
    marks = rng.integers(2, size=40).tolist()
    for mark in marks:
        light = yield "right"
        yield from leave(mark)
    seen = []
    while seen[-40:] != marks:
        seen.append((yield "right"))
    return len(seen)
