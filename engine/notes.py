"""What a player said beside its queries. The judge reads none of it."""

from bisect import bisect_left, bisect_right, insort
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np

from engine.arrays import Ints
from engine.drawings import Drawings
from engine.errors import describe_exception
from engine.figures import Figure
from engine.solver import NOTE_TYPES, Belief, Conclusion, Draw, Erase, Next, Note, Phase, Reason
from engine.wording import clipped, quoted

MAX_BELIEF_BYTES = MAX_CONCLUSION_LETTERS = 32 * 2**20
MAX_SENTENCE = 2000
NO_NUMBERS = np.empty(0, np.int64)  # shared, since each array of its own is slow to pickle

Item = TypeVar("Item")


class BadNote(Exception):
    """A note that cannot be kept. The run goes on without it."""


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
    conclusions: list[tuple[int, str]] = field(default_factory=list)  # with the reply that each follows from
    drawings: Drawings = field(default_factory=Drawings)
    _letters: int = field(default=0, compare=False)  # in the conclusions
    _next_reasons: list[str] = field(default_factory=list, compare=False)

    def reason(self, step: int) -> str:
        return self.reasons[step - 1] if 0 < step <= len(self.reasons) else ""

    def stack(self, step: int) -> tuple[Place, ...]:
        return self.places[step - 1] if 0 < step <= len(self.places) else ()

    def phase(self, step: int) -> str | None:
        return _latest(self.phases, step)

    def belief(self, step: int) -> Belief | None:
        return _latest(self.beliefs, step)

    def conclusion(self, step: int) -> str:
        first, last = (find(self.conclusions, step, key=_step) for find in (bisect_left, bisect_right))
        return " ".join(text for _, text in self.conclusions[first:last])

    def take(self, step: int, note: Note) -> None:
        """What a player says once `step` queries have been answered. Raises `BadNote`."""
        if isinstance(note, Draw):
            self._take_drawn(step, note)
        elif isinstance(note, Next):
            self.take(step + (not isinstance(note.note, Phase)), note.note)
        elif type(note) not in NOTE_TYPES:
            raise BadNote(f"{clipped(repr(note))} is not a note")
        else:
            try:
                self._keep(step, note)
            except (ValueError, TypeError, OverflowError, RecursionError) as error:
                name = f" {quoted(str(note.name))}" if isinstance(note, Figure) else ""
                raise BadNote(f"the {type(note).__name__}{name} is left out: {error}") from None

    def add_query(self, reason: str, stack: tuple[Place, ...]) -> None:
        if self._next_reasons:
            reason, self._next_reasons = " ".join([reason, *self._next_reasons]).strip(), []
        self.reasons.append(reason)
        self.places.append(stack)

    def conclude(self, step: int, text: str) -> None:
        if self._letters < MAX_CONCLUSION_LETTERS:
            insort(self.conclusions, (step, clipped(text, MAX_SENTENCE)), key=_step)
            self._letters += len(text) + 50

    def begin_phase(self, step: int, name: str) -> None:
        if self.phases and self.phases[-1][0] == step:
            self.phases.pop()  # it asked nothing
        if not self.phases or self.phases[-1][1] != name:
            self.phases.append((step, name))

    def believe(self, step: int, belief: Belief) -> None:
        if self.belief_bytes > MAX_BELIEF_BYTES:
            return
        values, groups, links = (_whole_numbers(belief, part) for part in ("values", "groups", "links"))
        if len(links) % 2:
            raise ValueError("its links must be pairs")
        links = links.clip(0, 2**31 - 1).astype(np.int32).reshape(-1, 2)
        self.belief_bytes += values.nbytes + groups.nbytes + links.nbytes + 500
        if self.belief_bytes > MAX_BELIEF_BYTES:
            insort(self.beliefs, (step, Belief("There are too many to keep from here on.")), key=_step)
        else:
            insort(self.beliefs, (step, Belief(str(belief.caption), values, groups, links)), key=_step)

    def extend(self, more: "Notes") -> None:
        self.reasons += more.reasons
        self.places += more.places
        self.beliefs += more.beliefs
        self.stderr += more.stderr
        self.conclusions += more.conclusions
        self.drawings.extend(more.drawings)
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
            conclusions=[item for item in self.conclusions if item[0] <= step],
            drawings=self.drawings.until(step),
        )

    def drain(self) -> "Notes":
        """Hands over what has gathered, to be sent on and added with `extend`."""
        gathered = Notes(self.reasons, self.places, self.phases, self.beliefs, self.stderr)
        self.reasons, self.places, self.phases, self.beliefs, self.stderr = [], [], [], [], []
        gathered.conclusions, gathered.drawings, self.conclusions = (
            self.conclusions,
            self.drawings.drain(),
            [],
        )
        return gathered

    def _take_drawn(self, step: int, draw: Draw) -> None:
        try:
            drawn = draw.function(*draw.arguments, **draw.options)
            for note in [drawn] if type(drawn) in NOTE_TYPES else drawn or ():
                self.take(step, note)
        except BadNote:
            raise
        except (Exception, SystemExit) as error:
            raise BadNote(f"the Draw failed: {describe_exception(error)}") from None

    def _keep(self, step: int, note: Note) -> None:
        if isinstance(note, Figure):
            self.drawings.draw(step, note)
        elif isinstance(note, Conclusion):
            self.conclude(step, str(note.text))
        elif isinstance(note, Erase):
            self.drawings.erase(step, note.names)
        elif isinstance(note, Reason):
            self._next_reasons.append(str(note.text))
        elif isinstance(note, Phase):
            self.begin_phase(step + 1, str(note.name))
        elif isinstance(note, Belief):
            self.believe(step, note)


def _whole_numbers(belief: Belief, part: str) -> Ints:
    try:
        numbers = np.array(getattr(belief, part), np.int64).ravel()
        return numbers if len(numbers) else NO_NUMBERS
    except (ValueError, TypeError, OverflowError):
        raise ValueError(f"its {part} must be whole numbers of up to 64 bits, with -1 for none") from None


def _step(item: tuple[int, object]) -> int:
    return item[0]


def _latest(items: list[tuple[int, Item]], step: int) -> Item | None:
    index = bisect_right(items, step, key=_step)
    return items[index - 1][1] if index else None
