"""A function's or class's signature and docstring, as Griffe reads them, in Markdown."""

import copy
import re

import griffe

Definition = griffe.Function | griffe.Class


def signature(definition: Definition, name: str) -> str:
    """`name(parameters)` as a caller types it: with defaults, and without types or `self`."""
    parameters = [copy.copy(p) for p in definition.parameters if p.name not in ("self", "cls")]
    for parameter in parameters:
        parameter.annotation = None
    if isinstance(definition, griffe.Class) and not parameters:
        return name
    untyped = griffe.Function(name, parameters=griffe.Parameters(*parameters))
    return untyped.signature().replace(" = ", "=")


def description(definition: griffe.Object | griffe.Alias) -> str:
    """The docstring. Code spans, lists and indented blocks are markup; all else stays text."""
    text = definition.docstring.value if definition.docstring else ""
    return "\n\n".join(map(_paragraph, text.split("\n\n")))


def summary(definition: griffe.Object | griffe.Alias) -> str:
    """The docstring's first paragraph, on one line."""
    return " ".join(description(definition).split("\n\n")[0].split())


def members(definition: Definition) -> list[str]:
    """A line for each documented method and property of a class, inherited ones included."""
    found = definition.all_members if isinstance(definition, griffe.Class) else {}
    return [
        f"`{signature(member, name) if member.is_function else name}`\n:   {summary(member)}"  # type: ignore[arg-type]
        for name, member in found.items()
        if member.docstring and not name.startswith("_")
    ]


def _paragraph(text: str) -> str:
    if text.startswith(("    ", "```")):
        return text
    escaped = re.sub(r"(`[^`]+`)|([\\@$<*^~\[\]_|#{&])", lambda m: m[1] or f"\\{m[2]}", text)
    return escaped if text.startswith("- ") else escaped.replace("\n- ", "\n\n- ", 1)
