"""The notes that a program gives by marked lines on stderr, which a real judge ignores."""

import re

from engine.errors import Fault
from engine.figures import Mark, Value
from engine.notes import BadNote, Notes
from engine.ranges import read_ranges
from engine.solver import Conclusion, Next, Phase
from engine.wording import clipped

MARKED = re.compile(r"^[ \t]*@(phase|why|so|mark|value)[ \t]+(.*\S)", re.MULTILINE)
MOST_ITEMS = 100_000
MOST_LETTERS = 16 * 2**10  # of a line that is not yet ended


class MarkedLines:
    def __init__(self) -> None:
        self._notes = Notes()  # of the case in hand
        self._unfinished = ""
        self._reasons = 0  # queries for which the notes have one, if only an empty one

    def read(self, notes: Notes, step: int, text: str, *, last: bool = False) -> None:
        """What the program wrote before query `step`; or, if it is the `last`, after its last query."""
        if notes is not self._notes:
            self._notes, self._reasons = notes, 0
        lines, _, rest = (self._unfinished + text + "\n" * last).rpartition("\n")
        self._unfinished, reasons = rest[:MOST_LETTERS], []
        for word, words in MARKED.findall(lines):
            if word == "why":
                reasons.append(words)
            elif word == "phase":
                self._notes.take(step - 1, Phase(clipped(words, 200)))
            elif word == "so":
                self._notes.take(step - 1, Conclusion(words))
            elif ":" not in words and len(words.split()) > 1:
                self._notes.conclude(step, f"⚠ @{word} {clipped(words)}: a colon must follow the name.")
            else:
                self._draw(step, word, *map(str.strip, words.partition(":")[::2]))
        if reasons and not last and step > self._reasons:
            self._notes.reasons += [""] * (step - 1 - self._reasons) + [" ".join(reasons)]
            self._reasons = step

    def _draw(self, step: int, word: str, name: str, text: str) -> None:
        try:
            self._notes.take(
                step - 1, Next(Mark(name, _items(text)) if word == "mark" else Value(name, text))
            )
        except (Fault, BadNote) as error:
            self._notes.conclude(step, f"⚠ @{word} {clipped(name)}: {error}.")


def _items(text: str) -> list[int]:
    ranges = read_ranges(text)
    if sum(map(len, ranges)) > MOST_ITEMS:
        raise Fault(f"a mark may have {MOST_ITEMS:,} items")
    if any(0 in each for each in ranges):
        raise Fault("items count from 1")
    return [item for each in ranges for item in each]
