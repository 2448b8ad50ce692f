"""Which growth law fits a solver's measurements."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.wording import listed

LARGEST_EXPONENT = 64  # 2^N is tried only on sizes up to here
LAWS: dict[str, Callable[[Floats], Floats]] = {
    "1": np.ones_like,
    "log N": np.log2,
    "√N": np.sqrt,
    "N": lambda n: n,
    "N log N": lambda n: n * np.log2(n),
    "N²": lambda n: n**2,
    "N³": lambda n: n**3,
    "2^N": lambda n: np.exp2(np.minimum(n, LARGEST_EXPONENT)),
}
SMALL_N = 16  # below it, the lower-order terms hide the law
POOR_FIT = 0.2


class Growth(NamedTuple):
    law: str
    constant: float
    error: float  # how far a point typically lies from the law, as a share of its value
    rivals: tuple[str, ...]  # laws that fit about as well

    def at(self, sizes: Floats) -> Floats:
        return self.constant * LAWS[self.law](sizes)

    def __str__(self) -> str:
        formula = f"{self.constant:.3g} {self.law}".removesuffix(" 1")
        doubt = f"; cannot tell from {listed(self.rivals, last='or')}" if self.rivals else ""
        return f"{formula} ±{self.error:.0%}{', a poor fit' if self.error > POOR_FIT else ''}{doubt}"


def fit_growth(sizes: ArrayLike, values: ArrayLike) -> Growth | None:
    """Least squares on logarithms, so that every size counts alike. None with fewer than three sizes."""
    n, y = np.array(sizes, float), np.array(values, float)
    usable = (n > 1) & (y > 0)
    if np.count_nonzero(usable & (n >= SMALL_N)) >= 3:
        usable &= n >= SMALL_N
    if np.count_nonzero(usable) < 3:
        return None
    laws = [law for law in LAWS if law != "2^N" or n.max() <= LARGEST_EXPONENT]
    ratios = np.log(y[usable] / np.array([LAWS[law](n[usable]) for law in laws]))
    errors = dict(zip(laws, np.expm1(ratios.std(axis=1, ddof=1)).tolist(), strict=True))
    best, *others = sorted(errors, key=errors.__getitem__)
    rivals = tuple(law for law in others if errors[law] < 1.5 * errors[best] + 0.005)
    return Growth(best, float(np.exp(ratios[laws.index(best)].mean())), errors[best], rivals)
