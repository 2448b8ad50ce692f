"""What a player may use in one run."""

import msgspec

from engine.problem import Problem

PROGRAM_SECONDS = 10.0
SOLVER_SECONDS = 60.0
PROGRAM_MEGABYTES = 2048
MAX_SECONDS = 86_400


class Limits(msgspec.Struct, frozen=True):
    seconds: float | None = None  # of CPU; None for the default of the kind of player
    megabytes: int = PROGRAM_MEGABYTES
    queries: int | None = None  # None for the problem's own limit
    unlimited: bool = False

    @property
    def longest_seconds(self) -> float:
        """The most CPU time that any kind of player gets."""
        return self.seconds or SOLVER_SECONDS

    def query_limit(self, problem: Problem, n: int) -> int | None:
        if self.unlimited:
            return None
        return int(problem.typical(n).query_limit(n)) if self.queries is None else self.queries

    def shared_limit(self, problem: Problem, cases: int, n: int) -> int | None:
        shared = None if self.unlimited else problem.shared_limit(cases, n)
        return shared if shared is None or self.queries is None else self.queries
