"""Where on a sheet the table is: below any titles, and with or without a header."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice, zip_longest
from statistics import median_high

from hwlib.cells import folded, share_a_unit, tidy

from .numbers import MISSING_MARKS, decimal_mark, is_number
from .sheets import Sheet

HEAD_ROWS = 100

# A column's name, or a pattern for its folded name.
Heading = str | re.Pattern[str]


@dataclass(frozen=True)
class Layout:
    """What the first rows of a sheet show."""

    sheet: Sheet
    header: list[str]  # empty if there is none
    start: int  # the position in the sheet's text at which the data begins
    first_row: int  # and its row number, as a spreadsheet counts
    width: int
    decimal_marks: list[str | None]  # the mark that each column proves
    numeric: set[int]  # the columns that hold more numbers than words
    as_expected: bool  # whether it has the names, or the numbers, that were looked for


def find_layout(sheet: Sheet, names: Collection[Heading]) -> Layout | None:
    """Find the table whose header has `names`, or with no names a table of numbers.

    None if the sheet is empty.
    """
    records = list(islice(sheet.records(), HEAD_ROWS))
    rows = [[tidy(cell) for cell in cells] for cells, _ in records]
    if sheet.delimiter == " ":  # the words of a comment are not cells
        rows = [[] if row and row[0].startswith("#") else row for row in rows]
    if _lacks_row_names(sheet, records):
        rows[0].insert(0, "")
    filled = list(map(_filled, rows))
    if not any(filled):
        return None
    # Titles are narrower than the table, and come first.
    counts = [count for count in filled if count]
    usual = median_high(counts[len(counts) // 2 :])
    wide = [i for i, count in enumerate(filled) if count >= max(usual - 1, min(usual, 2))]

    if names:
        named = [i for i, row in enumerate(rows) if all(columns_of([n], row) for n in names)]
        # Below the first full row, a match may be a label that was mistaken for a column's name.
        named = [i for i in named if i <= wide[0] or not _is_like_the_next(rows[i], rows[i + 1 :])]
        first = min(set(named) & set(wide) or named or wide) + 1
        header, as_expected = rows[first - 1], bool(named)
    else:
        numeric = [i for i, row in enumerate(rows) if _holds_data(row, usual)]
        first = numeric[0] if numeric else wide[0] + 1
        above = [rows[i] for i in wide if i < first and _can_head(rows[i], rows[first:], usual)]
        # Names all differ, unlike the row of units that may follow them.
        header = max(reversed(above), key=lambda row: len(set(row) - {""}), default=[])
        as_expected = bool(numeric)

    return Layout(
        sheet,
        header,
        start=records[first - 1][1] if first else 0,
        first_row=first + 1,
        width=max(map(len, [header, *rows[first:]])),
        decimal_marks=list(map(decimal_mark, zip_longest(*rows[first:], fillvalue=""))),
        numeric=_numeric_columns(rows[first : first + 20]),
        as_expected=as_expected,
    )


def columns_of(headings: Collection[Heading], row: list[str]) -> set[int]:
    """Where in a row any of `headings` stands."""
    plain = {folded(heading) for heading in headings if isinstance(heading, str)}
    patterns = [heading for heading in headings if not isinstance(heading, str)]
    return {
        j
        for j, cell in enumerate(map(str.casefold, row))
        if cell and (cell in plain or any(pattern.fullmatch(cell) for pattern in patterns))
    }


def _lacks_row_names(sheet: Sheet, records: list[tuple[list[str], int]]) -> bool:
    """R's `write.table` starts each row with its number in quotes, and gives those no heading."""
    if not re.match(r'".*"\n"\d+"', sheet.text):
        return False
    header, *rows = [cells for cells, _ in records if cells]
    one_longer = all(len(row) == len(header) + 1 for row in rows) and any(row[-1] for row in rows)
    return one_longer and len({row[0] for row in rows}) == len(rows)


def _numeric_columns(rows: list[list[str]]) -> set[int]:
    columns = enumerate(zip_longest(*rows, fillvalue=""))
    return {j for j, cells in columns if 2 * sum(map(is_number, cells)) > len(cells)}


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_like_the_next(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row holds numbers, or words that recur in their columns, as data does."""
    recurs = [
        any(cell in other[j : j + 1] for other in below) for j, cell in enumerate(row) if cell
    ]
    return any(map(is_number, row)) or 2 * sum(recurs) > len(recurs)


def _holds_data(row: list[str], usual: int) -> bool:
    """Whether a row is an observation, though it may have gaps, units or another separator."""
    if row == ["", *map(str, range(len(row) - 1))]:  # pandas' header for unnamed columns
        return False
    cells = [cell for cell in row if cell]
    numbers = sum(map(is_number, cells))
    if numbers and (len(cells) >= usual or 2 * numbers > len(cells)):
        return True
    words = re.findall(r"[^\s,;|()\[\]]+", " ".join(cells).casefold())
    if len(words) < 2 or words[0].startswith("#"):
        return False
    mostly_numbers = 2 * sum(map(is_number, words)) >= len(words) + 2
    amounts = share_a_unit(words) or (len(cells) > 1 and share_a_unit(cells))
    return mostly_numbers or amounts or set(words) <= MISSING_MARKS - {"-"}


def _can_head(row: list[str], data: list[list[str]], usual: int) -> bool:
    """Whether a row names every column, or all but a first column of row labels."""
    if _filled(row) < usual:
        return not row[0] or any(_filled(row) == _filled(first) for first in data[:1])
    # A title with many spaces or commas in it is split into more cells than the table has.
    return _filled(row) <= max(map(len, data), default=len(row))
