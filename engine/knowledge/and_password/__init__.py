"""What the replies of And Password prove: each position's known bits and candidate values."""

from engine.knowledge.and_password.facts import AndFacts
from engine.knowledge.and_password.history import deduce
from engine.knowledge.and_password.rival import find_rival

__all__ = ["AndFacts", "deduce", "find_rival"]
