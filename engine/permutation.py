"""What problems that hide a permutation have in common."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

import numpy as np

from engine.errors import Fault
from engine.problem import Pattern, Problem, Secret
from engine.wording import clipped, listed


class PermutationProblem(Problem):
    """A problem whose secret is a permutation of the N numbers from `first_value` up."""

    first_value = 1

    def values(self, n: int) -> range:
        return range(self.first_value, self.first_value + n)

    def random_secret(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        return rng.permutation(n) + self.first_value

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            **super().patterns(),
            "sorted": lambda n, rng: self.values(n),
            "reversed": lambda n, rng: reversed(self.values(n)),
        }

    def all_secrets(self, n: int) -> Iterable[Sequence[int]]:
        return permutations(self.values(n))

    def secret_count(self, n: int) -> int:
        return math.factorial(n)

    def check_secret(self, n: int, secret: Secret) -> None:
        super().check_secret(n, secret)
        values, seen = self.values(n), Counter(secret)
        missing = [value for value in values if value not in seen]
        if not missing:
            return
        value = next(value for value in secret if value not in values or seen[value] > 1)
        if value not in values:
            wrong = f"{clipped(str(value))} is outside {values[0]}..{values[-1]}"
        else:
            wrong = f"{value} appears {'twice' if seen[value] == 2 else f'{seen[value]} times'}"
        raise Fault(f"{wrong} and {listed(missing)} {'is' if len(missing) == 1 else 'are'} missing")
