"""From a user's X and y to a checked matrix of numbers and class codes.

data = prepare(X, y)          # data.matrix, data.codes, data.classes, data.design
data.design.encode(new_X)     # the same columns, for prediction
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hwlib.models.inputs.columns import Column, find_levels, plain, refuse_missing
from hwlib.models.inputs.frames import (
    MAX_TERMS,
    PANDAS,
    Table,
    as_pandas,
    as_table,
    check_aligned,
    check_size,
    numbered_names,
)
from hwlib.models.inputs.labels import encode_labels
from hwlib.wording import quote, quote_list

# Sums of squares of larger values would overflow.
MAX_MAGNITUDE = 1e140


@dataclass(frozen=True)
class Design:
    """How the columns of X become columns of numbers. It is learnt once, at the fit.

    An array's columns are called x1, x2, …. No intercept column is added here.
    """

    columns: tuple[Column, ...]
    by_name: bool

    @classmethod
    def learn(cls, X: Any, *, intercept: bool = True, unused_levels: bool = True) -> "Design":
        """Find the categorical columns of X, and their levels.

        Each gets an indicator for every level but its first; without an `intercept`, the first
        such column keeps them all. `unused_levels` keeps a Categorical's absent categories.
        """
        X = as_pandas(X)
        return cls._of_table(as_table(X), isinstance(X, PANDAS), intercept, unused_levels)

    @classmethod
    def _of_table(
        cls, table: Table, by_name: bool, intercept: bool, unused_levels: bool
    ) -> "Design":
        if isinstance(table, np.ndarray):
            return cls(_numbered_columns(table.shape[1]), by_name=False)
        columns = []
        for j, (name, dtype) in enumerate(zip(table.columns, table.dtypes, strict=True)):
            is_text = dtype.kind not in "biuf"
            levels = find_levels(name, table.iloc[:, j], unused_levels) if is_text else None
            if levels is None:
                columns.append(Column(name))
            else:
                columns.append(Column(name, levels, skipped=int(intercept and len(levels) > 1)))
                intercept = True
        return cls(tuple(columns), by_name)

    @property
    def names(self) -> list[str]:
        """A distinct name for each column of the matrix."""
        seen: Counter[str] = Counter()
        names = []
        for term in (term for column in self.columns for term in column.terms):
            seen[term] += 1
            names.append(term if seen[term] == 1 else f"{term} ({seen[term]})")
        return names

    def encode(self, X: Any) -> np.ndarray:
        """X as a matrix of finite floats, rows × `names`. It may share memory with X.

        A DataFrame's columns are found by name, and extra ones are ignored. One row may be
        given as a vector, a Series or a dict. A float32 array stays float32. Raises ValueError
        for a missing column or value, and for a level that the fit never saw.
        """
        return self._matrix(self._select(as_pandas(X)))

    def _matrix(self, table: Table) -> np.ndarray:
        if any(column.levels for column in self.columns) or not _is_numeric(table):
            matrix = self._expand(pd.DataFrame(table))
        else:
            matrix = np.asarray(table)
            if matrix.dtype != np.float32:
                matrix = matrix.astype(float, copy=False)
        self._check_finite(matrix, table)
        return matrix

    def _select(self, X: Any) -> Table:
        wanted = [column.name for column in self.columns]
        if isinstance(X, pd.Series) and self.by_name:
            X = _row_or_column(X, wanted)
        table = as_table(X, flat_is_row=len(wanted) > 1)
        if isinstance(X, pd.DataFrame) and (self.by_name or set(X.columns) == set(wanted)):
            return _columns_by_name(X, wanted)
        if table.shape[1] != len(wanted):
            raise ValueError(
                f"X has {table.shape[1]} columns, but the fit had {len(wanted)}: "
                f"pass {quote_list(wanted)}."
            )
        return table

    def _expand(self, table: pd.DataFrame) -> np.ndarray:
        edges = np.cumsum([0] + [len(column.terms) for column in self.columns])
        check_size(len(table), int(edges[-1]))
        matrix = np.empty((len(table), edges[-1]), order="F")
        for j, column in enumerate(self.columns):
            matrix[:, edges[j] : edges[j + 1]] = column.encode(table.iloc[:, j])
        return matrix

    def _check_finite(self, matrix: np.ndarray, table: Table) -> None:
        # One sum of squares finds any NaN, infinity or huge value, with no array of flags.
        if matrix.flags.forc:
            flat = matrix.ravel(order="K")
            squares = float(np.vdot(flat, flat))
        else:
            squares = float(np.einsum("ij,ij->", matrix, matrix))
        if squares < MAX_MAGNITUDE**2:
            return
        for name, values in zip(self.names, matrix.T, strict=True):
            unusable = ~(np.abs(values, dtype=float) <= MAX_MAGNITUDE)
            if unusable.any():
                i = int(np.argmax(unusable))
                row = table.index[i] if isinstance(table, pd.DataFrame) else i
                if not np.isfinite(values[i]):
                    refuse_missing(name, row, values[i])
                raise ValueError(
                    f"Column {quote(name)} holds {values[i]:g} in row {quote(row)}, and the limit "
                    f"is {MAX_MAGNITUDE:g}: correct it, or rescale the column."
                )


class Data(NamedTuple):
    """Training data: `matrix` (rows × terms), each row's class as a position in `classes`."""

    matrix: np.ndarray
    codes: np.ndarray
    classes: np.ndarray
    design: Design

    def take(self, rows: np.ndarray) -> "Data":
        """A copy of these rows."""
        X = self.matrix
        part = X.take(rows, axis=0) if X.flags.c_contiguous else X[rows]  # take is the quicker
        return self._replace(matrix=part, codes=self.codes[rows])

    def in_canonical_order(self) -> "Data":
        """The rows in an order that depends only on what they hold."""
        hashes = pd.util.hash_pandas_object(pd.DataFrame(self.matrix, self.codes, copy=False))
        return self.take(hashes.to_numpy().argsort())


def prepare(X: Any, y: Any, *, intercept: bool = True, unused_levels: bool = True) -> Data:
    """Check and encode training data. The options are those of `Design.learn`.

    Raises ValueError, naming the column or row, for anything that cannot be fitted as given,
    and past `MAX_TERMS` columns or `MAX_CELLS` cells after encoding.
    """
    X = as_pandas(X)
    table = as_table(X)
    codes, classes = encode_labels(y)
    check_aligned(X=table, y=y)
    design = Design._of_table(table, isinstance(X, PANDAS), intercept, unused_levels)
    return Data(design._matrix(table), codes, classes, design)


def with_shared_levels(X: Any) -> Table:
    """X with its text columns made Categorical, so that any subset of rows keeps all levels."""
    table = as_table(X)
    if isinstance(table, np.ndarray):
        return table
    table = table.copy(deep=False)
    for j, column in enumerate(Design.learn(table).columns):
        if column.levels is not None:
            table.isetitem(j, pd.Categorical(plain(table.iloc[:, j]), categories=column.levels))
        elif table.dtypes.iloc[j].kind not in "biuf":
            table.isetitem(j, column.encode(table.iloc[:, j])[:, 0])
    return table


@lru_cache(maxsize=16)
def _numbered_columns(count: int) -> tuple[Column, ...]:
    return tuple(map(Column, numbered_names(count)))


def _is_numeric(table: Table) -> bool:
    return isinstance(table, np.ndarray) or all(
        isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in table.dtypes
    )


def _row_or_column(X: pd.Series, wanted: Sequence[Hashable]) -> pd.Series | pd.DataFrame:
    """A Series as a table, if it bears names that must match. Otherwise it goes by position."""
    if len(X) <= MAX_TERMS and set(wanted) <= set(X.index):
        return X.to_frame().T
    if len(wanted) > 1:
        return X if isinstance(X.index, pd.RangeIndex) else X.to_frame().T
    return X.to_frame() if isinstance(X.name, str) and wanted != ["x1"] else X


def _columns_by_name(table: pd.DataFrame, wanted: Sequence[Hashable]) -> pd.DataFrame:
    present = table.columns.tolist()
    if present == wanted:
        return table
    counts = Counter(present)
    if absent := [name for name in wanted if name not in counts]:
        raise ValueError(f"X lacks {quote_list(absent)}: pass every column that the fit had.")
    if repeated := [name for name in wanted if counts[name] > 1 or wanted.count(name) > 1]:
        raise ValueError(f"More than one column is called {quote(repeated[0])}: rename them.")
    return table[list(wanted)]
