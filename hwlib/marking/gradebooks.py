"""A Canvas gradebook or a Moodle grading worksheet: its students, and its column of marks."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from hwlib.cells import folded
from hwlib.marking.class_list import ClassList
from hwlib.marking.grid import Grid, as_csv
from hwlib.marking.marks import Result, shown
from hwlib.marking.versions import ChapterKey, Version
from hwlib.spreadsheet import GUARDED, inert
from hwlib.wording import quote, quote_list

_NAMES = ("Student", "FirstName", "LastName", "Full name")
_IDS = ("ID", "SIS User ID", "SIS Login ID", "ID number", "Email address", "Username", "Identifier")


@dataclass
class Gradebook:
    grid: Grid
    column: int
    accounts: dict[int, str]  # each student's row, and their "Canvas 12" or "Participant 12"
    maximum: float  # 0 if the item has none
    owners: dict[int, str] = field(default_factory=dict)  # each row's id in the class list

    def name(self, row: int) -> str:
        return " ".join(filter(None, (self.grid.text(row, heading) for heading in _NAMES)))

    def as_class(self, key: dict[str, ChapterKey]) -> ClassList:
        """Its students, all with the same version."""
        students = ClassList()
        for row in self.accounts:
            unused = (one for one in self._ids(row) if one not in students.students)
            email = self.grid.text(row, "Email address")
            students.add(Version(next(unused, f"row {row}"), self.name(row), key, email))
        self._introduce(dict(zip(self.accounts, students.students, strict=True)), students)
        return students

    def match(self, students: ClassList) -> list[str]:
        """Find each row's student among those who have versions. Return what needs a look."""
        owners, by_name = {}, {}
        for row, account in self.accounts.items():
            named = students.named(self.name(row))
            found = set().union(*map(students.with_id, self._ids(row)))
            holder = {students.accounts[account]} if account in students.accounts else set()
            # An id or account that the name confirms is best, then an id that no name denies.
            found = found & named or holder & named or found or (set() if named else holder)
            if len(found) == 1 and (found <= named or not named):
                owners[row] = found.pop()
            elif len(named) == 1:
                by_name[row] = named.pop()
        taken = set(owners.values())
        by_name = {row: student for row, student in by_name.items() if student not in taken}
        rows_of = Counter((owners | by_name).values())
        self._introduce({r: s for r, s in (owners | by_name).items() if rows_of[s] == 1}, students)
        notes = [
            f"{self.grid.source}, row {row}: {self.name(row) or account} is not one student of the "
            "key, so the row is left as it was."
            for row, account in self.accounts.items()
            if row not in self.owners
        ]
        if by_name:
            notes.append(
                f"{len(by_name)} of {self.grid.source}'s rows share no id with the key, and were "
                f"matched by name: {quote_list(map(self.name, by_name))}."
            )
        return notes

    def late_students(self) -> list[str]:
        """Moodle says so here, as in "Submitted for grading - 2 hours late"."""
        statuses = {student: self.grid.text(row, "Status") for row, student in self.owners.items()}
        return [student for student, status in statuses.items() if "late" in status.split()]

    def filled(self, results: dict[str, Result]) -> tuple[str, list[str]]:
        """The file to import, with the final totals in it, and what needs a look."""
        rows = {row: list(cells) for row, cells in self.grid.rows.items()}
        listed = set(self.owners.values())
        notes = [
            f"{result.who} has no row in {self.grid.source}."
            for student, result in results.items()
            if student not in listed and result.claim
        ]
        for row, student in self.owners.items():
            result, earlier = results[student], self.grid.text(row, self.column)
            if result.state != "marked" or result.total is None:
                continue
            is_scaled = self.maximum and result.out_of
            mark = f"{result.total * (self.maximum / result.out_of if is_scaled else 1):.2f}"
            is_locked = folded(self.grid.text(row, "Grade can be changed")) == "no"
            if is_locked or earlier.upper() in ("EX", "N/A"):
                notes.append(f"{result.who} is excused or locked in the gradebook, which stays so.")
                continue
            if earlier and earlier.replace(",", ".") not in (mark, shown(float(mark))):
                notes.append(f"{result.who} had {earlier} in the gradebook; {mark} replaces it.")
            rows[row][self.column] = mark
        names = [j for heading, j in self.grid.columns.items() if heading in map(folded, _NAMES)]
        for row in self.accounts:
            for j in names:
                if not GUARDED.fullmatch(rows[row][j]):
                    rows[row][j] = str(inert(rows[row][j]))
        return as_csv([self.grid.header, *rows.values()]), notes

    def _introduce(self, owners: dict[int, str], students: ClassList) -> None:
        """The gradebook knows best under which number and name the platform files a student."""
        self.owners = owners
        students.accounts = {self.accounts[row]: student for row, student in owners.items()}
        for row, student in owners.items():
            students.add_name(student, self.name(row))

    def _ids(self, row: int) -> list[str]:
        return [text for heading in _IDS if (text := self.grid.text(row, heading))]


def read_gradebook(path: Path, item: str, titles: list[str]) -> Gradebook:
    """`item` names a Canvas column; failing that, one of the assignment's `titles` must."""
    if grid := Grid.find(path, "ID", "Section"):
        return _canvas(grid, item, titles)
    if grid := Grid.find(path, "Identifier", "Grade"):
        return _moodle(grid)
    raise ValueError(
        f"{path.name} is neither a Canvas gradebook (with the columns ID and Section) nor a Moodle "
        "grading worksheet (with Identifier and Grade); export it again, in English"
    )


def _canvas(grid: Grid, item: str, titles: list[str]) -> Gradebook:
    accounts, maxima = {}, None
    for row, cells in grid.rows.items():
        if grid.text(row, "ID"):
            if folded(grid.text(row, "Student")) != "student, test":
                accounts[row] = f"Canvas {grid.text(row, 'ID')}"
        elif "points possible" in map(folded, cells):
            maxima = row
    if maxima is None:
        raise ValueError(f"{grid.source} has no row 'Points Possible'; export it again")
    column = _canvas_column(grid, list(accounts), item, titles)
    maximum = grid.number(maxima, column) if grid.text(maxima, column) else 0
    return Gradebook(grid, column, accounts, maximum)


def _canvas_column(grid: Grid, rows: list[int], item: str, titles: list[str]) -> int:
    """Canvas heads an assignment's column with its title and number: "Homework 1 (204)"."""
    found = ((j, re.fullmatch(r"(.*) \((\d+)\)", folded(h))) for j, h in enumerate(grid.header))
    items = {j: heading for j, heading in found if heading}
    wanted = [*map(folded, [item] if item else titles)]
    chosen = [j for j, h in items.items() if {h[0], h[1], h[2]} & set(wanted)]
    within = "|".join(rf"(?<!\w){re.escape(title)}(?!\w)" for title in wanted if title)
    chosen = chosen or [j for j, h in items.items() if within and re.search(within, h[1])]
    if not (chosen or item) and len(items) == 1:
        chosen = [j for j in items if not any(grid.text(row, j) for row in rows)]
    if len(chosen) != 1:
        choices = quote_list((grid.header[j] for j in items), 40) or "none yet; add it in Canvas"
        raise ValueError(
            f"say with --item which column of {grid.source} is {quote(item or titles[0])}. "
            f"Its assignments are {choices}"
        )
    return chosen[0]


def _moodle(grid: Grid) -> Gradebook:
    if "maximum grade" not in grid.columns:
        raise ValueError(f"{grid.source} has no 'Maximum Grade'; grade by points, not by a scale")
    accounts = {}
    for row in grid.rows:
        if not (found := re.fullmatch(r"\D*(\d+)", grid.text(row, "Identifier"))):
            raise grid.error(row, "Identifier", "it should be like 'Participant 12'")
        accounts[row] = f"Participant {found[1]}"
    if not accounts:
        raise ValueError(f"{grid.source} lists no students")
    maximum = grid.number(min(accounts), "Maximum Grade")
    return Gradebook(grid, grid.columns["grade"], accounts, maximum)
