"""A class list, as a teacher types it or a learning platform exports it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hwlib.cells import folded
from hwlib.wording import quote, quote_list

from .layout import columns_of
from .reader import read_table
from .table import Table

MAX_STUDENTS = 10_000
MAX_CHARACTERS = 200

# Headings as patterns, best first. A space also matches an underscore, a point or nothing.
ID_HEADINGS = (
    "id",
    "student id( number)?",
    r"student (number|no\.?)",
    "id number",
    "sis (user )?id",
    "org defined id",
    r"(matriculation|registration|roll|candidate) (number|no\.?)",
    "user id",
    "user name",
)
NAME_HEADINGS = ("name", "full name", "student name", "student")
GIVEN_HEADINGS = ("(first|given|fore) names?",)
FAMILY_HEADINGS = ("(last|family|sur) name",)

_GUARDED = re.compile(r'="(.*)"')  # how exports stop Excel from reading 007 as 7
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")  # how Excel saves a long number


@dataclass(frozen=True)
class Student:
    """One row of a roster. Both fields are as typed, less stray spaces: `007` stays `007`."""

    id: str
    name: str


def read_roster(path: str | Path) -> list[Student]:
    """Read a CSV or .xlsx table with the columns `id` and `name`; others are ignored.

    Headings such as `Student ID`, `ID number` and `Full name` serve too, as do first and last
    names in two columns. Raises `ValueError` for an empty id or name, for two ids that differ
    at most in case, and for more than `MAX_STUDENTS` rows.
    """
    any_name = _pattern(*NAME_HEADINGS, *GIVEN_HEADINGS, *FAMILY_HEADINGS)
    table = read_table(path, names=(_pattern(*ID_HEADINGS), any_name))
    id_column, name_columns = _find(table, ID_HEADINGS), _name_columns(table)
    if id_column is None or not name_columns:
        raise ValueError(
            f"{table.source} has no column {'name' if id_column is not None else 'id'!r}. Its "
            f"columns are {quote_list(filter(None, table.names), 30)}. "
            "Head two of them id and name."
        )
    if len(table.cells) > MAX_STUDENTS:
        raise ValueError(
            f"{table.source} lists {len(table.cells):,} students, and the limit is "
            f"{MAX_STUDENTS:,}. Divide it."
        )
    ids = [found[1] if (found := _GUARDED.fullmatch(i)) else i for i in table.text(id_column)]
    names = [
        " ".join(filter(None, parts)) for parts in zip(*map(table.text, name_columns), strict=True)
    ]
    # Canvas puts the marks available, and notes on them, between the header and the students.
    above_ids = [folded(name) for name in names[: next((i for i, id in enumerate(ids) if id), 0)]]
    start = len(above_ids) if "points possible" in above_ids else 0

    first_row: dict[str, int] = {}
    for index in range(start, len(ids)):
        _check(table, index, {id_column: ids[index], name_columns[0]: names[index]})
        row = table.cells.index[index]
        if _ROUNDED.fullmatch(ids[index]):
            raise ValueError(
                f"{table.place(id_column, index)}: a spreadsheet has rounded the id to "
                f"{ids[index]}. Export the list again, or format the column as text."
            )
        if (earlier := first_row.setdefault(folded(ids[index]), row)) != row:
            raise ValueError(
                f"{table.source} has the id {quote(ids[index])} in rows {earlier} and {row}. "
                "Give each student an id of their own."
            )
    return list(map(Student, ids[start:], names[start:]))


def _pattern(*headings: str) -> re.Pattern[str]:
    return re.compile("|".join(headings).replace(" ", "[ _.-]?"))


def _find(table: Table, headings: Sequence[str]) -> int | None:
    """The column with the best of `headings`. One that is wholly empty comes last."""
    found: list[int] = []
    for heading in headings:
        if len(columns := columns_of([_pattern(heading)], table.names)) > 1:
            names = quote_list(table.names[column] for column in sorted(columns))
            raise ValueError(f"{table.source} has two columns {names}. Rename one.")
        found += columns
    return min(found, key=lambda column: not any(table.text(column)), default=None)


def _name_columns(table: Table) -> list[int]:
    whole, given, family = (
        _find(table, headings) for headings in (NAME_HEADINGS, GIVEN_HEADINGS, FAMILY_HEADINGS)
    )
    is_plain = whole is not None and folded(table.names[whole]) == "name"
    if given is not None and family is not None:
        return [whole] if whole is not None and is_plain else [given, family]
    if whole is None or not is_plain:
        return [column for column in (whole, given, family) if column is not None][:1]
    # Beside "First name" or "Surname" alone, "Name" is the other part, unless it holds both.
    part = given if family is None else family
    if part is None or all(map(str.__contains__, table.text(whole), table.text(part))):
        return [whole]
    return [part, whole] if family is None else [whole, part]


def _check(table: Table, index: int, texts: dict[int, str]) -> None:
    for column, text in texts.items():
        if not 0 < len(text) <= MAX_CHARACTERS:
            fault = f"is over {MAX_CHARACTERS} characters" if text else "is empty"
            raise ValueError(f"{table.place(column, index)} {fault}. Correct or delete the row.")
