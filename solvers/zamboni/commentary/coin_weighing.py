"""The commentary of `coin-weighing`. A coin is a pair: a group being halved, and one of its neighbours."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from engine import Conclusion, Erase, Heat, Links, Mark, Next, Note, Progress, Table, Value
from engine.arrays import Ints
from engine.wording import counted, listed
from solvers.zamboni.commentary.common import groups_and_links
from solvers.zamboni.detecting import DetectingMatrix, Reading
from solvers.zamboni.group_graph import GroupGraph

LINKS = "Links between groups"
MATRIX = "The weighings"
MATRIX_SHADED = "The detecting matrix"
DECODING = "Reading the coins from the totals"
MOST_READINGS = 6
MOST_TERMS = 4  # in a sum that is written out
MOST_WRITTEN = 8  # coins in a table of words; more are shaded
MOST_SHADED = 24, 60  # weighings, coins


def halving(graph: GroupGraph, batch: list[int]) -> Iterator[Note]:
    names = listed([group + 1 for group in batch], most=4)
    table = graph.table()
    caption = f"Known exactly. Halving {'groups' if batch[1:] else 'group'} {names}."
    yield Next(Links(LINKS, graph.numbers(), table[table[:, 2] > 0], batch, caption))
    yield Next(groups_and_links(graph.numbers(), graph.molecule_links()))
    yield Next(Mark("half", np.concatenate([graph.first_half(group) for group in batch]) + 1))
    yield Next(Erase(MATRIX, MATRIX_SHADED, DECODING, "coins"))


def halved(graph: GroupGraph) -> Iterator[Note]:
    yield Progress("groups with known links", len(graph.members), graph.n)
    if len(graph.members) == graph.n:
        table = graph.table()
        caption = "Every group is one molecule, so this is the ring."
        yield Next(Erase(MATRIX, MATRIX_SHADED, DECODING, "coins", "half"))
        yield Next(Links(LINKS, graph.numbers(), table[table[:, 2] > 0], caption=caption))
        yield groups_and_links(graph.numbers(), graph.molecule_links())


def counted_inside(graph: GroupGraph, group: int, inside: int) -> Note:
    total = counted(graph.inside[group], "link")
    return Conclusion(f"So of the {total} inside group {group + 1}, its first half holds {inside:,}.")


def weighed(
    coins: list[tuple[int, int]], matrix: DetectingMatrix, totals: list[int], known: int
) -> Iterator[Note]:
    done, weighings = len(totals), len(matrix.on_scale)
    names = [f"g{neighbour + 1}→g{group + 1}" for group, neighbour in coins]
    yield Value("coins", f"{len(coins):,}, in {counted(weighings, 'weighing')}")
    yield Conclusion(f"Less the {known:,} known, the coins on the scale weigh w{done} = {totals[-1]:,}.")
    values = matrix.decode(totals).tolist() if done == weighings else []
    if values:
        worth = listed([f"{name} is {value}" for name, value in zip(names, values, strict=True)], most=6)
        yield Conclusion(f"That fixes every coin: {worth}. Two links a molecule give all the other counts.")
    if len(coins) <= MOST_WRITTEN:
        shown = [*totals, *"?" * (weighings - done)]
        rows = [
            [*np.where(row, "●", "·").tolist(), f"w{number} = {total}"]
            for number, (row, total) in enumerate(zip(matrix.on_scale, shown, strict=True), 1)
        ]
        rows.append([*matrix.most, "at most"])
        caption = "Coin a→b is worth the links from group a to the first half of group b. ● is on the scale."
        yield Table(MATRIX, rows, [*names, "total"], [done - 1], caption)
    else:
        yield _shaded(matrix.on_scale, done - 1)
    if values and weighings > 1:
        yield Erase(LINKS)  # to make room; the next batch draws them again
        yield _decoding(matrix, totals, names)


def _decoding(matrix: DetectingMatrix, totals: list[int], names: list[str]) -> Table:
    rows = [
        _written(reading, names, int(reading.signs @ totals))
        for reading in islice(matrix.readings(totals), MOST_READINGS)
    ]
    caption = (
        "In each sum, all but a few coins cancel or are already read. "
        "Those few are digits: the smaller ones cannot add up to the next multiplier."
    )
    if len(totals) > len(rows):
        caption += f" The first {len(rows)} of {len(totals):,} sums."
    return Table(DECODING, rows, ["sum, less coins read", "is worth", "so"], caption=caption)


def _written(reading: Reading, names: list[str], whole: int) -> list[str]:
    terms = [f"{'+' if sign > 0 else '−'}w{k}" for k, sign in enumerate(reading.signs.tolist(), 1) if sign]
    total = "".join(terms[:MOST_TERMS]).lstrip("+") + "…" * (len(terms) > MOST_TERMS)
    read = f"{reading.number - whole:+}".replace("-", "−") * (whole != reading.number)
    worth = [f"{f'{times}×' * (times > 1)}[{names[coin]}]" for coin, times, _ in reading.digits]
    values = [str(value) for _, _, value in reading.digits]
    return [f"{total}{read} = {reading.number}", "+".join(worth), ", ".join(values)]


def _shaded(on_scale: Ints, weighing: int) -> Heat:
    height, width = MOST_SHADED
    top = weighing - weighing % height
    part = on_scale[top : top + height, :width]
    caption = "A row for each weighing and a column for each coin, shaded where it is on the scale."
    if part.shape != on_scale.shape:
        caption += f" Weighings {top + 1:,} to {top + len(part):,}, coins 1 to {part.shape[1]}."
    return Heat(MATRIX_SHADED, part, [weighing - top], caption)
