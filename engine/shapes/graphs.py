"""Secrets that are edges between the nodes 1..N, kept as a rising list of pairs, the smaller node first."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import chain, combinations, pairwise, product
from typing import Any

import numpy as np

from engine.errors import Fault
from engine.line import Line, write_words
from engine.shapes.shape import Shape, check_length, pairs_in, power, sorted_flat
from engine.vocabulary import Answer, Pattern, Secret
from engine.wording import clipped, spaced

MAX_LISTED_NODES = 8


class Graph(Shape):
    """Undirected, with no loop and no repeated edge. As an answer it is their number, then a line each."""

    def edges(self, secret: Sequence[int]) -> list[tuple[int, int]]:
        return pairs_in(secret)

    def neighbours(self, secret: Secret, node: int) -> list[int]:
        return _adjacency(secret).get(node, [])

    def distances(self, secret: Secret, start: int) -> dict[int, int]:
        """To each node that can be reached."""
        adjacency, found, queue = _adjacency(secret), {start: 0}, [start]
        for node in queue:
            further = found[node] + 1
            for other in adjacency.get(node, ()):
                if other not in found:
                    found[other] = further
                    queue.append(other)
        return found

    def items(self, n: int) -> int:
        return n

    def draw(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        """About half of all pairs at a small N, and about three edges a node from there on."""
        ends = rng.integers(1, n + 1, (rng.integers(n // 2, 2 * n + 1), 2)).tolist()
        return sorted_flat({(min(edge), max(edge)) for edge in ends if edge[0] != edge[1]})

    def patterns(self) -> Mapping[str, Pattern]:
        def relabelled(edges: Iterable[tuple[int, int]], n: int, rng: np.random.Generator) -> list[int]:
            labels = (rng.permutation(n) + 1).tolist()
            return [labels[node] for edge in edges for node in edge]

        return {
            "path": lambda n, rng: relabelled(pairwise(range(n)), n, rng),
            "star": lambda n, rng: relabelled(((0, k) for k in range(1, n)), n, rng),
            "binary": lambda n, rng: relabelled((((k - 1) // 2, k) for k in range(1, n)), n, rng),
        }

    def every(self, n: int) -> Iterable[Sequence[int]]:
        if n > MAX_LISTED_NODES:
            return ()
        pairs = list(combinations(range(1, n + 1), 2))
        subsets = chain.from_iterable(combinations(pairs, size) for size in range(len(pairs) + 1))
        return (sum(edges, ()) for edges in subsets)

    def count(self, n: int) -> int | None:
        return power(2, n * (n - 1) // 2)

    def canonical(self, values: Iterable[int]) -> Secret:
        numbers = super().canonical(values)
        return numbers if len(numbers) % 2 else sorted_flat(map(sorted, pairs_in(numbers)))

    def check(self, n: int, secret: Secret) -> None:
        if len(secret) % 2:
            raise Fault("the last edge has only one end")
        seen = set()
        for a, b in pairs_in(secret):
            edge = f"the edge {spaced((a, b))}"
            if not (0 < a <= n and 0 < b <= n):
                raise Fault(f"{edge} has an end outside 1..{n}")
            if a == b or (a, b) in seen:
                raise Fault(f"{edge} is {'a loop' if a == b else 'given twice'}")
            seen.add((a, b))

    def shows(self, secret: Secret, fact: tuple[int, int]) -> bool:
        """A fact is an edge."""
        return fact[1] in self.neighbours(secret, fact[0])

    def write(self, n: int, secret: Secret) -> str:
        return "\n".join(map(write_words, pairs_in(secret)))

    def brief(self, secret: Sequence[int], most: int = 24) -> str:
        return spaced((f"{a}-{b}" for a, b in pairs_in(secret[: most + 2])), most // 2) or "no edges"

    def size_of(self, secret: Secret, sizes: range) -> int | None:
        return max(secret, default=None)

    def read_answer(self, n: int, line: Line) -> Answer:
        return self._read_edges(line, line.integer(0, n * (n - 1) // 2))

    def write_answer(self, answer: Any) -> str:
        edges = pairs_in(write_words(answer).split())
        return "\n".join([str(len(edges)), *map(write_words, edges)])

    def difference(self, given: Answer, right: Answer) -> str:
        ours, theirs = set(pairs_in(given)), set(pairs_in(right))
        if ours - theirs:
            return f"the judge has no edge {clipped(write_words(min(ours - theirs)))}"
        return f"the edge {write_words(min(theirs - ours))} is missing" if theirs - ours else ""

    def _read_edges(self, line: Line, count: int) -> Secret:
        ends: list[int] = []
        for _ in range(count):
            line.next_line()
            ends += line.integers(2)
        return self.canonical(ends)


class Tree(Graph):
    """As an answer it is its N − 1 edges, a line each."""

    def length(self, n: int) -> int:
        return 2 * (n - 1)

    def facts_in(self, n: int) -> int:
        return n - 1

    def draw(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        return _from_pruefer(n, rng.integers(1, n + 1, max(0, n - 2)).tolist())

    def every(self, n: int) -> Iterable[Sequence[int]]:
        codes = product(range(1, n + 1), repeat=max(0, n - 2)) if n <= MAX_LISTED_NODES else ()
        return (_from_pruefer(n, code) for code in codes)

    def count(self, n: int) -> int | None:
        return power(n, max(0, n - 2))

    def check(self, n: int, secret: Secret) -> None:
        super().check(n, secret)
        check_length(n, pairs_in(secret), n - 1, "edge")
        if len(reached := self.distances(secret, 1)) < n:
            apart = next(node for node in range(1, n + 1) if node not in reached)
            raise Fault(f"the edges have a cycle, and do not join node {apart} to node 1")

    def size_of(self, secret: Secret, sizes: range) -> int:
        return len(secret) // 2 + 1

    def read_answer(self, n: int, line: Line) -> Answer:
        return self._read_edges(line, n - 1)

    def write_answer(self, answer: Any) -> str:
        return "".join(f"\n{a} {b}" for a, b in pairs_in(write_words(answer).split()))


@lru_cache(maxsize=4)  # a judge asks about one secret again and again
def _adjacency(secret: Secret) -> dict[int, list[int]]:
    adjacency: dict[int, list[int]] = {}
    for a, b in pairs_in(secret):
        adjacency.setdefault(a, []).append(b)
        adjacency.setdefault(b, []).append(a)
    return adjacency


def _from_pruefer(n: int, code: Sequence[int]) -> Secret:
    """Each tree has just one such code, so a uniform code is a uniform tree."""
    later = [0] * (n + 1)
    for node in code:
        later[node] += 1
    leaves = [node for node in range(1, n + 1) if not later[node]]
    heapify(leaves)
    edges = []
    for node in code:
        edges.append(sorted((heappop(leaves), node)))
        later[node] -= 1
        if not later[node]:
            heappush(leaves, node)
    return sorted_flat([*edges, sorted(leaves)]) if n > 1 else ()
