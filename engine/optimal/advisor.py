"""The search, with its cache, as the command, the solver, the adversary and the review use it."""

import time
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.optimal import cache
from engine.optimal.game import OutOfReach, build_game
from engine.optimal.search import UNKNOWN, Bounds, Search, Work
from engine.optimal.split import Alive
from engine.problem import Problem, Query
from engine.wording import queries


class Range(NamedTuple):
    """Proved bounds on a worst case."""

    lower: int
    upper: int | None

    @classmethod
    def of(cls, *bounds: Bounds, plus: int = 0) -> "Range":
        """Of the hardest of these positions."""
        lower, upper = max(each.lower for each in bounds), max(each.upper for each in bounds)
        return cls(lower + plus, None if upper == UNKNOWN else upper + plus)

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def __str__(self) -> str:
        if self.upper is None:
            return f"at least {self.lower:,}"
        return f"{self.lower:,}" if self.exact else f"{self.lower:,} to {self.upper:,}"


class Advisor:
    def __init__(self, problem: Problem, n: int, *, use_cache: bool = True) -> None:
        """Raises `OutOfReach` where the secrets or the queries cannot be listed."""
        self.problem, self.n = problem, n
        self.game = build_game(problem, n)
        self.search = Search(self.game)
        self._decisions: dict[bytes, tuple[int, Range, bool]] = {}
        self.attempted: set[int] = set()  # searches that a review has given their time
        self.file_name = cache.file_name(problem.name, n, self.game.fingerprint)
        if use_cache:
            for folder in cache.SHIPPED, cache.cache_folder():
                cache.load(self.search, folder / self.file_name)

    def worst_case(self, *positions: Ints, plus: int = 0) -> Range:
        """What is proved so far of the hardest of them, with the queries in the table."""
        return Range.of(*map(self.search.bounds, positions), plus=plus)

    def optimum(self) -> Range:
        """What is proved of the real game, which may have queries that the table lacks."""
        found = self.worst_case(self.game.opening)
        # No strategy needs a query twice, or more queries than it has rivals to rule out.
        ceiling = int(np.sort(self.game.costs)[::-1][: len(self.game.secrets) - 1].sum())
        upper = ceiling if found.upper is None else found.upper
        return Range(min(upper, self.counting_bound() or 0) if self.game.doubt else found.lower, upper)

    def counting_bound(self) -> int | None:
        """In queries. The problem's own holds only where each secret needs an answer of its own."""
        game = self.game
        if game.goal.doubt or self.problem.has_cost:
            return None
        if game.goal.one_each and (own := self.problem.counting_bound(self.n)) is not None:
            return own
        if not game.has_every_query:
            return None
        replies, needed = int(np.diff(game.starts).max(initial=1)), game.goal.answers_needed(game.opening)
        return next(count for count in range(needed) if replies**count >= needed)

    def choose(self, position: Ints) -> Work:
        """Works until `best_query` is optimal, and is the same whatever else has been searched."""
        yield from self.search.narrow(position)
        budget = self.search.bounds(position).upper
        for query in self.search.ranked(position):
            rest = budget - int(self.game.costs[query])
            for part in self.game.parts(position, query):
                yield from self.search.decide(part, rest)
                if self.search.bounds(part).lower > rest:
                    break
            else:
                return

    def best_query(self, position: Ints) -> tuple[int, Range]:
        """The query with the least proved worst case, and of those the most informative, with that worst case."""
        goal, least, best = self.search.bounds(position).upper, UNKNOWN + 1, 0
        for query in self.search.ranked(position):
            parts = self.game.parts(position, query)
            worst = min(
                UNKNOWN, int(self.game.costs[query]) + max(self.search.bounds(p).upper for p in parts)
            )
            if worst < least:
                least, best = worst, query
            if least <= goal:
                break
        parts = self.game.parts(position, best)
        return best, self.worst_case(*parts, plus=int(self.game.costs[best]))

    def decision(self, position: Ints, seconds: float) -> tuple[int, Range, bool]:
        """`best_query` after `choose`, and whether that ended in time. A position always gets the same one."""
        key = position.tobytes()
        if key not in self._decisions:
            is_settled = run_for(self.choose(position), seconds)
            self._decisions[key] = *self.best_query(position), is_settled
        return self._decisions[key]

    def playable(self, query: int) -> Query:
        """As a solver must yield it."""
        return (self.game.words if self.problem.supplied_paths.keeps_words else self.game.queries)[query]

    def amount(self, spent: int) -> str:
        return f"a cost of {spent:,}" if self.problem.has_cost else queries(spent)

    def save(self) -> None:
        cache.save(self.search, cache.cache_folder() / self.file_name)


@lru_cache(maxsize=2)  # each may hold 200 MB
def advisor_or_reason(problem: Problem, n: int) -> Advisor | str:
    try:
        return Advisor(problem, n)
    except OutOfReach as error:
        return str(error)


def searching_advisor(problem: Problem, n: int) -> Advisor:
    """Raises `OutOfReach` unless the worst case can be searched for."""
    found = advisor_or_reason(problem, n)
    if isinstance(found, str) or found.game.obstacle:
        raise OutOfReach(found if isinstance(found, str) else found.game.obstacle)
    return found


def is_won(alive: Alive) -> bool:
    """Without a table, only the first secret's own answer is tried."""
    problem, advisor = alive.problem, advisor_or_reason(alive.problem, alive.n)
    if isinstance(advisor, Advisor):
        return advisor.game.is_won(alive.position)
    answer = tuple(problem.answer_for(alive[0]))
    return problem.winning_reply is None and all(problem.is_correct(secret, answer) for secret in alive)


def limited(work: Work, seconds: float) -> Iterator[None]:
    """The work, until it has used this much CPU time. Time spent between its pauses is not counted."""
    began = time.process_time()
    for _ in work:
        seconds -= time.process_time() - began
        if seconds <= 0:
            return
        yield
        began = time.process_time()


def run_for(work: Work, seconds: float) -> bool:
    """Returns whether the work ended within this much CPU time. If not, it can be carried on."""
    deadline = time.process_time() + seconds
    return not any(time.process_time() > deadline for _ in work)
