"""Who plays: a solver, an outside program or a person."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from engine.programs.build import prepare
from engine.programs.program import Program
from engine.programs.sources import showable
from engine.record import BY_HAND


@dataclass(frozen=True)
class Player:
    name: str  # a solver's name, BY_HAND, or a program's command line
    words: tuple[str, ...] = ()  # of a program: its source file or command, and then its arguments
    program: Program | None = field(default=None, compare=False)  # once it is built
    debug: bool = False  # a program is given its debug build

    @classmethod
    def of_program(cls, words: Sequence[str], *, debug: bool = False) -> "Player":
        return cls(showable(words[0] if len(words) == 1 else shlex.join(words)), tuple(words), debug=debug)

    @property
    def is_program(self) -> bool:
        return bool(self.words)

    @property
    def short_name(self) -> str:
        """Without a program's folder."""
        if not self.words:
            return self.name
        return showable(shlex.join([Path(self.words[0]).name, *self.words[1:]]).strip("'"))

    def built(self) -> "Player":
        """Ready for many runs, none of which will see a later edit of a compiled source."""
        if self.program or not self.words:
            return self
        return replace(self, program=prepare(self.words, debug=self.debug))


PERSON = Player(BY_HAND)
