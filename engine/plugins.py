"""Loading other people's Python, so that a mistake in it is reported as theirs, with its line."""

import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import wraps
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.disk import reporting_os_errors
from engine.errors import PluginError, QueryscopeError, describe_exception
from engine.problem import Problem

# The shape of what a problem's methods return, where a wrong one would fail far from its cause.
_RETURNS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "query_limit": (lambda value: hasattr(value, "__index__") and value >= 0, "a whole number"),
    "random_secret": (lambda value: _is_row(value, "__index__"), "a list of whole numbers"),
    "read_query": (lambda value: value is not None, "the query"),
    "reply": (lambda value: value is not None, "a number or a word"),
    "answer_for": (lambda value: _is_row(value, "__str__"), "a list of numbers or words"),
    "read_answer": (lambda value: _is_row(value, "__str__"), "a list of numbers or words"),
}


def _is_row(value: Any, ability: str) -> bool:
    if isinstance(value, Iterator):
        return True
    is_list = hasattr(value, "__len__") and not isinstance(value, str)
    return is_list and all(hasattr(item, ability) for item in value)


def _mistake(what: str) -> PluginError:
    return PluginError(f"a mistake in the problem's file, not in the player: {what}")


@contextmanager
def running_code_of(file: str | None) -> Iterator[None]:
    """Code in this block comes from `file`. What it prints goes to stderr, since stdout may be the protocol."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except QueryscopeError:
        raise
    except (Exception, SystemExit) as error:
        raise _mistake(describe_exception(error, file)) from error


def installed_modules(group: str, failures: list[str]) -> Iterator[ModuleType]:
    """Every module of every package in an entry-point group. One that fails is noted and passed over."""
    for entry in sorted(entry_points(group=group), key=lambda entry: entry.module):
        yield from _import_tree(entry.module, failures)


def _import_tree(name: str, failures: list[str]) -> Iterator[ModuleType]:
    try:
        with redirect_stdout(sys.stderr):
            module = importlib.import_module(name)
    except (Exception, SystemExit) as error:
        failures.append(f"the plug-in {name} was skipped: {describe_exception(error)}")
        return
    yield module
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not child.name.startswith("_"):
            yield from _import_tree(f"{name}.{child.name}", failures)


def run_file(path: Path) -> ModuleType:
    """Runs a file as a module of its own, always from its present text."""
    with reporting_os_errors("read", path):
        source = path.read_bytes()
    if b"\0" in source:
        raise PluginError(f"{path.name} is not UTF-8 text; save it as UTF-8")
    module = ModuleType(f"queryscope_file_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    with running_code_of(str(path)):
        exec(compile(source, path, "exec"), module.__dict__)
    return module


def classes_in(module: ModuleType, base: type) -> list[Any]:
    """The subclasses of `base` that the module itself defines."""
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, base) and value.__module__ == module.__name__
    ]


def problems_in(module: ModuleType) -> list[Problem]:
    classes = classes_in(module, Problem)
    leaves = [cls for cls in classes if "name" in vars(cls) or not cls.__subclasses__()]
    return [_instantiate(cls, module) for cls in leaves if cls.__module__ != Problem.__module__]


def _instantiate(cls: type[Problem], module: ModuleType) -> Problem:
    lacking = [name for name in ("name", "min_n", "max_n") if not hasattr(cls, name)]
    lacking += sorted(cls.__abstractmethods__)
    if lacking:
        raise _mistake(f"{_line_of(cls)}: class {cls.__name__} lacks {', '.join(lacking)}")
    if not (isinstance(cls.name, str) and cls.name):
        raise _mistake(f"{_line_of(cls)}: name must be a word")
    if not (isinstance(cls.min_n, int) and isinstance(cls.max_n, int) and 0 < cls.min_n <= cls.max_n):
        raise _mistake(f"{_line_of(cls)}: min_n and max_n must be whole numbers with 1 ≤ min_n ≤ max_n")
    with running_code_of(module.__file__):
        problem = cls()
    problem.title = problem.title or problem.name
    for name in dir(Problem):
        method = getattr(problem, name) if inspect.isfunction(getattr(cls, name, None)) else None
        if method is not None and not method.__module__.startswith("engine."):
            setattr(problem, name, _guarded(method))
    return problem


def _line_of(definition: Any) -> str:
    try:
        return f"{Path(inspect.getfile(definition)).name}, line {inspect.getsourcelines(definition)[1]}"
    except (OSError, TypeError):
        return str(definition.__module__)


def _guarded(method: Any) -> Callable[..., Any]:
    file = method.__code__.co_filename
    is_valid, wanted = _RETURNS.get(method.__name__, (None, ""))

    def guarded_items(items: Iterator[Any]) -> Iterator[Any]:
        try:
            yield from items
        except Exception as error:
            raise _mistake(describe_exception(error, file)) from error

    @wraps(method)
    def call(*arguments: Any) -> Any:
        try:
            result = method(*arguments)
        except QueryscopeError:
            raise
        except (Exception, SystemExit) as error:
            inside = error.__traceback__ and error.__traceback__.tb_next
            what = describe_exception(error, file) if inside else f"{_line_of(method)}: {error}"
            raise _mistake(what) from error
        if is_valid and not is_valid(result):
            raise _mistake(f"{_line_of(method)}: {method.__name__} must return {wanted}, not {result!r:.40}")
        return guarded_items(result) if hasattr(result, "__next__") else result

    return call
