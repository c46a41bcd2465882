"""Products with a tall matrix, a cache-sized block of rows at a time."""

from typing import Any

import numpy as np

# A block is read from memory once, then used again from the cache.
BLOCK_CELLS = 2**18
# Past this many weight vectors, it pays to form each product of two columns only once.
MANY_WEIGHTS = 12
# Past this many columns, BLAS is quicker with a matrix times its own transpose than with two.
FEW_COLUMNS = 8

Matrix = Any  # an array, or a `Mapped` one


def row_blocks(rows: int, width: int) -> list[slice]:
    """Slices that cover `rows` rows, about `BLOCK_CELLS` cells at a time."""
    size = max(BLOCK_CELLS // max(width, 1), 512)
    return [slice(first, first + size) for first in range(0, rows, size)]


class Mapped:
    """The matrix [1, X] T, or X T without an intercept, never formed.

    It supports `r @ Z` and `theta @ Z.T`, so a formula reads the same for it as for an array.
    """

    __array_ufunc__ = None  # makes NumPy hand `array @ self` to __rmatmul__

    def __init__(self, X: np.ndarray, transform: np.ndarray) -> None:
        self.X, self.transform = X, transform
        self.ones = len(transform) - X.shape[1]

    def __rmatmul__(self, r: np.ndarray) -> np.ndarray:
        product = r @ self.X @ self.transform[self.ones :]
        return product + r.sum(axis=-1, keepdims=True) * self.transform[0] if self.ones else product

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)


class _Transposed:
    __array_ufunc__ = None

    def __init__(self, matrix: Mapped) -> None:
        self.matrix = matrix

    def __rmatmul__(self, theta: np.ndarray) -> np.ndarray:
        Z = self.matrix
        weights = theta @ Z.transform.T
        scores = weights[..., Z.ones :] @ Z.X.T
        return np.add(scores, weights[..., :1], out=scores) if Z.ones else scores


def formed(X: Matrix) -> np.ndarray:
    """The matrix as an array."""
    return (np.eye(len(X.transform)) @ X.T).T if isinstance(X, Mapped) else X


def weighted_gram(X: Matrix, weights: np.ndarray) -> np.ndarray:
    """Xᵀ diag(weights) X."""
    if isinstance(X, Mapped):
        G = weighted_gram(X.X, weights)
        if X.ones:
            edge = weights @ X.X
            G, inner = np.empty_like(X.transform), G
            G[0, 0], G[0, 1:], G[1:, 0], G[1:, 1:] = weights.sum(), edge, edge, inner
        return X.transform.T @ G @ X.transform
    if X.shape[1] > FEW_COLUMNS and weights.min() >= 0:
        scaled = X.T * np.sqrt(weights)
        return scaled @ scaled.T
    return (X.T * weights).dot(X)


def weighted_grams(X: Matrix, weights: np.ndarray) -> np.ndarray:
    """Xᵀ diag(w) X for each row w of `weights`, stacked."""
    X = formed(X)
    terms = X.shape[1]
    if len(weights) < max(MANY_WEIGHTS, terms):
        return np.array([weighted_gram(X, w) for w in weights])
    grams = np.empty((len(weights), terms, terms))
    for j in range(terms):
        grams[:, j, j:] = grams[:, j:, j] = weights @ (X[:, j:] * X[:, j, None])
    return grams
