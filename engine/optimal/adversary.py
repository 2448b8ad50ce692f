"""A judge that fixes no secret: of the replies that fit its earlier ones, it gives the hardest."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from engine.case import Case
from engine.opponent import FixedSecret, as_reply
from engine.optimal.advisor import Advisor, advisor_or_reason, is_won, run_for
from engine.optimal.rivals import find_rival
from engine.optimal.split import Alive, Branches
from engine.problem import Answer, Query, Secret
from engine.record import Record
from engine.transcript import Transcript
from engine.wording import clipped, counted

SECONDS_PER_REPLY = 2.0
SECONDS_PER_CASE = 10.0  # of searches that come to nothing
GREEDY, NEARLY_PERFECT = "Greedy", "Perfect against the listed queries"  # how reasons begin


class Adversary:
    """`secret` always fits every reply so far, so the run can end at any moment as an ordinary one."""

    def __init__(self, case: Case, start: Transcript | None = None) -> None:
        """`start` is the play so far, which the case's secret must fit."""
        problem = self._problem = case.problem
        self.secret = case.secret
        self.reasons: dict[int, str] = {}  # by step, for each reply that it chose
        self._case = case
        self._seconds = SECONDS_PER_CASE
        self._said = Transcript(problem, case.n) if start is None else start.part(0, len(start))
        self._step = len(self._said)
        self._alive = None if problem.n_is_hidden else Alive.after(self._said)  # a case cannot change its N
        self._fixed = FixedSecret(problem, case.secret)
        if self._alive is None and problem.has_state:
            for query, _ in self._said:
                self._fixed.reply(query)

    def reply(self, query: Query) -> Any:
        self._step += 1
        if self._alive is None:
            reply = as_reply(self._fixed.reply(query))
            if not self._said.full:
                self._said.append(query, reply)
            return reply
        before = self._alive
        if len(before) == 1 and not self._problem.has_state:
            return self._problem.reply(before[0], query)
        with _off_the_clock():
            branches = before.branches(query)
            chosen, self.reasons[self._step] = self._choose(branches)
        alive = self._alive = branches[chosen]
        pick = self._case.seed % len(alive)
        self.secret = alive[pick]
        state = before.states[before.position.searchsorted(alive.position[pick])]
        return self._problem.reply(tuple(map(int, state)), query)

    def witness(self, answer: Answer | None) -> Secret:
        """A secret that fits every reply, and for which the answer is wrong if it finds one."""
        problem = self._problem
        if answer is None or not problem.is_correct(self.secret, answer):
            return self.secret
        if self._alive is not None:
            self.secret = next(
                (each for each in self._alive if not problem.is_correct(each, answer)), self.secret
            )
        elif not (self._said.full or problem.n_is_hidden):
            with _off_the_clock():
                self.secret = find_rival(self._said, self.secret, answer) or self.secret
        return self.secret

    def _choose(self, branches: Branches) -> tuple[str, str]:
        """A reply, and why."""
        replies = sorted(branches, key=lambda reply: (self._problem.wins(reply), -len(branches[reply])))
        if len(replies) == 1:
            return replies[0], "No choice: every secret left gives this reply."
        advisor = advisor_or_reason(self._problem, self._case.n)
        why_not = advisor if isinstance(advisor, str) else advisor.game.obstacle
        if isinstance(advisor, Advisor) and not why_not:
            advisor.search.prepare()
            allowed = min(SECONDS_PER_REPLY, self._seconds)
            if run_for(advisor.search.narrow_hardest([branches[each].position for each in replies]), allowed):
                return _hardest(advisor, {reply: branches[reply] for reply in replies})
            self._seconds -= allowed
            why_not = "the search does not reach this far"
        reply = next((each for each in replies if not is_won(branches[each])), replies[0])
        most = "the most secrets" if reply == replies[0] else "the most secrets that leave the answer open"
        return reply, f"{GREEDY}, as {why_not}: this reply keeps {most}, {len(branches[reply]):,}."


@contextmanager
def _off_the_clock() -> Iterator[None]:
    """Stops the timer that limits a solver's CPU time, which runs in this same process."""
    left = signal.setitimer(signal.ITIMER_PROF, 0)[0] if hasattr(signal, "setitimer") else 0
    try:
        yield
    finally:
        if left:
            signal.setitimer(signal.ITIMER_PROF, left)


def _hardest(advisor: Advisor, branches: Branches) -> tuple[str, str]:
    """Of equally hard replies, the first."""
    most = advisor.worst_case(*(alive.position for alive in branches.values())).lower
    reply = next(
        reply for reply, alive in branches.items() if advisor.worst_case(alive.position).lower == most
    )
    quality = NEARLY_PERFECT if advisor.game.doubt else "Perfect"
    if advisor.game.is_won(branches[reply].position):
        return reply, f"{quality}, but beaten: every reply gives the answer away."
    left = counted(len(branches[reply]), "secret")
    reason = f"{quality}: this reply leaves {left}, and best play still needs {advisor.amount(most)}"
    largest = next(iter(branches))
    if reply == largest:
        return reply, f"{reason}. No other holds out longer."
    return reply, f"{reason}. Reply {clipped(largest)} leaves {len(branches[largest]):,}, but is easier."


def how_it_played(record: Record) -> str:
    reasons = record.reply_reasons.values()
    if not reasons:
        return why_fixed(record.case) if len(record.transcript) else "The adversary had no reply to choose."
    greedy = [reason for reason in reasons if reason.startswith(GREEDY)]
    if greedy:
        why = greedy[0].partition(":")[0].removeprefix(GREEDY)
        return f"In {counted(len(greedy), 'reply', 'replies')} the adversary only kept the most secrets{why}."
    doubt = " against the listed queries" * any(reason.startswith(NEARLY_PERFECT) for reason in reasons)
    return f"The adversary played perfectly{doubt}."


def why_fixed(case: Case) -> str:
    """For a case in which it chooses no reply."""
    if case.problem.n_is_hidden:
        return "N is hidden, and a case cannot change its N, so the adversary plays a fixed secret."
    return "The secrets are not listed, so the adversary plays a fixed one, and refutes a lucky answer if it can."
