"""What the replies prove about a secret of any shape, and how much of the answer follows from that."""

from dataclasses import dataclass
from itertools import chain, islice, product
from typing import Any

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.hand import BLANK
from engine.knowledge.model import Listing
from engine.problem import Answer, Problem, Secret
from engine.shapes import Graph, Grid, Shape, SparseGrid, Text, Tree
from gui.boards.scene import Scene

MOST_ANSWERS_TRIED = 200
MOST_PARTS_MIXED = 3


@dataclass(frozen=True)
class Possible:
    """Facts about the secret, in rising order. Each is a place and its value, an edge, or a marked square."""

    first: Ints
    second: Ints
    share: Floats  # of the fitting secrets that have it: 1 for a fact that is proved
    is_complete: bool  # whether every other fact is ruled out; if not, these are just the proved ones

    @property
    def proved(self) -> Bools:
        return np.asarray(self.share == 1)

    def pairs(self, which: Bools) -> Ints:
        """Edges or squares, counted from 0."""
        return np.column_stack([self.first[which], self.second[which]]).astype(np.int64) - 1


class Proofs:
    """Answers for one scene after another, keeping what takes long while the knowledge stays the same."""

    def __init__(self) -> None:
        self._index: _Index | None = None
        self._answer: tuple[object, int, list[str]] | None = None

    def at(self, scene: Scene, step: int) -> Possible | None:
        """None where the problem has no way to prove anything at this size."""
        if (listing := _listing(scene)) is not None:
            if self._index is None or self._index.listing is not listing:
                self._index = _Index(listing, _is_pairs(scene.problem.secret_shape))
            return self._index.at(step)
        revealed = scene.knowledge.revealed if scene.knowledge else None
        if revealed is None:
            return None
        facts = revealed[revealed[:, 0] <= step]
        facts = facts[np.lexsort((facts[:, 2], facts[:, 1]))]
        return Possible(facts[:, 1], facts[:, 2], np.ones(len(facts)), is_complete=False)

    def before(self, scene: Scene) -> Possible | None:
        """As it was before the query that is shown, or as it is where none is."""
        is_new = scene.query is not None and scene.known_step == scene.step
        return self.at(scene, scene.known_step - is_new)

    def answer(self, scene: Scene) -> list[str]:
        """The words of the answer, with BLANK for each word or letter that is not proved."""
        key = scene.knowledge or scene.transcript
        if self._answer is None or self._answer[0] is not key or self._answer[1] != scene.known_step:
            self._answer = key, scene.known_step, self._work_out_answer(scene)
        return list(self._answer[2])

    def _work_out_answer(self, scene: Scene) -> list[str]:
        problem, possible = scene.problem, self.at(scene, scene.known_step)
        if problem.n_is_hidden:
            return [BLANK]
        secrets = _fitting_secrets(scene, possible)
        if (sure := problem.delegate(_right_for_all, problem, secrets)) is not None:
            return _words(problem.secret_shape, scene.n, problem.write_answer(sure).split())
        if answers_in_its_shape(scene):
            return _partial_secret(scene, possible)
        if not secrets:
            return [BLANK] * (len(problem.some_answer(scene.n)) if scene.length else 1)
        return problem.delegate(_shared_parts, problem, secrets)


def answers_in_its_shape(scene: Scene) -> bool:
    """Whether the answer is the secret, written as its shape writes it."""
    return not any(map(scene.problem.defines, ("answer_for", "read_answer", "write_answer")))


def hides_n(scene: Scene) -> bool:
    return scene.problem.n_is_hidden and scene.secret is None


def how_much(scene: Scene, possible: Possible | None, what: str) -> str:
    """For a heading."""
    if possible is None or scene.knowledge is None:
        return scene.known_note("too many secrets to list")
    if possible.is_complete:
        return scene.known_note(scene.knowledge.secrets_left(scene.known_step))
    total = scene.problem.secret_shape.facts_in(scene.n) if scene.length else None
    return scene.known_note(f"{len(possible.share):,}{f' of {total:,}' if total else ''} {what} proved")


class _Index:
    """Which listed secrets have which fact."""

    def __init__(self, listing: Listing, is_pairs: bool) -> None:
        self.listing, secrets = listing, listing.secrets
        if secrets.ndim == 2:
            values, lengths = secrets.ravel(), np.full(len(secrets), secrets.shape[1])
        else:
            values, lengths = np.array(list(chain(*secrets)), object), np.array(list(map(len, secrets)))
        first: Ints
        second: Ints
        owners = np.repeat(np.arange(len(secrets)), lengths)
        if is_pairs:
            first, second, owners = values[::2].astype(np.int64), values[1::2].astype(np.int64), owners[::2]
        else:
            first, second = np.arange(1, len(values) + 1) - (np.cumsum(lengths) - lengths)[owners], values
        seconds = np.unique(second)
        codes, self._facts = np.unique(
            first * len(seconds) + seconds.searchsorted(second), return_inverse=True
        )
        self._first, self._second = codes // max(1, len(seconds)), seconds[codes % max(1, len(seconds))]
        self._out_from = listing.out_from[owners]

    def at(self, step: int) -> Possible:
        counts = np.bincount(self._facts[self._out_from > step], minlength=len(self._first))
        left, fitting = counts > 0, max(1, int((self.listing.out_from > step).sum()))
        return Possible(self._first[left], self._second[left], counts[left] / fitting, is_complete=True)


def _is_pairs(shape: Shape) -> bool:
    return isinstance(shape, Graph | SparseGrid)


def _listing(scene: Scene) -> Listing | None:
    # The secrets are listed at the true N, which would give a hidden one away.
    return scene.knowledge.listing if scene.knowledge and not hides_n(scene) else None


def _fitting_secrets(scene: Scene, possible: Possible | None) -> list[Secret]:
    """All of them, or none where they are not known."""
    if (listing := _listing(scene)) is not None:
        return list(map(tuple, listing.at(scene.known_step).tolist()))
    shape = scene.problem.secret_shape
    if possible is None or len(possible.share) != (shape.facts_in(scene.n) or scene.length or None):
        return []
    values = possible.pairs(possible.proved).ravel() + 1 if _is_pairs(shape) else possible.second
    return [shape.canonical(values)]


def _right_for_all(problem: Problem, secrets: list[Secret]) -> Answer | None:
    """Where several answers can be right, it also tries mixtures of their parts."""
    step = len(secrets) // MOST_ANSWERS_TRIED + 1 if problem.defines("is_correct") else len(secrets) + 1
    sample = secrets[::step]
    answers = list(dict.fromkeys(tuple(problem.answer_for(secret)) for secret in sample))
    if len(set(map(len, answers))) == 1 and len(answers[0]) <= MOST_PARTS_MIXED:
        answers += islice(product(*map(dict.fromkeys, zip(*answers, strict=True))), MOST_ANSWERS_TRIED)
    for answer in answers:
        if all(problem.is_correct(secret, answer) for secret in chain(sample, reversed(secrets))):
            return answer
    return None


def _shared_parts(problem: Problem, secrets: list[Secret]) -> list[str]:
    answers = map(problem.answer_for, secrets)
    return [str(parts[0]) if len(set(parts)) == 1 else BLANK for parts in zip(*answers, strict=False)]


def _partial_secret(scene: Scene, possible: Possible | None) -> list[str]:
    shape, n = scene.problem.secret_shape, scene.n
    if _is_pairs(shape):
        pairs = [] if possible is None else (possible.pairs(possible.proved) + 1).ravel().tolist()
        if isinstance(shape, Tree | SparseGrid):
            return [*map(str, pairs), *[BLANK] * (shape.length(n) - len(pairs))]
        return [str(len(pairs) // 2), *map(str, pairs)]
    words: list[Any] = [BLANK] * scene.length
    if possible is not None:
        for place, value in zip(
            possible.first[possible.proved], possible.second[possible.proved], strict=True
        ):
            words += [BLANK] * (place - len(words))
            words[place - 1] = shape.letters[value] if shape.letters else str(value)
    return _words(shape, n, ["".join(words)] if isinstance(shape, Text) else words or [BLANK])


def _words(shape: Shape, n: int, words: list[str]) -> list[str]:
    """A whole grid is split into its rows."""
    if not (isinstance(shape, Grid) and len(words) == 1 and len(words[0]) == shape.length(n)):
        return words
    columns = shape.sides(n)[1]
    return [words[0][start : start + columns] for start in range(0, len(words[0]), columns)]
