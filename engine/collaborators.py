"""What a problem may supply beside its rules: fast paths, and a deduction of its own.

Each was written for the rules of the class that supplies it, so a subclass that changes a rule does without.
"""

import inspect
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from numpy.typing import NDArray

from engine.arrays import Ints
from engine.fast_paths import FastPaths, PlainRules
from engine.vocabulary import Query, Secret

Result = TypeVar("Result")

RULES = (
    *("random_secret", "all_secrets", "check_secret", "first_value", "values", "secret_shape"),
    *("next_state", "random_public", "n_is_hidden"),
    *("query_marker", "read_query", "write_query", "reply", "oracle", "answer_for", "is_correct"),
)
BASE_MODULES = (__name__, "engine.secret_rules", "engine.problem")
FAST_PATHS = tuple(name for name in vars(FastPaths) if not name.startswith("_"))


class Deducer(NamedTuple):
    deduce: Callable[..., Any]  # (transcript, listing or None): its Knowledge
    find_rival: Callable[..., Secret | None]  # (transcript, secret, knowledge): another secret that fits
    # (transcript, query): a sentence on a query that is still to be asked, and whether it would be wasted
    foresee: Callable[..., tuple[str, bool]] | None = None


class Collaborators:
    """The engine's side of `Problem`."""

    fast_paths_class: ClassVar[type[FastPaths]] = FastPaths
    deducer: ClassVar[Deducer | None] = None

    @cached_property
    def supplied_paths(self) -> FastPaths:
        holds = self.keeps_rules_of(self._definer("fast_paths_class"))
        return (self.fast_paths_class if holds else FastPaths)(cast(PlainRules, self))

    @cached_property
    def fast_paths(self) -> FastPaths:
        return cast(FastPaths, self) if any(map(self.defines, FAST_PATHS)) else self.supplied_paths

    def delegate(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """For work that calls the rules many times. The window's stand-in does it in the process that has them."""
        return work(*arguments)

    @classmethod
    @cache
    def defines(cls, name: str) -> bool:
        """Whether a subclass of `Problem` sets this attribute or writes this method."""
        return cls._definer(name).__module__ not in BASE_MODULES

    @classmethod
    def has_own(cls, name: str) -> bool:
        """Whether that was done outside the engine."""
        return not cls._definer(name).__module__.startswith("engine.")

    @classmethod
    @cache
    def keeps_rules_of(cls, base: type) -> bool:
        def rules(of: type) -> list[object]:
            return [inspect.unwrap(getattr(of, name, None)) for name in RULES]  # type: ignore[arg-type]

        return issubclass(cls, base) and rules(cls) == rules(base)

    @classmethod
    def _definer(cls, name: str) -> type:
        return next(base for base in cls.__mro__ if name in vars(base))

    @cached_property
    def _supplied_deducer(self) -> Deducer | None:
        return self.deducer if self.keeps_rules_of(self._definer("deducer")) else None

    @property
    def foresight(self) -> Callable[..., tuple[str, bool]] | None:
        return self._supplied_deducer.foresee if self._supplied_deducer else None

    # The same as methods of the problem, which a script may call and a problem may write in their place.

    def deduce(self, transcript: Any, listing: Any) -> Any:
        return self._supplied_deducer and self._supplied_deducer.deduce(transcript, listing)

    def find_rival(self, transcript: Any, secret: Secret, knowledge: Any) -> Secret | None:
        deducer = self._supplied_deducer
        return deducer.find_rival(transcript, secret, knowledge) if deducer else None

    def check_query(self, n: int, query: Any) -> Query:
        return self.supplied_paths.check_query(n, query)

    def skim_query(self, n: int, line: str) -> Query | None:
        return self.supplied_paths.skim_query(n, line)

    def oracle(self, secret: Secret) -> Callable[[Query], Any]:
        return self.supplied_paths.oracle(secret)

    def replies(self, secrets: Ints, query: Query) -> NDArray[Any]:
        return self.supplied_paths.replies(secrets, query)

    def pack(self, query: Query) -> bytes:
        return self.supplied_paths.pack(query)

    def unpack(self, n: int, packed: bytes) -> Query:
        return self.supplied_paths.unpack(n, packed)
