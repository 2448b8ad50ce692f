"""A sweep's trials so far."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import nan

import numpy as np
from msgspec.structs import replace

from engine.experiments.plan import Key, Meant, Plan, PlannedPlayer, Trial
from engine.experiments.sample import COLUMNS, Sample
from engine.verdict import Verdict

FAR_OVER = 4  # times the limit: a quick sweep takes such a player no further
SMALL_LIMIT = 16  # below it, a few queries too many say nothing of larger sizes


class Results:
    def __init__(self, plan: Plan, trials: Iterable[Trial] = ()) -> None:
        self.plan = plan
        self.trials: list[Trial] = []
        # Extra trials may bring sizes and patterns that the plan lacks.
        self.sizes = {size.n: size for size in plan.sizes}
        self.patterns = {pattern: place for place, pattern in enumerate(plan.patterns)}
        self.timed_out_at: dict[str, int] = {}  # for each player, the smallest N
        self.far_over_at: dict[str, int] = {}
        self._rows = {player.name: array("d") for player in plan.solvers}
        self._planned: dict[str, Counter[int]] = {player.name: Counter() for player in plan.solvers}
        self._samples: dict[str, dict[str | None, Sample]] = defaultdict(
            dict
        )  # until the player's next trial
        for trial in trials:
            self.add(trial)

    def add(self, trial: Trial) -> None:
        name, n, spent = trial.solver, trial.n, trial.spent
        if trial.extra:
            self.sizes.setdefault(n, trial.extra)
        else:
            self._planned[name][n] += 1
        limit, pattern = self.limit_of(trial), self.patterns.setdefault(trial.pattern, len(self.patterns))
        seconds = round(trial.seconds, 9)  # no clock is finer, and a log axis could not reach it
        row = n, spent, seconds, nan if limit is None else limit, trial.solved, pattern, trial.trial
        self._rows[name].extend((*row, len(self.trials)))
        self._samples.pop(name, None)
        self.trials.append(trial)
        if trial.verdict is Verdict.TIME_LIMIT:
            self.timed_out_at[name] = min(n, self.timed_out_at.get(name, n))
        elif self.plan.quick and limit is not None and spent > FAR_OVER * max(limit, SMALL_LIMIT):
            self.far_over_at[name] = min(n, self.far_over_at.get(name, n))

    def player(self, name: str) -> PlannedPlayer:
        return next(player for player in self.plan.solvers if player.name == name)

    def mark(self, marks: Mapping[str, Meant | None]) -> None:
        marked = (replace(each, meant=marks.get(each.name, each.meant)) for each in self.plan.solvers)
        self.plan = replace(self.plan, solvers=tuple(marked))

    def sample(self, name: str, pattern: str | None = None) -> Sample:
        """A player's trials: of one pattern, or of all together."""
        if (sample := self._samples[name].get(pattern)) is None:
            if pattern is None:
                sample = Sample(
                    np.array(self._rows.get(name, ()), float).reshape(-1, COLUMNS).T.copy(), self.trials
                )
            else:
                sample = self.sample(name).where(self.sample(name).pattern == self.patterns.get(pattern, -1))
            self._samples[name][pattern] = sample
        return sample

    def limit_of(self, trial: Trial) -> int | None:
        return self.sizes[trial.n].limit if trial.limit is None else trial.limit

    def verdict_under_limit(self, trial: Trial) -> Verdict:
        """`query-limit` for a right answer that spent too much."""
        limit = self.limit_of(trial)
        over = trial.solved and limit is not None and trial.spent > limit
        return Verdict.QUERY_LIMIT if over else trial.verdict

    def last_size(self, name: str) -> float:
        """The player's trials of the plan are skipped beyond it."""
        return min(self.timed_out_at.get(name, np.inf), self.far_over_at.get(name, np.inf))

    def skips(self, key: Key) -> bool:
        return key.n > self.last_size(key.solver)

    def pending(self, player: PlannedPlayer) -> dict[int, int]:
        """How many of the plan's trials are still to run, at each size that lacks some."""
        done, wanted = self._planned[player.name], self.plan.trials_per_point
        sizes, last = self.plan.sizes_of(player) if player.plays else (), self.last_size(player.name)
        return {n: wanted - done[n] for n in sizes if n <= last and done[n] < wanted}

    def count_pending(self) -> int:
        return sum(sum(self.pending(player).values()) for player in self.plan.solvers)
