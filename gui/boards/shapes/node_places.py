"""Where the nodes of a tree or a graph go. No two come closer than about one column or one row."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints

MOST_ON_A_CIRCLE = 14
WIDTH_PER_HEIGHT = 4  # of the block in which separate pieces are packed, in columns per row

# One side of a subtree: its outermost column in each layer, deepest first, and a shift to add to them all.
Outline = tuple[list[float], float]


class Piece(NamedTuple):
    """Connected nodes, placed from the top left corner."""

    nodes: Ints
    places: Floats
    width: float
    height: float


def on_a_circle(count: int) -> Floats:
    """Clockwise from the top. It owes nothing to the edges, so nodes stay put as edges are found."""
    angles = np.arange(count) * 2 * math.pi / count
    radius = max(0.7, count / 5.5, count**2 / 45)  # so that no edge runs through a node
    return np.asarray(np.column_stack([1 + np.sin(angles), 1 - np.cos(angles)]) * radius + 0.5)


def in_layers(count: int, edges: Ints) -> Floats:
    """Each connected piece hangs from its middle node, and lone nodes come last. Nodes count from 0."""
    return _in_layers(count, np.asarray(edges, np.int64).tobytes())


@lru_cache(maxsize=8)
def _in_layers(count: int, packed: bytes) -> Floats:
    edges = np.frombuffer(packed, np.int64).reshape(-1, 2)
    neighbours, placed, pieces = _neighbours(edges.tolist()), set[int](), []
    for node in sorted(neighbours):
        if node not in placed:
            parents = _search(neighbours, node)
            pieces.append(_piece(tuple(parents.items())[1:]))
            placed.update(parents)
    places = _packed(count, sorted(pieces, key=lambda piece: -len(piece.nodes)))
    if len(edges) > len(placed) - len(
        pieces
    ):  # so that an edge within a layer does not run through its nodes
        places[:, 1] = 1.5 * places[:, 1] + 0.6 * (np.arange(count) * 0.618 % 1)
    width, height = places.max(axis=0)
    return (places[:, ::-1] if height > 2 * width + 2 else places) + 0.5


def _neighbours(edges: Iterable[Sequence[int]]) -> dict[int, list[int]]:
    neighbours = defaultdict(list)
    for a, b in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours


@lru_cache(maxsize=512)  # from one step to the next, most pieces stay as they are
def _piece(tree: tuple[tuple[int, int], ...]) -> Piece:
    neighbours = _neighbours(tree)
    found = _tidy_tree(_search(neighbours, _middle(neighbours, tree[0][0])))
    places = np.array(list(found.values()), float)
    places -= places.min(axis=0)
    width, height = (places.max(axis=0) + 1).tolist()
    return Piece(np.array(list(found)), places, width, height)


def _search(neighbours: dict[int, list[int]], root: int) -> dict[int, int]:
    """Each node's parent, in breadth-first order. The root is its own."""
    parents, order = {root: root}, [root]
    for node in order:
        for other in neighbours[node]:
            if other not in parents:
                parents[other] = node
                order.append(other)
    return parents


def _middle(neighbours: dict[int, list[int]], node: int) -> int:
    """Of a longest path."""
    parents = _search(neighbours, next(reversed(_search(neighbours, node))))
    path = [next(reversed(parents))]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return min(path[len(path) // 2], path[(len(path) - 1) // 2])


def _tidy_tree(parents: dict[int, int]) -> dict[int, tuple[float, int]]:
    """Each node's column and layer. Subtrees are pushed together until they are a column apart."""
    children: dict[int, tuple[Outline, Outline, float]] = {}  # so far: both sides, and the last one's column
    column, middle = {}, {}  # a node's, and the middle of its children; each from the first of the siblings
    for node, parent in reversed(parents.items()):
        (lefts, left_shift), (rights, right_shift), span = children.pop(node, (([], 0.0), ([], 0.0), 0.0))
        middle[node] = span / 2
        left_shift, right_shift, place = left_shift - span / 2, right_shift - span / 2, 0.0
        lefts.append(-left_shift)
        rights.append(-right_shift)
        left, right = (lefts, left_shift), (rights, right_shift)
        if parent in children:
            their_left, their_right, _ = children[parent]
            facing = zip(reversed(their_right[0]), reversed(lefts), strict=False)
            place = max(theirs - ours for theirs, ours in facing) + their_right[1] - left_shift + 1
            left = _covering(their_left, (lefts, left_shift + place))
            right = _covering((rights, right_shift + place), their_right)
        children[parent], column[node] = (left, right, place), place
    piece: dict[int, tuple[float, int]] = {}
    for node, parent in parents.items():
        x, y = piece.get(parent, (0, -1))
        piece[node] = x + middle[parent] - column[node], y + 1
    return piece


def _covering(front: Outline, back: Outline) -> Outline:
    """The front outline, and below its end the back one. It takes only as long as the shorter is deep."""
    if len(front[0]) >= len(back[0]):
        return front
    back[0][-len(front[0]) :] = [x + front[1] - back[1] for x in front[0]]
    return back


def _packed(count: int, pieces: list[Piece]) -> Floats:
    """Side by side in as many bands as they need, above the lone nodes."""
    area = count + sum(piece.width * piece.height - len(piece.nodes) for piece in pieces)
    room = math.ceil(max([math.sqrt(WIDTH_PER_HEIGHT * area), *(piece.width for piece in pieces)]))
    places = np.full((count, 2), np.nan)
    left = top = bottom = 0.0
    for piece in pieces:
        if left + piece.width > room:
            left, top = 0, bottom
        places[piece.nodes] = np.add(piece.places, (left, top))
        left, bottom = left + piece.width, max(bottom, top + piece.height)
    lone = np.flatnonzero(np.isnan(places[:, 0]))
    rows, columns = np.divmod(np.arange(len(lone)), room)
    places[lone] = np.column_stack([columns, bottom + rows])
    return places
