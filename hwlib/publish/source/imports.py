"""Letting a chapter's cells import the report's own modules, in this process."""

import contextlib
import functools
import importlib
import os
import site
import sys
import sysconfig
import threading
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

PACKAGE_FOLDER = os.path.join(Path(__file__).resolve().parents[2], "")
LIBRARY_FOLDERS = tuple(
    os.path.join(os.path.realpath(folder), "")
    for folder in (
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        # On Windows the list starts with the environment itself, which may hold a report.
        *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
        site.getusersitepackages(),
    )
)
_BOOK_FOLDER = os.path.join(PACKAGE_FOLDER, "_report", "")
_ONE_THREAD_AT_A_TIME = threading.RLock()


@functools.cache
def is_library(file: str) -> bool:
    """Whether the file belongs to Python, to an installed package, or to hwlib's own code."""
    path = os.path.realpath(file)
    return path.startswith((PACKAGE_FOLDER, *LIBRARY_FOLDERS)) and not path.startswith(_BOOK_FOLDER)


@contextlib.contextmanager
def importing_from(*folders: Path) -> Iterator[None]:
    """Modules in `folders` are read from their source as it stands, and forgotten afterwards."""
    with _ONE_THREAD_AT_A_TIME, _on_search_path(folders):
        yield


@contextlib.contextmanager
def _on_search_path(folders: tuple[Path, ...]) -> Iterator[None]:
    names = {entry.stem for folder in folders for entry in folder.iterdir()}
    namesakes = _take_modules([name for name in sys.modules if name.partition(".")[0] in names])
    before, search_path = set(sys.modules), list(sys.path)
    sys.path[:0] = map(str, folders)
    finder = _SourceFinder(folders)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        new = sys.modules.keys() - before
        _take_modules([name for name in new if name.partition(".")[0] in names | finder.found])
        sys.modules.update(namesakes)
        sys.meta_path.remove(finder)
        sys.path[:] = search_path


def _take_modules(names: list[str]) -> dict[str, Any]:
    """Remove from `sys.modules`, and return, those of `names` that no library provides."""

    def is_own(package: str) -> bool:
        members = getattr(sys.modules.get(package), "__dict__", {})
        places = members.get("__path__") or [members.get("__file__")]
        return package != "__main__" and any(place and not is_library(place) for place in places)

    own = set(filter(is_own, {name.partition(".")[0] for name in names} - {"hwlib"}))
    return {name: sys.modules.pop(name) for name in names if name.partition(".")[0] in own}


class _SourceFinder:
    """Python trusts a .pyc whose source has the same size and second, and so misses quick edits."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self.folders = tuple(os.path.join(folder.absolute(), "") for folder in folders)
        self.found: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            file = os.path.abspath(spec.loader.path)
            if file.startswith(self.folders) and not is_library(file):
                spec.loader = _SourceLoader(name, file)
                self.found.add(name.partition(".")[0])
        return spec


class _SourceLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
