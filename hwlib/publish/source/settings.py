"""A chapter's parameters: what it declares, what a user types, and what a student draws."""

import ast
import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from hwlib.publish.source.chapter import Block, Chapter
from hwlib.publish.source.imports import importing_from
from hwlib.publish.source.places import SourceError
from hwlib.report.parameters import Kind, kind_of

Values = dict[str, Any]


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any
    kind: Kind
    meaning: str


def declared(chapter: Chapter) -> dict[str, Parameter]:
    """The assignments of the cell tagged `parameters`."""
    found = {}
    for cell in chapter.tagged("parameters"):
        with _after_running(chapter, [cell]) as names:
            kinds = {
                name: annotation and eval(ast.unparse(annotation), names)
                for name, annotation, _ in _assignments(cell)
            }
        for name, _, value in _assignments(cell):
            kind = kinds[name]
            last_line = cell.text.split("\n")[(value.end_lineno or 1) - 1]
            found[name] = Parameter(
                name,
                names[name],
                kind if isinstance(kind, Kind) else kind_of(names[name]),
                last_line.partition("  # ")[2].strip(),
            )
    return found


def defaults(chapter: Chapter) -> Values:
    return {name: parameter.default for name, parameter in declared(chapter).items()}


def with_defaults(chapter: Chapter, values: Values) -> Chapter:
    """The chapter with `values` typed in place of the defaults in its `parameters` cell."""

    def retyped(cell: Block) -> Block:
        lines = cell.text.encode().split(b"\n")  # `ast` counts columns in bytes
        for name, _, value in reversed(_assignments(cell)):
            if name in values:
                first, last = value.lineno - 1, (value.end_lineno or 1) - 1
                before, after = (
                    lines[first][: value.col_offset],
                    lines[last][value.end_col_offset :],
                )
                lines[first : last + 1] = [before + repr(values[name]).encode() + after]
        return replace(cell, text=b"\n".join(lines).decode())

    blocks = [retyped(block) if block.tagged("parameters") else block for block in chapter.blocks]
    return chapter.with_blocks(blocks)


def _assignments(cell: Block) -> list[tuple[str, ast.expr | None, ast.expr]]:
    """The name, the annotation and the value of each `name: Kind = value` or `name = value`."""
    found: list[tuple[str, ast.expr | None, ast.expr]] = []
    for node in ast.parse(cell.text).body:
        match node:
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value):
                found.append((name, node.annotation, value))
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                found.append((name, None, value))
    return found


def parse_settings(chapter: Chapter, settings: Iterable[str]) -> Values:
    """The values of `name=value` settings, checked against what the chapter declares."""
    parameters, values = declared(chapter), {}
    for setting in settings:
        name, equals, typed = setting.partition("=")
        name = name.strip()
        if not equals or name not in parameters:
            problem = f"has no parameter {name!r}" if equals else f"needs name=value, not {name!r}"
            valid = ", ".join(parameters) or "none"
            raise ValueError(f"{chapter.name} {problem}; its parameters are: {valid}")
        if name in values:
            raise ValueError(f"the parameter {name} is set twice; keep one")
        try:
            values[name] = parameters[name].kind.parse(typed)
        except (ValueError, OSError):
            raise ValueError(f"{name} must be {parameters[name].kind}, not {typed!r}") from None
    return values


def draw_variant(chapter: Chapter, student_id: str, course_seed: int) -> Values:
    """A student's parameters. They depend on nothing but these three, not on the roster."""
    import numpy as np

    identity = json.dumps([course_seed, student_id, chapter.name]).encode()
    rng = np.random.default_rng(int.from_bytes(hashlib.sha256(identity).digest()))
    with _after_running(chapter, chapter.tagged("parameters", "variant")) as names:
        drawn = names["variant"](rng) if "variant" in names else {}
    if unknown := drawn.keys() - declared(chapter).keys():
        raise ValueError(f"{chapter.name}: variant() draws {min(unknown)!r}, which is no parameter")
    return json.loads(json.dumps(drawn, default=lambda array: array.tolist()))


def as_typed(value: Any, comma: str = ",") -> str:
    """A value as a user would type it after `-P name=`."""
    if not isinstance(value, list | tuple):
        return "" if value is None else str(value)
    has_rows = any(isinstance(item, list | tuple) for item in value)
    return ("; " if has_rows else comma).join(as_typed(item, comma) for item in value)


def describe(chapter: Chapter, in_full: bool) -> str:
    """The chapter's parameters and their defaults, for a terminal."""
    lines = [f"  {chapter.name}: {chapter.title}"]
    for parameter in declared(chapter).values():
        setting = f"    {parameter.name}={as_typed(parameter.default)}"
        explained = [setting, f"        {parameter.meaning}", f"        takes {parameter.kind}"]
        lines += filter(str.strip, explained) if in_full else [setting]
    return "\n".join(lines)


@contextmanager
def _after_running(chapter: Chapter, cells: list[Block]) -> Iterator[Values]:
    """The names that the cells define, while the report's own modules can be imported."""
    names: Values = {}
    try:
        with importing_from(chapter.root):
            for cell in cells:
                exec(cell.text, names)
            yield names
    except Exception as error:
        place = cells[-1].place_at() if cells else None
        raise SourceError(place, f"the parameters cannot be read: {error}") from error
