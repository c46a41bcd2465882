"""Standardising features by what the training rows alone show."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from hwlib.models.inputs.frames import as_pandas
from hwlib.models.numerics.scaling import Scaling
from hwlib.wording import quote


@dataclass(frozen=True, eq=False)
class Standardiser(Scaling):
    """z = (x − mean) / sd. Make one with `Standardiser.fit(X_train)`, then call it on any rows.

    Of a DataFrame, the numeric `columns` are scaled, by name, and the others are kept.
    """

    columns: list[Any] | None = None

    @property
    def mean(self) -> np.ndarray:
        """Each column's mean."""
        return self.centre

    @property
    def sd(self) -> np.ndarray:
        """Each column's population SD."""
        return self.scale

    @classmethod
    def fit(cls, X: Any) -> Self:
        """Learn each column's mean and population SD. A constant column gets an SD of 1."""
        X, columns = as_pandas(X), None
        if isinstance(X, pd.DataFrame):
            if X.columns.has_duplicates:
                name = X.columns[X.columns.duplicated()][0]
                raise ValueError(f"More than one column is called {quote(name)}. Rename them.")
            columns = list(X.infer_objects().select_dtypes("number"))
        values = np.asarray(X if columns is None else X[columns], dtype=float)
        if not len(values) or not np.isfinite(values).all():
            raise ValueError("X has no rows, or holds NaN or infinity. Give rows of numbers.")
        # Rounding gives a constant column a tiny SD, so constancy is tested exactly.
        constant = (values == values[0]).all(axis=0)
        mean = np.where(constant, values[0], values.mean(axis=0))
        return cls(mean, np.where(constant, 1.0, values.std(axis=0)), columns)

    def __call__(self, X: Any) -> Any:
        """A standardised copy of `X`. Raises `ValueError` if it lacks a column."""
        X = as_pandas(X)
        if self.columns and isinstance(X, pd.Series) and set(self.columns) <= set(X.index):
            return self(X.to_frame().T).iloc[0]
        if self.columns is None or not isinstance(X, pd.DataFrame):
            values = np.asarray(X, dtype=float)
            if self.mean.ndim and values.shape[-1:] != self.mean.shape:
                raise ValueError(f"X has the shape {values.shape}. Give {len(self.sd)} columns.")
            return super().__call__(values)
        if absent := [name for name in self.columns if name not in X]:
            raise ValueError(f"X lacks the column {quote(absent[0])}. Give the training columns.")
        scaled = super().__call__(X[self.columns].to_numpy(dtype=float))
        parts = [pd.DataFrame(scaled, X.index, self.columns), X.drop(columns=self.columns)]
        return pd.concat(parts, axis=1)[X.columns]
