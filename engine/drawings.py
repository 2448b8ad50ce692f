"""The figures of a whole run. Each is kept as its JSON, which is small, quick to pickle and ready to save."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import msgpack

from engine.figures import AnyFigure, Figure, Mark, Progress, Value, decode, encode

MAX_BYTES = 32 * 2**20
MAX_NAMES = 200
BYTES_BESIDE_JSON = 50  # what Python needs to keep one figure
ERASED = b""
PROGRESS = "\0progress"  # the track of every Progress, whatever its name
TEXT_KINDS = {"mark", "value", "progress", "row"}


class Drawing(NamedTuple):
    """What the solver has on show at one step."""

    marks: tuple[tuple[int, Mark], ...] = ()  # each with a number that it keeps all through the run
    figures: tuple[AnyFigure, ...] = ()  # the others
    # At any step of the run, so that a board can keep room for them:
    has_marks: bool = False
    has_pictures: bool = False


@dataclass
class Track:
    """One name's figures, in order of step."""

    kind: str
    steps: "array[int]" = field(default_factory=lambda: array("i"))
    figures: list[bytes] = field(default_factory=list)

    def __getstate__(self) -> tuple[str, "array[int]", bytes]:
        """In one piece, since pickle takes long over many small objects and the window waits for it."""
        return self.kind, self.steps, msgpack.encode(self.figures)

    def __setstate__(self, state: tuple[str, "array[int]", bytes]) -> None:
        self.kind, self.steps, packed = state
        self.figures = msgpack.decode(packed)

    def insert(self, step: int, data: bytes) -> None:
        index = bisect_right(self.steps, step)
        self.steps.insert(index, step)
        self.figures.insert(index, data)

    def at(self, step: int) -> AnyFigure | None:
        index = bisect_right(self.steps, step)
        return decode(self.figures[index - 1]) if index and self.figures[index - 1] else None


@dataclass
class Drawings:
    tracks: dict[str, Track] = field(default_factory=dict)
    _latest: dict[str, tuple[int, bytes]] = field(default_factory=dict, compare=False)  # `drain` leaves it
    _size: int = field(default=0, compare=False)

    def at(self, step: int) -> Drawing | None:
        """None if the run has no figure at any step."""
        if not self.tracks:
            return None
        marks, figures, number = [], [], 0
        for track in self.tracks.values():
            figure = track.at(step)
            if isinstance(figure, Mark):
                marks += [(number, figure)] if figure.items or figure.links else []
            elif figure:
                figures.append(figure)
            number += track.kind == "mark"
        has_pictures = any(track.kind not in TEXT_KINDS for track in self.tracks.values())
        return Drawing(tuple(marks), tuple(figures), number > 0, has_pictures)

    def progress(self, step: int) -> Progress | None:
        figure = self.tracks[PROGRESS].at(step) if PROGRESS in self.tracks else None
        return figure if isinstance(figure, Progress) else None

    def draw(self, step: int, figure: Figure) -> None:
        """Raises ValueError or TypeError for a figure that cannot be drawn."""
        if self._size > MAX_BYTES and not isinstance(figure, Progress):
            return
        name, data = _track_name(figure), encode(figure)
        if self._put(step, name, data) and self._size > MAX_BYTES and name != PROGRESS:
            self.erase(step, ())
            self._put(step, name, encode(Value("From here on", "the figures are too many to keep")))

    def erase(self, step: int, names: tuple[str, ...]) -> None:
        """With no names, all but the progress."""
        if self._size <= MAX_BYTES or not names:
            for name in names or [name for name in self._latest if name != PROGRESS]:
                if name in self._latest:
                    self._put(step, name, ERASED)

    def restore(self, step: int, data: bytes, erased: str | None) -> None:
        """One of `entries`. Raises ValueError if it is damaged."""
        if erased is None:
            self._put(step, _track_name(decode(data)), data)
        elif erased in self._latest:
            self._put(step, erased, ERASED)

    def entries(self) -> Iterator[tuple[int, str, bytes]]:
        """Name by name, each in order of step: the step, the name, and the JSON, which is empty for an erasure."""
        for name, track in self.tracks.items():
            for step, data in zip(track.steps, track.figures, strict=True):
                yield step, name, data

    def extend(self, more: "Drawings") -> None:
        for name, track in more.tracks.items():
            ours = self.tracks.setdefault(name, Track(track.kind))
            for step, data in zip(track.steps, track.figures, strict=True):
                ours.insert(step, data)

    def until(self, step: int) -> "Drawings":
        ends = {name: bisect_right(track.steps, step) for name, track in self.tracks.items()}
        return Drawings(
            {
                name: Track(track.kind, track.steps[: ends[name]], track.figures[: ends[name]])
                for name, track in self.tracks.items()
                if ends[name]
            }
        )

    def drain(self) -> "Drawings":
        gathered, self.tracks = Drawings(self.tracks), {}
        return gathered

    def _put(self, step: int, name: str, data: bytes) -> bool:
        """Returns False if that is on show already."""
        since, shown = self._latest.get(name, (0, None))
        if data == shown and since <= step:
            return False
        kind = type(decode(data)).__name__.lower() if data else ""
        if shown is None and len(self._latest) >= MAX_NAMES:
            raise ValueError(f"a run's figures may have {MAX_NAMES} different names")
        if since <= step:
            self._latest[name] = step, data
        self.tracks.setdefault(name, Track(kind)).insert(step, data)
        self._size += len(data) + BYTES_BESIDE_JSON
        return True


def _track_name(figure: Figure) -> str:
    return PROGRESS if isinstance(figure, Progress) else figure.name
