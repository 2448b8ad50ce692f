"""What a player said beside its queries. The judge reads none of it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from engine.solver import Belief, Note, Phase

MAX_BELIEF_BYTES = 32 * 2**20

Item = TypeVar("Item")


class Place(NamedTuple):
    """A line of a solver's source."""

    file: str
    function: str
    line: int


@dataclass
class Notes:
    """`reasons` and `places` have an item per query, or none; the other lists hold (step, item) in order."""

    reasons: list[str] = field(default_factory=list)
    places: list[tuple[Place, ...]] = field(default_factory=list)  # the call stack, outermost first
    phases: list[tuple[int, str]] = field(default_factory=list)  # from its first query
    beliefs: list[tuple[int, Belief]] = field(default_factory=list)  # from the reply that led to it
    stderr: list[tuple[int, str]] = field(default_factory=list)  # with the line that the program wrote next
    belief_bytes: int = 0

    def reason(self, step: int) -> str:
        return self.reasons[step - 1] if 0 < step <= len(self.reasons) else ""

    def stack(self, step: int) -> tuple[Place, ...]:
        return self.places[step - 1] if 0 < step <= len(self.places) else ()

    def phase(self, step: int) -> str | None:
        return _latest(self.phases, step)

    def belief(self, step: int) -> Belief | None:
        return _latest(self.beliefs, step)

    def take(self, step: int, note: Note) -> None:
        """What a solver yields once `step` queries have been answered."""
        if isinstance(note, Phase):
            self.begin_phase(step + 1, str(note.name))
        else:
            self.believe(step, note)

    def begin_phase(self, step: int, name: str) -> None:
        if self.phases and self.phases[-1][0] == step:
            self.phases.pop()  # it asked nothing
        if not self.phases or self.phases[-1][1] != name:
            self.phases.append((step, name))

    def believe(self, step: int, belief: Belief) -> None:
        if self.belief_bytes > MAX_BELIEF_BYTES:
            return
        values, groups = (np.array(part, np.int64).ravel() for part in (belief.values, belief.groups))
        links = np.array(belief.links, np.int32).reshape(-1, 2)
        self.belief_bytes += values.nbytes + groups.nbytes + links.nbytes + 500
        if self.belief_bytes > MAX_BELIEF_BYTES:
            self.beliefs.append((step, Belief("There are too many to keep from here on.")))
        else:
            self.beliefs.append((step, Belief(str(belief.caption), values, groups, links)))

    def extend(self, more: "Notes") -> None:
        self.reasons += more.reasons
        self.places += more.places
        self.beliefs += more.beliefs
        self.stderr += more.stderr
        for step, name in more.phases:
            self.begin_phase(step, name)

    def until(self, step: int) -> "Notes":
        """A copy that ends at this step."""
        return Notes(
            self.reasons[:step],
            self.places[:step],
            [item for item in self.phases if item[0] <= step],
            [item for item in self.beliefs if item[0] <= step],
            [item for item in self.stderr if item[0] <= step],
        )

    def drain(self) -> "Notes":
        """Hands over what has gathered, to be sent on and added with `extend`."""
        gathered = Notes(self.reasons, self.places, self.phases, self.beliefs, self.stderr)
        self.reasons, self.places, self.phases, self.beliefs, self.stderr = [], [], [], [], []
        return gathered


def _latest(items: list[tuple[int, Item]], step: int) -> Item | None:
    index = bisect_right(items, step, key=lambda item: item[0])
    return items[index - 1][1] if index else None
