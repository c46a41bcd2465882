"""The report's own Python modules that a chapter imports, read from the source."""

import ast
import contextlib
from collections.abc import Iterator
from pathlib import Path

from hwlib.publish.source.chapter import Chapter


def own_modules(chapter: Chapter) -> list[Path]:
    """The files that its cells import from the report's folder, directly or through one another."""
    folders = [chapter.root, (chapter.root / chapter.path).parent]
    waiting: list[tuple[str | bytes, Path]] = [
        (block.text, chapter.root) for block in chapter.blocks if block.kind == "cell"
    ]
    found: set[Path] = set()
    while waiting:
        for file in _candidates(*waiting.pop(), folders):
            if file.is_file() and file not in found:
                found.add(file)
                waiting.append((file.read_bytes(), file.parent))
    return sorted(found)


def _candidates(code: str | bytes, package: Path, folders: list[Path]) -> Iterator[Path]:
    for level, dotted in _imports(code):
        parts = dotted.split(".")
        if parts[0] == "hwlib":
            continue
        for folder in [[package, *package.parents][level - 1]] if level else folders:
            for length in range(1, len(parts) + 1):
                path = folder.joinpath(*parts[:length])
                yield from (path / "__init__.py", path.parent / f"{path.name}.py")


def _imports(code: str | bytes) -> Iterator[tuple[int, str]]:
    """Each imported name in full, with the number of dots before it."""
    with contextlib.suppress(SyntaxError):  # the chapter's own run reports it
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                yield from ((0, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                prefix = f"{node.module}." if node.module else ""
                yield from ((node.level, prefix + alias.name) for alias in node.names)
