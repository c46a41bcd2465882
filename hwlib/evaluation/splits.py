"""Divisions of the rows into training and test sets. All are drawn from R's random stream."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hwlib.checks import whole_number
from hwlib.models.inputs.labels import complete_labels
from hwlib.rrandom import RRandom

MAX_REPEATS = 1_000


class Split(NamedTuple):
    """The positions, counted from 0, of the training rows and of the test rows."""

    train: np.ndarray
    test: np.ndarray


def take(rows: Any, positions: np.ndarray) -> Any:
    """The rows at `positions`, of an array, a Series or a DataFrame."""
    if isinstance(rows, pd.DataFrame | pd.Series):
        return rows.iloc[positions]
    return np.asarray(rows)[positions]


def r_split(n: int, share: float = 0.7, seed: int = 1) -> Split:
    """Train on the rows of R's `set.seed(seed); sample(n, floor(share * n))`."""
    train = RRandom(seed).sample(n, _training_size(n, share))
    return Split(train, np.delete(np.arange(n), train))


def stratified_split(y: Any, share: float = 0.7, seed: int = 1) -> Split:
    """Train on ⌊share · n⌋ rows, with each class in proportion to within one row.

    Where there is room, every class has a training row. Both parts are in ascending order.
    """
    groups = _shuffled_classes(complete_labels(y), RRandom(seed))
    counts = np.array([len(group) for group in groups])
    size = _training_size(counts.sum(), share)
    quotas = size * counts / counts.sum()
    sizes = np.floor(quotas).astype(int)
    # The rows left over go first to classes that have none, then to the largest remainders.
    sizes[np.lexsort((sizes - quotas, sizes > 0))[: size - sizes.sum()]] += 1
    train = np.sort(np.concatenate([group[:k] for group, k in zip(groups, sizes, strict=True)]))
    return Split(train, np.delete(np.arange(counts.sum()), train))


def stratified_folds(y: Any, folds: int = 5, repeats: int = 1, seed: int = 1) -> list[Split]:
    """`folds` × `repeats` splits. In each repeat, every row is tested exactly once.

    Each class is shuffled and dealt out to the folds like cards.
    """
    labels, stream = complete_labels(y), RRandom(seed)
    folds = whole_number("folds", folds, 2, len(labels))
    splits = []
    for _ in range(whole_number("repeats", repeats, 1, MAX_REPEATS)):
        deck = np.concatenate(_shuffled_classes(labels, stream))
        for fold in range(folds):
            test = np.sort(deck[fold::folds])
            splits.append(Split(np.delete(np.arange(len(deck)), test), test))
    return splits


def _shuffled_classes(labels: np.ndarray, stream: RRandom) -> list[np.ndarray]:
    order = stream.sample(len(labels), len(labels))
    # Classes are numbered as they turn up, so that renaming them changes nothing.
    codes, classes = pd.factorize(labels[order])
    return [order[codes == code] for code in range(len(classes))]


def _training_size(n: int, share: float) -> int:
    # 0.7 × 90 is 62.99999999999999 in floating point, and is meant as 63.
    size = int(share * n + 1e-9) if 0 < share < 1 else 0
    if not 0 < size < n:
        raise ValueError(
            f"A training share of {share} of {n} rows leaves none to train on or none to test. "
            "Choose a share nearer 0.5."
        )
    return size
