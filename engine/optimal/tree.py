"""A solver's whole strategy at one size and seed, as a tree that is grown one run at a time."""

from dataclasses import dataclass, field
from itertools import pairwise

from engine.optimal.split import Alive
from engine.problem import Secret
from engine.record import Record
from engine.transcript import Transcript
from engine.wording import clipped

MAX_LABEL = 40


@dataclass(eq=False)
class Node:
    """The secrets that give the same replies so far. Until one of them is played, the next move is not known."""

    size: int
    example: Secret
    reply: str = ""  # that leads here
    line: str | None = None  # the query asked here, or the answer given
    children: list["Node"] = field(default_factory=list)
    failure: str = ""  # at a leaf, why some of its secrets are not won

    @property
    def is_leaf(self) -> bool:
        return self.line is not None and not self.children

    def child(self, reply: str) -> "Node | None":
        return next((child for child in self.children if child.reply == reply), None)


Path = list[Node]  # from the root to a leaf; each has its children, but they have none


def path_of(record: Record, alive: Alive) -> Path:
    path, reply = [], ""
    for step, (query, next_reply) in enumerate(record.transcript, 1):
        branches = alive.branches(query)
        children = [Node(len(part), part[0], each) for each, part in branches.items()]
        path.append(Node(len(alive), alive[0], reply, _label(record.transcript.line(step)), children))
        alive, reply = alive.taken(branches, next_reply), str(next_reply)
    return [*path, _leaf(record, alive, reply)]


def graft(root: Node, path: Path) -> list[Node]:
    """Adds what the path shows to the tree, and returns the tree's own nodes along it.

    It stops where the path disagrees with the tree, as that of a solver that is not fixed by its seed may.
    """
    nodes: list[Node] = []
    for step in path:
        node = nodes[-1].child(step.reply) if nodes else root
        if node is None or node.line not in (None, step.line):
            break
        if node.line is None:
            node.line, node.children, node.failure = step.line, step.children, step.failure
            node.example = step.example
        nodes.append(node)
    return nodes


def shared_steps(path: Path, transcript: Transcript) -> int:
    """How many of its first queries and replies the path has in common with the transcript."""
    steps = 0
    for (node, following), reply in zip(pairwise(path), transcript.replies, strict=False):
        if (node.line, following.reply) != (_label(transcript.line(steps + 1)), str(reply)):
            break
        steps += 1
    return steps


def _label(line: str) -> str:
    return clipped(" ".join(line.split()), MAX_LABEL)


def _leaf(record: Record, alive: Alive, reply: str) -> Node:
    problem, outcome = alive.problem, record.outcome
    assert outcome is not None
    if outcome.answer is None:
        failure = "" if outcome.accepted else outcome.message
        return Node(len(alive), record.case.secret, reply, str(outcome.verdict), failure=failure)
    lost = [secret for secret in alive if not problem.is_correct(secret, outcome.answer)]
    failure = f"the answer is wrong for {len(lost):,} of its {len(alive):,} secrets" if lost else ""
    line = _label(problem.answer_line(outcome.answer))
    return Node(len(alive), lost[0] if lost else alive[0], reply, line, failure=failure)
