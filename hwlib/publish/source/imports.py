"""Letting a chapter's cells import the report's own modules, in this process."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def importing_from(*folders: Path) -> Iterator[None]:
    search_path = list(sys.path)
    sys.path[:0] = map(str, folders)
    try:
        yield
    finally:
        sys.path[:] = search_path
