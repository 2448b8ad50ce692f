"""The quick sweep: as much of a plan as fits in a few seconds, the most telling trials first."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from engine.experiments.plan import Key, Trial, spread_sizes
from engine.experiments.results import Results
from engine.experiments.schedule import Timed
from engine.experiments.sizes import FEW_SIZES

QUICK_SECONDS = 7.0  # which leaves the time to start and to draw within ten
OUTLINE_SIZES = 5
# A trial's turn comes by its predicted time, multiplied by these unless it takes a curve further.
BETWEEN, REPEAT = 16, 64
# So that a player that hangs does not take the others' time. A solver may have libraries to load first.
PROGRAM_PATIENCE, SOLVER_PATIENCE = 0.6, 2.0
START_SECONDS = 0.02  # of a trial, beyond the player's own time


class Quick(Timed):
    def __init__(self, results: Results) -> None:
        super().__init__(results, QUICK_SECONDS)
        plan = results.plan
        self._outlines = {each.name: _outline(plan.sizes_of(each)) for each in plan.solvers if each.plays}
        self._waiting: dict[str, dict[int, deque[Key]]] = defaultdict(lambda: defaultdict(deque))
        self._running: set[Key] = set()
        for key in plan.keys():  # noqa: SIM118
            if key not in self._taken:
                self._waiting[key.solver][key.n].append(key)
        for trial in results.trials:
            self.timings[trial.solver].seconds[trial.n] = trial.seconds

    def batches(self) -> Iterator[list[Key]]:
        while not self.is_over:
            self._running = set(filter(self.wants, self._running))
            if offers := [offer for name in self._waiting for offer in self._offers(name)]:
                _, key = min(offers)
                self._running.add(self._waiting[key.solver][key.n].popleft())
                yield [key]
            elif self._running:
                yield []
            else:
                return

    def wants(self, key: Key) -> bool:
        return not (self.is_over or self.results.skips(key))

    def patience(self, key: Key) -> float:
        least = PROGRAM_PATIENCE if self.results.player(key.solver).is_program else SOLVER_PATIENCE
        return max(least, 4 * self.timings[key.solver].predict([key.n])[0])

    def heard(self, key: Key, trial: Trial | None, seconds: float) -> None:
        if trial and not self.timings[key.solver].seconds:  # the first may have paid for a worker's start
            seconds = min(seconds, 2 * trial.seconds + START_SECONDS)
        super().heard(key, trial, seconds if trial else 1.5 * seconds)
        self._running.discard(key)
        if trial is None:
            self._waiting[key.solver][key.n].appendleft(key)

    def _offers(self, name: str) -> Iterator[tuple[float, Key]]:
        """The next trial at each size within the player's reach, with its turn."""
        timings, outline = self.timings[name], self._outlines[name]
        # A time is predicted one step of the outline ahead, and one such guess is tested at a time.
        step = bisect_right(outline, max(timings.seconds, default=-1))
        reach = min(outline[min(step, len(outline) - 1)], self.results.last_size(name))
        guessing = any(key.solver == name and key.n not in timings.seconds for key in self._running)
        sizes = [n for n, keys in self._waiting[name].items() if keys and n <= reach]
        open_to_it = {
            n: seconds
            for n, seconds in zip(sizes, timings.predict(sizes), strict=True)
            if (n in timings.seconds or not guessing) and seconds < self.seconds_left
        }
        furthest = max([*open_to_it, *timings.seconds], default=None)
        for n, seconds in open_to_it.items():
            keys = self._waiting[name][n]
            before = self.results.plan.trials_per_point - len(keys)
            yield seconds * (REPEAT * before or (1 if n == furthest else BETWEEN)), keys[0]


def _outline(sizes: Sequence[int]) -> list[int]:
    """A few sizes from the first to the last, which give a curve its shape."""
    wanted = spread_sizes(sizes[0], sizes[-1], OUTLINE_SIZES, by_ratio=sizes[-1] - sizes[0] >= FEW_SIZES)
    return sorted({min(sizes, key=lambda n: abs(n - goal)) for goal in wanted})
