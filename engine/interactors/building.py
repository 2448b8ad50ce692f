"""Builds a package's programs: single files, folders of sources, and folders with `build` and `run` scripts."""

import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import QueryscopeError
from engine.interactors.package_files import entries, files_under
from engine.interactors.processes import run_to_end
from engine.programs.build import BuildError, prepare
from engine.programs.cache import cached_build
from engine.programs.compilers import BUILD_SECONDS
from engine.programs.languages import languages
from engine.programs.messages import end_of_stderr, ending
from engine.programs.program import Program
from engine.programs.sources import digest, local_files
from engine.wording import listed

SCRIPTS = ("build", "run")
MAIN_NAMES = ("main", "__main__")
LINKED_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++")  # all such files of a folder make one program

_TESTLIB = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<](?:[^">\n]*/)?testlib\.h[">]', re.MULTILINE)
_MAIN = re.compile(rb"\bmain\s*\(|__main__")


@dataclass(frozen=True)
class Source:
    """A program inside a package, which is never built or run in place."""

    path: Path  # a file or a folder
    added: Path | None = None  # a folder, whose files the package adds to it
    constants: tuple[tuple[str, str], ...] = ()  # for each {{name}} in it
    entry: str = ""  # the file to start, in a folder
    headers: tuple[Path, ...] = ()  # folders of them


def build(source: Source | tuple[str, ...]) -> Program:
    if not isinstance(source, Source):
        return _prepare(source, [])
    has_scripts = source.path.is_dir() and any((source.path / name).is_file() for name in SCRIPTS)
    if not (has_scripts or source.added or source.constants):
        main, others = _sources(source.path, source.entry)
        return replace(_prepare((str(main),), others, source.headers), folder="")
    files = _files_of(source)
    key = digest(["package", *files, str(source.constants)], files.values())
    copy = cached_build(key, lambda folder: _stage(source, files, folder, has_scripts))
    if has_scripts:
        return replace(prepare([str(copy / "run")]), folder=str(copy))
    added = entries(source.added) if source.added else []
    driver = next((file.name for file in added if file.stem.lower() in MAIN_NAMES and file.is_file()), "")
    main, others = _sources(
        copy, source.entry or driver or ("" if source.path.is_dir() else source.path.name)
    )
    return replace(_prepare((str(main),), others), folder="")


def uses_testlib(file: Path) -> bool:
    return file.suffix.lower() in LINKED_SUFFIXES and any(
        _TESTLIB.search(each.read_bytes()) for each in local_files(file)
    )


def _prepare(words: tuple[str, ...], others: list[Path], headers: tuple[Path, ...] = ()) -> Program:
    try:
        return prepare(words, more_sources=others, include=headers)
    except BuildError as error:
        if not re.search(r"testlib\.h'?:? (No such file|file not found)", str(error)):
            raise
        file = Path(words[0])
        raise BuildError(
            f"{file.name} includes testlib.h, which was not found: get it from the testlib project, and put it "
            f"in the folder {file.parent}"
        ) from None


def _sources(path: Path, entry: str) -> tuple[Path, list[Path]]:
    """The file to start from, and those to link with it."""
    known = languages()
    if not path.is_dir():
        if path.suffix.lower() not in known:
            raise QueryscopeError(f"{path.name} is in no language that Queryscope builds")
        return path, []
    files = [file for file in files_under(path) if file.suffix.lower() in known]
    named = [file for file in files if entry in (file.name, file.stem)] or [
        file for file in files if file.stem.lower() in MAIN_NAMES
    ]
    mains = named or (
        files if len(files) == 1 else [file for file in files if _MAIN.search(file.read_bytes())]
    )
    if not files:
        raise QueryscopeError(f"{path.name} holds no source in a language that Queryscope builds")
    if len(mains) != 1:
        raise QueryscopeError(f"it is not clear which of {listed([file.name for file in files])} to start")
    main = mains[0]
    if main.suffix.lower() not in LINKED_SUFFIXES:
        return main, []
    included = {each.resolve() for each in local_files(main)}
    return main, [
        file for file in files if file.suffix.lower() in LINKED_SUFFIXES and file.resolve() not in included
    ]


def _files_of(source: Source) -> dict[str, Path]:
    """By their names in the copy."""
    if source.path.is_dir():
        folder, own = source.path, files_under(source.path)
    else:
        folder = source.path.parent
        own = [
            file
            for file in local_files(source.path)
            if ".." not in file.parts and file.is_relative_to(folder)
        ]
    files = {file.relative_to(folder).as_posix(): file for file in own}
    if added := source.added:
        files |= {file.relative_to(added).as_posix(): file for file in files_under(added)}
    return files


def _stage(source: Source, files: dict[str, Path], folder: Path, has_scripts: bool) -> None:
    for name, file in files.items():
        text = file.read_bytes()
        for constant, value in source.constants:
            text = text.replace(b"{{%s}}" % constant.encode(), value.encode())
        (copy := folder / name).parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(text)
        copy.chmod(0o755)  # a zip may not have kept which of them run
    if not has_scripts:
        return
    if (folder / "build").is_file():
        shell = shutil.which("sh")
        if shell is None:
            raise QueryscopeError(f"{source.path.name} has a build script, and there is no sh to run it")
        has_own_shell = (folder / "build").read_bytes().startswith(b"#!")
        command = (str(folder / "build"),) if has_own_shell else (shell, "build")
        status, said = run_to_end(Program(command, str(folder), ""), BUILD_SECONDS)
        if status:
            raise BuildError(f"the build script of {source.path.name} {ending(status)}{end_of_stderr(said)}")
    if not (folder / "run").is_file():
        raise BuildError(f"the build script of {source.path.name} left no file named run")
