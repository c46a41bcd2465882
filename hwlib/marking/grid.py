"""A table that is read, changed in a few cells and written back, so every cell stays as typed."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from hwlib.cells import folded, tidy
from hwlib.data.numbers import decimal_mark, number
from hwlib.data.sheets import Sheet, read_sheets
from hwlib.spreadsheet import as_written, unguarded
from hwlib.wording import quote, quote_list

MAX_BYTES = 100 * 10**6


@dataclass
class Grid:
    source: str
    header: list[str]
    rows: dict[int, list[str]]  # by number as a spreadsheet counts; each as wide as the header
    titles: list[list[str]]  # what stands above the header
    delimiter: str = ","

    @classmethod
    def read(cls, path: Path, *headings: str) -> Self:
        """The table whose header has all of `headings`, however a spreadsheet saved it."""
        if grid := cls.find(path, *headings):
            return grid
        raise ValueError(f"{path.name} needs a header with the columns {quote_list(headings)}")

    @classmethod
    def find(cls, path: Path, *headings: str) -> Self | None:
        """The same, or None if the file has no such header."""
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path.name} is over the limit of {MAX_BYTES // 10**6} MB")
        damage = None
        for sheet in read_sheets(path):
            try:
                rows = _rows(sheet)
            except csv.Error as error:  # under another separator it may be whole
                damage = error
                continue
            for top, row in enumerate(rows[:100]):
                if set(map(folded, headings)) <= set(map(folded, row)):
                    body = dict(_body(path.name, rows, top))
                    return cls(path.name, row, body, rows[:top], sheet.delimiter)
        if damage and all(folded(heading) in sheet.text.casefold() for heading in headings):
            raise ValueError(f"{path.name} has a stray quotation mark; save it again as CSV")
        return None

    @cached_property
    def columns(self) -> dict[str, int]:
        """Each heading's position, by its folded name."""
        return {folded(name): j for j, name in reversed(list(enumerate(self.header)))}

    def text(self, row: int, column: str | int) -> str:
        """A cell, tidied; "" if there is no such column."""
        j = self.columns.get(folded(column)) if isinstance(column, str) else column
        return "" if j is None else as_written(unguarded(tidy(self.rows[row][j])))

    def number(self, row: int, column: str | int) -> float:
        """A cell's number, with a decimal point or a decimal comma."""
        text = self.text(row, column)
        values = {mark: value for mark in ".," if (value := number(text, mark)) is not None}
        if not values:
            raise self.error(row, column, f"{quote(text)} is not a number")
        if len(set(values.values())) == 1:
            return values.popitem()[1]
        if not self._decimal_mark:
            raise self.error(row, column, f"{quote(text)} is ambiguous; add a fourth decimal")
        return values[self._decimal_mark]

    def error(self, row: int, column: str | int, fault: str) -> ValueError:
        name = column if isinstance(column, str) else self.header[column]
        return ValueError(f"{self.source}, row {row}, column {quote(name)}: {fault}")

    @cached_property
    def _decimal_mark(self) -> str | None:
        cells = (cell.strip() for row in self.rows.values() for cell in row)
        return decimal_mark(cells) or ("." if self.delimiter == "," else None)


def as_csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    """The cells just as they are. Text from students must already have been made inert."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _rows(sheet: Sheet) -> list[list[str]]:
    is_spaced = f"{sheet.delimiter} " in sheet.text.partition("\n")[0]
    reader = csv.reader(
        io.StringIO(sheet.text),
        delimiter=sheet.delimiter,
        quotechar=sheet.quote,
        skipinitialspace=is_spaced,
        strict=True,
    )
    return list(reader)


def _body(source: str, rows: list[list[str]], top: int) -> Iterator[tuple[int, list[str]]]:
    width = len(rows[top])
    for row, cells in enumerate(rows[top + 1 :], top + 2):
        if not "".join(cells).strip():
            continue
        if len(cells) > width:  # as when 2,5 is typed between commas
            raise ValueError(
                f"{source}, row {row} has more cells than the header; "
                "put quotation marks around a value that holds the separator"
            )
        yield row, cells + [""] * (width - len(cells))
