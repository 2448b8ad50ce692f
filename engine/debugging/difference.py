"""Where two runs on the same case part ways."""

from typing import NamedTuple

from engine.record import Record
from engine.transcript import Transcript
from engine.wording import quoted

BLOCK = 1024  # queries compared at once
QUOTED_LETTERS = 60


class Difference(NamedTuple):
    case: int | None  # from 1, where there are several
    step: int
    before: str | None  # the query's line; None if that run had no such query
    now: str | None

    @property
    def place(self) -> str:
        return f"query {self.step:,}" + (f" of case {self.case:,}" if self.case else "")


def first_difference(before: Record, now: Record) -> Difference | None:
    """None if they ask the same queries in every case that both began."""
    for number, (old, new) in enumerate(zip(before.records, now.records, strict=False), 1):
        step = _common_steps(old.transcript, new.transcript) + 1
        lines = [each.transcript.line(step) if step <= len(each.transcript) else None for each in (old, new)]
        if lines != [None, None]:
            return Difference(number if now.case.later else None, step, *lines)
    return None


class Change(NamedTuple):
    """What an edit did to a run."""

    difference: Difference | None

    def __str__(self) -> str:
        if self.difference is None:
            return "no query differs from the run before"
        old, new = (line and quoted(line, QUOTED_LETTERS) for line in self.difference[2:])
        what = f"{new}, where it was {old}" if old and new else f"{new} is new" if new else f"{old} is gone"
        return f"{self.difference.place} is the first that differs from the run before: {what}"


def _common_steps(first: Transcript, second: Transcript) -> int:
    most, same = min(len(first), len(second)), 0
    for size in BLOCK, 1:
        while same + size <= most and first.packed(same, same + size) == second.packed(same, same + size):
            same += size
    return same
