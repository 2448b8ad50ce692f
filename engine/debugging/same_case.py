"""The case on which a program gets the replies of a run again."""

from dataclasses import replace

from engine.case import Case
from engine.record import Record


def same_case(whole: Record) -> Case:
    """With each secret as the run left it, so an adversary has nothing more to choose."""
    cases = [record.case for record in whole.records]
    return Case.in_turn(replace(case, pattern=None) for case in (*cases, *whole.case.cases[len(cases) :]))
