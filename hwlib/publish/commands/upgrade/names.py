"""The names that a user's code defines and imports, read without running it."""

import ast
from collections.abc import Iterable
from importlib import import_module

from hwlib.publish.source.chapter import Block


def imports_of(statements: Iterable[ast.stmt]) -> dict[str, str]:
    """For each imported name that this release still has, the line that imports it."""
    return {
        alias.asname or alias.name: f"from {node.module} import {ast.unparse(alias)}"
        for node in statements
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if is_importable(node.module or "", alias.name)
    }


def is_importable(module: str, name: str = "") -> bool:
    """False only for a name of hwlib's that this release does not have."""
    if module.partition(".")[0] != "hwlib":
        return True
    try:
        if not hasattr(import_module(module), name) and name not in ("", "*"):
            import_module(f"{module}.{name}")
    except ImportError:
        return False
    return True


def lost_imports(statements: Iterable[ast.stmt]) -> list[str]:
    """The names that they import from hwlib, and that this release does not have."""
    wanted = []
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.ImportFrom):
            wanted += [(node.module or "", alias.name) for alias in node.names]
        elif isinstance(node, ast.Import):
            wanted += [(alias.name, "") for alias in node.names]
    return [".".join(filter(None, name)) for name in wanted if not is_importable(*name)]


def statements_of(block: Block) -> list[ast.stmt]:
    """A cell's code, or the inline expressions of prose. What is not Python is passed over."""
    sources = [block.text] if block.kind == "cell" else [m[1].strip() for m in block.expressions]
    statements = []
    for source in sources:
        try:
            statements += ast.parse(source).body
        except SyntaxError:
            continue
    return statements


def defined_by(statements: Iterable[ast.stmt]) -> set[str]:
    names = set()
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.alias():
                names.add(node.asname or node.name)
            case ast.arg():
                names.add(node.arg)
            case ast.FunctionDef() | ast.ClassDef():
                names.add(node.name)
    return names
