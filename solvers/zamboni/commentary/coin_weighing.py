"""The commentary of `coin-weighing`. A coin is a pair: a group being halved, and one of its neighbours."""

from collections.abc import Iterator

import numpy as np

from engine import Conclusion, Erase, Heat, Links, Mark, Next, Note, Progress, Table, Value
from engine.arrays import Ints
from engine.wording import counted, listed
from solvers.zamboni.commentary.common import groups_and_links
from solvers.zamboni.detecting import DetectingMatrix
from solvers.zamboni.group_graph import GroupGraph

MATRIX = "The weighings"
MATRIX_SHADED = "The detecting matrix"
MOST_WRITTEN = 8  # coins in a table of words; more are shaded
MOST_SHADED = 24, 60  # weighings, coins


def halving(graph: GroupGraph, batch: list[int]) -> Iterator[Note]:
    names = listed([group + 1 for group in batch], most=4)
    table = graph.table()
    caption = f"Known exactly. Halving {'groups' if batch[1:] else 'group'} {names}."
    yield Next(Links("Links between groups", graph.numbers(), table[table[:, 2] > 0], batch, caption))
    yield Next(groups_and_links(graph.numbers(), graph.molecule_links()))
    yield Next(Mark("half", np.concatenate([graph.first_half(group) for group in batch]) + 1))
    yield Next(Erase(MATRIX, MATRIX_SHADED, "coins"))


def halved(graph: GroupGraph) -> Iterator[Note]:
    yield Progress("groups with known links", len(graph.members), graph.n)
    if len(graph.members) == graph.n:
        table = graph.table()
        caption = "Every group is one molecule, so this is the ring."
        yield Next(Erase(MATRIX, MATRIX_SHADED, "coins", "half"))
        yield Next(Links("Links between groups", graph.numbers(), table[table[:, 2] > 0], caption=caption))
        yield groups_and_links(graph.numbers(), graph.molecule_links())


def counted_inside(graph: GroupGraph, group: int, inside: int) -> Note:
    total = counted(graph.inside[group], "link")
    return Conclusion(f"So of the {total} inside group {group + 1}, its first half holds {inside:,}.")


def weighed(
    coins: list[tuple[int, int]], matrix: DetectingMatrix, totals: list[int], known: int
) -> Iterator[Note]:
    done, weighings = len(totals), len(matrix.on_scale)
    names = [f"{neighbour + 1}→{group + 1}" for group, neighbour in coins]
    yield Value("coins", f"{len(coins):,}, in {counted(weighings, 'weighing')}")
    yield Conclusion(f"Less the {known:,} known, the coins on the scale weigh {totals[-1]:,}.")
    values = matrix.decode(totals).tolist() if done == weighings else []
    if values:
        worth = listed([f"{name} is {value}" for name, value in zip(names, values, strict=True)], most=4)
        yield Conclusion(f"That fixes every coin: {worth}. Each second half has the rest.")
    if len(coins) <= MOST_WRITTEN:
        shown = [*totals, *"?" * (weighings - done)]
        rows = [
            [*np.where(row, "●", "·").tolist(), total]
            for row, total in zip(matrix.on_scale, shown, strict=True)
        ]
        rows += [[*values, "worth"]] * bool(values)
        caption = "Coin a→b is worth the links from group a to the first half of group b. ● is on the scale."
        yield Table(MATRIX, rows, [*names, "total"], [done - 1], caption)
    else:
        yield _shaded(matrix.on_scale, done - 1)


def _shaded(on_scale: Ints, weighing: int) -> Heat:
    height, width = MOST_SHADED
    top = weighing - weighing % height
    part = on_scale[top : top + height, :width]
    caption = "A row for each weighing and a column for each coin, shaded where it is on the scale."
    if part.shape != on_scale.shape:
        caption += f" Weighings {top + 1:,} to {top + len(part):,}, coins 1 to {part.shape[1]}."
    return Heat(MATRIX_SHADED, part, [weighing - top], caption)
