"""A class list, as a teacher types it or a learning platform exports it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from hwlib.cells import folded
from hwlib.spreadsheet import ROUNDED, unguarded
from hwlib.wording import quote, quote_list

from .layout import columns_of
from .numbers import is_number
from .reader import read_table
from .stray import is_summary_word
from .table import Table

MAX_STUDENTS = 10_000
MAX_CHARACTERS = 200

# Headings as patterns, best first. A space also matches an underscore, a point or nothing.
EMAIL_HEADING = "e mail( address)?"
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
    "sid",
    EMAIL_HEADING,
    "identifier",
)
NAME_HEADINGS = ("name", "full name", "student name", "student")
GIVEN_HEADINGS = ("(first|given|fore) names?",)
FAMILY_HEADINGS = ("(last|family|sur) name",)

_TOTAL = re.compile(r"(grand )?totals?:?|average:?")


@dataclass(frozen=True)
class Student:
    """One row of a roster, as typed less stray spaces: `007` stays `007`.

    Students are compared and printed by `id` and `name`. These are empty if the file lacks them:

    - `email`.
    - `moodle_participant`: "123" where Moodle's grading worksheet says "Participant 123".
    - `canvas_id`: the column `ID` of Canvas's gradebook.

    `typed_id` is `id` with the `#` that Brightspace puts before it.
    """

    id: str
    name: str
    email: str = field(default="", compare=False, repr=False)
    moodle_participant: str = field(default="", compare=False, repr=False)
    canvas_id: str = field(default="", compare=False, repr=False)
    typed_id: str = field(default="", compare=False, repr=False)


class Roster(list[Student]):
    """A list of students. Its `notes` are sentences on rows left out and ids taken elsewhere."""

    def __init__(self, students: Iterable[Student] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(students)
        self.notes = list(notes)


def read_roster(path: str | Path) -> Roster:
    """Read a CSV or .xlsx table with the columns `id` and `name`.

    The exports of Canvas, Moodle, Brightspace and Gradescope serve as they are. Raises
    `ValueError` for an empty id or name, for two ids that differ at most in case, and for more
    than `MAX_STUDENTS` rows.
    """
    any_name = _pattern(*NAME_HEADINGS, *GIVEN_HEADINGS, *FAMILY_HEADINGS)
    table = read_table(path, names=(_pattern(*ID_HEADINGS), any_name))
    id_column, name_columns = _find(table, ID_HEADINGS), _name_columns(table)
    if id_column is not None and len(table.names) == 1 and any(_column(table, EMAIL_HEADING)):
        name_columns = [id_column]
    if id_column is None or not name_columns:
        headings = quote_list(filter(None, table.names), 30)
        raise ValueError(
            f"{table.source} has no column {'name' if id_column is not None else 'id'!r}. Its "
            f"columns are {headings}. Head two of them id and name."
        )
    if len(table.cells) > MAX_STUDENTS:
        raise ValueError(
            f"{table.source} lists {len(table.cells):,} students, and the limit is "
            f"{MAX_STUDENTS:,}. Divide it."
        )
    students = _students(table, id_column, name_columns)
    # Canvas puts the marks available, and notes on them, between the header and the students.
    above = [folded(student.name) for student in takewhile(lambda s: not s.id, students)]
    start = len(above) if "points possible" in above else 0

    roster, first_row = Roster(), dict[str, int]()
    for index, student in enumerate(students[start:], start):
        row, name = table.cells.index[index], folded(student.name)
        if name == "student, test" or (student.canvas_id and name == "test student"):
            roster.notes.append(f"{table.source}, row {row}: Canvas's test student was left out.")
            continue
        _check(student, table.place(id_column, index), table.place(name_columns[0], index))
        if (earlier := first_row.setdefault(folded(student.id), row)) != row:
            raise ValueError(
                f"{table.source} has the id {quote(student.id)} in rows {earlier} and {row}. "
                "Give each student an id of their own."
            )
        roster.append(student)
    if not roster:
        raise ValueError(f"{table.source} lists no students. Export it again once they enrol.")
    if by_email := sum(student.id == student.email for student in roster):
        roster.notes.append(
            f"{table.source}: the email address is the id of {by_email} of {len(roster)} students."
        )
    return roster


def _students(table: Table, id_column: int, name_columns: list[int]) -> list[Student]:
    """A student for every row, unchecked."""
    emails, blank = _column(table, EMAIL_HEADING), [""] * len(table.cells)
    typed = list(map(unguarded, table.text(id_column)))
    # Moodle and Gradescope let a student lack a number, but not an address.
    if id_column in columns_of([_pattern("id number", "sid")], table.names):
        typed = [id or email for id, email in zip(typed, emails, strict=True)]
    from_brightspace = id_column in columns_of(
        [_pattern("org defined id", "user name")], table.names
    )
    ids = [id.removeprefix("#") for id in typed] if from_brightspace else typed
    parts = zip(*map(table.text, name_columns), strict=True)
    names = [" ".join(filter(None, map(unguarded, name))) for name in parts]
    participants = [
        found[1] if (found := re.fullmatch(r"Participant ?(\d+)", identifier)) else ""
        for identifier in _column(table, "identifier")
    ]
    from_canvas = columns_of([_pattern("sis (user|login) id")], table.names)
    canvas_ids = _column(table, "id") if from_canvas else blank
    return list(map(Student, ids, names, emails, participants, canvas_ids, typed))


def _column(table: Table, heading: str) -> list[str]:
    """The first column with this heading, or else empty cells."""
    columns = columns_of([_pattern(heading)], table.names)
    return list(table.text(min(columns))) if columns else [""] * len(table.cells)


def _pattern(*headings: str) -> re.Pattern[str]:
    return re.compile("|".join(headings).replace(" ", "[ _.-]?"))


def _find(table: Table, headings: Sequence[str]) -> int | None:
    """The column with the best of `headings`. One that is wholly empty comes last."""
    empty: list[int] = []
    for heading in headings:
        if len(columns := columns_of([_pattern(heading)], table.names)) > 1:
            names = quote_list(table.names[column] for column in sorted(columns))
            raise ValueError(f"{table.source} has two columns {names}. Rename one.")
        if any(any(table.text(column)) for column in columns):
            return min(columns)
        empty += columns
    return empty[0] if empty else None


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


def _check(student: Student, id_place: str, name_place: str) -> None:
    for text, place in (student.id, id_place), (student.name, name_place):
        if not 0 < len(text) <= MAX_CHARACTERS:
            fault = f"is over {MAX_CHARACTERS} characters" if text else "is empty"
            raise ValueError(f"{place} {fault}. Correct or delete the row.")
        if _TOTAL.fullmatch(folded(text)) or (is_summary_word(text) and is_number(student.name)):
            raise ValueError(f"{place} looks like a row of totals or averages. Delete the row.")
    if ROUNDED.fullmatch(student.id):
        raise ValueError(
            f"{id_place}: a spreadsheet has rounded the id to {student.id}. "
            "Export the list again, or format the column as text."
        )
