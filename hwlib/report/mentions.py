"""Where chapters list or use hwlib's functions and classes, read from their sources."""

import ast
import contextlib
import inspect
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hwlib.publish.source.chapter import Chapter


@dataclass(frozen=True)
class Mention:
    definition: Any  # a function or class at the top level of one of hwlib's modules
    chapter: str
    section: str  # empty before the first section
    link: str
    is_listing: bool


def mentions(chapter: "Chapter") -> Iterator[Mention]:
    """Each use of hwlib in the chapter's cells, in order. Only its imports of hwlib are run."""
    names: dict[str, Any] = {}
    section, label = "", chapter.label
    for block in chapter.blocks:
        heading = re.match(r"#+ +(.*?) *\{.*?#([\w-]+)", block.text)
        if heading and block.kind in ("part", "heading"):
            section, label = heading.groups()
        if block.kind != "cell":
            continue
        link = f"{chapter.path}#{label}".removesuffix("#")
        with contextlib.suppress(SyntaxError):  # the chapter's own run reports it
            for definition, is_listing in _in_cell(ast.parse(block.text), names):
                yield Mention(definition, chapter.title, section, link, is_listing)


def owner(thing: Any) -> Any:
    """The top-level function or class of hwlib that `thing` is, or belongs to; else None."""
    thing = getattr(thing, "fget", getattr(thing, "func", thing))  # plain or cached property
    if not (inspect.isroutine(thing) or inspect.isclass(thing) or hasattr(thing, "__wrapped__")):
        return None
    module = getattr(thing, "__module__", None) or ""
    if not module.startswith("hwlib."):
        return None
    return getattr(sys.modules[module], thing.__qualname__.split(".")[0], None)


def _in_cell(cell: ast.Module, names: dict[str, Any]) -> Iterator[tuple[Any, bool]]:
    nodes = list(ast.walk(cell))
    for node in nodes:
        if re.match(r"(from|import) hwlib\b", ast.unparse(node) if _is_import(node) else ""):
            with contextlib.suppress(ImportError):
                exec(ast.unparse(node), names)
    used = [found for node in nodes if (found := owner(_value(node, names)))]
    for call in nodes:
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "listing":
            for argument in call.args:
                known = owner(_value(argument, names))
                # What only a run could tell, as in `listing(fit.predict)`, gets every candidate.
                candidates = [known] if known else [*used, *_namesakes(argument)]
                yield from ((candidate, bool(known)) for candidate in candidates)
    yield from ((definition, False) for definition in used if _is_documented(definition))


def _is_documented(definition: Any) -> bool:
    """Figures and studies are the chapters' own plumbing, unless a chapter lists them."""
    return definition.__module__.split(".")[1] not in ("plots", "studies", "publish")


def _is_import(node: ast.AST) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _value(node: ast.AST, names: dict[str, Any]) -> Any:
    """What a dotted name stands for, if it starts from an import."""
    if isinstance(node, ast.Attribute):
        return getattr(_value(node.value, names), node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _namesakes(node: ast.AST) -> Iterator[Any]:
    """The loaded functions and classes of hwlib that have, or have a member of, this name."""
    name = ast.unparse(node).split(".")[-1]
    for module_name, module in sorted(sys.modules.items()):
        if module_name.startswith("hwlib."):
            classes = filter(inspect.isclass, vars(module).values())
            scopes = [vars(scope) for scope in (module, *classes)]
            yield from filter(None, (owner(scope.get(name)) for scope in scopes))
