"""Rows that stand in a table but are not data: summaries, footnotes and a second header."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from hwlib.cells import folded

from .numbers import MISSING_MARKS, is_number
from .table import Table

CLOSING_ROWS = 30

# A row that alone bears one of these labels is a summary, whatever its numbers.
_SUMMARY = re.compile(
    r"(grand |column )?totals?|means?( ?±.*)?|median|variance|std|averages"
    r"|st(d|andard)?\.? ?(dev(iation)?|err(or)?)|summe|gesamt|mittelwert|moyenne|promedio"
)
# These are also names, grades and states, so the numbers must be the statistic that they name.
_STATISTICS = {
    "mean": ("average", "avg", "overall"),
    "sum": ("sum",),
    "std": ("sd",),
    "min": ("min", "minimum"),
    "max": ("max", "maximum"),
    "count": ("count", "n"),
}
_STATISTIC_OF = {word: statistic for statistic, words in _STATISTICS.items() for word in words}
_NEVER_A_CASE = re.compile(r"sub[ -]?totals?|(sources?|notes?) ?:.+")


def is_summary_word(text: str) -> bool:
    """Whether a label, such as `Total:` or `SD`, names a statistic."""
    return bool(_SUMMARY.fullmatch(_word(text))) or _word(text) in _STATISTIC_OF


def refuse_second_header(table: Table) -> None:
    """Raise `ValueError` for a row that repeats the header, as where two files were joined."""
    named = [column for column, name in enumerate(table.names) if name]
    if len(named) < 2 or any(map(table.was_read_as_numbers, named)):
        return
    repeats = np.ones(len(table.cells), dtype=bool)
    for column in named:
        codes, texts = table.distinct(column)
        repeats &= np.take(
            [text.casefold() == folded(table.names[column]) for text in texts], codes
        )
        if not repeats.any():
            return
    row = table.cells.index[repeats.argmax()]
    raise ValueError(f"{table.source}, row {row} repeats the header. Delete it.")


def refuse_summary_rows(table: Table) -> None:
    """Raise `ValueError` for a summary or footnote in the first row or the closing rows."""
    ends = pd.concat([table.cells[:1], table.cells[1:][-CLOSING_ROWS:]])
    columns = {}
    for column in ends:
        if any(is_number(folded(cell).strip("$€£¥% ")) for cell in ends[column]):
            with suppress(ValueError):  # a column of words
                [columns[column]] = table.numbers([column])
    numbers = pd.DataFrame(columns, index=table.cells.index, copy=False)
    last = numbers[-CLOSING_ROWS:].last_valid_index()
    for row, cells in zip(ends.index, ends.to_numpy(dtype=object), strict=True):
        words = (j for j, cell in enumerate(cells) if j not in columns and _is_word(cell))
        place = next(words, None)
        label = "" if place is None else _word(cells[place])
        is_summary = (
            _SUMMARY.fullmatch(label)
            or (label in _STATISTIC_OF and _is_statistic(numbers.loc[:row], _STATISTIC_OF[label]))
            or (row == last and _is_sum(numbers.loc[:row]))
        )
        # A label that recurs is a class.
        if (place == 0 and _NEVER_A_CASE.fullmatch(label)) or (
            is_summary and (place is None or (table.cells[place] == cells[place]).sum() == 1)
        ):
            raise ValueError(
                f"{table.source}, row {row} looks like a row of totals or averages, or a footnote. "
                "Delete all such rows; if it is a case, change its label."
            )


def _is_statistic(numbers: pd.DataFrame, statistic: str) -> bool:
    """Whether most numbers in the last row are this statistic of the rows above."""
    last = numbers.iloc[-1].dropna()
    # A spreadsheet's two standard deviations differ by a tenth on six rows.
    tolerance = 0.1 if statistic == "std" else 0.02
    close = np.isclose(last, numbers[last.index][:-1].agg(statistic), tolerance)
    return len(numbers) > 2 and 2 * close.sum() > len(last)


def _is_sum(numbers: pd.DataFrame) -> bool:
    """Whether the last row has two numbers or more, each the sum of those above."""
    last = numbers.iloc[-1].dropna()
    above = numbers[last.index][:-1]
    return len(last) > 1 and (last > above.max()).all() and np.allclose(last, above.sum(), 1e-6, 0)


def _is_word(cell: object) -> bool:
    return folded(cell) not in MISSING_MARKS and not is_number(folded(cell))


def _word(label: object) -> str:
    return folded(label).partition("(")[0].strip(" .:*")
