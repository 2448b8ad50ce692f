"""Queryscope's public interface: what a problem file, a solver or a script may import."""

import os

# NumPy starts a BLAS thread per core as it loads, at 0.1 s of CPU each, and no solver uses more than one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from engine import shapes
from engine.case import Case
from engine.errors import Fault, QueryscopeError
from engine.figures import Bars, Heat, Links, Mark, Progress, Row, Table, Value
from engine.line import Line
from engine.permutation import PermutationProblem
from engine.problem import Answer, Problem, Secret
from engine.registry import find_problem
from engine.run import play
from engine.solver import (
    Ask,
    Belief,
    Conclusion,
    Draw,
    Erase,
    Next,
    Note,
    Phase,
    Play,
    Reason,
    is_watched,
    solver,
)
from engine.verdict import Verdict

__all__ = [
    "Answer",
    "Ask",
    "Bars",
    "Belief",
    "Case",
    "Conclusion",
    "Draw",
    "Erase",
    "Fault",
    "Heat",
    "Line",
    "Links",
    "Mark",
    "Next",
    "Note",
    "PermutationProblem",
    "Phase",
    "Play",
    "Problem",
    "Progress",
    "QueryscopeError",
    "Reason",
    "Row",
    "Secret",
    "Table",
    "Value",
    "Verdict",
    "find_problem",
    "is_watched",
    "play",
    "shapes",
    "solver",
]
