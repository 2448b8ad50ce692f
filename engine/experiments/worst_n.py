"""The search for the size at which a player comes closest to its limit."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.case import derive_seed
from engine.experiments.plan import MAX_COUNT, MAX_SIZES, MAX_TRIALS, Key, Trial
from engine.experiments.results import Results
from engine.experiments.sample import Sample
from engine.experiments.schedule import Timed
from engine.experiments.sizes import default_sizes
from engine.problem import Problem
from engine.wording import counted

SEARCH_SECONDS = 20.0
MOST_TRIALS = 2000  # of one player in one search
# Of the trials after the likely sizes are tried: these shares go anywhere, and beside a leading size. The
# rest repeat a leading size.
ANYWHERE, BESIDE = 0.2, 0.35
LEADER_SHARE = 0.3  # the best size gets this share of those, the second this share of the rest, and so on
ALIKE = 4  # so many trials with one count show that repeating them is no use


class WorstN(Timed):
    def __init__(self, results: Results, problem: Problem, names: Sequence[str], seconds: float) -> None:
        super().__init__(results, seconds)
        self._rng = np.random.default_rng(derive_seed("worst", results.plan.seed, len(results.trials)))
        self._sizes = {name: _sizes_open_to(results, problem, name) for name in names}
        self._likely = {name: _likely_sizes(problem, sizes) for name, sizes in self._sizes.items()}
        self._started: Counter[str] = Counter({name: 0 for name in names if self._sizes[name]})
        self._spent = dict.fromkeys(names, 0.0)
        self._known = set(results.sizes)

    def batches(self) -> Iterator[list[Key]]:
        room = MAX_TRIALS - len(self.results.trials)
        while not self.is_over and self._started.total() < room:
            names = [name for name, count in self._started.items() if count < MOST_TRIALS]
            if not names:
                return
            name = min(names, key=lambda name: (self._spent[name], self._started[name]))
            self._started[name] += 1
            n, pattern = self._choose(name)
            if n in self._known or len(self._known) < MAX_SIZES:
                self._known.add(n)
                yield [next(self.unused_keys(name, pattern, n))]

    def wants(self, key: Key) -> bool:
        return not self.is_over and key.n < self.results.timed_out_at.get(key.solver, np.inf)

    def heard(self, key: Key, trial: Trial | None, seconds: float) -> None:
        super().heard(key, trial, seconds)
        self._spent[key.solver] += seconds

    def _choose(self, name: str) -> tuple[int, str]:
        rng, sizes, sample = self._rng, self._sizes[name], self.results.sample(name)
        patterns = list(self.results.patterns)
        pattern, draw = patterns[rng.integers(len(patterns))], rng.random()
        while self._likely[name] and rng.random() < 0.7:
            if (n := self._likely[name].pop()) not in sample.n:
                return n, pattern
        leaders = [n for n in _ranked_sizes(sample)[:30] if n in sizes]
        if draw < ANYWHERE or not leaders:
            place = len(sizes) * rng.random() if rng.random() < 0.5 else len(sizes) ** rng.random() - 1
            return sizes[int(place)], pattern
        n = leaders[min(int(rng.geometric(LEADER_SHARE)), len(leaders)) - 1]
        there = sample.at(n)
        if (worst := there.worst()) and rng.random() < 0.5:
            pattern = worst.pattern
        if draw < ANYWHERE + BESIDE or (len(there) >= ALIKE * len(patterns) and not np.ptp(there.spent)):
            step = round(max(2, len(sizes) / 8) ** rng.random() ** 2) * int(rng.choice((-1, 1)))
            n = sizes[min(max(0, sizes.index(n) + step), len(sizes) - 1)]
        return n, pattern


class Closest(NamedTuple):
    """A player's trial that came nearest to its limit, or went furthest over it."""

    trial: Trial
    limit: int | None
    trials_there: int
    sizes_tried: int

    def __str__(self) -> str:
        trial = self.trial
        share = f", {trial.spent / self.limit:.1%} of the limit of {self.limit:,}" if self.limit else ""
        return (
            f"The worst N for {trial.solver} is {trial.n}, of {counted(self.sizes_tried, 'size')} tried: "
            f"{trial.spent:,}{share}, as the worst of {counted(self.trials_there, 'trial')} there."
        )

    def facts(self) -> Mapping[str, object]:
        trial = self.trial
        return {
            "name": trial.solver,
            "n": trial.n,
            "worst": trial.spent,
            "limit": self.limit,
            "pattern": trial.pattern,
            "seed": trial.seed,
            "trials": self.trials_there,
            "sizes": self.sizes_tried,
        }


def closest(results: Results, name: str) -> Closest | None:
    """Within the statement's sizes."""
    sample = results.sample(name)
    if largest := results.plan.largest:
        sample = sample.where(sample.n <= largest.n)
    if (trial := sample.highest(_closeness(sample))) is None:
        return None
    return Closest(trial, results.limit_of(trial), len(sample.at(trial.n)), len(np.unique(sample.n)))


def _closeness(sample: Sample) -> Floats:
    closeness: Floats = sample.spent / np.fmax(sample.limit, 1)
    return closeness


def _ranked_sizes(sample: Sample) -> list[int]:
    """The most promising first. One with few trials may yet show a long tail, so it is given some credit."""
    sizes, places, counts = np.unique(sample.n, return_inverse=True, return_counts=True)
    closeness, most = _closeness(sample), np.zeros(len(sizes))
    np.maximum.at(most, places, closeness)
    mean = np.bincount(places, closeness, len(sizes)) / counts
    scatter = np.sum((closeness / np.fmax(mean[places], 1e-12) - 1) ** 2, where=mean[places] > 0)
    spread = np.sqrt(scatter / max(1, len(sample) - len(sizes)))
    scores = (mean + most) / 2 * (1 + 2 * spread / np.sqrt(counts))
    return [int(n) for n in sizes[np.argsort(-scores)].tolist()]


def _sizes_open_to(results: Results, problem: Problem, name: str) -> Sequence[int]:
    sizes = range(problem.min_n, min(problem.max_n, MAX_COUNT) + 1)
    only = None if results.player(name).is_program else problem.solvers[name].sizes
    if isinstance(only, range) and only.step == 1:
        return range(max(sizes.start, only.start), min(sizes.stop, only.stop))
    return sizes if only is None else sorted(n for n in only if n in sizes)


def _likely_sizes(problem: Problem, sizes: Sequence[int]) -> list[int]:
    """Where methods tend to do worst, with the largest last."""
    near_powers = (2**k + step for k in range(2, problem.max_n.bit_length() + 1) for step in (-1, 0, 1))
    likely = {*default_sizes(problem), *problem.awkward_sizes, *near_powers, *sizes[:2], *sizes[-2:]}
    return sorted(n for n in likely if n in sizes)
