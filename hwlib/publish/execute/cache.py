"""Reuse of earlier results, only while everything that they depended on is unchanged."""

import ast
import contextlib
import functools
import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from hwlib.data.sources import SHA256
from hwlib.publish.files import digest, file_digest, write_whole
from hwlib.publish.source.book import PACKAGE
from hwlib.publish.source.chapter import Chapter


@functools.cache
def installed_versions() -> dict[str, str]:
    found = {dist.name: dist.version for dist in metadata.distributions() if dist.name}
    return dict(sorted(found.items()))


def context_digest(root: Path) -> str:
    """What every run depends on: the interpreter, the packages, and the code that runs it."""
    importable = [*root.glob("*.py"), *root.glob("*/*.py")]
    filters = PACKAGE.glob("publish/**/*.lua")
    return digest(
        [str(root), str(PACKAGE), sys.version, installed_versions()],
        sorted(map(str, importable)),  # a new module may hide an installed one
        {name: value for name, value in sorted(os.environ.items()) if name.startswith("HWLIB_")},
        [file_digest(file) for file in sorted([*PACKAGE.glob("publish/**/*.py"), *filters])],
    )


def named_files(root: Path, chapter: Chapter) -> list[str]:
    """Files that a cell names in a string. A compiled reader opens them without Python's notice."""
    names = []
    for cell in chapter.blocks:
        with contextlib.suppress(SyntaxError):
            nodes = ast.walk(ast.parse(cell.text if cell.kind == "cell" else ""))
            names += [node.value for node in nodes if isinstance(node, ast.Constant)]
    paths = [os.path.join(root, name) for name in names if isinstance(name, str)]
    return [os.path.realpath(path) for path in paths if os.path.isfile(path)]


def data_set_files(inputs: Iterable[str]) -> dict[str, Path]:
    """Those of a run's inputs that belong to a built-in data set, as in titanic/train.csv."""
    return {
        f"{file.parent.name}/{file.name}": file
        for file in map(Path, inputs)
        if file.name in SHA256.get(file.parent.name, ()) and file.is_file()
    }


@dataclass(frozen=True)
class Memo:
    """One stored result, valid for one `key` and for the input files as they then were."""

    path: Path
    key: str

    def recall(self) -> Any:
        if not self.path.is_file():
            return None
        stored = json.loads(self.path.read_text(encoding="utf-8"))
        is_current = stored["key"] == self.key and all(
            file_digest(file) == then for file, then in stored["inputs"].items()
        )
        return stored["result"] if is_current else None

    def store(
        self, result: Any, inputs: Iterable[str], started: float, outputs: Iterable[str] = ()
    ) -> None:
        digests = {file: file_digest(file) for file in inputs}
        for file in digests:
            # An input saved during the run may have been read as it was before.
            if os.path.isfile(file) and os.path.getmtime(file) > started:
                digests[file] = "changed during the run"
        digests |= {file: file_digest(file) for file in outputs}
        write_whole(self.path, json.dumps({"key": self.key, "inputs": digests, "result": result}))
