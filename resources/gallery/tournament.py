"""2^n players play a knock-out: 1 against 2, 3 against 4, and so on, then the winners likewise. Find the champion.

The run opens with the number of cases, and each case with n. `? a b` gets 1 if a won more games than b, 2 if b won
more, and 0 if they won equally many. A case allows ⌈2^(n+1) / 3⌉ queries, and ends with `! x`.

The rules are those of Codeforces 1713D. The secret is each player's number of wins.
"""

from collections.abc import Iterable
from itertools import product

from numpy.random import Generator

from engine import (
    Answer,
    Ask,
    Conclusion,
    Fault,
    Line,
    Mark,
    Next,
    Phase,
    Play,
    Problem,
    Secret,
    shapes,
    solver,
)


class Tournament(Problem):
    name, title = "tournament", "Knock-out tournament"
    min_n, max_n, max_cases, max_total_n = 1, 17, 2**14, 2**17
    secret_shape = shapes.Row(0, length=lambda n: 2**n)

    def weight_of(self, n: int) -> int:
        return 1 << n

    def query_limit(self, n: int) -> int:
        return ((2 << n) + 2) // 3

    def random_secret(self, n: int, rng: Generator) -> list[int]:
        return wins_after(n, (rng.random(2**n - 1) < 0.5).tolist())

    def all_secrets(self, n: int) -> Iterable[list[int]]:
        return (wins_after(n, games) for games in product((0, 1), repeat=2**n - 1)) if n <= 3 else ()

    def check_secret(self, n: int, secret: Secret) -> None:
        check_bracket(n, secret)

    def read_query(self, n: int, line: Line) -> tuple[int, ...]:
        return line.integers(2, 1, 2**n)

    def reply(self, secret: Secret, query: tuple[int, int]) -> int:
        a, b = secret[query[0] - 1], secret[query[1] - 1]
        return 1 if a > b else 2 if b > a else 0

    def answer_for(self, secret: Secret) -> Answer:
        return (secret.index(max(secret)) + 1,)


def wins_after(n: int, results: Iterable[int]) -> list[int]:
    """A result for each game in turn: 0 if the first player wins, and 1 if the second does."""
    wins, queue = [0] * 2**n, list(range(2**n))
    for game, result in enumerate(results):
        queue.append(queue[2 * game + result])
        wins[queue[-1]] += 1
    return wins


def check_bracket(n: int, wins: Secret) -> None:
    for played in range(n):
        if any(
            min(pair) != played or max(pair) == played for pair in zip(wins[::2], wins[1::2], strict=True)
        ):
            raise Fault(f"each game of round {played + 1} needs one loser and one winner")
        wins = tuple(map(max, wins[::2], wins[1::2]))


@solver(
    "tournament",
    "by-fours",
    summary="Two queries find the best of four neighbours, which skips a whole round.",
    bound="about 2/3 of the players",
    proved=True,
)
def by_fours(n: int, rng: Generator) -> Play[list[int]]:
    """Of four neighbours a, b, c and d, one has the most wins, and a or b ties with c or d as a first loser.

    Asking about a and c therefore leaves two of the four, and a second query picks the better.
    """
    left = list(range(1, 2**n + 1))
    while len(left) > 1:
        yield Phase(f"the last {len(left):,}")
        yield Next(Mark("still in", left))
        best = []
        for start in range(0, len(left), 4):
            group = left[start : start + 4]
            if len(group) == 4:
                a, b, c, d = group
                reply = yield Ask((a, c), f"{a} played {b}, and {c} played {d}. Compare one of each pair.")
                group = [[b, d], [a, d], [b, c]][reply]
                yield Conclusion(f"The best of the four is {group[0]} or {group[1]}.")
            reply = yield Ask(tuple(group), f"Whichever of {group[0]} and {group[1]} won more goes on.")
            best.append(group[reply - 1])
        left = best
    return left
