"""Finding and reading a package. That runs none of its code."""

import re
from pathlib import Path

from engine.disk import read_bytes, reporting_os_errors
from engine.errors import QueryscopeError
from engine.interactors.contest import Contest
from engine.interactors.icpc import read_icpc
from engine.interactors.package_files import check_package, entries, unpacked
from engine.interactors.polygon import read_polygon

ZIP_SUFFIXES = (".zip", ".kpp")
TAR_SUFFIXES = (".tar", ".gz", ".tgz", ".xz", ".bz2")
_IMPORTS_THE_ENGINE = re.compile(rb"^(from|import) engine\b", re.MULTILINE)
_READERS = {"problem.yaml": read_icpc, "problem.xml": read_polygon}


def is_package(path: Path) -> bool:
    """A package's folder, its zip, or the file that describes it."""
    with reporting_os_errors("read", path):
        return (
            path.suffix.lower() in ZIP_SUFFIXES + TAR_SUFFIXES
            or path.name in _READERS
            or _root_in(path) is not None
        )


def is_problem_file(path: Path) -> bool:
    """A Python file may also be an interactor or a solution, and loading one of those would run it."""
    return path.suffix.lower() == ".py" and _IMPORTS_THE_ENGINE.search(read_bytes(path, 16)) is not None


def open_package(path: Path) -> Contest:
    with reporting_os_errors("read", path):
        path.stat()
        if path.suffix.lower() in TAR_SUFFIXES and not path.is_dir():
            raise QueryscopeError(f"a package is a folder or a zip, so unpack {path.name} first")
        folder = path.parent if path.name in _READERS else path
        root = _root_in(folder if folder.is_dir() else unpacked(path))
        if root is None:
            raise QueryscopeError(f"{path} is not a problem package: it has no problem.yaml or problem.xml")
        check_package(root)
        read = next(read for name, read in _READERS.items() if (root / name).is_file())
        return read(root, root.name if folder.is_dir() else path.stem)


def _root_in(folder: Path) -> Path | None:
    """The folder itself, or the only folder in it, as a zip often has."""
    inner = [path for path in entries(folder) if path.is_dir() and not path.is_symlink()]
    for root in folder, *(inner if len(inner) == 1 else ()):
        if any((root / name).is_file() for name in _READERS):
            return root.resolve()
    return None
