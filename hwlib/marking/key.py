"""The versions to mark against. key.csv has the last word on values and tolerances."""

import json
import re
from dataclasses import replace
from math import isclose
from pathlib import Path
from typing import Any

from hwlib.data.numbers import is_number
from hwlib.marking.class_list import ClassList
from hwlib.marking.grid import Grid
from hwlib.marking.judge import passes, shape_fault, shape_of
from hwlib.marking.versions import KEY, KEY_COLUMNS, ChapterKey, Version


def read_key(folder: Path, records: list[Version]) -> tuple[list[Version], list[int]]:
    """The students of key.csv and of `records`, and the rows that change what was recorded."""
    grid = Grid.read(folder / KEY, *KEY_COLUMNS)
    recorded, edited = ClassList(records), []
    versions = {version.id: version for version in records}
    seen: dict[tuple[str, str, str], int] = {}
    for row in grid.rows:
        typed, name, chapter, answer = (grid.text(row, column) for column in KEY_COLUMNS[:4])
        if not (typed and chapter and answer):
            raise grid.error(row, "id", "every row needs an id, a chapter and an answer")
        found = recorded.in_row(typed, name) or {typed}
        if len(found) > 1:
            raise grid.error(row, "id", "this fits several students; type the id in full")
        student = found.pop()
        if (first := seen.setdefault((student, chapter, answer), row)) != row:
            raise grid.error(row, "answer", f"row {first} has this student's answer too")
        version = versions.setdefault(student, Version(student, name, {}))
        answers = version.chapters.setdefault(chapter, ChapterKey()).answers
        earlier = answers.get(answer, {})
        value, tolerance = _value(grid, row, earlier.get("value")), grid.number(row, "tolerance")
        if tolerance < 0:
            raise grid.error(row, "tolerance", "it must be zero or more")
        if earlier and not (
            passes(value, earlier["value"], tolerance)
            and isclose(tolerance, earlier["tolerance"], rel_tol=0.01)
        ):
            edited.append(row)
        answers[answer] = earlier | {"value": value, "tolerance": tolerance}
    if not versions:
        raise ValueError(f"{folder / KEY} lists no students")
    in_order = dict.fromkeys([*(student for student, _, _ in seen), *versions])
    return [versions[student] for student in in_order], edited


def lacking_points(versions: list[Version]) -> set[str]:
    """The chapters in which an answer is known from key.csv alone."""
    keys = (item for version in versions for item in version.chapters.items())
    return {name for name, key in keys if any("points" not in a for a in key.answers.values())}


def with_points(version: Version, today: dict[str, ChapterKey]) -> Version:
    """What key.csv does not say, from today's chapters. An answer that they lack is worth 1."""
    chapters = {}
    for chapter, key in version.chapters.items():
        current = today.get(chapter, ChapterKey())
        answers = {
            name: {"points": current.answers.get(name, {}).get("points", 1), **answer}
            for name, answer in key.answers.items()
        }
        written = current.written if key.parameters is None else key.written
        chapters[chapter] = replace(key, answers=answers, written=written)
    return replace(version, chapters=chapters)


def _value(grid: Grid, row: int, recorded: Any) -> Any:
    text = grid.text(row, "value")
    kind = None if recorded is None else shape_of(recorded)
    if text.startswith("[") and not isinstance(recorded, str):
        try:
            value = json.loads(text)
            if not shape_fault(value, shape_of(value)):
                return value
        except (ValueError, RecursionError):
            pass
        raise grid.error(row, "value", "write a list as [1.5, 2], with decimal points")
    if not text:
        raise grid.error(row, "value", "it is empty")
    if kind != "word" and re.fullmatch(r"-?\d+(\.\d{3}){2,}", text):
        raise grid.error(row, "value", "a spreadsheet has taken its decimal point for thousands")
    is_word = kind == "word" or (kind is None and not is_number(text))
    if is_word:
        return text
    return int(text) if re.fullmatch(r"-?\d+", text) else grid.number(row, "value")
