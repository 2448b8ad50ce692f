"""Dormitory Passcode: its rules, and the rank and coordinates that its replies prove."""

from engine.problems.passcode.deduction import PasscodeFacts
from engine.problems.passcode.fast_paths import P, matrix_of
from engine.problems.passcode.problem import Passcode

__all__ = ["P", "Passcode", "PasscodeFacts", "matrix_of"]
