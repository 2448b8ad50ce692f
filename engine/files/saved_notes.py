"""A player's notes, as keys of a saved run."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from engine.files.formats import damaged
from engine.notes import Notes
from engine.solver import Belief

Count = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
Small = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


class SavedBelief(msgspec.Struct, omit_defaults=True):
    step: Count
    caption: str
    values: list[Small] = []
    groups: list[Small] = []
    links: list[tuple[Count, Count]] = []


class SavedFigure(msgspec.Struct, omit_defaults=True, gc=False):
    step: Count
    figure: msgspec.Raw = msgspec.Raw()
    erase: str | None = None  # a name, in place of a figure


class SavedNotes(msgspec.Struct, kw_only=True):
    phases: list[tuple[Count, str]] = []
    stderr: list[tuple[Count, str]] = []
    beliefs: list[SavedBelief] = []
    conclusions: list[tuple[Count, str]] = []
    figures: list[SavedFigure] = []

    @staticmethod
    def fields_of(notes: Notes) -> dict[str, Any]:
        beliefs = [
            SavedBelief(step, belief.caption, *(np.asarray(part).tolist() for part in belief[1:]))
            for step, belief in notes.beliefs
        ]
        figures = [
            SavedFigure(step, msgspec.Raw(data)) if data else SavedFigure(step, erase=name)
            for step, name, data in notes.drawings.entries()
        ]
        said = {"phases": notes.phases, "stderr": notes.stderr, "conclusions": notes.conclusions}
        return {**said, "beliefs": beliefs, "figures": figures}

    def restore(self, reasons: list[str], path: Path) -> Notes:
        """`reasons` has an item per query, and is saved with the queries."""
        notes = Notes(reasons, stderr=sorted(self.stderr, key=lambda item: item[0]))
        for step, name in sorted(self.phases):
            if not 0 < step <= len(reasons) + 1:
                raise damaged(path, f"a phase starts at query {step}, which the run does not have")
            notes.begin_phase(step, name)
        for belief in sorted(self.beliefs, key=lambda belief: belief.step):
            notes.believe(belief.step, Belief(belief.caption, belief.values, belief.groups, belief.links))
        for step, text in sorted(self.conclusions, key=lambda item: item[0]):
            notes.conclude(step, text)
        for saved in self.figures:
            try:
                notes.drawings.restore(saved.step, bytes(saved.figure), saved.erase)
            except ValueError as error:
                raise damaged(path, f"a figure at query {saved.step:,} cannot be drawn: {error}") from None
        return notes
