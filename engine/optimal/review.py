"""Each query of a run, graded by what could be known when it was asked. The secret plays no part."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from engine.arrays import Ints
from engine.knowledge.hint import most_informative
from engine.optimal.advisor import Advisor, Range, advisor_or_reason, is_won, limited
from engine.optimal.search import Work
from engine.optimal.split import Alive, Split
from engine.transcript import Transcript

MAX_GRADED = 300
SECONDS_PER_POSITION = 4.0
SECONDS_PER_REVIEW = 40.0
WEAK_SHARE = 0.75  # of the best query's bits


class Option(NamedTuple):
    line: str
    split: Split
    worst: Range | None = None  # of the rest of the game with best play, this query included


@dataclass
class Grade:
    asked: Option
    reply: str
    is_wasted: bool
    most_informative: Option | None  # None where it is not known
    bits_decide: bool  # not where a query has a cost, or may be asked for the state that it leads to
    optimum: Range | None = None  # of the position in which it was asked
    optimal: Option | None = None  # a query that keeps the optimum, where the one asked loses it
    is_needless: bool = False  # the answer was certain before it
    is_proved: bool = False  # whether the worst cases take in every legal query

    @property
    def best_bits(self) -> float:
        return max(self.asked.split.bits, self.most_informative.split.bits if self.most_informative else 0)

    @property
    def luck(self) -> float:
        """The bits that the reply gave beyond those expected."""
        split = self.asked.split
        return math.log2(split.total / split.sizes[self.reply]) - split.bits

    @property
    def lost(self) -> int | None:
        """How much it added to the worst case, at least; None while that is open."""
        worst, optimum = self.asked.worst, self.optimum
        if worst is None or optimum is None:
            return None
        if optimum.upper is not None and worst.lower > optimum.upper:
            return worst.lower - optimum.upper
        return 0 if worst.upper is not None and worst.upper <= optimum.lower else None

    @property
    def is_slip(self) -> bool:
        """Few bits are no slip in a query that is proved to keep the optimum."""
        is_weak = self.bits_decide and self.asked.split.bits < WEAK_SHARE * self.best_bits
        return self.is_needless or self.is_wasted or (is_weak if self.lost is None else self.lost > 0)

    @property
    def better(self) -> Option | None:
        if self.optimal or self.lost or not self.bits_decide:
            return self.optimal
        return self.most_informative if self.best_bits > self.asked.split.bits + 0.005 else None


@dataclass
class Report:
    grades: list[Grade] = field(default_factory=list)  # of the first queries
    won_at: int | None = None  # where queries went on past it, the step after which the answer was certain
    par: Range | None = None
    remark: str = ""  # why there is no par, or what it leaves out
    is_finished: bool = False

    def until(self, step: int) -> "Report":
        return replace(self, grades=self.grades[:step])


class Review:
    """`report` has the bits at once, and gains the worst cases as `work` is advanced."""

    def __init__(self, transcript: Transcript, start: Alive) -> None:
        self.report = Report()
        self._transcript = transcript
        self._steps: list[tuple[Grade, Alive, list[Ints], int]] = []
        found = advisor_or_reason(transcript.problem, transcript.n)
        self._advisor = None if isinstance(found, str) else found
        self.report.remark = found if isinstance(found, str) else found.game.obstacle or found.game.doubt
        self._grade_bits(start)
        self.work = self._finish()

    def _finish(self) -> Work:
        if (advisor := self._advisor) and not advisor.game.obstacle:
            visited = advisor.search.visited
            yield from limited(self._search(advisor), SECONDS_PER_REVIEW)
            if advisor.search.visited > visited:
                advisor.save()
        self.report.is_finished = True

    def _grade_bits(self, alive: Alive) -> None:
        transcript, problem, report = self._transcript, alive.problem, self.report
        bits_decide = not (problem.has_cost or problem.has_state)
        for step, (query, reply) in enumerate(islice(transcript, MAX_GRADED), 1):
            if report.won_at is None and is_won(alive):
                report.won_at = step - 1
            branches, is_open = alive.branches(query), report.won_at is None
            asked = Option(transcript.line(step), Split.of(branches))
            best = most_informative_option(transcript.part(0, step - 1), alive) if is_open else None
            is_wasted = asked.split.is_wasted(problem)
            report.grades.append(
                Grade(asked, str(reply), is_wasted, best, bits_decide, is_needless=not is_open)
            )
            if is_open:
                parts = sorted((part.position for part in branches.values()), key=len, reverse=True)
                self._steps.append((report.grades[-1], alive, parts, int(problem.query_cost(query))))
            alive = alive.taken(branches, reply)

    def _search(self, advisor: Advisor) -> Work:
        """Par first, and then from the last query back, since the later positions are the easier."""
        search, opening = advisor.search, advisor.game.opening
        yield from _once(advisor, search.narrow(opening), opening)
        self.report.par = advisor.optimum()
        search.prepare()
        for grade, alive, parts, cost in reversed(self._steps):
            position = alive.position
            yield from _once(advisor, search.narrow_hardest(parts), *parts)
            yield from _once(advisor, search.narrow(position), position)
            grade.optimum, grade.is_proved = advisor.worst_case(position), not advisor.game.doubt
            grade.asked = grade.asked._replace(worst=advisor.worst_case(*parts, plus=cost))
            if grade.lost:
                yield from limited(advisor.choose(position), SECONDS_PER_POSITION)
                query, worst = advisor.best_query(position)
                grade.optimal = _listed_option(advisor, alive, query)._replace(worst=worst)


def _once(advisor: Advisor, work: Work, *positions: Ints) -> Iterator[None]:
    """Play by hand is reviewed again at each move, and must not return each time to a search that ran out."""
    key = hash(tuple(position.tobytes() for position in positions))
    if key not in advisor.attempted:
        yield from limited(work, SECONDS_PER_POSITION)
        advisor.attempted.add(key)


def most_informative_option(before: Transcript, alive: Alive) -> Option | None:
    problem, advisor = before.problem, advisor_or_reason(before.problem, before.n)
    if isinstance(advisor, Advisor) and (game := advisor.game).queries:
        return _listed_option(
            advisor, alive, int(game.bits(game.block_sizes(alive.position), len(alive)).argmax())
        )
    history = problem.history_rule(before.n)
    if history is not None:
        for query, _ in before:
            history.add(query)
    hint = most_informative(problem, before.n, alive.states, history)
    return Option(problem.query_line(hint.query), Split.of(alive.branches(hint.query))) if hint else None


def _listed_option(advisor: Advisor, alive: Alive, query: int) -> Option:
    line = f"{alive.problem.query_marker} {advisor.game.words[query]}".strip()
    return Option(line, Split.of(alive.branches(advisor.game.queries[query])))
