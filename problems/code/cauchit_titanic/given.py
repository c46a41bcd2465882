"""The training and test rows that the problem hands out."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hwlib.data import Dataset
from hwlib.evaluation import r_split


def divide(whole: Dataset, share: float, seed: int) -> tuple[Dataset, pd.DataFrame, pd.DataFrame]:
    """The data as used, then its training and test rows: by its own split, or else by R's."""
    train, test = whole.split or r_split(len(whole.y), share, seed)
    if len(set(whole.binary[train])) < 2:
        remedy = "add such rows" if whole.split else "try another seed or a larger share"
        raise ValueError(f"The training rows hold only one of the two classes: {remedy}.")
    dataset = _without_unseen_levels(whole, train)
    rows = encode(dataset)
    return dataset, rows.iloc[train], rows.iloc[test]


def encode(dataset: Dataset) -> pd.DataFrame:
    """The outcome as 0 or 1, then the features, with indicators of a category's later levels."""
    columns = [pd.Series(dataset.binary, dataset.X.index, name=dataset.target)]
    for name, column in dataset.X.items():
        if column.dtype == "category":
            levels = column.cat.categories[1:]
            columns += [
                (column == level).astype(int).rename(f"{name}[{level}]") for level in levels
            ]
        else:
            columns.append(column)
    return pd.concat(columns, axis=1)


def arrays(rows: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """X, with a column of ones first, and y."""
    return np.c_[np.ones(len(rows)), rows.iloc[:, 1:]], rows.iloc[:, 0].to_numpy()


def _without_unseen_levels(dataset: Dataset, train: np.ndarray) -> Dataset:
    """A level that no training row has gets no coefficient, so count it as the commonest."""
    X, notes = dataset.X.copy(), []
    for name, column in dataset.X.select_dtypes("category").items():
        trained = column.iloc[train]
        if unseen := sorted(set(column) - set(trained)):
            commonest = trained.mode().iloc[0]
            X[name] = column.where(~column.isin(unseen), commonest).cat.remove_unused_categories()
            notes.append(
                f"No training row has “{'” or “'.join(unseen)}” in column “{name}”, "
                f"so test rows that do are counted as “{commonest}”, the commonest level."
            )
            if trained.nunique() == 1:
                del X[name]
    if X.columns.empty:
        raise ValueError("No feature varies among the training rows: try another seed or share.")
    return replace(dataset, X=X, notes=(*dataset.notes, *notes))
