"""What problems that hide a permutation have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from engine.problem import Pattern, Problem
from engine.shapes import Permutation, Shape


class _OfValues(Permutation):
    def __init__(self, first: int, values: Callable[[int], range]) -> None:
        super().__init__(first)
        self._values = values

    def values(self, n: int) -> range:
        return self._values(n)


class PermutationProblem(Problem):
    """A problem whose secret is a permutation of the N numbers from `first_value` up."""

    first_value = 1

    def values(self, n: int) -> range:
        return range(self.first_value, self.first_value + n)

    @cached_property
    def secret_shape(self) -> Shape:  # type: ignore[override]
        return _OfValues(self.first_value, self.values)

    def random_secret(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        return rng.permutation(n) + self.first_value

    def patterns(self) -> Mapping[str, Pattern]:
        return {**super().patterns(), **self.secret_shape.patterns()}

    def all_secrets(self, n: int) -> Iterable[Sequence[int]]:
        return self.secret_shape.every(n)

    def secret_count(self, n: int) -> int | None:
        return self.secret_shape.count(n)
