"""A problem at one size as a table: how each query splits the secrets.

A position is the sorted row numbers of the secrets left. A block is the secrets that give one reply to one query.
"""

import hashlib
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

import numpy as np

from engine.arrays import Floats, Ints
from engine.errors import QueryscopeError
from engine.knowledge.listing import all_secrets
from engine.knowledge.reach import MAX_PAIRS
from engine.optimal.goal import Goal, find_goal, first_alike, numbered
from engine.optimal.legal import legal_lines
from engine.problem import Problem, Query
from engine.wording import spaced

UNLISTED_QUERIES = "some legal queries may not have been tried"


class OutOfReach(QueryscopeError):
    """The search does not apply to this problem at this size."""


@dataclass(frozen=True, eq=False)
class Game:
    secrets: Ints
    queries: list[Query]  # of those that split the secrets alike, only the cheapest
    words: list[str]  # of each query
    costs: Ints
    blocks: Ints  # by secret and query
    starts: Ints  # each query's first block, and last the number of blocks
    goal: Goal
    has_every_query: bool
    obstacle: str  # why no strategy always wins, if none does

    @property
    def doubt(self) -> str:
        """Why the real game may have a better strategy than this table has."""
        return self.goal.doubt if self.has_every_query else UNLISTED_QUERIES

    @property
    def opening(self) -> Ints:
        return np.arange(len(self.secrets), dtype=np.uint16)

    @cached_property
    def fingerprint(self) -> str:
        """It changes with anything that the search depends on."""
        digest = hashlib.sha256(str((self.blocks.shape, self.goal.table.shape)).encode())
        for table in self.blocks.astype("<u4"), self.costs.astype("<i8"), self.goal.table.astype("<u2"):
            digest.update(table.tobytes())
        return digest.hexdigest()[:24]

    def block_sizes(self, position: Ints) -> Ints:
        return np.bincount(self.blocks.take(position, axis=0).ravel(), minlength=self.starts[-1])

    def bits(self, sizes: Ints, total: int) -> Floats:
        """The entropy of each query's reply, rounded so that equal splits tie."""
        spread = np.add.reduceat(self._size_times_log.take(sizes), self.starts[:-1])
        bits: Floats = (self._size_times_log[total] - spread) / (total * 2.0**24)
        return bits

    def parts(self, position: Ints, query: int) -> list[Ints]:
        """The positions that the query can lead to, largest first."""
        column = self.blocks[position, query]
        return sorted(
            (position[column == block] for block in sorted(set(column.tolist()))), key=len, reverse=True
        )

    def is_won(self, position: Ints) -> bool:
        return self.goal.answers_needed(position) == 1

    @cached_property
    def _size_times_log(self) -> Ints:
        sizes = np.arange(len(self.secrets) + 1)
        return np.rint(sizes * np.log2(np.maximum(sizes, 1)) * 2**24).astype(np.int64)


def build_game(problem: Problem, n: int) -> Game:
    if obstacle := rules_obstacle(problem, n):
        raise OutOfReach(obstacle)
    secrets = all_secrets(problem, n)
    if secrets is None:
        if next(iter(problem.all_secrets(n)), None) is None:
            raise OutOfReach(f"{problem.name} does not list its secrets")
        raise OutOfReach(f"at N = {n:,} there are too many secrets to list")
    queries, has_every_query = list_queries(problem, n, MAX_PAIRS // len(secrets))
    splits: dict[bytes, tuple[int, str, Ints]] = {}
    for words, query in queries.items():
        labels = np.unique(problem.fast_paths.replies(secrets, query), return_inverse=True)[1]
        split, cost = first_alike(labels).tobytes(), int(problem.query_cost(query))
        if labels.any() and (split not in splits or cost < splits[split][0]):
            splits[split] = cost, words, labels
    columns = [labels for _, _, labels in splits.values()]
    starts = np.cumsum([0, *(int(labels.max()) + 1 for labels in columns)])
    blocks = np.array(columns, np.intp).reshape(-1, len(secrets)).T.copy() + starts[:-1]
    twins = numbered(row.tobytes() for row in blocks)
    goal = find_goal(problem, n, secrets, twins)
    return Game(
        secrets,
        [queries[words] for _, words, _ in splits.values()],
        [words for _, words, _ in splits.values()],
        np.array([cost for cost, _, _ in splits.values()], np.int64),
        blocks,
        starts,
        goal,
        has_every_query,
        _inseparable(secrets, twins, goal, has_every_query),
    )


def rules_obstacle(problem: Problem, n: int) -> str:
    """Why the secrets left are not all that matters in this problem, if they are not."""
    if problem.history_rule(n) is not None:
        return "a rule ties each query to the ones before it"
    if problem.has_state:
        return "queries change the hidden state"
    if problem.n_is_hidden:
        return "N is hidden, so one strategy must serve every size"
    if problem.winning_reply is not None:
        return "a run is won on a reply, and not by an answer"
    return ""


def list_queries(problem: Problem, n: int, most: int) -> tuple[dict[str, Query], bool]:
    """By their words, and whether they are all that are legal."""
    lines = legal_lines(partial(problem.read_query, n), most)
    if lines is not None:
        return {line: problem.parse_query(n, line) for line in lines}, True
    queries = list(islice(problem.all_queries(n), most + 1))
    if len(queries) > most:
        raise OutOfReach(f"at N = {n:,} there are too many queries to try each on every secret")
    if not queries:
        raise OutOfReach(f"{problem.name} does not list its queries")
    return {problem.write_query(query): query for query in queries}, problem.lists_every_query


def _inseparable(secrets: Ints, twins: Ints, goal: Goal, has_every_query: bool) -> str:
    groups: dict[int, list[int]] = {}
    for row in np.flatnonzero(np.bincount(twins)[twins] > 1).tolist():
        groups.setdefault(twins[row], []).append(row)
    for group in map(np.array, groups.values()):
        if goal.answers_needed(group) > 1:
            return (
                f"no {'' if has_every_query else 'listed '}query tells apart {len(group):,} secrets that "
                f"share no right answer, among them {spaced(secrets[group[0]])}"
            )
    return ""


def is_searchable(problem: Problem, n: int, most_queries: int) -> bool:
    if rules_obstacle(problem, n):
        return False
    try:
        list_queries(problem, n, most_queries)
    except OutOfReach:
        return False
    return True
