"""What the replies of Zamboni prove: which molecules are neighbours, and which are the ends."""

from engine.knowledge.zamboni.deduction import ZamboniFacts, deduce
from engine.knowledge.zamboni.rival import find_rival

__all__ = ["ZamboniFacts", "deduce", "find_rival"]
