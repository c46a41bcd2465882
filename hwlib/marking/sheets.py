"""The two files that the instructor fills in: marks for written parts, and overrides."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from hwlib.cells import folded
from hwlib.marking.class_list import ClassList
from hwlib.marking.grid import Grid, as_csv
from hwlib.marking.marks import Mark, Result, shown
from hwlib.spreadsheet import inert
from hwlib.wording import quote, quote_list

WRITTEN = "written.csv"
OVERRIDES = "overrides.csv"
OVERRIDE_COLUMNS = ("id", "question", "mark", "comment")
EVERYONE = "all"


def apply_written(folder: Path, students: ClassList, results: dict[str, Result]) -> list[str]:
    """Enter the written marks, and return a note on each row or column that was not used."""
    notes = []
    for grid in _saved_copies(folder / WRITTEN, "id", "name"):
        labels = [*map(_label, grid.header)]
        for row in grid.rows:
            filled = [j for j, label in enumerate(labels) if "/" in label and grid.text(row, j)]
            student, comment = _whose_row(grid, row, students), grid.text(row, "comment")
            if student is None:
                if filled:
                    notes.append(f"{grid.source}, row {row}: this is no one student in the class.")
                continue
            result = results[student]
            if comment and comment not in result.comments:
                result.comments.append(comment)
            parts = {folded(label): mark for label, mark in result.marks.items() if not mark.key}
            for j in filled:
                if mark := parts.get(labels[j]):
                    points = _points(grid, row, j, mark.out_of)
                    if mark.points not in (None, points):
                        raise grid.error(row, j, "another row or copy of this sheet differs")
                    mark.points = points
                else:
                    notes.append(f"{grid.source}: {quote(grid.header[j])} is no written part.")
    _share_within_groups(results)
    return list(dict.fromkeys(notes))


def apply_overrides(folder: Path, students: ClassList, results: dict[str, Result]) -> None:
    """Rows for everyone come first, then one student's, then totals, which may depend on both."""
    labels = {folded(label): label for result in results.values() for label in result.marks}
    rows = []
    for grid in _saved_copies(folder / OVERRIDES, *OVERRIDE_COLUMNS[:3]):
        for row in grid.rows:
            typed, question = grid.text(row, "id"), folded(grid.text(row, "question"))
            if question not in (*labels, "total"):
                choices = quote_list(["total", *labels.values()], 60)
                raise grid.error(row, "question", f"choose from {choices}")
            found = students.in_row(typed, grid.text(row, "name")) if typed else set()
            if len(found) != 1 and folded(typed) != EVERYONE:
                fault = f"{quote(typed)} is not the id of one student, nor {EVERYONE!r}"
                raise grid.error(row, "id", fault)
            rows.append((labels.get(question, "total"), min(found, default=""), grid, row))
    seen: dict[tuple[str, str], str] = {}
    for label, student, grid, row in sorted(rows, key=lambda r: (r[0] == "total", r[1] != "")):
        if seen.setdefault((label, student), typed := grid.text(row, "mark")) != typed:
            raise grid.error(row, "mark", "another row or copy of this sheet differs")
        for result in [results[student]] if student else results.values():
            if label == "total":
                _override_total(grid, row, result)
            elif label in result.marks:
                _override(grid, row, result.marks[label])


def sheets_to_write(folder: Path, students: ClassList, results: list[Result]) -> dict[str, str]:
    """The sheets that do not exist or lack a row or column. What they hold stays as typed."""
    files = {} if (folder / OVERRIDES).exists() else {OVERRIDES: as_csv([OVERRIDE_COLUMNS])}
    parts = {label: m for result in results for label, m in result.marks.items() if not m.key}
    if (folder / WRITTEN).exists():
        grid = Grid.read(folder / WRITTEN, "id", "name")
    else:
        grid = Grid(WRITTEN, ["id", "name"], {}, [])
    headed, listed = {*map(_label, grid.header)}, {_whose_row(grid, r, students) for r in grid.rows}
    columns = [f"{label} (out of {shown(mark.out_of)})" for label, mark in parts.items()]
    columns = [heading for heading in [*columns, "comment"] if _label(heading) not in headed]
    absent = [result.student for result in results if result.student.id not in listed]
    if parts and (columns or absent):
        header = grid.header + columns
        rows = [cells + [""] * len(columns) for cells in grid.rows.values()]
        for student in absent:
            known = {"id": student.id, "name": student.name}
            rows.append([known.get(folded(heading), "") for heading in header])
        for cells, column in product(rows, (grid.columns["id"], grid.columns["name"])):
            cells[column] = str(inert(cells[column]))
        files[WRITTEN] = as_csv([*grid.titles, header, *rows], grid.delimiter)
    return files


def _saved_copies(file: Path, *headings: str) -> Iterator[Grid]:
    """The sheet, and the workbook that Excel offers to save in its place."""
    copies = (file, file.with_suffix(".xlsx"))
    return (Grid.read(copy, *headings) for copy in copies if copy.exists())


def _label(heading: str) -> str:
    return re.sub(r"\W*out of [\d.,]+\W*$", "", folded(heading))


def _whose_row(grid: Grid, row: int, students: ClassList) -> str | None:
    typed, name = grid.text(row, "id"), grid.text(row, "name")
    found = students.in_row(typed, name) if typed else set()
    if not found and typed == name:  # written when there was no class list
        found = students.named(name)
    return found.pop() if len(found) == 1 else None


def _points(grid: Grid, row: int, column: str | int, most: float) -> float:
    points = grid.number(row, column)
    if not 0 <= points <= most:
        raise grid.error(row, column, f"{shown(points)} is not from 0 to {shown(most)}")
    return abs(points)


def _share_within_groups(results: dict[str, Result]) -> None:
    """A group's written mark is typed once, for any member."""
    parts: dict[object, list[Mark]] = defaultdict(list)
    for result in results.values():
        for label, mark in result.marks.items():
            if result.claim and not (mark.key or result.claim.doubt):
                parts[result.claim.submission, label].append(mark)
    for marks in parts.values():
        if len(typed := {mark.points for mark in marks if mark.points is not None}) == 1:
            for mark in marks:
                mark.points = min(typed)


def _override(grid: Grid, row: int, mark: Mark) -> None:
    mark.comment = grid.text(row, "comment")
    if folded(grid.text(row, "mark")) == "drop":
        mark.dropped = True
    else:
        mark.points, mark.by_instructor = _points(grid, row, "mark", mark.out_of), True


def _override_total(grid: Grid, row: int, result: Result) -> None:
    if (comment := grid.text(row, "comment")) and comment not in result.comments:
        result.comments.append(comment)
    if folded(grid.text(row, "mark")) == "accept":
        is_named = folded(grid.text(row, "id")) != EVERYONE  # "all" gives no unread file a zero
        result.accepted = result.was_read or (is_named and result.claim is not None)
    else:
        result.set_total = _points(grid, row, "mark", result.out_of)
