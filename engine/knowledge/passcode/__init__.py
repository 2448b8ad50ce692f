"""What the replies of Passcode prove: the rank of the queries, and the coordinates that they fix."""

from engine.knowledge.passcode.deduction import PasscodeFacts, deduce, find_rival

__all__ = ["PasscodeFacts", "deduce", "find_rival"]
