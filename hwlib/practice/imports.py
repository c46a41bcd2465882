"""The Python files that a browser needs, to run code there with NumPy alone."""

import ast
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path


def files_imported(sources: Iterable[str], root: Path) -> dict[str, str]:
    """The text of each module that `sources` import, directly or not, by its path in the browser.

    Only hwlib's modules and those under `root` can go there. Raises ValueError for any other.
    """
    files: dict[str, str] = {}
    waiting = list(sources)
    while waiting:
        for name in _imports(ast.parse(waiting.pop())):
            if name.partition(".")[0] in {"numpy", *sys.stdlib_module_names}:
                continue
            for path, file in _files_of(name, root):
                if path not in files:
                    files[path] = file.read_text(encoding="utf-8")
                    waiting.append(files[path])
    return files


def _imports(node: ast.AST) -> Iterator[str]:
    """Dotted names, apart from those that a function imports only if it is called."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        if node.level:
            raise ValueError(f"a panel's code must import by full name, not `{ast.unparse(node)}`")
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not isinstance(node, ast.FunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _files_of(name: str, root: Path) -> list[tuple[str, Path]]:
    """The module of this name, or the one that defines it, and the packages around it."""
    parts = name.split(".")
    folders = [Path(__file__).parents[2]] if parts[0] == "hwlib" else [root, root / "problems"]
    stems = ["/".join(parts[:length]) for length in range(1, len(parts) + 1)]
    paths = [path for stem in stems for path in (f"{stem}/__init__.py", f"{stem}.py")]
    # hwlib's own __init__.py leads to the whole library, and so to SciPy and pandas.
    found = [(p, folder / p) for folder in folders for p in paths if p != "hwlib/__init__.py"]
    if not any(file.is_file() for _, file in found):
        raise ValueError(f"a panel cannot import {name}, since a browser has only NumPy")
    return [(path, file) for path, file in found if file.is_file()]
