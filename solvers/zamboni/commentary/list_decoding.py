"""The commentary of `list-decoding`. Groups are shown by their own numbers, since the imaginary one is 0."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from engine import Bars, Belief, Conclusion, Erase, Mark, Next, Note, Progress, Reason, Table
from engine.arrays import Bools, Ints
from engine.wording import counted, listed
from solvers.zamboni.commentary.common import worth_showing
from solvers.zamboni.sharing import Sharing
from solvers.zamboni.tables import ENDS, Tables

MOST_BARS = 8  # with more there is no room for their numbers
MOST_ROWS = 6
MOST_COLUMNS = 6
MOST_IN_A_CHAIN = 20  # longer chains are shown by their counts, like any other tables


class Commentary:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._asked = 0
        self._groups_shown = 0
        self._sizes: deque[tuple[str, int]] = deque([("start", 1)], MOST_BARS)

    def grew(self, sharing: Sharing) -> None:
        label = f"½{sharing.old}"
        if self._sizes[-1][0] == label:
            self._sizes.pop()
        self._sizes.append((label, len(self._tables)))

    def dropped_loops(self) -> None:
        self._sizes.append(("loops", len(self._tables)))

    def asking(self, coloured: Bools, predicted: Ints, sharing: Sharing | None) -> Iterator[Note]:
        tables, counts = self._tables, np.unique(predicted, return_counts=True)[1]
        if sharing:
            why = (
                f"Sharing {_next_count(sharing)} between the halves of group {sharing.old} would take the list from "
                f"{len(tables):,} tables to {sharing.choices().ways.sum():,}, past its cap."
            )
            yield Next(Mark("halve", np.append(tables.members[sharing.old], tables.members[sharing.new]) + 1))
        else:
            why = f"Every group is one molecule, and {counted(len(tables), 'table')} still fit."
            yield Next(Erase("halve"))
        if not self._asked:
            why = f"Halving has grown one table of one group into {counted(len(tables), 'table')}. {why}"
        groups = np.flatnonzero(coloured).tolist()
        which = f" {'groups' if groups[1:] else 'group'} {listed(groups, most=5)}"
        which = which if sharing else " these molecules"
        yield Reason(
            f"{why} Colouring{which} splits the list {len(counts)} ways: at most {counts.max():,} will stay."
        )
        count = len(tables.members) - 1
        if count != self._groups_shown and worth_showing(count, tables.n):
            self._groups_shown = count
            caption = f"{counted(count, 'group')}, whose links the tables count."
            yield Next(Belief(caption, groups=tables.group_of - 1 if sharing else ()))

    def heard(self, predicted: Ints, reply: int, sharing: Sharing | None) -> Iterator[Note]:
        tables, fits = self._tables, predicted == reply
        self._asked += 1
        self._sizes.append((f"?{self._asked}", kept := int(fits.sum())))
        names, sizes = zip(*self._sizes, strict=True)
        queries = [place for place, name in enumerate(names) if name.startswith("?")]
        caption = "After halving group g (½g), and after query q (?q)."
        yield Bars("The length of the list", sizes, names, queries, caption=caption)
        replies, counts = np.unique(predicted, return_counts=True)
        caption = "How many tables predict each reply."
        yield Bars("The split", counts, replies, np.flatnonzero(replies == reply), caption=caption)
        yield self._some_tables(predicted, fits, all_alone=not sharing)
        yield Progress("groups", len(tables.members) - 1, tables.n)
        last = " It is the chain." if kept == 1 and not sharing else ""
        yield Conclusion(
            f"{kept:,} of the {len(tables):,} tables predicted {reply:,}. The rest are struck out, "
            f"which is {np.log2(len(tables) / kept):.1f} bits.{last}"
        )

    def found(self, chain: list[int]) -> Iterator[Note]:
        yield Belief("The one table left.", links=np.column_stack([chain[:-1], chain[1:]]))

    def _some_tables(self, predicted: Ints, fits: Bools, *, all_alone: bool) -> Table:
        tables = self._tables
        staying = _spread(np.flatnonzero(fits), MOST_ROWS // 3)
        shown = np.union1d(staying, _spread(np.flatnonzero(~fits), MOST_ROWS - len(staying)))
        caption = f"Some of the {len(tables):,} tables. Lit ones stay."
        label = np.arange(len(tables.members))
        if all_alone:
            label[1:] = np.concatenate(tables.members) + 1
        if all_alone and tables.n <= MOST_IN_A_CHAIN:
            header, cells = ["chain"], [[" ".join(map(str, chain))] for chain in label[tables.walks()[shown]]]
        else:
            rows = tables.rows[shown]
            differ = np.flatnonzero((rows != rows[0]).any(axis=0) & (tables.pairs[1] != ENDS))[-MOST_COLUMNS:]
            header = [f"{one or 'ends'}–{other}" for one, other in label[tables.pairs[:, differ]].T.tolist()]
            cells = rows[:, differ].tolist()
            kind = "molecules" if all_alone else "groups"
            caption += f" Column a–b counts the links between {kind} a and b."
        lines = [[*row, reply] for row, reply in zip(cells, predicted[shown].tolist(), strict=True)]
        return Table("The list", lines, [*header, "predicts"], np.flatnonzero(fits[shown]), caption)


def _next_count(sharing: Sharing) -> str:
    group = sharing.waiting[0].group
    if group == ENDS:
        return "the chain's ends"
    return "the inner links" if group in (sharing.old, sharing.new) else f"the links to group {group}"


def _spread(items: Ints, most: int) -> Ints:
    return items[:: max(1, len(items) // most)][:most]
