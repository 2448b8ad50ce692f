"""Calling other people's Python, so that a mistake in it is reported as theirs, with its line."""

import inspect
import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import cached_property, wraps
from itertools import repeat
from numbers import Real
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn, TypeVar

from engine.errors import PluginError, QueryscopeError, describe_exception, mistake_in_problem
from engine.problem import Problem, Subtask
from engine.watchdog import Stuck, watchdog

Kind = TypeVar("Kind", bound=type)

LOADING_FACTOR = 4  # a file may import large libraries
UNHURRIED = ("deduce", "find_rival")  # they run in a worker, and may rightly take long

# What a problem's methods must return, where something else would fail far from its cause.
_RETURNS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "query_limit": (lambda value: _is_count(value), "a whole number"),
    "query_cost": (lambda value: _is_count(value), "a whole number"),
    "shared_limit": (lambda value: value is None or _is_count(value), "a whole number"),
    **dict.fromkeys(
        ("secret_count", "reply_count"), (lambda value: isinstance(value, Real | None), "a number")
    ),
    "weight_of": (lambda value: _is_count(value) and value > 0, "a whole number above 0"),
    "random_secret": (lambda value: _is_row(value, "__index__"), "a list of whole numbers"),
    "random_public": (lambda value: _is_row(value, "__index__"), "a list of whole numbers"),
    "next_state": (lambda value: _is_row(value, "__index__"), "a list of whole numbers"),
    "read_query": (lambda value: value is not None, "the query"),
    "reply": (lambda value: value is not None, "a number or a word"),
    "answer_for": (lambda value: _is_row(value, "__str__"), "a list of numbers or words"),
    "read_answer": (lambda value: _is_row(value, "__str__"), "a list of numbers or words"),
    "all_secrets": (lambda value: _is_list(value), "a list of secrets, each a list"),
    **dict.fromkeys(("all_queries", "named_items", "reveals"), (lambda value: _is_list(value), "a list")),
    "patterns": (
        lambda value: isinstance(value, Mapping) and all(map(callable, value.values())),
        "a dict with a function for each name",
    ),
    "history_rule": (
        lambda value: value is None or (hasattr(value, "check") and hasattr(value, "add")),
        "an object with check and add",
    ),
    "read_opening": (lambda value: value is None or _is_opening(value), "N and a list of the public numbers"),
    **dict.fromkeys(
        (
            "opening",
            "run_opening",
            "write_query",
            "write_answer",
            "rules",
            "describe_mistake",
            "expand_shorthand",
        ),
        (lambda value: isinstance(value, str), "one text"),
    ),
}


class _NoInput:
    def __init__(self, file: str | None) -> None:
        self._name = Path(file or "the file").name

    def __getattr__(self, name: str) -> NoReturn:
        raise PluginError(
            f"{self._name} reads its input as it loads, so it is a solution and not a problem file"
        )


@contextmanager
def loading() -> Iterator[None]:
    """What is printed goes to stderr, since stdout may be the protocol."""
    watchdog.start()
    with redirect_stdout(sys.stderr), watchdog.allowing(LOADING_FACTOR * watchdog.seconds):
        yield


@contextmanager
def running_code_of(file: str | None) -> Iterator[None]:
    """As it loads, when it may not read stdin."""
    stdin, sys.stdin = sys.stdin, _NoInput(file)
    try:
        with loading():
            yield
    except QueryscopeError:
        raise
    except (Exception, SystemExit, Stuck) as error:
        raise mistake_in_problem(describe_exception(error, file)) from error
    finally:
        sys.stdin = stdin


def guarded_class(kind: Kind) -> Kind:
    """A subclass in which each method of `Problem` that was written outside the engine is guarded."""
    methods = {}
    for name in dir(Problem):
        written = inspect.getattr_static(kind, name)
        function = _function_in(written)
        if _is_users(function):
            rewrap = written.getter if isinstance(written, property) else type(written)
            methods[name] = _guarded(function) if written is function else rewrap(_guarded(function))
    if not methods:
        return kind
    return type(kind)(
        kind.__name__,
        (kind,),
        {"__module__": kind.__module__, "__doc__": kind.__doc__, "is_guarded": True, **methods},
    )


def guarded_subtasks(subtasks: Iterable[Subtask]) -> list[Subtask]:
    return [
        replace(each, covers=_guarded(each.covers)) if _is_users(each.covers) else each for each in subtasks
    ]


def unguarded(kind: type) -> type:
    return kind.__mro__[1] if "is_guarded" in vars(kind) else kind


def wrong_result(method: Any, wanted: str, result: object) -> PluginError:
    where = line_of(inspect.unwrap(method))
    return mistake_in_problem(f"{where}: {method.__name__} must return {wanted}, not {result!r:.40}")


def line_of(definition: Any) -> str:
    try:
        return f"{Path(inspect.getfile(definition)).name}, line {inspect.getsourcelines(definition)[1]}"
    except (OSError, TypeError):
        return str(definition.__module__)


def _function_in(member: Any) -> Any:
    """Of a method or a property of any kind."""
    if isinstance(member, property | cached_property):
        return member.fget if isinstance(member, property) else member.func
    return getattr(member, "__func__", member)


def _is_users(function: Any) -> bool:
    return inspect.isfunction(function) and not function.__module__.startswith(("engine.", "typing", "abc"))


def _guarded(function: Any, file: str | None = None) -> Callable[..., Any]:
    file = file or function.__code__.co_filename
    name = getattr(function, "__name__", "")
    passed_on = (QueryscopeError, StopIteration) if function is next else (QueryscopeError,)
    is_valid, wanted = _RETURNS.get(name, (None, ""))

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        is_outermost = watchdog.call is None
        if is_outermost:
            watchdog.call = [None]
        try:
            if name in UNHURRIED:
                with watchdog.allowing(math.inf):
                    return function(*arguments, **named)
            result = function(*arguments, **named)
        except passed_on:
            raise
        except (Exception, SystemExit, Stuck) as error:
            inside = error.__traceback__ and error.__traceback__.tb_next
            what = describe_exception(error, file) if inside else f"{line_of(function)}: {error}"
            raise mistake_in_problem(what) from error
        finally:
            if is_outermost:
                watchdog.call = None
        if is_valid and not is_valid(result):
            raise wrong_result(function, wanted, result)
        return result if type(result) in (int, tuple) else _with_guards(name, result, file)

    return call


def _with_guards(name: str, result: Any, file: str) -> Any:
    """Some results hold more of the file's code, which runs later."""
    if hasattr(result, "__next__"):
        return map(_guarded(next, file), repeat(result))
    if name == "patterns":
        return {key: _guarded(pattern, file) for key, pattern in result.items()}
    if name == "oracle":
        return _guarded(result, file)
    if name == "history_rule" and result is not None:
        return SimpleNamespace(check=_guarded(result.check, file), add=_guarded(result.add, file))
    return result


def _is_count(value: Any) -> bool:
    return hasattr(value, "__index__") and value >= 0


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _is_opening(value: Any) -> bool:
    is_pair = isinstance(value, tuple | list) and len(value) == 2
    return is_pair and _is_count(value[0]) and _is_row(value[1], "__index__")


def _is_row(value: Any, ability: str) -> bool:
    if isinstance(value, Iterator) or getattr(getattr(value, "dtype", None), "kind", "") in ("i", "u"):
        return getattr(value, "ndim", 1) == 1
    is_list = hasattr(value, "__len__") and not isinstance(value, str)
    return is_list and all(hasattr(kind, ability) for kind in set(map(type, value)))
