"""Cutting a stub, or a wrong version, from a solution's source, which needs no marks for it.

A key line goes by its function, and then the name that it assigns (`derivatives.g`), its keyword
(`loss.return`, `backtrack.while`, `newton.if`), or what it calls (`train.losses.append`).
"""

import ast
from collections.abc import Iterator, Mapping


def with_gaps(source: str, hints: Mapping[str, str]) -> str:
    """With `...` and a hint for each key line's expression."""
    for key, hint in hints.items():
        source = with_expression(source, key, "...", f"  # {hint}")
    return source


def with_expression(source: str, key: str, expression: str, comment: str = "") -> str:
    """With another expression on the key line. Its comment goes too, since it may tell the old."""
    lines = source.split("\n")
    found = list(_key_lines(ast.parse(source), key))
    if not found:
        raise ValueError(f"the solution has no line {key!r}; name one as in loss.return or fit.w")
    for node, before, after in sorted(found, key=lambda item: -item[0].lineno):
        last = (node.test if isinstance(node, ast.If | ast.While) else node).end_lineno
        line = f"{' ' * node.col_offset}{before}{expression}{after}{comment}"
        lines[node.lineno - 1 : last] = [line]
    return "\n".join(lines)


def split_main(source: str) -> tuple[str, str]:
    """The definitions, and the body of the `if __name__ == "__main__":` that ends the source."""
    lines = source.split("\n")
    start = next((node.lineno for node in ast.parse(source).body if is_main_block(node)), None)
    if start is None:
        return source.rstrip(), ""
    return "\n".join(lines[: start - 1]).rstrip(), "\n".join(lines[start:])


def without(source: str, names: list[str]) -> str:
    """Less the functions and methods of these names, and the blank lines before them."""
    lines = source.split("\n")
    nodes = [node for name in names for node in _functions(ast.parse(source), name)]
    for node in sorted(nodes, key=lambda node: -node.lineno):
        start = min([node.lineno, *(line.lineno for line in node.decorator_list)]) - 1
        while start and not lines[start - 1].strip():
            start -= 1
        del lines[start : node.end_lineno]
    return "\n".join(lines)


def is_main_block(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"


def _functions(tree: ast.AST, name: str) -> list[ast.FunctionDef]:
    found = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) and n.name == name]
    if not found:
        raise ValueError(f"the solution has no function {name!r}")
    return found


def _key_lines(tree: ast.AST, key: str) -> Iterator[tuple[ast.stmt, str, str]]:
    """Each statement that `key` names, with the text before and after its expression."""
    function, _, name = key.partition(".")
    for node in ast.walk(_functions(tree, function)[0]):
        match node:
            case ast.Assign(targets=[target]) if ast.unparse(target) == name:
                yield node, f"{name} = ", ""
            case ast.Return() if name == "return":
                yield node, "return ", ""
            case ast.If() | ast.While() if name == type(node).__name__.lower():
                yield node, f"{name} ", ":"
            case ast.Expr(value=ast.Call() as call) if ast.unparse(call.func) == name:
                kept = "".join(f"{ast.unparse(argument)}, " for argument in call.args[:-1])
                yield node, f"{name}({kept}", ")"
