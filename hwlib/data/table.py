"""A table that has been read, and its columns as text or as numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hwlib.cells import folded, tidy
from hwlib.wording import quote, quote_list

from .numbers import MISSING_MARKS, decimal_mark, number

_CURRENCY_OR_PERCENT = re.compile(r" ?[$€£¥%] ?")


@dataclass(frozen=True)
class Table:
    """A table's cells, indexed by row number as a spreadsheet counts, and columns by position.

    `names` has one entry a column, empty where there is no heading. `decimal` is the decimal
    mark of the columns that were read as numbers. `expects_point` says that commas or spaces
    divide the cells, so that 1.725 needs no proof. `gap_marks` are the texts, such as NA, that
    stand for a missing value among the file's numbers.
    """

    source: str
    names: list[str]
    cells: pd.DataFrame
    decimal: str = "."
    expects_point: bool = True
    gap_marks: frozenset[str] = frozenset()

    def find(self, name: str) -> int:
        """The position of the column `name`, in that case or else any. Raises `ValueError`."""
        found = [i for i, own in enumerate(self.names) if folded(own) == folded(name)]
        found = [i for i in found if self.names[i] == name] or found
        if len(found) > 1:
            raise ValueError(f"{self.source} has two columns {quote(name)}. Rename one.")
        if not found:
            raise ValueError(
                f"{self.source} has no column {quote(name)}. "
                f"Its columns are {quote_list(filter(None, self.names), 30)}."
            )
        return found[0]

    def place(self, column: int, index: int) -> str:
        """How a message names the `index`-th cell of a column."""
        name = quote(self.names[column]) if self.names[column] else column + 1
        return f"{self.source}, row {self.cells.index[index]}, column {name}"

    def was_read_as_numbers(self, column: int) -> bool:
        """Whether the column holds nothing but plain numbers and empty cells."""
        return self.cells[column].dtype.kind in "fiu"

    def distinct(self, column: int) -> tuple[np.ndarray, list[str]]:
        """A column as codes into its distinct tidy texts; an empty cell is the text ""."""
        codes, values = pd.factorize(self.cells[column], use_na_sentinel=False)
        texts = ["" if gap else tidy(v) for v, gap in zip(values, values.isna(), strict=True)]
        return codes, texts

    def text(self, column: int) -> np.ndarray:
        """A column as tidy strings."""
        codes, texts = self.distinct(column)
        return np.array(texts, dtype=object)[codes]

    def numbers(self, columns: Sequence[int], remedy: str = "Correct it.") -> list[np.ndarray]:
        """Columns as floats, NaN where a value is missing. Any other text raises `ValueError`.

        A column that does not prove its own decimal mark takes the one that the rest of `columns`
        agree on. A currency sign or % on every value is read as a spreadsheet would: 5% is 0.05.
        """
        marks = [self._decimal_mark(column) for column in columns]
        proved = set(marks) - {None}
        texts = (self.distinct(j)[1] for j in columns if not self.was_read_as_numbers(j))
        if self.expects_point and any("." in "".join(column) for column in texts):
            proved.add(".")
        shared = proved.pop() if len(proved) == 1 else None
        found = []
        for column, mark in zip(columns, marks, strict=True):
            if self.was_read_as_numbers(column):
                values = self.cells[column].to_numpy(dtype=float, copy=True)
            else:
                values = self._parse(column, mark or shared, remedy)
            if np.isinf(values).any():
                place = self.place(column, int(np.isinf(values).argmax()))
                raise ValueError(f"{place}: the value is infinite. Correct it.")
            found.append(values)
        return found

    def _decimal_mark(self, column: int) -> str | None:
        if self.was_read_as_numbers(column):
            values = self.cells[column].dropna()
            return self.decimal if (values != values.round()).any() else None
        return decimal_mark(_without_sign(self.distinct(column)[1])[0])

    def _parse(self, column: int, mark: str | None, remedy: str) -> np.ndarray:
        codes, texts = self.distinct(column)
        texts, divisor = _without_sign(texts)
        values = np.full(len(texts), np.nan)
        for code, text in enumerate(texts):
            if text.casefold() in MISSING_MARKS:
                continue
            value = number(text, mark or ".")
            if value is None:
                fault = f"is not a number like the rest. {remedy}"
            elif mark is None and number(text, ",") not in (None, value):
                fault = (
                    f"could be {value:g} or {number(text, ','):g}. Save the table as .xlsx, "
                    "or else remove the thousands separators or add a fourth decimal."
                )
            else:
                values[code] = value
                continue
            place = self.place(column, int((codes == code).argmax()))
            raise ValueError(f"{place}: {quote(text)} {fault}")
        return values[codes] / divisor


def _without_sign(texts: list[str]) -> tuple[list[str], int]:
    present = (text for text in texts if text.casefold() not in MISSING_MARKS)
    signs = {"".join(_CURRENCY_OR_PERCENT.findall(text)).strip() for text in present}
    if len(signs) != 1 or len(sign := signs.pop()) != 1:
        return texts, 1
    return [_CURRENCY_OR_PERCENT.sub("", text) for text in texts], 100 if sign == "%" else 1
