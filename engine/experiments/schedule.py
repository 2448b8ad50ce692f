"""Which trials a sweep runs, and in what order."""

import math
import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_TRIALS, Key, Trial
from engine.experiments.results import Results
from engine.verdict import Verdict
from engine.wording import counted, duration

BATCH_SECONDS = 0.05  # cheap trials go to a worker together, since the trip would cost more than the trial


class Progress(NamedTuple):
    done: int
    total: int | None  # None where time and not a count ends the work
    seconds_left: float
    share: float

    def __str__(self) -> str:
        trials = (
            counted(self.done, "trial") if self.total is None else f"{self.done:,} of {self.total:,} trials"
        )
        return f"{trials}, about {duration(self.seconds_left)} left"


class Timings:
    """How long one player's latest trial at each size took, by the clock."""

    def __init__(self) -> None:
        self.seconds: dict[int, float] = {}

    def predict(self, sizes: Iterable[int]) -> list[float]:
        """Carries the growth so far on to the sizes that are not measured."""
        if not self.seconds:
            return [0.0 for _ in sizes]
        last = max(self.seconds)
        earlier = max((n for n in self.seconds if 1.2 * n < last), default=last)
        power, seconds = 0.5, self.seconds[last]
        if 0 < earlier < last and seconds > 0 < self.seconds[earlier]:
            power = min(12, max(power, math.log(seconds / self.seconds[earlier]) / math.log(last / earlier)))
        return [self.seconds.get(n) or seconds * (n / max(last, 1)) ** power for n in sizes]


class Schedule(ABC):
    def __init__(self, results: Results) -> None:
        self.results = results
        self.timings: dict[str, Timings] = defaultdict(Timings)
        self.added = 0
        self._taken = {trial.key for trial in results.trials}

    @abstractmethod
    def batches(self) -> Iterator[list[Key]]:
        """An empty one means that the next choice waits for a trial that is running."""

    @abstractmethod
    def wants(self, key: Key) -> bool:
        """A trial is dropped, even while it runs, once this is false."""

    @abstractmethod
    def progress(self, jobs: int) -> Progress: ...

    def patience(self, key: Key) -> float:
        """The CPU seconds after which a trial is given up without a verdict."""
        return math.inf

    def heard(self, key: Key, trial: Trial | None, seconds: float) -> None:
        """Of a trial that ended, or with None, was given up."""
        self.timings[key.solver].seconds[key.n] = seconds
        self.added += trial is not None

    def unused_keys(self, name: str, pattern: str, n: int) -> Iterator[Key]:
        for number in count(1):
            if (key := Key(name, pattern, n, number)) not in self._taken:
                self._taken.add(key)
                yield key


class Timed(Schedule):
    """One that ends by the clock. That starts with the first result, so that a slow start costs no trials."""

    def __init__(self, results: Results, seconds: float) -> None:
        super().__init__(results)
        self._seconds = seconds
        self._end = math.inf

    @property
    def seconds_left(self) -> float:
        return min(self._seconds, self._end - time.monotonic())

    @property
    def is_over(self) -> bool:
        return self.seconds_left < 0

    def heard(self, key: Key, trial: Trial | None, seconds: float) -> None:
        super().heard(key, trial, seconds)
        self._end = min(self._end, time.monotonic() + self._seconds - min(seconds, self._seconds / 2))

    def progress(self, jobs: int) -> Progress:
        left = max(0.0, self.seconds_left)
        return Progress(self.added, None, left, 1 - left / self._seconds)


class Counted(Schedule):
    """One whose trials are known from the start."""

    @abstractmethod
    def keys(self) -> Iterable[Key]: ...

    @abstractmethod
    def remaining(self) -> Mapping[str, Mapping[int, int]]:
        """For each player, how many trials are to come at each size."""

    def batches(self) -> Iterator[list[Key]]:
        """A trial goes alone until one of the same player and size has shown what it costs."""
        batch: list[Key] = []
        seconds = 0.0
        for key in filter(self.wants, self.keys()):
            if batch and seconds + self._cost(key) > BATCH_SECONDS:
                yield batch
                batch, seconds = [], 0.0
            batch.append(key)
            seconds += self._cost(key)
        if batch:
            yield batch

    def progress(self, jobs: int) -> Progress:
        longest, left, seconds = self.results.plan.limits.longest_seconds, 0, 0.0
        for name, counts in self.remaining().items():
            costs = self.timings[name].predict(counts)
            left += sum(counts.values())
            seconds += sum(k * min(longest, cost) for k, cost in zip(counts.values(), costs, strict=True))
        return Progress(self.added, self.added + left, seconds / jobs, self.added / max(1, self.added + left))

    def _cost(self, key: Key) -> float:
        return self.timings[key.solver].seconds.get(key.n, math.inf)


class Whole(Counted):
    """All that the results lack of their plan."""

    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self.added = len(results.trials)

    def keys(self) -> Iterable[Key]:
        return (key for key in self.results.plan.keys() if key not in self._taken)  # noqa: SIM118

    def wants(self, key: Key) -> bool:
        return not self.results.skips(key)

    def remaining(self) -> Mapping[str, Mapping[int, int]]:
        return {player.name: self.results.pending(player) for player in self.results.plan.solvers}


class More(Counted):
    """Further trials at one size, for each of these players and patterns. A time-out ends a player's turn."""

    def __init__(
        self, results: Results, names: Sequence[str], n: int, patterns: Sequence[str], trials: int
    ) -> None:
        super().__init__(results)
        if len(results.trials) + trials * len(names) * len(patterns) > MAX_TRIALS:
            raise QueryscopeError(f"a sweep holds at most {MAX_TRIALS:,} trials")
        self._n, self._trials = n, trials
        self._streams = [self.unused_keys(name, pattern, n) for pattern in patterns for name in names]
        self._left = Counter(dict.fromkeys(names, trials * len(patterns)))

    def keys(self) -> Iterable[Key]:
        return (key for turn in islice(zip(*self._streams, strict=True), self._trials) for key in turn)

    def wants(self, key: Key) -> bool:
        return self._left[key.solver] > 0

    def heard(self, key: Key, trial: Trial | None, seconds: float) -> None:
        super().heard(key, trial, seconds)
        timed_out = trial is not None and trial.verdict is Verdict.TIME_LIMIT
        self._left[key.solver] = 0 if timed_out else max(0, self._left[key.solver] - 1)

    def remaining(self) -> Mapping[str, Mapping[int, int]]:
        return {name: {self._n: left} for name, left in self._left.items()}
