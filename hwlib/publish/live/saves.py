"""Telling what the author saves from what the report's own cells write."""

import math
import os
import time
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path

import watchfiles

from hwlib.publish.quarto.project import SITE

MOST_REPEATS = 3

_TYPED = (".qmd", ".py", ".yml", ".bib")


def watch(root: Path) -> Iterator[set[Path]]:
    """The files that have changed, several times a second. The first set shows that it watches."""

    def matters(change: watchfiles.Change, name: str) -> bool:
        file = Path(name)
        parts = file.relative_to(root).parts if file.is_relative_to(root) else ()
        return not (
            any(part[0] in ".#" or part in (SITE.name, "__pycache__") for part in parts)
            or name.endswith("~")
            or (change == watchfiles.Change.modified and file.is_dir())
            or (parts and (root / parts[0] / "pyvenv.cfg").exists())
        )

    for changes in watchfiles.watch(
        root,
        watch_filter=matters,
        step=25,
        debounce=200,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        yield {Path(name) for _, name in changes}


class Response(Enum):
    NONE, AFTERWARDS, AT_ONCE = range(3)


class Saves:
    """Decides whether changed files call for a rebuild.

    What a cell writes through Python is known, and ignored. What it writes through another
    program looks like data saved while the cells ran, so that is followed only a few times over.
    """

    def __init__(self) -> None:
        self._written: dict[str, float] = {}
        self._started, self._ended, self._repeats = 0.0, 0.0, 0

    def cells_started(self) -> None:
        self._started, self._ended = time.time(), math.inf

    def cell_wrote(self, file: str) -> None:
        self._written[os.path.realpath(file)] = math.inf

    def cells_ended(self) -> None:
        self._ended = time.time()
        self._written = {file: min(end, self._ended) for file, end in self._written.items()}

    def respond_to(self, changed: Iterable[Path]) -> Response:
        times = {file: _saved_at(file) for file in changed}
        saved = {
            file: when
            for file, when in times.items()
            if when > self._written.get(os.path.realpath(file), -1)
        }
        if not saved:
            return Response.NONE
        # A file's time may lag the clock a little, and one that is gone has none.
        could_be_a_cells = all(
            file.suffix not in _TYPED
            and (self._started - 0.1 <= when <= self._ended if when else self._ended == math.inf)
            for file, when in saved.items()
        )
        self._repeats = self._repeats + 1 if could_be_a_cells else 0
        if self._repeats <= 1:
            return Response.AT_ONCE
        return Response.AFTERWARDS if self._repeats <= MOST_REPEATS else Response.NONE


def _saved_at(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0
