"""The names of what passes between a player and the judge."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np

Secret: TypeAlias = tuple[int, ...]
Public: TypeAlias = tuple[int, ...]  # what a case tells the player beside N
Query: TypeAlias = Any  # whatever the problem's `read_query` returns
Reply: TypeAlias = int | str
Answer: TypeAlias = tuple[int | str, ...]
Pattern: TypeAlias = Callable[[int, np.random.Generator], Iterable[int]]
