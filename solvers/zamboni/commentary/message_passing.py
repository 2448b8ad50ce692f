"""The commentary of `message-passing`."""

from collections.abc import Iterator

import numpy as np

from engine import Bars, Conclusion, Erase, Links, Next, Note, Progress, Reason, Value
from engine.arrays import Bools, Ints
from engine.wording import counted
from solvers.zamboni.commentary.common import groups_and_links
from solvers.zamboni.commentary.one_count import MESSAGES, messages_to_one_count
from solvers.zamboni.halving import Halving, Table
from solvers.zamboni.messages import Decoder
from solvers.zamboni.shortlist import Shortlist
from solvers.zamboni.survey import Survey

LINKS, STAIRCASE, SHORTLIST = "Links between groups", "The staircase", "The shortlist"
MOST_BARS, MOST_CANDIDATES = 80, 8
BETWEEN_MESSAGES = 6  # queries, so that the table is mostly on show


def first_count(halving: Halving, counts: Ints, one: int, other: int) -> Iterator[Note]:
    """`counts` has what is measured so far, the latest being that between these two groups."""
    entries = [
        (*pair, counts[pair]) for pair in zip(*(axis.tolist() for axis in counts.nonzero()), strict=True)
    ]
    groups, caption = (
        halving.numbers(0),
        "Measured, an entry a query. Two links a molecule give the last group's.",
    )
    yield groups_and_links(groups, np.empty((0, 2), np.intp))
    yield Links(LINKS, groups, entries, sorted({one, other}), caption)
    if one != other:
        inside = f"{counts[one, one]:,} and {counts[other, other]:,}"
        yield Conclusion(f"Less the {inside} inside the two groups, {counts[one, other]:,} join them.")


class Commentary:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._halving = survey, survey.halving
        self._shown = 0  # the splits of the table on show
        self._table: Links
        self._messages: Note | None = None
        self._messages_due = 0

    def front_at(self, table: Table) -> Iterator[Note]:
        """Before a query, where the accepted table may have changed since the one before."""
        count = self._halving.group_count
        if table.splits > self._shown:
            predicted = counted(
                int(np.count_nonzero(self._survey.depths <= table.splits)), "reply", "replies"
            )
            yield Reason(
                f"Before this query, the messages and the shortlist moved the front from {count(self._shown):,} "
                f"groups to {count(table.splits):,}, whose table predicts {predicted} exactly."
            )
        elif table.splits < self._shown:
            yield Reason(f"The table of {count(self._shown):,} groups is in doubt, and is taken back.")
        self._shown = table.splits
        yield Next(groups_and_links(self._halving.numbers(table.splits), self._halving.links(table)))
        yield self._show(table, f"Accepted for {count(table.splits):,} groups.")
        yield Next(Progress("groups decided", count(table.splits), self._halving.n))

    def in_doubt(self, accepted: Table, shortlist: Shortlist) -> Iterator[Note]:
        yield from self.front_at(accepted)
        count, settled = self._halving.group_count, shortlist.settled_splits()
        table = self._halving.merged(shortlist.unknowns.table_with(shortlist.estimate()[0]), shortlist.splits)
        caption = f"The shortlist's mean, for {count(shortlist.splits):,} groups: a fraction is in doubt."
        yield self._show(table, caption)
        yield Next(Progress("groups decided", count(settled), self._halving.n))

    def struck_out(self, shortlist: Shortlist, fits: Bools) -> Iterator[Note]:
        yield from self._staircase(shortlist.settled_splits())
        likeliest = np.argsort(-shortlist.chances)[:MOST_CANDIDATES]
        which = "Orange ones" if fits[likeliest].any() else "None of these"
        caption = f"The chance of its likeliest tables, in percent. {which} predicted the reply."
        percent = (100 * shortlist.chances[likeliest]).round(1)
        yield Bars(SHORTLIST, percent, lit=np.flatnonzero(fits[likeliest]), caption=caption)
        yield Next(Erase(SHORTLIST))
        yield Conclusion(_outcome(len(self._survey), shortlist, fits))

    def moved(self, decoder: Decoder, shortlist: Shortlist) -> None:
        """The messages that moved the front take the table's place for one query."""
        if len(self._survey) >= self._messages_due:
            self._messages = messages_to_one_count(self._survey, decoder, shortlist)
            self._messages_due = len(self._survey) + BETWEEN_MESSAGES

    def asked(self, front: int) -> Iterator[Note]:
        yield from self._staircase(front)
        if self._survey.latest_is_one_colour():
            yield Conclusion("The coins all fell alike, so this equation tells nothing.")
            return
        groups = self._halving.group_count(int(self._survey.depths[-1]))
        yield Conclusion(
            f"Equation {len(self._survey):,}: the counts for these {groups:,} groups must give that."
        )
        yield Conclusion("It is past the front, and will send each of its counts a message.")

    def _staircase(self, front: int) -> Iterator[Note]:
        depths, count = self._survey.depths, self._halving.group_count
        order = np.argsort(depths, kind="stable")
        shown = order[np.linspace(0, len(order) - 1, min(len(order), MOST_BARS)).round().astype(int)]
        heights, latest = depths[shown], np.searchsorted(depths[shown], depths[-1], "right") - 1
        each = (
            "a query"
            if len(shown) == len(order)
            else f"about {counted(round(len(order) / len(shown)), 'query', 'queries')}"
        )
        caption = (
            f"A bar is {each}, as high as its number of groups, lowest first. "
            "The table predicts those behind the front."
        )
        done = int(np.count_nonzero(heights <= front))
        yield Bars(STAIRCASE, heights + count(0), lit=[latest], front=done, caption=caption)
        waiting = int(np.count_nonzero(depths > front))
        yield Value("front", f"{count(front):,} groups, with {counted(waiting, 'equation')} ahead")
        if self._messages:
            yield from (Erase(LINKS), self._messages, Next(Erase(MESSAGES)), Next(self._table))
            self._messages = None

    def inferred(self, table: Table) -> Iterator[Note]:
        yield from self.front_at(table)
        yield Next(Erase("front"))
        heights = np.sort(self._survey.depths)[
            :: len(self._survey) // MOST_BARS + 1
        ] + self._halving.group_count(0)
        yield Next(Bars(STAIRCASE, heights, front=len(heights), caption="The front has passed every query."))

    def _show(self, table: Table, caption: str) -> Note:
        one, other = np.searchsorted(self._halving.groups(table.splits), table.pairs).tolist()
        counts = [entry for entry in zip(one, other, table.counts.round(1).tolist(), strict=True) if entry[2]]
        self._table = Links(LINKS, self._halving.numbers(table.splits), counts, caption=caption)
        return Next(self._table)


def _outcome(equation: int, shortlist: Shortlist, fits: Bools) -> str:
    if fits.all():
        return f"Equation {equation:,} holds for every table, so all stay."
    if not fits.any():
        return f"Equation {equation:,} holds for no table, so the true one is not on the shortlist."
    return (
        f"Equation {equation:,} holds for {fits.sum():,} of the {len(fits):,} tables, "
        f"which had {shortlist.chances[fits].sum():.0%} of the chance. The rest are struck out."
    )


def handing_over(why: str) -> Iterator[Note]:
    yield Next(Erase())
    yield Next(Value("handed over to coin-weighing", why))
    yield Reason(f"Coin weighing takes over here: {why}.")
