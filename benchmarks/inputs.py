"""Simulated tables."""

import numpy as np
from scipy.special import softmax


def table(
    rows: int, columns: int, classes: int = 2, correlation: float = 0.0, seed: int = 7
) -> tuple[np.ndarray, np.ndarray]:
    """Normal columns, neighbours correlated as given, with labels from a softmax model."""
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((rows, columns))
    for j in range(1, columns):
        X[:, j] = correlation * X[:, j - 1] + np.sqrt(1 - correlation**2) * X[:, j]
    return X, _labels(X, classes, rng)


def table_with_categories(rows: int, levels: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Indicators of a category whose kth level has a share in 1/k², then normal columns."""
    rng = np.random.default_rng(11)
    shares = 1 / np.arange(1, levels + 1) ** 2
    level = rng.choice(levels, (rows, 1), p=shares / shares.sum())
    X = np.hstack([level == np.arange(1, levels), rng.standard_normal((rows, columns))])
    return X, _labels(X, 2, rng)


def _labels(X: np.ndarray, classes: int, rng: np.random.Generator) -> np.ndarray:
    rows, columns = X.shape
    scores = X @ rng.standard_normal((columns, classes)) / np.sqrt(columns)
    cumulative = softmax(scores + rng.normal(0, 0.3, classes), axis=1).cumsum(axis=1)
    return (rng.random((rows, 1)) > cumulative[:, :-1]).sum(axis=1)
