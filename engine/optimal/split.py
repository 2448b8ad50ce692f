"""The secrets that fit the replies so far, and how a query divides them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.arrays import Ints
from engine.knowledge.listing import all_secrets, left_out, next_states
from engine.problem import Problem, Query, Reply, Secret
from engine.transcript import Transcript


@dataclass(frozen=True, eq=False)
class Alive:
    problem: Problem
    n: int
    listed: Ints  # every secret of this size
    position: Ints  # the row numbers of those that fit
    states: Ints  # what the queries have made of each of those

    @classmethod
    def at_start(cls, problem: Problem, n: int) -> "Alive | None":
        """None where the secrets cannot be listed."""
        rows = all_secrets(problem, n)
        return None if rows is None else cls(problem, n, rows, np.arange(len(rows), dtype=np.uint16), rows)

    @classmethod
    def after(cls, transcript: Transcript) -> "Alive | None":
        alive = cls.at_start(transcript.problem, transcript.n)
        if alive is not None:
            for query, reply in transcript:
                alive = alive.taken(alive.branches(query), reply)
        return alive

    def __len__(self) -> int:
        return len(self.position)

    def __getitem__(self, index: int) -> Secret:
        return tuple(map(int, self.listed[self.position[index]]))

    def __iter__(self) -> Iterator[Secret]:
        return map(self.__getitem__, range(len(self)))

    def branches(self, query: Query) -> "Branches":
        replies = self.problem.fast_paths.replies(self.states, query)
        distinct, labels = np.unique(replies, return_inverse=True)
        parts = np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])
        states = next_states(self.problem, self.states, query)
        return {
            str(reply): Alive(self.problem, self.n, self.listed, self.position[part], states[part])
            for reply, part in zip(distinct.tolist(), parts, strict=True)
        }

    def taken(self, branches: "Branches", reply: Reply) -> "Alive":
        if str(reply) not in branches:
            raise left_out(self.problem, self.n, "every secret that fits the replies")
        return branches[str(reply)]


Branches = dict[str, Alive]  # by reply, in order


class Split(NamedTuple):
    """Branches without their secrets, for showing."""

    sizes: dict[str, int]

    @classmethod
    def of(cls, branches: Branches) -> "Split":
        return cls({reply: len(alive) for reply, alive in branches.items()})

    @property
    def total(self) -> int:
        return sum(self.sizes.values())

    @property
    def bits(self) -> float:
        """What the reply tells on average, if every secret is as likely."""
        total = self.total
        return sum(size / total * math.log2(total / size) for size in self.sizes.values())

    def is_wasted(self, problem: Problem) -> bool:
        """A query whose reply is certain may still change the state, or win."""
        return len(self.sizes) == 1 and not problem.has_state and not problem.wins(next(iter(self.sizes)))
