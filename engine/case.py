"""One test: a problem, a size, a secret, and the seed behind the solver's choices."""

import hashlib
import math
import secrets
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.errors import Fault, QueryscopeError
from engine.problem import Problem, Secret
from engine.vocabulary import Public
from engine.wording import listed, quoted

MAX_SEED = 2**63 - 1
ADVERSARY = "the adversary"  # as a pattern: the secret is drawn at random, but the judge may change it
MAX_CASES = 1_000_000
MAX_VALUES_IN_A_RUN = 20_000_000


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
    if not problem.has_n:
        raise QueryscopeError(f"{problem.name} has no N")
    cap = problem.largest_n(unlimited=True)
    remedy = f" (up to {cap:,} when unlimited)" if largest < n <= cap else ""
    raise QueryscopeError(f"{problem.name} takes N from {problem.min_n:,} to {largest:,}{remedy}, not {n:,}")


def check_pattern(problem: Problem, pattern: str) -> None:
    if pattern != ADVERSARY and pattern not in problem.patterns():
        known = listed(list(problem.patterns()), most=20)
        raise QueryscopeError(f"{problem.name} has no pattern {quoted(pattern)}; it has {known}")


@dataclass(frozen=True)
class Case:
    problem: Problem  # with this case's public input
    n: int
    secret: Secret
    seed: int
    pattern: str | None = None  # None for a secret that was given
    later: tuple["Case", ...] = ()  # on the first of T cases, the others

    @classmethod
    def draw(
        cls,
        problem: Problem,
        n: int,
        seed: int,
        pattern: str = "random",
        *,
        unlimited: bool = False,
        public: Iterable[int] | None = None,
    ) -> "Case":
        check_size(problem, n, unlimited)
        problem = _with_public(problem, n, seed, public)
        check_pattern(problem, pattern)
        return cls._drawn(problem, n, seed, pattern, np.random.default_rng(derive_seed("secret", seed)))

    @classmethod
    def given(
        cls,
        problem: Problem,
        secret: Iterable[int],
        seed: int = 0,
        n: int | None = None,
        *,
        unlimited: bool = False,
        public: Iterable[int] | None = None,
    ) -> "Case":
        """Unless it is given, N is the one that the secret shows, and the public input is drawn."""
        values = problem.secret_shape.canonical(secret)
        n = size_shown_by(problem, values) if n is None else n
        if n is None:
            raise QueryscopeError(f"a secret of {problem.name} does not show N, so give N as well")
        check_size(problem, n, unlimited)
        problem = _with_public(problem, n, seed, public)
        try:
            problem.check_shape_and_secret(n, values)
        except Fault as fault:
            raise QueryscopeError(f"not a secret of {problem.name}: {fault}") from None
        return cls(problem, n, values, seed)

    @classmethod
    def in_turn(cls, cases: Iterable["Case"]) -> "Case":
        """One run of these cases."""
        first, *later = (replace(case, later=()) if case.later else case for case in cases)
        return replace(first, later=tuple(later))

    @property
    def public(self) -> Public:
        return self.problem.public if self.problem.has_public else ()

    @property
    def has_adversary(self) -> bool:
        return self.pattern == ADVERSARY

    @property
    def cases(self) -> tuple["Case", ...]:
        return self, *self.later

    def first_of(self, count: int, *, unlimited: bool = False) -> "Case":
        """As the first of T cases. The others are no larger, as what a larger case leaves behind is a common bug."""
        return replace(self, later=self.problem.delegate(Case._later_cases, self, count, unlimited))

    def _later_cases(self, count: int, unlimited: bool) -> tuple["Case", ...]:
        problem, pattern = self.problem.unbound, self.pattern or "random"
        rng = np.random.default_rng(derive_seed("later cases", self.seed))
        later, held = [], len(self.secret)
        for n in _later_sizes(problem, self.n, count, unlimited, rng):
            bound = problem.with_public(problem.random_public(n, rng))
            later.append(self._drawn(bound, n, self.seed, pattern, rng))
            if (held := held + len(later[-1].secret)) > MAX_VALUES_IN_A_RUN:
                raise QueryscopeError(
                    f"the secrets of one run may have {MAX_VALUES_IN_A_RUN:,} values in all"
                )
        return tuple(later)

    @classmethod
    def _drawn(cls, problem: Problem, n: int, seed: int, pattern: str, rng: np.random.Generator) -> "Case":
        return cls(
            problem,
            n,
            problem.secret_shape.canonical(
                problem.patterns()["random" if pattern == ADVERSARY else pattern](n, rng)
            ),
            seed,
            pattern,
        )


def size_shown_by(problem: Problem, secret: Secret) -> int | None:
    sizes = range(problem.min_n, problem.largest_n(unlimited=True) + 1)
    return sizes[0] if len(sizes[:2]) == 1 else problem.secret_shape.size_of(secret, sizes)


def most_cases(problem: Problem, n: int) -> int:
    """In a run whose first case has this size."""
    if problem.max_total_n is None:
        return problem.max_cases
    lightest = problem.weight_of(n if problem.cases_share_n else problem.min_n)
    return max(1, min(problem.max_cases, 1 + (problem.max_total_n - problem.weight_of(n)) // lightest))


def _later_sizes(
    problem: Problem, n: int, count: int, unlimited: bool, rng: np.random.Generator
) -> Iterator[int]:
    if count > 1 and problem.max_cases == 1:
        raise QueryscopeError(f"{problem.name} has one case in a run")
    most = MAX_CASES if unlimited else most_cases(problem, n)
    if not 0 < count <= most:
        where = (
            f" at N = {n:,}, as all together have a limit on their size" if most < problem.max_cases else ""
        )
        allowed = "only 1 case" if most == 1 else f"from 1 to {most:,} cases"
        raise QueryscopeError(f"{problem.name} takes {allowed}{where}, not {count:,}")
    sizes = range(n if problem.cases_share_n else problem.min_n, n + 1)
    lightest = problem.weight_of(sizes[0])
    total = math.inf if unlimited or problem.max_total_n is None else problem.max_total_n
    spare = total - problem.weight_of(n) - (count - 1) * lightest
    for share in rng.random(count - 1).tolist():
        if problem.weight_of(sizes[-1]) > lightest + spare:
            sizes = sizes[: bisect_right(sizes, lightest + spare, key=problem.weight_of)]
        yield (size := sizes[int(share * len(sizes))])
        spare -= problem.weight_of(size) - lightest


def _with_public(problem: Problem, n: int, seed: int, public: Iterable[int] | None) -> Problem:
    if public is None:
        if not problem.has_public:
            return problem
        return problem.with_public(
            problem.random_public(n, np.random.default_rng(derive_seed("public", seed)))
        )
    values = tuple(public)
    if values and not problem.has_public:
        raise QueryscopeError(f"{problem.name} has no public input")
    try:
        problem.check_public(n, values)
    except Fault as fault:
        raise QueryscopeError(f"not a public input of {problem.name}: {fault}") from None
    return problem.with_public(values)
