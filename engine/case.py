"""One test: a problem, a size, a secret, and the seed behind the solver's choices."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from engine.errors import Fault, QueryscopeError
from engine.problem import Problem, Secret
from engine.wording import listed, quoted

MAX_SEED = 2**63 - 1


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def derive_seed(*parts: object) -> int:
    """A number that depends on every part and gives none of them away."""
    return int.from_bytes(hashlib.sha256(" ".join(map(str, parts)).encode()).digest()[:16])


def solver_stream(seed: int) -> np.random.Generator:
    return np.random.default_rng(derive_seed("solver", seed))


def check_size(problem: Problem, n: int, unlimited: bool) -> None:
    largest = problem.largest_n(unlimited)
    if problem.min_n <= n <= largest:
        return
    cap = problem.largest_n(unlimited=True)
    remedy = f" (up to {cap:,} when unlimited)" if largest < n <= cap else ""
    raise QueryscopeError(f"{problem.name} takes N from {problem.min_n:,} to {largest:,}{remedy}, not {n:,}")


def check_pattern(problem: Problem, pattern: str) -> None:
    if pattern not in problem.patterns():
        known = listed(list(problem.patterns()), most=20)
        raise QueryscopeError(f"{problem.name} has no pattern {quoted(pattern)}; it has {known}")


@dataclass(frozen=True)
class Case:
    problem: Problem
    n: int
    secret: Secret
    seed: int
    pattern: str | None = None  # None for a secret that was given

    @classmethod
    def draw(
        cls, problem: Problem, n: int, seed: int, pattern: str = "random", *, unlimited: bool = False
    ) -> "Case":
        check_size(problem, n, unlimited)
        check_pattern(problem, pattern)
        rng = np.random.default_rng(derive_seed("secret", seed))
        return cls(problem, n, tuple(map(int, problem.patterns()[pattern](n, rng))), seed, pattern)

    @classmethod
    def given(
        cls,
        problem: Problem,
        secret: Iterable[int],
        seed: int = 0,
        n: int | None = None,
        *,
        unlimited: bool = False,
    ) -> "Case":
        """N is the length of the secret unless it is given."""
        values = tuple(secret)
        n = len(values) if n is None else n
        check_size(problem, n, unlimited)
        try:
            problem.check_secret(n, values)
        except Fault as fault:
            raise QueryscopeError(f"not a secret of {problem.name}: {fault}") from None
        return cls(problem, n, values, seed)
