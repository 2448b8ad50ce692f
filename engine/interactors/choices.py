"""What a user may have to choose, since an interactor or a package does not say."""

from enum import StrEnum


class Convention(StrEnum):
    TESTLIB = "testlib"
    ICPC = "icpc"
    PLAIN = "plain"


class SizeFrom(StrEnum):
    FIRST = "first"
    SECOND = "second"
    THIRD = "third"
    OPENING = "opening"
    POSITION = "position"


class CountFrom(StrEnum):
    TURNS = "turns"
    PROGRAM_LINES = "program-lines"
    JUDGE_LINES = "judge-lines"
    MARKED = "marked"
    SCORE = "score"
