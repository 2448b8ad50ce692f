"""Proves the optima that ship in resources/optima, with the costly positions that the adversary meets early."""

import sys
from collections import deque

from engine import find_problem
from engine.optimal import cache
from engine.optimal.advisor import Advisor
from engine.threads import use_one_thread

LARGEST_N = 8
# How many positions to visit at the largest N, beyond the proof itself
PROBLEMS = {"and-password": 500_000, "zamboni": 500_000, "sorting": 0}
LEAST_EFFORT = 600


def follow_the_adversary(advisor):
    """Every query in each position that the adversary leads to, the earliest first."""
    game, search = advisor.game, advisor.search
    waiting, seen = deque([game.opening]), set()
    while waiting:
        position = waiting.popleft()
        for query in search.ranked(position):
            parts = game.parts(position, query)
            yield from search.narrow_hardest(parts)
            hardest = max(parts, key=lambda part: search.bounds(part).lower)
            if len(hardest) > 500 and id(search.bounds(hardest)) not in seen:
                seen.add(id(search.bounds(hardest)))
                waiting.append(hardest)


def prove(name, n):
    advisor = Advisor(find_problem(name), n, use_cache=False)
    deque(advisor.search.narrow(advisor.game.opening), 0)
    assert advisor.optimum().exact
    if n == LARGEST_N:
        most = advisor.search.visited + PROBLEMS[name]
        any(advisor.search.visited > most for _ in follow_the_adversary(advisor))
    for old in cache.SHIPPED.glob(cache.file_name(name, n)):
        old.unlink()
    cache.save(advisor.search, cache.SHIPPED / advisor.file_name, LEAST_EFFORT)
    print(f"{name}, N = {n}: {advisor.optimum()}", flush=True)


if __name__ == "__main__":
    use_one_thread()
    for name in sys.argv[1:] or PROBLEMS:
        for n in range(find_problem(name).min_n, LARGEST_N + 1):
            prove(name, n)
