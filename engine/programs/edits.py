"""Noticing that a program's files have been saved."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs.build import files_to_watch
from engine.programs.sources import Stamp, stamp

LOOK_SECONDS = 0.025


class Edits:
    """It looks files up by name, so an editor that saves by renaming is no different from one that does not."""

    def __init__(self, words: Sequence[str]) -> None:
        self.files: list[Path] = []
        self._words = words
        self._seen: dict[Path, Stamp] = {}
        self._unsettled: dict[Path, Stamp] = {}
        self.catch_up()

    def saved(self) -> bool:
        """True once for each save, at the first look that finds the files as the look before did."""
        now = {file: stamp(file) for file in self.files}
        if now == self._seen:
            return False
        is_settled, self._unsettled = now == self._unsettled, now
        if not is_settled or now[self.files[0]] is None:
            return False
        self.catch_up()
        return True

    def catch_up(self) -> None:
        """Takes the files as they are now to have been seen."""
        with suppress(QueryscopeError):  # the run will say what is wrong
            # One that is no longer used stays: it may be missing only for a moment.
            self.files = list(dict.fromkeys([*self.files, *files_to_watch(self._words)]))
        self._seen = {file: stamp(file) for file in self.files}
