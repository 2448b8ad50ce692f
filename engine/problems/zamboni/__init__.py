"""Dr Zamboni's Molecules: its rules, and the neighbours and ends that its replies prove."""

from engine.problems.zamboni.deduction import ZamboniFacts
from engine.problems.zamboni.fast_paths import Colouring
from engine.problems.zamboni.problem import Zamboni

__all__ = ["Colouring", "Zamboni", "ZamboniFacts"]
