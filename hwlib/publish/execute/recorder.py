"""Noting which files a run reads and writes."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hwlib.publish.source.imports import LIBRARY_FOLDERS, PACKAGE_FOLDER

# Installed packages are covered by their versions, and the system's files are nobody's data.
_SYSTEM = [os.path.realpath(folder) + os.sep for folder in ("/proc", "/sys", "/dev", "/etc")]
_NOT_INPUTS = (*LIBRARY_FOLDERS, *_SYSTEM)
_WRITING = os.O_CREAT | os.O_WRONLY | os.O_RDWR


@dataclass
class Accesses:
    on_write: Callable[[str], None]
    earlier_modules: set[str] = field(default_factory=lambda: set(sys.modules))
    read: set[str] = field(default_factory=set)
    written: set[str] = field(default_factory=set)

    def inputs(self) -> list[str]:
        """What the run depended on. Of hwlib's own modules, all that this process has loaded."""
        modules = {
            getattr(module, "__dict__", {}).get("__file__")
            for name, module in list(sys.modules.items())
            if name not in self.earlier_modules or name.partition(".")[0] == "hwlib"
        }
        files = map(os.path.realpath, filter(None, self.read | (modules - self.written)))
        return sorted(set(filter(_is_input, files)))

    def products(self) -> list[str]:
        """The files that the run wrote and left."""
        files = map(os.path.realpath, self.written)
        return sorted({file for file in files if os.path.isfile(file) and _is_input(file)})

    def note(self, name: Any, reads: bool, writes: bool) -> None:
        if isinstance(name, int):
            return
        path = os.path.abspath(os.fsdecode(name or "."))
        if reads and path not in self.written:
            self.read.add(path)
        if writes and path not in self.written:
            self.written.add(path)
            self.on_write(path)


_recording: list[Accesses] = []


@contextlib.contextmanager
def recording(on_write: Callable[[str], None]) -> Iterator[Accesses]:
    _add_hook()
    _recording.append(Accesses(on_write))
    try:
        yield _recording[-1]
    finally:
        _recording.pop()


@functools.cache
def _add_hook() -> None:
    sys.addaudithook(_hook)


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir", "os.rename") or not _recording:
        return
    if "importlib" in sys._getframe(1).f_code.co_filename:
        return
    if event == "os.rename":
        _recording[-1].note(arguments[1], reads=False, writes=True)
    else:
        flags = arguments[2] if event == "open" else os.O_RDONLY
        reads = not flags & (os.O_CREAT | os.O_WRONLY)
        _recording[-1].note(arguments[0], reads, writes=bool(flags & _WRITING))


def _is_input(file: str) -> bool:
    if file.startswith(PACKAGE_FOLDER):
        return "__pycache__" not in file
    caches = {"matplotlib", ".matplotlib"}  # the second is its name on macOS and Windows
    return not file.startswith(_NOT_INPUTS) and caches.isdisjoint(Path(file).parts)
