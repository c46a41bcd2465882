"""One column of a table: numbers as they are, or categories as indicators."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from hwlib.cells import folded, share_a_unit, tidy
from hwlib.wording import quote, quote_list

MAX_TEXT_LEVELS = 100
# Whole numbers in text are codes for categories if they are this few, and else measurements.
MOST_CODES = 12
# Fewer distinct values than this are taken for categories, however short the table.
FEWEST_IDS = 6
_NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


@dataclass(frozen=True)
class Column:
    """A column's `name` and, if it is categorical, its `levels`.

    The first `skipped` levels get no indicator: the intercept stands for them.
    """

    name: Hashable
    levels: tuple[Hashable, ...] | None = None
    skipped: int = 0

    @property
    def terms(self) -> list[str]:
        """The names of the matrix columns that it becomes, such as `Fare` or `Sex[male]`."""
        if self.levels is None:
            return [str(self.name)]
        return [f"{self.name}[{level}]" for level in self.levels[self.skipped :]]

    def encode(self, values: pd.Series) -> np.ndarray:
        """Rows × terms. Raises ValueError for a missing value, a word or an unknown level."""
        if self.levels is None:
            return self._numbers(values)[:, None]
        codes, found = _factorize(self.name, values)
        position = {level: k for k, level in enumerate(self.levels)}
        unknown = [level for level in found if level not in position]
        if unknown:
            raise ValueError(
                f"Column {quote(self.name)} holds {quote_list(unknown)}, which the fit never saw: "
                f"use one of {quote_list(self.levels)}, or refit with such rows."
            )
        codes = np.array([position[level] for level in found], dtype=np.intp)[codes]
        return codes[:, None] == np.arange(self.skipped, len(self.levels))

    def _numbers(self, values: pd.Series) -> np.ndarray:
        if values.dtype.kind in "biuf":
            return values.to_numpy(dtype=float, na_value=np.nan)
        if values.dtype.kind == "c":
            _refuse_content(self.name, "complex")
        numbers = _read_numbers(values)
        words = np.isnan(numbers) & values.notna().to_numpy()
        if words.any():
            _refuse_word(self.name, values, words, "correct it")
        return numbers


def find_levels(
    name: Hashable, values: pd.Series, unused: bool = True
) -> tuple[Hashable, ...] | None:
    """A column's levels, or None if it holds numbers.

    Text gives its values, sorted. A pandas Categorical gives its categories in their order:
    all of them, or only those that occur if `unused` is false.
    """
    if values.dtype.kind in "biuf":
        return None
    if isinstance(values.dtype, pd.CategoricalDtype):
        found = _factorize(name, values)[1]
        _check_not_ids(name, len(found), len(values), limit=len(values))
        occurring = set(found)
        return tuple(c for c in values.dtype.categories.tolist() if unused or c in occurring)
    values = plain(values)
    content = pd.api.types.infer_dtype(values, skipna=True)
    if content in _NUMERIC or all(isinstance(cell, Real | Decimal) for cell in values):
        return None
    if content not in ("string", "bytes", "mixed", "mixed-integer"):
        _refuse_content(name, content)
    codes, found = _factorize(name, values)
    _check_not_numbers(name, values, codes, found)
    _check_not_ids(name, len(found), len(values), MAX_TEXT_LEVELS)
    if twins := find_twins(found, folded):
        raise ValueError(
            f"Column {quote(name)} holds both {' and '.join(map(quote, twins))}: "
            'spell them alike, or use .astype("category") to keep them apart.'
        )
    return tuple(sorted(found, key=str))


def plain(values: pd.Series) -> pd.Series:
    """An Arrow column as Python objects, whose type pandas can infer; any other as it is."""
    return values.astype(object) if isinstance(values.dtype, pd.ArrowDtype) else values


def like_ids(distinct: int, rows: int) -> bool:
    """Whether so few values recur that they name rows rather than groups of rows."""
    mostly_distinct = distinct > rows / 2 and (distinct == rows or distinct > 2 * FEWEST_IDS)
    return distinct >= FEWEST_IDS and mostly_distinct


def find_twins(values: Iterable[Any], key: Callable[[Any], str]) -> tuple[Any, ...]:
    """The first two of the distinct `values` that have one `key`; empty if there are none."""
    seen: dict[str, Any] = {}
    for value in values:
        if (first := seen.setdefault(key(value), value)) is not value:
            return first, value
    return ()


def refuse_missing(name: Hashable, row: Hashable, value: object) -> NoReturn:
    """Raise the ValueError for a cell that is empty or not finite."""
    raise ValueError(
        f"Column {quote(name)} is missing or infinite in row {quote(row)} ({quote(value)}): "
        "fill it in, or remove the row or the column."
    )


def _factorize(name: Hashable, values: pd.Series) -> tuple[np.ndarray, list[Hashable]]:
    try:
        codes, uniques = pd.factorize(values.array)
    except TypeError:
        raise ValueError(f"Column {quote(name)} must hold one value in each cell.") from None
    found = uniques.tolist()
    blank = [k for k, level in enumerate(found) if isinstance(level, str) and not level.strip()]
    if blank or (codes < 0).any():
        row = int(np.argmax(np.isin(codes, [-1, *blank])))
        refuse_missing(name, values.index[row], values.iloc[row])
    return codes, found


def _read_numbers(values: pd.Series) -> np.ndarray:
    cells = values.astype(object)
    try:
        return cells.to_numpy(dtype=float, na_value=np.nan)
    except (TypeError, ValueError):
        return pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)


def _check_not_numbers(
    name: Hashable, values: pd.Series, codes: np.ndarray, found: list[Hashable]
) -> None:
    """Refuse measurements that were read as text. A few whole numbers are category codes."""
    if not any(character.isdigit() for level in found for character in str(level)):
        return
    numbers = _read_numbers(pd.Series([str(level).replace(",", ".") for level in found]))
    words = np.isnan(numbers)[codes]
    if 0 < words.mean() < 0.5:
        _refuse_word(name, values, words, 'correct it, or use .astype("category") for categories')
    measured = len(found) > MOST_CODES or (numbers != np.round(numbers)).any()
    amounts = len(found) > MOST_CODES and share_a_unit(map(tidy, found))
    if amounts or (measured and not words.any()):
        raise ValueError(
            f"Column {quote(name)} holds numbers as text ({quote_list(found[:3])}): "
            'convert it to numbers, or use .astype("category") for categories.'
        )


def _refuse_content(name: Hashable, content: str) -> NoReturn:
    raise ValueError(
        f"Column {quote(name)} holds {content} values: turn them into real numbers or text."
    )


def _refuse_word(name: Hashable, values: pd.Series, words: np.ndarray, remedy: str) -> NoReturn:
    row = int(np.argmax(words))
    raise ValueError(
        f"Column {quote(name)} should hold numbers, but row {quote(values.index[row])} "
        f"holds {quote(values.iloc[row])}: {remedy}."
    )


def _check_not_ids(name: Hashable, levels: int, rows: int, limit: int) -> None:
    if like_ids(levels, rows):
        raise ValueError(
            f"Column {quote(name)} has {levels:,} different values in {rows:,} rows, like an ID "
            "or a name: leave it out, or convert it if it holds measurements."
        )
    if levels > limit:
        raise ValueError(
            f"Column {quote(name)} has {levels:,} different text values and the limit is {limit}: "
            'leave it out, or use .astype("category") to get an indicator for each.'
        )
