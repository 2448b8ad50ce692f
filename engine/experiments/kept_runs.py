"""A program may seed itself from the clock, so its worst and failed runs are kept and not played again."""

from pathlib import Path

from engine.case import derive_seed
from engine.experiments.plan import Key, Plan, Trial


def kept_run(folder: Path, plan: Plan, key: Key) -> Path:
    place, player = next(pair for pair in enumerate(plan.solvers, 1) if pair[1].name == key.solver)
    prefix = f"player{place}-" if player.words else ""  # a file without words has one program only
    planned = key.pattern in plan.patterns
    pattern = plan.patterns.index(key.pattern) + 1 if planned else derive_seed(key.pattern) % 10**9
    return folder / f"{prefix}n{key.n}-pattern{pattern}-trial{key.trial}.json"


class KeptRuns:
    """Of the solved runs, one stays for each program, pattern and size. Of equal ones it is the first."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder = folder
        self._plan = plan
        self._programs = {player.name for player in plan.solvers if player.is_program}
        self._worst: dict[tuple[str, str, int], Trial] = {}

    def place_of(self, key: Key) -> Path | None:
        return kept_run(self.folder, self._plan, key) if key.solver in self._programs else None

    def to_beat(self, key: Key) -> int:
        """A solved run is worth saving if it spends more than this."""
        worst = self._worst.get(key[:3])
        return worst.spent - (key.trial < worst.trial) if worst else -1

    def add(self, trial: Trial) -> None:
        if trial.solver not in self._programs or not trial.solved:
            return
        point = trial.key[:3]
        worst = self._worst.setdefault(point, trial)
        if worst is not trial:
            outdone, self._worst[point] = sorted((trial, worst), key=lambda each: (each.spent, -each.trial))
            kept_run(self.folder, self._plan, outdone.key).unlink(missing_ok=True)
