"""A file of measured distances to satellites."""

import re
from pathlib import Path

import numpy as np

from hwlib.cells import folded

from .columns import is_named_like_an_id
from .numbers import MISSING_MARKS
from .reader import read_table
from .stray import refuse_summary_rows
from .table import Table

_LABEL_HEADING = re.compile(r"(observation|receiver|point|epoch|time|timestamp|date)( no\.?)?")


def read_distances(path: str | Path) -> np.ndarray:
    """Read a CSV, text or .xlsx table as an array of observations × satellites.

    The header is optional. Under one, columns of row labels, ids, times and remarks are ignored,
    and numbered columns (d1, d2, d3) are taken in the order of their numbers.
    Raises `ValueError`, naming the cell, for a value that is missing or is not a number.
    """
    table = read_table(path)
    refuse_summary_rows(table)
    columns = list(range(len(table.names)))
    if any(table.names):
        columns = _by_number([i for i in columns if not _is_label(table, i)] or columns, table)
    distances = np.column_stack(table.numbers(columns))
    if np.isnan(distances).any():
        row, column = np.argwhere(np.isnan(distances))[0]
        raise ValueError(
            f"{table.place(columns[column], row)} has no value. Fill it in or delete the row."
        )
    start = distances[0, 0]
    counts_columns = start in (0, 1) and (distances[0] == start + np.arange(len(columns))).all()
    if counts_columns and not any(table.names) and len(distances) > 1:
        raise ValueError(
            f"{table.source}, row {table.cells.index[0]} could be distances or column numbers. "
            "Head the columns with names such as d1, d2, d3."
        )
    return distances


def _is_label(table: Table, column: int) -> bool:
    name = table.names[column]
    if (
        (column == 0 and not name)
        or is_named_like_an_id(name)
        or _LABEL_HEADING.fullmatch(folded(name))
    ):
        return True
    if table.was_read_as_numbers(column):
        return False
    texts = [text for text in table.distinct(column)[1] if text.casefold() not in MISSING_MARKS]
    return bool(texts) and all(text[0].isalpha() for text in texts)


def _by_number(columns: list[int], table: Table) -> list[int]:
    parts = [re.fullmatch(r"(\D*)(\d+)(\D*)", folded(table.names[i])) for i in columns]
    numbered = [part for part in parts if part]
    if len(numbered) < len(columns) or len({part.group(1, 3) for part in numbered}) > 1:
        return columns
    return [i for _, i in sorted(zip((int(part[2]) for part in numbered), columns, strict=True))]
