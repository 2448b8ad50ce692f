"""A problem unlike the bundled three: one number as the secret, words as replies, two kinds of query."""

from engine import Ask, Fault, Problem, solver


class GuessNumber(Problem):
    """The judge hides x in 1..N. `? k` compares x with k, and `? parity` says whether it is odd or even."""

    name = "guess-number"
    title = "Guess the number"
    min_n, max_n = 1, 1_000_000

    def query_limit(self, n):
        return n.bit_length() + 1

    def random_secret(self, n, rng):
        return [rng.integers(1, n + 1)]

    def all_secrets(self, n):
        return ([x] for x in range(1, n + 1))

    def check_secret(self, n, secret):
        if len(secret) != 1 or not 1 <= secret[0] <= n:
            raise Fault(f"the secret is one number in 1..{n}")

    def read_query(self, n, line):
        return line.word() if line.peek() == "parity" else line.integer(1, n)

    def reply(self, secret, query):
        if query == "parity":
            return "odd" if secret[0] % 2 else "even"
        return "<" if secret[0] < query else ">" if secret[0] > query else "="


@solver("guess-number", "bisect", summary="Halve the range.", bound="log2 N + 1", proved=True)
def bisect(n, rng):
    low, high = 1, n
    while low < high:
        middle = (low + high) // 2
        reply = yield Ask(middle, f"x lies in {low}..{high}.")
        low, high = {"<": (low, middle - 1), "=": (middle, middle), ">": (middle + 1, high)}[reply]
    return [low]
