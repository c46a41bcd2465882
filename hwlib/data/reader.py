"""The one table reader, which serves data sets, distances and rosters."""

import csv
import io
import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from hwlib.cells import tidy
from hwlib.wording import quote_list

from .layout import Heading, Layout, columns_of, find_layout
from .numbers import MISSING_MARKS
from .sheets import read_sheets
from .stray import refuse_second_header
from .table import Table

MAX_COLUMNS = 5_000
MAX_CELLS = 50_000_000

# Told of these, pandas reads a column of numbers that has gaps at full speed.
_MARKS = ["NaN", *MISSING_MARKS, *map(str.upper, MISSING_MARKS)]
_ALL_QUOTED = re.compile(r'("[^"\n]*"[,;\t ]?)+\n.*"')


def read_table(
    path: str | Path, names: Collection[Heading] = (), verbatim: Collection[str] = ()
) -> Table:
    """Read a CSV file (any separator; UTF-8, UTF-16 or Windows-1252) or an .xlsx workbook.

    `names` are columns that the header should have: they tell it from titles, and its sheet
    from other sheets. With no names, a table of numbers is expected and the header is optional.
    The columns `names` and `verbatim` are kept as typed, so that 007 stays 007.
    Empty rows are skipped. Raises `ValueError` for what is not one plain table.
    """
    path = Path(path).expanduser()
    source = tidy(path.name)
    try:
        layouts = [found for sheet in read_sheets(path) if (found := find_layout(sheet, names))]
        layout = _choose(layouts, source)
        table = _read_body(layout, source, [*names, *verbatim])
    except (csv.Error, pd.errors.ParserError) as error:
        raise ValueError(
            f"{source} has a quotation mark that is not closed, or is not a table. "
            "Save it again as CSV or .xlsx."
        ) from error
    if table.cells.empty:
        raise ValueError(f"{source} has no rows of data. Give one row for each case.")
    refuse_second_header(table)
    return table


def _choose(layouts: list[Layout], source: str) -> Layout:
    if not layouts:
        raise ValueError(f"{source} is empty. Save the table again.")
    expected = [layout for layout in layouts if layout.as_expected]
    if len(expected) > 1 and expected[0].sheet.title:
        titles = quote_list(layout.sheet.title for layout in expected)
        raise ValueError(f"{source} has such a table on each of the sheets {titles}. Keep one.")
    return expected[0] if expected else max(layouts, key=lambda layout: len(layout.sheet.text))


def _read_body(layout: Layout, source: str, verbatim: Collection[Heading]) -> Table:
    sheet, marks = layout.sheet, layout.decimal_marks
    lines = sheet.text.count("\n", layout.start)
    if layout.width > MAX_COLUMNS or layout.width * lines > MAX_CELLS:
        raise ValueError(
            f"{source} has {lines:,} rows of {layout.width:,} columns; the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Use a part of it."
        )
    names = layout.header + [""] * (layout.width - len(layout.header))
    expects_point = sheet.delimiter in ", "
    decimal = "," if marks.count(",") > marks.count(".") and not expects_point else "."
    as_typed = columns_of(verbatim, names)
    cells = _parse(layout, source, decimal, as_typed)
    if len(cells) < lines:  # a cell spans lines: rightly, or because of a stray quotation mark
        for _ in sheet.records(strict=True):
            pass

    # pandas is fast, but forgets how a number was typed. Where that matters, read again.
    fractional = set(cells.select_dtypes(float))
    unproved = fractional - {j for j, mark in enumerate(marks) if mark == decimal}
    if unproved and ("," in marks or not expects_point):
        cells = _parse(layout, source, decimal, as_typed | unproved)
    gap_marks = _gap_marks(layout, source, cells)
    return _without_blanks(Table(source, names, cells, decimal, expects_point, gap_marks), layout)


def _parse(layout: Layout, source: str, decimal: str, as_typed: Collection[int]) -> pd.DataFrame:
    """The rows below the header, indexed as a spreadsheet counts them."""
    sheet, columns = layout.sheet, range(layout.width)
    # R quotes all text, so in its files a bare NA is a gap even among words.
    is_from_r = _ALL_QUOTED.match(sheet.text) and '"NA"' not in sheet.text
    gaps = ["", "NA"] if is_from_r else [""]
    numeric = layout.numeric - set(as_typed)
    # The first line fixes the width, so that a longer row is an error and never cut.
    text = f"{sheet.delimiter.join('0' * layout.width)}\n{sheet.text[layout.start :]}"
    try:
        cells = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=sheet.delimiter,
            quotechar=sheet.quote,
            skipinitialspace=True,
            skip_blank_lines=False,
            header=0,
            names=columns,
            dtype=dict.fromkeys(as_typed, str),
            keep_default_na=False,
            na_values={j: _MARKS if j in numeric else gaps for j in columns},
            decimal=decimal,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        if long_row := re.search(r"fields in line (\d+)", str(error)):
            raise _too_long(source, int(long_row[1]) - 2 + layout.first_row) from error
        raise
    return cells.set_axis(cells.index + layout.first_row)


def _gap_marks(layout: Layout, source: str, cells: pd.DataFrame) -> frozenset[str]:
    """The marks such as NA that stand both among words and among numbers."""
    text, marks = layout.sheet.text, set(_MARKS) - {"", "none", "NONE"}  # too common a label
    words = [cells[j].dropna().astype(str).str.strip() for j in cells if j not in layout.numeric]
    marks = {mark for column in words for mark in column[column.isin(marks)].unique()}
    # A file that has both "NA" and NA tells the word from the gap.
    bare = r'[^"\w]{}[^"\w]'.format
    marks -= {m for m in marks if f'"{m}"' in text and re.search(bare(re.escape(m)), text)}
    if not marks:
        return frozenset()
    gappy = [j for j in layout.numeric if cells[j].hasnans or cells[j].dtype.kind == "O"]
    typed = _parse(layout, source, ".", gappy)
    return frozenset(marks & {cell.strip() for j in gappy for cell in typed[j].dropna().unique()})


def _without_blanks(table: Table, layout: Layout) -> Table:
    filled = table.cells.notna()
    for column in table.cells:
        if not table.was_read_as_numbers(column):
            filled[column] &= table.cells[column].astype(str).str.strip() != ""
    used, has_content = filled.any().to_numpy(), filled.any(axis=1)
    if not has_content.all() and (layout.numeric or _ALL_QUOTED.match(layout.sheet.text)):
        # A row of nothing but NA is incomplete, not empty, and must not vanish in silence.
        records = islice(layout.sheet.records(), layout.first_row - 1, None)
        written = [bool("".join(cells).strip()) for cells, _ in records]
        has_content |= np.array(written[: len(has_content)])
    named = np.array([bool(name) for name in table.names])
    if layout.as_expected and named.any() and not layout.sheet.title:
        beyond = filled.iloc[:, np.flatnonzero(named)[-1] + 1 :].any(axis=1)
        if beyond.any():
            raise _too_long(table.source, beyond.idxmax())
    kept = np.flatnonzero(used | named)
    cells = table.cells.loc[has_content, kept].set_axis(range(len(kept)), axis=1)
    return replace(table, names=[table.names[i] for i in kept], cells=cells)


def _too_long(source: str, row: int) -> ValueError:
    return ValueError(
        f"{source}, row {row} has more cells than there are columns. "
        "Name every column, and put quotation marks around a value that holds the separator."
    )
