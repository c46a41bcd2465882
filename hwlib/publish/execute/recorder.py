"""The part of a run that lives beside the chapter's code: it fills in prose and notes inputs."""

import os
import re
import site
import sys
import sysconfig
from dataclasses import asdict
from pathlib import Path
from typing import Any

from hwlib.report import ledger
from hwlib.report.markdown import escape

INLINE = re.compile(r"`\{python\}\s+([^`]+)`")

_PACKAGE = str(Path(__file__).resolve().parents[2])
# Installed packages are covered by their versions, and the system's files are nobody's data.
_NOT_INPUTS = tuple(
    os.path.join(os.path.realpath(folder), "")
    for folder in (
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *(*site.getsitepackages(), site.getusersitepackages()),
        *("/proc", "/sys", "/dev", "/etc"),
    )
)

_read: set[str] = set()
_written: set[str] = set()
_watching = False


def start() -> None:
    """Open a new ledger, and note from now on which files this process reads."""
    global _watching
    ledger.start()
    if not _watching:
        _watching = True
        sys.addaudithook(_note)


def fill(prose: str, names: dict[str, Any]) -> str:
    """`prose` with each inline expression replaced by its value."""

    def value_of(match: re.Match[str]) -> str:
        try:
            value = eval(match[1].strip(), names)
        except Exception as error:
            raise ValueError(f"in `{match[1]}`: {type(error).__name__}: {error}") from error
        return value._repr_markdown_() if hasattr(value, "_repr_markdown_") else escape(value)

    return INLINE.sub(value_of, prose)


def finish() -> dict[str, Any]:
    """The ledger, the files that the run depended on, and the packages that it imported."""
    modules = [
        getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]
    ]
    files = {os.path.realpath(file) for file in [*(_read - _written), *filter(None, modules)]}
    return {
        **asdict(ledger.current),
        "inputs": sorted(filter(_is_input, files)),
        "imports": sorted({name.partition(".")[0] for name in sys.modules}),
    }


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir"):
        return
    path = "." if arguments[0] is None else arguments[0]
    if isinstance(path, int) or "importlib" in sys._getframe(1).f_code.co_filename:
        return
    path = os.path.abspath(os.fsdecode(path))
    if event == "open" and arguments[2] & (os.O_CREAT | os.O_WRONLY) and path not in _read:
        _written.add(path)
    else:
        _read.add(path)


def _is_input(file: str) -> bool:
    if file.startswith(_PACKAGE + os.sep):
        return "__pycache__" not in file
    return not file.startswith(_NOT_INPUTS) and "matplotlib" not in Path(file).parts
