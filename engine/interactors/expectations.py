"""What a package's authors expect of a solution, over the whole set of tests."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.verdict import Verdict

ACCEPTED = frozenset({Verdict.ACCEPTED})
WRONG = frozenset({Verdict.WRONG_ANSWER, Verdict.INVALID_OUTPUT, Verdict.QUERY_LIMIT, Verdict.NO_ANSWER})
SLOW = frozenset({Verdict.TIME_LIMIT, Verdict.IDLE})
CRASHED = frozenset({Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT})
REJECTED = WRONG | SLOW | CRASHED
ANY = ACCEPTED | REJECTED  # a judge's failure is never expected


class Seen(NamedTuple):
    verdict: Verdict
    message: str


@dataclass(frozen=True)
class Rule:
    permitted: frozenset[Verdict] = ANY  # on each of the tests
    required: frozenset[Verdict] = ANY  # on at least one
    tests: frozenset[str] | None = None  # None for all
    message: str = ""  # that the judge gives on at least one

    def covers(self, test: str) -> bool:
        return self.tests is None or test in self.tests

    def is_met(self, seen: Mapping[str, Seen]) -> bool:
        ours = [each for test, each in seen.items() if self.covers(test)]
        if self.message and not any(self.message in each.message for each in ours):
            return False
        return self.required == ANY or any(each.verdict in self.required for each in ours)


@dataclass(frozen=True)
class Expectation:
    name: str | None = None  # None where nobody said, and it is hoped to be accepted
    rules: tuple[Rule, ...] = (Rule(ACCEPTED),)
    passes_one_of: tuple[
        frozenset[str], ...
    ] = ()  # groups of tests, for a solution meant to score some points

    def on_some_tests(self) -> "Expectation":
        """For only some of the tests: the one that it should fail may be among the others."""
        rules = tuple(replace(rule, required=ANY, message="") for rule in self.rules)
        return Expectation(self.name, rules)

    def permits(self, test: str, verdict: Verdict) -> bool:
        return all(verdict in rule.permitted for rule in self.rules if rule.covers(test))

    def is_broken(self, seen: Mapping[str, Seen]) -> bool:
        """Whatever the other tests give."""
        if self.passes_one_of and all(_fails(group, seen) for group in self.passes_one_of):
            return True
        return not all(self.permits(test, each.verdict) for test, each in seen.items())

    def is_met(self, seen: Mapping[str, Seen]) -> bool:
        """As far as these tests show."""
        passed = {test for test, each in seen.items() if each.verdict is Verdict.ACCEPTED}
        has_group = not self.passes_one_of or any(group <= passed for group in self.passes_one_of)
        return has_group and not self.is_broken(seen) and all(rule.is_met(seen) for rule in self.rules)


def expecting(name: str, required: frozenset[Verdict], also: frozenset[Verdict] = frozenset()) -> Expectation:
    return Expectation(name, (Rule(ACCEPTED | required | also, required),))


def _fails(group: frozenset[str], seen: Mapping[str, Seen]) -> bool:
    return any(seen[test].verdict is not Verdict.ACCEPTED for test in group if test in seen)
