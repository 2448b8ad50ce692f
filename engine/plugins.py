"""Loading problems from other people's Python: installed packages, and single files."""

import importlib
import pkgutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

from engine.errors import PluginError, describe_exception, mistake_in_problem
from engine.guards import guarded_class, guarded_subtasks, line_of, loading, running_code_of
from engine.problem import Problem
from engine.shapes import Shape
from engine.watchdog import Stuck, watchdog

FILE_PREFIX = "queryscope_file_"

# The modules that a file imports from beside it, each with its text.
Helpers: TypeAlias = tuple[tuple[Path, bytes], ...]

_helpers: dict[str, Path] = {}  # modules that the last file to be run imported from beside it
_former_helpers: set[str] = set()  # those of earlier files, whose problems may still be in use
_folders: list[str] = []  # that of the last file, if it had to be added to the search path


def entry_modules(group: str) -> list[str]:
    return sorted(entry.module for entry in entry_points(group=group))


def is_bundled(module: str) -> bool:
    return module.partition(".")[0] in ("engine", "gui", "resources", "solvers")


def import_plug_in(name: str, failures: list[str]) -> tuple[ModuleType | None, list[str]]:
    """The module, and the names of those inside it. One that fails is noted and passed over."""
    try:
        if is_bundled(name):
            module = importlib.import_module(name)
        else:
            watchdog.add_file(getattr(find_spec(name), "origin", None) or name)
            with loading():
                module = importlib.import_module(name)
    except (Exception, SystemExit, Stuck) as error:
        failures.append(f"the plug-in {name} was skipped: {describe_exception(error)}")
        return None, []
    children = pkgutil.iter_modules(getattr(module, "__path__", []))
    return module, [f"{name}.{child.name}" for child in children if not child.name.startswith("_")]


def installed_modules(group: str, failures: list[str]) -> Iterator[ModuleType]:
    """Every module of every package in an entry-point group."""
    names = entry_modules(group)
    while names:
        module, children = import_plug_in(names.pop(0), failures)
        names[:0] = children
        yield from filter(None, [module])


def run_file(path: Path, source: bytes, kept: Helpers) -> tuple[ModuleType, Helpers]:
    """Runs a file's text as a module of its own. The `kept` helpers are imported as they were, and not as they are."""
    if b"\0" in source:
        raise PluginError(f"{path.name} is not UTF-8 text; save it as UTF-8")
    module = ModuleType(FILE_PREFIX + path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up
    _search_beside(path)
    before = set(sys.modules)
    watchdog.add_file(str(path))
    sys.meta_path.insert(0, finder := _KeptFinder(kept))
    try:
        with running_code_of(str(path)):
            exec(compile(source, path, "exec"), module.__dict__)
    finally:
        sys.meta_path.remove(finder)
        for name in set(sys.modules) - before:
            file, top = Path(getattr(sys.modules[name], "__file__", None) or ""), name.partition(".")[0]
            if file == path.with_name(f"{top}.py") or (_folders and file.is_relative_to(path.with_name(top))):
                _helpers[name] = file
                watchdog.add_file(str(file))
    return module, read_helpers(_helpers.values())


def is_from_a_file(module: str) -> bool:
    """Whether it is a user's file or lies beside one, so that no other process can import it by name."""
    if module.startswith(FILE_PREFIX) or module in _helpers or module in _former_helpers:
        return True
    top = module.partition(".")[0]  # a method may have imported it since the file was run
    file = getattr(sys.modules.get(top), "__file__", None)
    return any(
        file in (str(Path(each, f"{top}.py")), str(Path(each, top, "__init__.py"))) for each in _folders
    )


def read_helpers(files: Iterable[Path]) -> Helpers:
    return tuple(
        (file, file.read_bytes()) for file in sorted(files) if file.suffix == ".py" and file.is_file()
    )


class _KeptFinder:
    def __init__(self, kept: Helpers) -> None:
        self._texts = {str(file): text for file, text in kept}

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if self._texts else None
        if spec is None or spec.origin not in self._texts:
            return None
        spec.loader = _TextLoader(name, spec.origin, self._texts[spec.origin])
        return spec


class _TextLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, text: bytes) -> None:
        super().__init__(name, path)
        self._text = text

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self._text, self.path)


def _search_beside(path: Path) -> None:
    """Last, so that a solution named `random.py` in that folder hides nothing."""
    _former_helpers.update(_helpers)
    while _helpers:
        sys.modules.pop(_helpers.popitem()[0], None)
    if _folders and (folder := _folders.pop()) in sys.path:
        sys.path.remove(folder)
    if str(path.parent) not in sys.path:
        _folders.append(str(path.parent))
        sys.path += _folders
    importlib.invalidate_caches()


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
    if what := _mistake_in_class(cls):
        raise mistake_in_problem(f"{line_of(cls)}: {what}")
    with running_code_of(module.__file__):
        problem = guarded_class(cls)()
        if problem.has_own("subtasks"):
            vars(problem)["subtasks"] = guarded_subtasks(problem.subtasks)
    problem.title = problem.title or problem.name
    return problem


def _mistake_in_class(cls: type[Problem]) -> str | None:
    lacking = [*["name"] * (not hasattr(cls, "name")), *sorted(cls.__abstractmethods__)]
    if cls.defines("min_n") != cls.defines("max_n"):
        lacking.append("max_n" if cls.defines("min_n") else "min_n")
    if not (cls.defines("random_secret") or cls.defines("secret_shape")):
        lacking.append("random_secret or secret_shape")
    if lacking:
        return f"class {cls.__name__} lacks {', '.join(lacking)}"
    if not (isinstance(cls.name, str) and cls.name):
        return "name must be a word"
    if not (isinstance(cls.min_n, int) and isinstance(cls.max_n, int) and 0 < cls.min_n <= cls.max_n):
        return "min_n and max_n must be whole numbers with 1 ≤ min_n ≤ max_n"
    if not (isinstance(cls.max_cases, int) and cls.max_cases > 0):
        return "max_cases must be a whole number, at least 1"
    if not (isinstance(cls.secret_shape, Shape) or hasattr(cls.secret_shape, "__get__")):
        return "secret_shape must be a shape, with its brackets, such as shapes.Tree() or shapes.Row(0, 9)"
    if not all(isinstance(text, str) for text in (cls.query_marker, cls.answer_marker)):
        return 'query_marker and answer_marker must be texts, and "" for none'
    if not isinstance(cls.refusal, str | None):
        return 'refusal must be a text, such as "-1"'
    replies = cls.answer_replies
    if not (
        isinstance(replies, tuple | list)
        and len(replies) == 2
        and all(isinstance(r, str | None) for r in replies)
    ):
        return 'answer_replies must be two texts, such as "1", "-1"'
    return None
