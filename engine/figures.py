"""What a solver can draw. A figure stays on the board until one of the same name replaces it, or it is erased.

Items (positions, molecules, nodes) count from 1, as in queries. Rows, columns, bars and groups count from 0.
Wherever a list is asked for, a tuple, a range or a NumPy array will do.
"""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import msgspec
import numpy as np

from engine.wording import counted

MAX_FIGURE_BYTES = 2**20  # as JSON
MAX_NUMBER = 1e100

# A solver passes any sequence or array. These are the types that it is held to when the figure is kept.
if TYPE_CHECKING:
    Items: TypeAlias = Any
    Pairs: TypeAlias = Any
    Indexes: TypeAlias = Any
    Groups: TypeAlias = Any
    Counts: TypeAlias = Any
    Numbers: TypeAlias = Any
    NumberRows: TypeAlias = Any
    Words: TypeAlias = Any
    WordRows: TypeAlias = Any
else:
    Item = Annotated[int, msgspec.Meta(ge=1, le=2**31 - 1)]
    Index = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
    Number = Annotated[float, msgspec.Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
    Items, Pairs, Indexes = list[Item], list[tuple[Item, Item]], list[Index]
    Groups = list[Annotated[int, msgspec.Meta(ge=-1, le=99_999)]]
    Counts = list[tuple[Index, Index, Number]]
    Numbers, Words = list[Number], list[int | float | str]
    NumberRows, WordRows = list[Numbers], list[Words]


class Figure(msgspec.Struct, tag_field="kind", tag=str.lower, omit_defaults=True, gc=False):
    name: str

    def check(self) -> None:
        """Raises ValueError if the parts do not fit each other."""


class Mark(Figure):
    """Labels some items with its name, and joins pairs of items with arcs. With neither, it is not shown."""

    items: Items = ()
    links: Pairs = ()


class Value(Figure):
    value: int | float | str


class Progress(Figure):
    """The solver's own measure of how far it is, which the timeline plots. A run has one at a time."""

    done: float
    total: float

    def check(self) -> None:
        if not 0 <= self.done <= self.total <= MAX_NUMBER or not self.total:
            raise ValueError(f"{self.done:g} of {self.total:g} is not a share of the way")


class Row(Figure):
    """A list, which may grow and shrink."""

    values: Words
    lit: Indexes = ()


class Table(Figure):
    rows: WordRows
    header: Words = ()
    lit: Indexes = ()  # rows
    caption: str = ""

    def check(self) -> None:
        _check_widths([*self.rows, self.header] if self.header else self.rows)


class Heat(Figure):
    """A table of numbers, shaded by size."""

    rows: NumberRows
    lit: Indexes = ()  # rows
    caption: str = ""

    def check(self) -> None:
        _check_widths(self.rows)


class Links(Figure):
    """How many links join each two groups of items. Face up, it is also drawn along the secret's own order."""

    groups: Groups  # the group of each item, -1 for none
    counts: Counts  # (group, group, links), each pair of groups at most once; an estimate may be a fraction
    lit: Indexes = ()  # groups
    caption: str = ""

    def check(self) -> None:
        last = max(self.groups, default=-1)
        if any(max(one, other) > last for one, other, _ in self.counts):
            raise ValueError(f"a count is of a group above {last}, which is the last that an item is in")


class Bars(Figure):
    heights: Numbers
    labels: Words = ()
    lit: Indexes = ()
    front: int | None = None  # so many bars from the left are done with
    log: bool = False  # a logarithmic scale
    caption: str = ""

    def check(self) -> None:
        if self.labels and len(self.labels) != len(self.heights):
            raise ValueError(f"{counted(len(self.labels), 'label')} for {counted(len(self.heights), 'bar')}")


AnyFigure: TypeAlias = Mark | Value | Progress | Row | Table | Heat | Links | Bars


def _check_widths(rows: list[list[Any]]) -> None:
    if len(widths := set(map(len, rows))) > 1:
        raise ValueError(f"one row has {counted(min(widths), 'cell')}, and another {max(widths):,}")


def _as_list(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic | range):
        if (len(value) if isinstance(value, range) else value.size) > MAX_FIGURE_BYTES // 2:
            raise ValueError(f"it is larger than {MAX_FIGURE_BYTES:,} bytes")
        return list(value) if isinstance(value, range) else value.tolist()
    raise TypeError(f"a {type(value).__name__} cannot be drawn")


encode = msgspec.json.Encoder(enc_hook=_as_list).encode
_decoder = msgspec.json.Decoder(AnyFigure)


@lru_cache(maxsize=64)  # most figures outlast a step
def decode(data: bytes) -> AnyFigure:
    """Raises ValueError for a figure that cannot be drawn."""
    if len(data) > MAX_FIGURE_BYTES:
        raise ValueError(f"it is larger than {MAX_FIGURE_BYTES:,} bytes")
    try:
        figure: AnyFigure = _decoder.decode(data)
    except msgspec.DecodeError as error:
        raise ValueError(str(error).replace("`", "").replace("- at $.", "in ")) from None
    figure.check()
    return figure
