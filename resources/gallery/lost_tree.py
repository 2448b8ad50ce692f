"""The judge hides a tree on the nodes 1..n. Find its edges.

The run opens with n. `? r` gets the n distances from node r, on one line. You may ask ⌈n / 2⌉ times. End with `!` on a
line of its own, and then n − 1 lines `a b`, in any order and either direction.

The rules are those of Codeforces 1534D.
"""

from collections.abc import Iterable

from numpy.random import Generator

from engine import Ask, Conclusion, Draw, Line, Mark, Phase, Play, Problem, Secret, shapes, solver


class LostTree(Problem):
    name, title = "lost-tree", "Lost tree"
    min_n, max_n = 2, 2000
    secret_shape: shapes.Tree = shapes.Tree()

    def query_limit(self, n: int) -> int:
        return (n + 1) // 2

    def read_query(self, n: int, line: Line) -> int:
        return line.integer(1, n)

    def reply(self, secret: Secret, query: int) -> list[int]:
        distances = self.secret_shape.distances(secret, query)
        return [distances[node] for node in range(1, len(distances) + 1)]

    def reveals(self, query: int, reply: str) -> Iterable[tuple[int, int]]:
        return edges_at(query, reply)


def edges_at(node: int, distances: str) -> list[tuple[int, int]]:
    return [(node, other) for other, distance in enumerate(distances.split(), 1) if distance == "1"]


@solver(
    "lost-tree",
    "smaller-side",
    summary="Every edge joins an even depth to an odd one, so ask only the side with fewer nodes.",
    bound="⌈n / 2⌉",
    proved=True,
)
def smaller_side(n: int, rng: Generator) -> Play[list[tuple[int, int]]]:
    """A query shows every edge of its node: those to the nodes at distance 1.

    Each edge has one end at an even distance from node 1 and one at an odd, so either side alone shows all of them.
    """
    yield Phase("find the two sides")
    reply = yield Ask(1, "The distances from any one node split the others into even and odd.")
    edges, depths = edges_at(1, reply), list(map(int, reply.split()))
    even, odd = ([node for node in range(2, n + 1) if depths[node - 1] % 2 == side] for side in (0, 1))
    side = min(even, odd, key=len)
    yield Conclusion(
        f"Of the other nodes {len(even)} are even and {len(odd)} odd, so {len(side)} more will do."
    )
    yield Draw(Mark, "to ask", side)
    yield Phase("ask the smaller side")
    for node in side:
        found = edges_at(node, (yield Ask(node, f"Node {node} is on the smaller side.")))
        yield Conclusion(f"The nodes at distance 1 are its neighbours: {len(found)} of them.")
        edges += found
    return sorted({(min(edge), max(edge)) for edge in edges})
