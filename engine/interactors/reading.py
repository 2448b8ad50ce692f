"""How N and the number of queries are read from a test and its run, since no format declares either."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.interactors.choices import CountFrom, SizeFrom
from engine.interactors.suite import Result, Test

WORDING: dict[SizeFrom | CountFrom, str] = {
    SizeFrom.FIRST: "the first number of the test file",
    SizeFrom.SECOND: "the second number of the test file",
    SizeFrom.THIRD: "the third number of the test file",
    SizeFrom.OPENING: "the first number that the judge sends",
    SizeFrom.POSITION: "the test's place in the list",
    CountFrom.TURNS: "the judge's turns after its opening",
    CountFrom.PROGRAM_LINES: "the program's lines",
    CountFrom.JUDGE_LINES: "the judge's lines after its opening",
    CountFrom.MARKED: "the program's lines that start with ?",
    CountFrom.SCORE: "the test's score",
}


class Reading(NamedTuple):
    size: SizeFrom = SizeFrom.FIRST
    counted: CountFrom = CountFrom.TURNS

    def n(self, test: Test, place: int, result: Result | None = None) -> int | None:
        if self.size is SizeFrom.POSITION:
            return place + 1
        if self.size is SizeFrom.OPENING:
            return result.opening_number if result else None
        return (*test.numbers, None, None, None)[list(SizeFrom).index(self.size)]

    def queries(self, result: Result) -> int:
        counts = result.counts
        return {
            CountFrom.TURNS: counts.turns,
            CountFrom.PROGRAM_LINES: counts.program_lines,
            CountFrom.JUDGE_LINES: counts.judge_lines,
            CountFrom.MARKED: counts.marked,
            CountFrom.SCORE: max(0, min(2**53, round(result.score or 0))),
        }[self.counted]

    def __str__(self) -> str:
        return f"N is {WORDING[self.size]}, and the queries are {WORDING[self.counted]}"


def likely_size(tests: Sequence[Test]) -> SizeFrom:
    """A first number that is 1 in every test, before a second that varies, is the number of cases."""
    starts = {(*test.numbers, None, None)[:2] for test in tests}
    is_case_count = len(starts) > 1 and all(first == 1 and second is not None for first, second in starts)
    return SizeFrom.SECOND if is_case_count else SizeFrom.FIRST
