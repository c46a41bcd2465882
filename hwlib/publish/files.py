"""Hashing, copying and writing files."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def digest(*things: Any) -> str:
    return hashlib.sha256(json.dumps(things, default=str).encode()).hexdigest()


def file_digest(path: Path | str) -> str:
    """The hash of a file's bytes or of a folder's names. A missing file has one too."""
    if os.path.isdir(path):
        return digest(sorted(set(os.listdir(path)) - {"__pycache__"}))
    if not os.path.isfile(path):
        return "absent"
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_whole(path: Path, content: str) -> None:
    """Write a file so that an interrupt leaves either the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    partial.write_text(content, encoding="utf-8", newline="\n")
    partial.replace(path)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="hwlib-", ignore_cleanup_errors=True) as folder:
        yield Path(folder).resolve()


def copy_files(files: Iterable[Path], root: Path, target: Path) -> None:
    """Copy those of `files` that lie under `root` to the same places under `target`."""
    for file in files:
        if file.is_relative_to(root):
            copy = target / file.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


def files_under(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())
