"""The commentary of `entropy`. Positions count from 0 here, and from 1 in all that it says."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from engine import Belief, Conclusion, Erase, Mark, Next, Note, Progress, Reason, Table, Value
from engine.arrays import Floats, Ints
from engine.problems.and_password.deduction import Deduction
from engine.problems.and_password.value_sets import members
from engine.wording import listed
from solvers.and_password.commentary.bits import pattern
from solvers.and_password.odds import POOL, Odds
from solvers.and_password.scores import probe_scores, reply_entropy

MOST_PROBES, MOST_OPEN, MOST_CANDIDATES, MOST_SWAPS = 3, 8, 4, 40  # that are shown
PROBES = "Probes to choose from"


class Commentary:
    def __init__(self, deduction: Deduction) -> None:
        self._deduction, self._n = deduction, deduction.n
        self._unsolved = set(range(deduction.n))
        self._swaps: set[tuple[int, int]] = set()
        self._recent: list[int] = []  # the open positions, the last asked first
        self._sizes: dict[int, int] = {}  # each position's candidates, when it was last spoken of
        self._scored: tuple[Odds, Floats] | None = None

    def why_probe(self, odds: Odds, probe: int, new: int) -> Iterator[Note]:
        if self._scored is None or self._scored[0] is not odds:
            self._scored = odds, probe_scores(odds)
        scores, chosen = self._scored[1], int(np.flatnonzero(odds.positions == probe)[0])
        best = np.argsort(-scores, kind="stable")[:MOST_PROBES].tolist()
        rows = best if chosen in best else [*best[:-1], chosen]
        told = dict(
            zip(rows, reply_entropy(odds, np.array(rows), np.array([POOL]))[:, 0].tolist(), strict=True)
        )
        bonus = {
            row: round(float(scores[row]), 1) - round(told[row], 1) for row in rows
        }  # so that they add up
        cells = [
            (
                position + 1,
                self._bits(position),
                f"{told[row]:.1f}",
                f"{bonus[row]:.1f}",
                f"{scores[row]:.1f}",
            )
            for row, position in zip(rows, odds.positions[rows].tolist(), strict=True)
        ]
        header = "position", "bits", "entropy", "bonus", "score"
        caption = (
            "Entropy: the bits that the reply should tell. Bonus: a price for each bit that it should show "
            "and that could end in a swap, and more for what may prove a better probe."
        )
        yield Next(Table(PROBES, cells, header, [rows.index(chosen)], caption))
        yield Next(Mark("probe", [probe + 1]))
        yield Next(Mark("new", [new + 1]))
        rank = "the best score" if chosen == best[0] else "the best score among those not just used"
        itself = " Its own unknown bits may show too." * (probe in self._deduction.open)
        yield Reason(
            f"Position {new + 1} is new. Position {probe + 1} ({self._bits(probe)}) is the probe, as it has {rank}: "
            f"{told[chosen]:.1f} bits expected from the reply, "
            f"and a bonus of {bonus[chosen]:.1f}.{itself}"
        )

    def why_pair(self, i: int, j: int) -> Iterator[Note]:
        deduction = self._deduction
        yield Next(Erase(PROBES, "new"))
        yield Next(Mark("probe", [j + 1]))
        yield Reason(f"Position {i + 1} ({self._bits(i)}) is still {self._candidates(i)}.")
        hidden = {p: deduction.patterns.all_bits & ~(deduction.ones[p] | deduction.zeros[p]) for p in (i, j)}
        verb = "has a one" if hidden[i] & deduction.ones[j] else "may have a one"
        yield Reason(f"Position {j + 1} ({self._bits(j)}) {verb} where {i + 1} has a ?, to show that bit.")
        if hidden[j] & deduction.ones[i]:
            yield Reason(f"And {i + 1} has a one where {j + 1} has a ?, so the reply settles that bit.")

    def heard(self, i: int, j: int) -> Iterator[Note]:
        self._recent = [
            j,
            i,
            *(position for position in self._recent[: 4 * MOST_OPEN] if position not in (i, j)),
        ]
        for position in j, i:
            if position in self._unsolved and self._deduction.size[position] != self._sizes.get(position):
                self._sizes[position] = self._deduction.size[position]
                self._unsolved -= {position} - self._deduction.open
                yield Conclusion(
                    f"P[{position + 1}] is {self._bits(position)}: {self._candidates(position)}."
                )
        yield from self.deduced()

    def deduced(self) -> Iterator[Note]:
        deduction = self._deduction
        solved = sorted(self._unsolved - deduction.open - deduction.untouched)
        self._unsolved.difference_update(solved)
        if solved:
            fixed = [f"P[{position + 1}] = {deduction.ones[position]}" for position in solved]
            yield Conclusion(f"With the earlier replies, and as no value is there twice: {listed(fixed, 4)}.")
        swaps = self._find_swaps()
        for a, b in sorted(swaps - self._swaps)[:1]:
            yield Conclusion(
                f"Positions {a + 1} and {b + 1} are now a swap: each is {self._candidates(a)}, "
                "so elimination cannot part them, and one must be asked again."
            )
        self._swaps = swaps
        recent = [position for position in self._recent if position in deduction.open]
        shown = list(dict.fromkeys([*recent, *islice(deduction.open, MOST_OPEN)]))[:MOST_OPEN]
        twin = {a: b for pair in swaps for a, b in (pair, pair[::-1])}
        yield Progress("values proved", self._n - len(self._unsolved), self._n)
        pairs = sorted(swaps, key=lambda pair: (pair[0] not in shown and pair[1] not in shown, pair))
        yield Mark("swaps", links=[(a + 1, b + 1) for a, b in sorted(pairs[:MOST_SWAPS])])
        yield Value("open swaps", len(swaps)) if len(swaps) > MOST_SWAPS else Erase("open swaps")
        rows = [(p + 1, self._bits(p), self._candidates(p), twin[p] + 1 if p in twin else "") for p in shown]
        caption = f"Asked, and not yet solved: {len(deduction.open):,}."
        caption += f" These are {len(shown)} of them." * (len(shown) < len(deduction.open))
        yield Table("Open positions", rows, ("position", "bits", "candidates", "swap"), caption=caption)

    def believed(self, odds: Odds, values: Ints) -> Belief:
        values[odds.positions[: odds.open]] = odds.likeliest()
        return Belief("Each position's likeliest value, so some may repeat.", values=values)

    def _find_swaps(self) -> set[tuple[int, int]]:
        deduction, holders = self._deduction, defaultdict(list)
        for position in deduction.open:
            if deduction.size[position] == 2:
                holders[deduction.candidates[position]].append(position)
        return {(min(pair), max(pair)) for pair in holders.values() if len(pair) == 2}

    def _bits(self, position: int) -> str:
        return pattern(self._n, self._deduction.ones[position], self._deduction.zeros[position])

    def _candidates(self, position: int) -> str:
        size = self._deduction.size[position]
        if size > MOST_CANDIDATES:
            return f"one of {size:,} values"
        return listed(sorted(members(self._deduction.candidates[position])), last="or")
