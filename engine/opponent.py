"""The hidden side of a case."""

from typing import Any, Protocol

from engine.line import write_words
from engine.problem import Answer, Problem, Query, Reply, Secret


class Opponent(Protocol):
    reasons: dict[int, str]  # by step, why it chose a reply

    def reply(self, query: Query, /) -> Any:
        """In any form that `Problem.reply` may give."""

    def witness(self, answer: Answer | None) -> Secret:
        """Once the case is over: a secret that fits every reply, by which the answer is judged."""


class FixedSecret:
    def __init__(self, problem: Problem, secret: Secret, state: Secret | None = None) -> None:
        """`state` is what earlier queries have made of the secret."""
        self._problem = problem
        self.reasons: dict[int, str] = {}
        self._secret, self._state = secret, secret if state is None else state
        self.reply = self._reply_and_change if problem.has_state else problem.fast_paths.oracle(secret)

    def witness(self, answer: Answer | None) -> Secret:
        return self._secret

    def _reply_and_change(self, query: Query) -> Any:
        reply = self._problem.reply(self._state, query)
        self._state = tuple(self._problem.next_state(self._state, query))
        return reply


def as_reply(value: Any) -> Reply:
    """One number stays a number; anything else is the text that the protocol sends."""
    value = value.item() if getattr(value, "ndim", None) == 0 else value
    if isinstance(value, int):
        return int(value)
    return value if isinstance(value, str) else write_words(value)
