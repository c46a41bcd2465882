"""Rows that stand in a table but are not data: summaries, footnotes and a second header."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from hwlib.cells import folded

from .numbers import MISSING_MARKS, is_number
from .table import Table

# A row that alone bears one of these labels is a summary, whatever its numbers.
_SUMMARY = re.compile(
    r"(grand )?totals?|mean|median|variance|st(d|andard)?\.? ?dev(iation)?|std"
    r"|summe|gesamt|mittelwert|moyenne|promedio"
)
_SUBTOTAL = re.compile(r"sub[ -]?totals?")
# These are also names, grades and states, so the numbers must be the statistic that they name.
_STATISTICS = {
    "sum": "sum",
    "average": "mean",
    "avg": "mean",
    "sd": "std",
    "min": "min",
    "minimum": "min",
    "max": "max",
    "maximum": "max",
    "count": "count",
    "n": "count",
}
_FOOTNOTE = re.compile(r"(sources?|notes?) ?:.*")


def is_summary_word(text: str) -> bool:
    """Whether a label, such as `Total:` or `SD`, names a statistic."""
    return bool(_SUMMARY.fullmatch(_word(text))) or _word(text) in _STATISTICS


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
    """Raise `ValueError`, naming the first, rather than count a summary or footnote as a case."""
    columns = {}
    for column in table.cells:
        with suppress(ValueError):  # a column of words
            [columns[column]] = table.numbers([column])
    numbers = pd.DataFrame(columns, index=table.cells.index, copy=False)
    with np.errstate(all="ignore"):
        found = [*_labelled_summaries(table, numbers), *_closing_sums(table, numbers)]
    if found:
        raise ValueError(
            f"{table.source}, row {table.cells.index[min(found)]} looks like a row of totals or "
            "averages, or a footnote. Delete all such rows; if it is a case, change its label."
        )


def _word(label: str) -> str:
    return label.casefold().partition("(")[0].strip(" .:*")


def _labelled_summaries(table: Table, numbers: pd.DataFrame) -> Iterator[int]:
    for column in table.cells.columns.difference(numbers.columns):
        codes, texts = table.distinct(column)
        _, first_index, counts = np.unique(codes, return_index=True, return_counts=True)
        for text, index, count in zip(texts, first_index, counts, strict=True):
            word = _word(text)
            if column == 0 and (_FOOTNOTE.fullmatch(word) or _SUBTOTAL.fullmatch(word)):
                yield index
            elif count > 1:  # a label that recurs is a class
                continue
            elif _SUMMARY.fullmatch(word) and _words_in(table, index)[0] == column:
                yield index
            elif word in _STATISTICS and index > 1:
                last, expected = (
                    numbers.iloc[index].dropna(),
                    numbers[:index].agg(_STATISTICS[word]),
                )
                if 2 * np.isclose(last, expected[last.index], rtol=0.05).sum() > len(last):
                    yield index


def _closing_sums(table: Table, numbers: pd.DataFrame) -> Iterator[int]:
    """The last row of numbers, if they are the sums and no label of a case stands beside them."""
    filled = np.flatnonzero(numbers.notna().sum(axis=1) > 1)
    if len(filled) < 3:
        return
    last = numbers.iloc[index := filled[-1]].dropna()
    above = numbers[last.index][:index]
    if (last > above.max()).all() and np.allclose(last, above.sum(), rtol=1e-6, atol=0):
        labels = map(table.text, _words_in(table, index))
        if not any(label[index] in label[:index] for label in labels):
            yield index


def _words_in(table: Table, index: int) -> list[int]:
    """The columns in which a row has neither a number nor a gap."""
    cells = table.cells.iloc[index].dropna().map(folded)
    return [i for i in cells.index if cells[i] not in MISSING_MARKS and not is_number(cells[i])]
