"""Source listings taken from the live function, so that they cannot drift."""

import ast
import inspect
import textwrap
from collections.abc import Iterable
from typing import Any

from hwlib.report import ledger
from hwlib.report.markdown import Markdown, rendering_page


def listing(*definitions: Any, explains: Iterable[Any] = ()) -> Markdown:
    """The source of a whole module, or of functions, methods or classes.

    The API reference links here from what is listed, and from the library's names in `explains`.
    """
    objects = [inspect.unwrap(getattr(item, "fget", item)) for item in definitions]
    for item in [*objects, *explains]:
        if _has_entry(item):
            ledger.current.listings.append({"name": _top_level_name(item)})
    block = "```python\n" + "\n\n\n".join(map(_source, objects)) + "\n```"
    if not rendering_page():
        return Markdown(block)
    names = ", ".join(map(_name, objects))
    return Markdown(f"::: {{.source-listing}}\n[{names}]{{.source-name}}\n\n{block}\n:::")


def anchor(dotted_name: str) -> str:
    """The id of an entry in the API reference."""
    return f"api-{dotted_name}".replace(".", "-")


def _top_level_name(definition: Any) -> str:
    """The name of the entry that covers it: a method's is its class's."""
    return f"{definition.__module__}.{definition.__qualname__.split('.')[0]}"


def _has_entry(definition: Any) -> bool:
    """Whether the API reference covers it. A solution's place is its chapter."""
    module = getattr(definition, "__module__", "")
    return module.startswith("hwlib.") and not module.startswith("hwlib.solutions.")


def _name(definition: Any) -> str:
    if inspect.ismodule(definition):
        return f"`{definition.__name__.replace('.', '/')}.py`"
    name = f"`{definition.__qualname__}`"
    if not _has_entry(definition):
        return name
    return f"[{name}](/reference.qmd#{anchor(_top_level_name(definition))})"


def _source(definition: Any) -> str:
    """A module as it stands; anything else with each docstring cut to its first paragraph."""
    source = textwrap.dedent(inspect.getsource(definition))
    if inspect.ismodule(definition):
        return source.rstrip()
    lines = source.rstrip().split("\n")
    docstrings = [
        node.body[0]
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node)
    ]
    for node in sorted(docstrings, key=lambda node: -node.lineno):
        span = slice(node.lineno - 1, node.end_lineno)
        summary, gap, _ = "\n".join(lines[span]).partition("\n\n")
        lines[span] = [summary + ('"""' if gap else "")]
    return "\n".join(lines)
