"""The half of `Problem` that says what a case is: its size, its public input and its secret."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np

from engine.collaborators import Collaborators
from engine.errors import Fault, mistake_in_problem
from engine.shapes import Shape
from engine.shapes.shape import check_length
from engine.vocabulary import Pattern, Public, Secret
from engine.wording import counted

MAX_DRAWS = 1000  # from the shape, for one that `check_secret` allows
MAX_SIFTED = 20_000  # secrets of the shape, for those that `check_secret` allows
SAMPLES, MAX_SAMPLED_VALUES = 24, 10_000  # to see whether lengths vary

# One copy for each public input, so that two equal cases hold the same problem.
_copies: WeakValueDictionary[tuple[int, Public], Any] = WeakValueDictionary()


class SecretRules(Collaborators):
    min_n = max_n = 1  # left out, the problem has no N
    unlimited_max_n: int | None = None  # how far N may go past the statement's; by default not at all
    n_is_hidden = False

    secret_shape: Shape = Shape()  # which gives the methods below their defaults
    public: Public = ()  # of the case in hand, as `random_public` drew it

    def random_secret(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        for _ in range(MAX_DRAWS):
            drawn = self.secret_shape.draw(n, rng)
            assert drawn is not None, "a problem needs random_secret or a secret_shape"
            if not self.defines("check_secret") or self._allows(
                n, drawn := self.secret_shape.canonical(drawn)
            ):
                return drawn
        raise mistake_in_problem(
            f"at N = {n} check_secret refuses nearly every secret, so write random_secret"
        )

    def patterns(self) -> Mapping[str, Pattern]:
        return {"random": self.random_secret, **(self.secret_shape.patterns() if self._hides_any else {})}

    def check_secret(self, n: int, secret: Secret) -> None:
        """Raises `Fault` unless the judge could hide this secret. Without a shape, only its length is checked."""
        if self.has_shape:
            self.secret_shape.check(n, secret)
        elif len(secret) != self.secret_length(n) and not self.length_varies(n):
            check_length(n, secret, self.secret_length(n))

    def all_secrets(self, n: int) -> Iterable[Sequence[int]]:
        """Every secret, lazily. It brings exact knowledge at the sizes where they are few."""
        shape = self.secret_shape
        if self._hides_any:
            return shape.every(n)
        can_sift = self.defines("check_secret") and (shape.count(n) or MAX_SIFTED) < MAX_SIFTED
        return (secret for secret in shape.every(n) if self._allows(n, tuple(secret))) if can_sift else ()

    def secret_count(self, n: int) -> int | None:
        """How many secrets can be told apart, if that is known."""
        return self.secret_shape.count(n) if self._hides_any and not self.defines("all_secrets") else None

    def random_public(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        """What a case tells the player beside N. Every other method finds it in `self.public`."""
        return ()

    def check_public(self, n: int, public: Public) -> None:
        """Raises `Fault` unless a case could have this public input. By default only its length is checked."""
        lengths = {len(tuple(self.random_public(n, rng))) for rng in _samplers(SAMPLES if public else 1)}
        if len(lengths) == 1 and len(public) not in lengths:
            raise Fault(f"N = {n} needs {counted(lengths.pop(), 'value')}, not {len(public):,}")

    # Derived: not for overriding

    @property
    def has_n(self) -> bool:
        return self.defines("max_n")

    @property
    def has_shape(self) -> bool:
        return type(self.secret_shape) is not Shape

    @property
    def has_public(self) -> bool:
        return self.defines("random_public")

    @property
    def unbound(self) -> Self:
        """The problem apart from any case."""
        original: Self = vars(self).get("_unbound", self)
        return original

    def with_public(self, public: Iterable[int]) -> Self:
        """The problem as one case has it."""
        if not self.has_public:
            return self
        original, values = self.unbound, tuple(map(int, public))
        copy: Self | None = _copies.get((id(original), values))
        if copy is None:
            copy = _copies[id(original), values] = original.fresh_copy(public=values, _unbound=original)
        return copy

    def fresh_copy(self, **changes: object) -> Self:
        copy, kind = object.__new__(type(self)), type(self)
        kept = (
            item for item in vars(self).items() if not isinstance(getattr(kind, item[0], 0), cached_property)
        )
        vars(copy).update(kept, **changes)
        return copy

    def typical(self, n: int) -> Self:
        """For questions about a size and not a case: with some public input, if it needs one and has none."""
        needs_one = self.has_public and self.unbound is self
        return self.with_public(self.random_public(n, np.random.default_rng(0))) if needs_one else self

    def check_shape_and_secret(self, n: int, secret: Secret) -> None:
        """So that a `check_secret` beside a `secret_shape` has only the rest to check."""
        if self.defines("check_secret") and not isinstance(
            getattr(type(self), "secret_shape", 0), cached_property
        ):
            self.secret_shape.check(n, secret)
        self.check_secret(n, secret)

    def largest_n(self, unlimited: bool) -> int:
        return (unlimited and self.unlimited_max_n) or self.max_n

    def some_secrets(self, n: int, count: int) -> Iterable[Secret]:
        problem = self.typical(n)
        return (self.secret_shape.canonical(problem.random_secret(n, rng)) for rng in _samplers(count))

    def secret_length(self, n: int) -> int:
        return self.secret_shape.length(n) or len(next(iter(self.some_secrets(n, 1))))

    def length_varies(self, n: int) -> bool:
        """Whether secrets of one size differ in length, which is then part of what is hidden."""
        if self.secret_shape.length(n) is not None:
            return False
        lengths = map(len, self.some_secrets(n, SAMPLES))
        first = next(lengths)
        return any(length != first for length in islice(lengths, 2 + MAX_SAMPLED_VALUES // (first + 1)))

    @property
    def _hides_any(self) -> bool:
        """Whether every secret of the shape is one of the problem."""
        return not (self.defines("random_secret") or self.defines("check_secret"))

    def _allows(self, n: int, secret: Secret) -> bool:
        try:
            self.check_secret(n, secret)
        except Fault:
            return False
        return True


def _samplers(count: int) -> list[np.random.Generator]:
    return [np.random.default_rng(0)] * count
