"""Whatever holds a user's rows, as an array or a DataFrame. Columns never lose their names."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

MAX_TERMS = 5_000
MAX_CELLS = 250_000_000

PANDAS = (pd.DataFrame, pd.Series)

Table: TypeAlias = np.ndarray | pd.DataFrame


def as_pandas(X: Any) -> Any:
    """X as pandas holds it, if its columns have names; anything else is returned as it is.

    Dicts, lists of records, structured arrays and Arrow or Polars tables have names.
    """
    if isinstance(X, np.ndarray):
        return pd.DataFrame(np.atleast_1d(X)) if X.dtype.names else X
    if isinstance(X, PANDAS):
        return X
    if isinstance(X, Mapping):
        if len(lengths := {len(column) for column in X.values() if np.ndim(column)}) > 1:
            raise ValueError("The columns of X differ in length: give each every row.")
        return pd.DataFrame(dict(X) if lengths else [dict(X)])
    if hasattr(X, "_fields"):
        return pd.DataFrame([X])
    if isinstance(X, list | tuple) and X and _is_record(X[0]):
        return pd.DataFrame(list(X))
    return X.to_pandas() if hasattr(X, "to_pandas") else X


def as_table(X: Any, flat_is_row: bool = False) -> Table:
    """X as a 2-D numeric array or a DataFrame. A vector is one column, unless `flat_is_row`."""
    X = as_pandas(X)
    if isinstance(X, pd.Series) and not flat_is_row:
        X = X.to_frame("x1" if X.name is None else X.name)
    elif not isinstance(X, pd.DataFrame):
        X = _from_array(X, flat_is_row)
    if len(X) == 0:
        raise ValueError("X has no rows: pass at least one.")
    check_size(*X.shape)
    return X


def numbered_names(count: int) -> list[str]:
    """What an array's columns are called."""
    return [f"x{j + 1}" for j in range(count)]


def check_size(rows: int, terms: int) -> None:
    """Raise ValueError past `MAX_TERMS` columns or `MAX_CELLS` cells."""
    if terms > MAX_TERMS or rows * terms > MAX_CELLS:
        raise ValueError(
            f"X makes {rows:,} rows × {terms:,} columns, and the limits are {MAX_TERMS:,} columns "
            f"and {MAX_CELLS:,} cells: use a sample of the rows, or fewer columns or levels."
        )


def check_aligned(**two: Any) -> None:
    """Raise ValueError unless two named things have one length and, if pandas, one index."""
    (a, first), (b, second) = two.items()
    if len(first) != len(second):
        raise ValueError(
            f"{a} has {len(first):,} rows but {b} has {len(second):,}: give them equal lengths."
        )
    indexed = isinstance(first, PANDAS) and isinstance(second, PANDAS)
    if indexed and not first.index.equals(second.index):
        raise ValueError(
            f"{a} and {b} have different indexes, so their rows may not correspond: pass "
            f"{b}.loc[{a}.index] to pair them by index, or {b}.to_numpy() to pair them by position."
        )


def _is_record(row: Any) -> bool:
    return isinstance(row, Mapping | pd.Series) or hasattr(row, "_fields")


def _from_array(X: Any, flat_is_row: bool) -> Table:
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix: pass X.toarray().")
    if isinstance(X, np.ma.MaskedArray) and X.mask.any():
        raise ValueError("X has masked values: fill them in, or remove those rows.")
    try:
        array = np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X differ in length: give each every column.") from None
    if array.dtype.kind in "US":
        array = np.array(X, dtype=object)
    if array.ndim == 1 or (array.ndim == 0 and array.dtype.kind in "biuf"):
        array = array.reshape((1, array.size) if flat_is_row else (array.size, 1))
    if array.ndim != 2:
        found = f"its shape is {array.shape}" if array.ndim else f"it is a {type(X).__name__}"
        raise ValueError(f"X must be a table of rows and columns, but {found}.")
    if array.dtype.kind in "biuf":
        return array
    return pd.DataFrame(array, columns=numbered_names(array.shape[1]))
