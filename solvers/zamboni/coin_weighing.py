"""Halve groups of molecules until each is one molecule, always knowing how many links join any two groups."""

import numpy as np

from engine import Draw, Phase, Play, is_watched, solver
from solvers.zamboni.colourings import colour, labels
from solvers.zamboni.commentary.coin_weighing import counted_inside, halved, halving, weighed
from solvers.zamboni.commentary.common import halving_phase
from solvers.zamboni.detecting import DetectingMatrix
from solvers.zamboni.group_graph import GroupGraph
from solvers.zamboni.ring import Ring, walk_round

Shares = dict[int, int]  # for each neighbour of a group, its links to that group's first half


@solver(
    "zamboni",
    "coin-weighing",
    summary="Halve groups of molecules, and weigh the links of many groups at once with a detecting matrix.",
    bound="O(N) queries for every secret",
    proved=True,
)
def coin_weighing(n: int, rng: np.random.Generator) -> Play[list[int]]:
    return (yield from halve_and_weigh(n, rng))


def halve_and_weigh(n: int, rng: np.random.Generator) -> Play[list[int]]:
    if n == 2:
        return [1, 2]
    ring, graph = Ring(n, (yield from is_watched())), GroupGraph(rng.permutation(n))

    while batch := far_apart_groups(graph):
        yield halving_phase(max(map(len, graph.members)))
        yield Draw(halving, graph, batch)
        inside = yield from count_inside_first_halves(ring, graph, batch)
        shares = yield from weigh_neighbours(ring, graph, inside)
        for group in batch:
            graph.halve(group, inside[group], shares[group])
        yield Draw(halved, graph)

    yield Phase("open the ring")
    order = walk_round(n, graph.molecule_links())
    assert order is not None
    return labels((yield from ring.open(order)))


def far_apart_groups(graph: GroupGraph) -> list[int]:
    """Groups to halve together, largest first: no two are neighbours, or have a neighbour in common."""
    batch: list[int] = []
    taken: set[int] = set()
    for group in sorted(range(len(graph.members)), key=lambda group: -len(graph.members[group])):
        if len(graph.members[group]) > 1 and group not in taken and taken.isdisjoint(graph.between[group]):
            batch.append(group)
            taken.update([group], graph.between[group])
    return batch


def count_inside_first_halves(ring: Ring, graph: GroupGraph, batch: list[int]) -> Play[dict[int, int]]:
    inside = dict.fromkeys(batch, 0)
    for group in batch:
        half = graph.first_half(group)
        if graph.inside[group] and len(half) > 1:
            reason = f"Colour the first half of group {group + 1} alone, to count the links inside it."
            inside[group] = yield from ring.links_within(colour(ring.n, half), reason)
            yield Draw(counted_inside, graph, group, inside[group])
    return inside


def weigh_neighbours(ring: Ring, graph: GroupGraph, inside: dict[int, int]) -> Play[dict[int, Shares]]:
    pairs = [(group, neighbour) for group in inside for neighbour in graph.must_weigh(group)]
    matrix = DetectingMatrix([graph.between[group][neighbour] for group, neighbour in pairs])
    coins = np.array([neighbour for _, neighbour in pairs], np.intp)
    halves = colour(ring.n, np.concatenate([graph.first_half(group) for group in inside]))
    numbers, (one, other, count) = graph.numbers(), graph.table().T

    totals: list[int] = []
    for weighing, on_scale in enumerate(matrix.on_scale, 1):
        chosen = colour(len(graph.members), coins[on_scale == 1])
        known = sum(inside.values()) + int(count @ (chosen[one] & chosen[other]))
        reason = (
            f"Weighing {weighing:,} of {len(matrix.on_scale):,}: count the links from {on_scale.sum():,} "
            f"of {len(coins):,} neighbouring groups to the coloured halves."
        )
        totals.append((yield from ring.links_within(halves | chosen[numbers], reason)) - known)
        if ring.watched:
            yield Draw(weighed, pairs, matrix, totals, known)

    shares: dict[int, Shares] = {group: {} for group in inside}
    for (group, neighbour), value in zip(pairs, matrix.decode(totals).tolist(), strict=True):
        shares[group][neighbour] = value
    return shares
