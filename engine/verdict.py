"""How a run ended."""

from enum import StrEnum

import msgspec


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong-answer"
    INVALID_OUTPUT = "invalid-output"
    QUERY_LIMIT = "query-limit"
    NO_ANSWER = "no-answer"
    RUNTIME_ERROR = "runtime-error"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    IDLE = "idle"
    JUDGE_ERROR = "judge-error"  # an outside judge failed


class Usage(msgspec.Struct, frozen=True):
    """What the player used. The judge's time is not in it."""

    cpu_seconds: float
    wall_seconds: float
    megabytes: float | None = None

    def __str__(self) -> str:
        memory = "" if self.megabytes is None else f", {self.megabytes:,.0f} MB"
        return f"{self.cpu_seconds:.2f} s CPU, {self.wall_seconds:.2f} s wall{memory}"


class Outcome(msgspec.Struct, frozen=True):
    verdict: Verdict
    message: str
    answer: tuple[int | str, ...] | None = None
    rejected: str | None = None  # the line that broke a rule
    warnings: tuple[str, ...] = ()
    usage: Usage | None = None

    @property
    def accepted(self) -> bool:
        return self.verdict is Verdict.ACCEPTED
