"""What the trials at one N say about a limit: whom it passes, whom it fails, and how surely."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.experiments.plan import Meant, PlannedPlayer
from engine.experiments.results import Results
from engine.wording import counted, listed

CONFIDENCE = 0.95
USUAL_TESTS = 20
MAX_TESTS = 100_000


class Chance(NamedTuple):
    seen: float
    at_most: float

    def in_any_of(self, tests: int) -> "Chance":
        return Chance(*(1 - (1 - chance) ** tests for chance in self))

    def __str__(self) -> str:
        bound = f"at most {percent(self.at_most, math.ceil)}"
        return f"about {percent(self.seen)}, {bound}" if self.seen else bound


def chance_of(failures: int, trials: int) -> Chance:
    """The bound is Clopper and Pearson's, on one side: it holds however few the trials are."""
    from scipy.special import betaincinv

    bound = 1.0 if failures == trials else float(betaincinv(failures + 1, trials - failures, CONFIDENCE))
    return Chance(failures / trials, bound)


def percent(share: float, rounded: Callable[[float], int] = round) -> str:
    """To two figures."""
    step = 10.0 ** (math.floor(math.log10(100 * share)) - 1) if 0 < share < 1 else 1
    return f"{np.format_float_positional(rounded(round(100 * share / step, 9)) * step, 9, trim='-')}%"


class Standing:
    """One player's trials at the report's N."""

    def __init__(
        self, results: Results, player: PlannedPlayer, n: int, pattern: str | None, limit: int | None
    ) -> None:
        self.name, self.meant = player.name, player.meant
        self.sample = sample = results.sample(player.name, pattern).at(n)
        self.counts = sample.spent[sample.solved]
        self.broken = len(sample) - len(self.counts)  # trials that fail whatever the limit is
        lost = sample.over(limit) | ~sample.solved
        self.lost = int(lost.sum())
        places, kinds = sample.pattern.astype(int), len(results.patterns)
        tried, failed = np.bincount(places, minlength=kinds), np.bincount(places[lost], minlength=kinds)
        self.by_pattern = {
            name: (int(failed[place]), int(tried[place]))
            for name, place in results.patterns.items()
            if tried[place]
        }
        # The least limit at which it passes some trial, and the least at which it passes all.
        self.passes_one = self.counts.min(initial=math.inf)
        self.passes_all = math.inf if self.broken else self.counts.max(initial=0)

    @property
    def chance(self) -> Chance:
        return chance_of(self.lost, len(self.sample))

    def defeats(self) -> str:
        """The patterns on which it failed, the surest first."""
        lost = sorted(
            (-lost / tried, name, lost, tried) for name, (lost, tried) in self.by_pattern.items() if lost
        )
        return listed([f"{name} ({lost:,} of {tried:,})" for _, name, lost, tried in lost], most=12)

    @cached_property
    def spread(self) -> str:
        parts = []
        if len(counts := self.counts):
            least, most = f"{counts.min():,.0f}", f"{counts.max():,.0f}"
            same = most if len(counts) == 1 else f"always {most}"
            parts.append(same if least == most else f"{least} to {most}, mean {counts.mean():,.1f}")
        if self.broken and (failure := self.sample.worst()):
            parts.append(f"{self.broken:,} failed ({failure.verdict})")
        return "; ".join(parts)

    def tally(self) -> str:
        return f"{self.lost:,} of {len(self.sample):,}" if len(self.sample) else "no trial"


class Span(NamedTuple):
    least: int
    most: float  # may be infinite

    def __str__(self) -> str:
        if self.least == self.most:
            return f"Only a limit of {self.least:,}"
        return f"Any limit from {self.least:,} " + ("up" if self.most == math.inf else f"to {self.most:,.0f}")

    def facts(self) -> Mapping[str, int | None]:
        return {"least": self.least, "most": None if self.most == math.inf else int(self.most)}


class LimitReport:
    def __init__(
        self,
        results: Results,
        n: int,
        limit: int | None = None,
        tests: int = USUAL_TESTS,
        pattern: str | None = None,
        hidden: Collection[str] = (),
    ) -> None:
        """`limit` replaces the sweep's own. `tests` is the number of tests in the set, all of this size."""
        self.n, self.tests, self._at = n, tests, results.plan.at(n)
        self.limit = results.sizes[n].limit if limit is None else limit
        players = [each for each in results.plan.solvers if not each.error and each.name not in hidden]
        self.players = [Standing(results, player, n, pattern, limit) for player in players]
        # A case's public input may set its limit, and then no one figure is the stated limit.
        if limit is None and any((each.sample.limit != self.limit).any() for each in self.players):
            self.limit = None
        self._is_unlimited = results.sizes[n].limit is None
        measured = [player for player in self.players if len(player.sample)]
        self._passing = [player for player in measured if player.meant is Meant.PASS]
        self._failing = [player for player in measured if player.meant is Meant.FAIL]
        self.unmeasured = [player.name for player in self.players if player.meant and not len(player.sample)]
        # In both spans every trial of those meant to pass is within the limit.
        self.separating: Span | None = None  # each one meant to fail is over it in some trial
        self.surely_separating: Span | None = None  # in every trial
        if self._passing and self._failing:
            least = max(player.passes_all for player in self._passing)
            some = min(player.passes_all for player in self._failing) - 1
            every = min(player.passes_one for player in self._failing) - 1
            if least < math.inf:
                self.separating = Span(int(least), some) if least <= some else None
                self.surely_separating = Span(int(least), every) if least <= every else None

    @property
    def separates(self) -> bool | None:
        """Whether some limit does. None until there are players of both kinds."""
        return self.separating is not None if self._passing and self._failing else None

    @property
    def limit_is_outside(self) -> bool:
        """Some limits separate them, and this one does not."""
        span = self.separating
        return span is not None and self.limit is not None and not span.least <= self.limit <= span.most

    def headline(self) -> str:
        if self.separates is None:
            if self.unmeasured:
                return f"There is no trial{self._at} of {listed(self.unmeasured)}."
            wanted = (
                "fail" if self._passing else "pass" if self._failing else "pass, and one as meant to fail,"
            )
            return f"Mark a player as meant to {wanted} to see which limits separate them."
        if self.separating:
            fits = "does not" if self.limit_is_outside else "does"
            return f"{self.separating} separates them{self._at}" + (
                "." if self.limit is None else f", so {self.limit:,} {fits}."
            )
        needy = max(self._passing, key=lambda player: player.passes_all)
        if needy.broken:
            return (
                f"No limit separates them: {needy.name} fails {counted(needy.broken, 'trial')} at any limit."
            )
        thrifty = min(self._failing, key=lambda player: player.passes_all)
        return (
            f"No limit separates them{self._at}: {needy.name} needs {needy.passes_all:,.0f}, "
            f"and {thrifty.name} never more than {thrifty.passes_all:,.0f}."
        )

    def lines(self) -> Iterator[str]:
        """What follows the headline."""
        if self.separating and self.separating != self.surely_separating:
            sure = self.surely_separating
            yield (
                f"Up to {sure.most:,.0f}, those meant to fail lose every trial; above that, only some."
                if sure
                else "The counts overlap, so those meant to fail lose only some trials: the tests must include them."
            )
        if self.unmeasured and self.separates is not None:
            yield f"This leaves out {listed(self.unmeasured)}, with no trial at this N."
        stated = "With no limit" if self._is_unlimited else "At each case's own limit"
        under = stated if self.limit is None else f"At a limit of {self.limit:,}"
        for player in self._passing:
            where = f", on {player.defeats()}" if player.lost and len(player.by_pattern) > 1 else ""
            fails = f"fails {player.lost:,} of {counted(len(player.sample), 'trial')}"
            yield (
                f"{under}, {player.name} {fails}{where}. Its chance of failing one test is "
                f"{player.chance}; of failing a set of {self.tests:,}, {player.chance.in_any_of(self.tests)}."
            )
        for player in self._failing:
            spared = listed([name for name, (lost, _) in player.by_pattern.items() if not lost], 12, "or")
            if player.lost:
                yield f"{under}, {player.name} is defeated by {player.defeats()}{spared and f', not by {spared}'}."
            else:
                yield f"{under}, {player.name} passes, though meant to fail: it is not defeated by {spared}."
        if self._passing:
            yield f"“At most” holds with {CONFIDENCE:.0%} confidence, for tests drawn as these trials were."

    def facts(self) -> Mapping[str, object]:
        return {
            "n": self.n,
            "limit": self.limit,
            "tests": self.tests,
            "confidence": CONFIDENCE,
            "separating": self.separating and self.separating.facts(),
            "surely_separating": self.surely_separating and self.surely_separating.facts(),
            "players": [self._facts_of(player) for player in self.players],
        }

    def _facts_of(self, player: Standing) -> Mapping[str, object]:
        counts, chance = player.counts, player.chance if len(player.sample) else None
        return {
            "name": player.name,
            "meant": player.meant,
            "trials": len(player.sample),
            "failed": player.lost,
            "least": int(counts.min()) if len(counts) else None,
            "mean": float(counts.mean()) if len(counts) else None,
            "most": int(counts.max()) if len(counts) else None,
            "patterns": {
                name: {"failed": lost, "trials": k} for name, (lost, k) in player.by_pattern.items()
            },
            "chance_a_test": chance and chance._asdict(),
            "chance_a_set": chance and chance.in_any_of(self.tests)._asdict(),
        }


def telling_size(results: Results) -> int:
    """The statement's largest N if there are trials at it, or else the largest that has some."""
    samples, largest = [results.sample(player.name) for player in results.plan.solvers], results.plan.largest
    if largest and any(largest.n in sample.n for sample in samples):
        return largest.n
    return max((int(sample.n.max()) for sample in samples if len(sample)), default=max(results.sizes))
