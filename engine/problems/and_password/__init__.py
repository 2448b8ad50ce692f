"""And Password: its rules, and the bits and values that its replies prove."""

from engine.problems.and_password.facts import AndFacts
from engine.problems.and_password.fast_paths import pairs_of
from engine.problems.and_password.problem import AndPassword

__all__ = ["AndFacts", "AndPassword", "pairs_of"]
