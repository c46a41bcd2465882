"""Keeping text as text in a CSV file that a spreadsheet opens or has saved."""

import csv
import io
import re
from collections.abc import Iterable

GUARDED = re.compile(r'^="([^"]*)"$')  # exports write ="007" so that Excel leaves it as text
ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")  # how Excel saves a long number


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV, with an apostrophe before any string that would run as a formula."""
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(inert, row) for row in rows)
    return buffer.getvalue()


def inert(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def as_written(cell: str) -> str:
    """The cell, less an apostrophe that `csv_text` put before it."""
    return cell[1:] if inert(cell[1:]) == cell else cell


def unguarded(cell: str) -> str:
    return GUARDED.sub(r"\1", cell)
