"""Whitening: coordinates in which a fit is well conditioned.

A fit works with Z = [1, X − centre] W, whose columns are uncorrelated and of one size. The
model is the same, so the answer maps back exactly to the user's units.
"""

from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from hwlib.models.inputs.design import MAX_MAGNITUDE, Data
from hwlib.models.numerics.blocks import Mapped, Matrix, row_blocks
from hwlib.models.numerics.rank import check_rank
from hwlib.optim.cholesky import inverse_root

# A column that the others explain to within this share of its size repeats them.
RANK_TOLERANCE = 1e-9
# Cholesky squares the condition number, so past this amplification QR takes over.
CHOLESKY_LIMIT = 1e4
# Products with X as given lose as many digits as the map amplifies.
MAPPING_LIMIT = 1e3


@dataclass(frozen=True, eq=False)
class Basis:
    """The matrix Z = [1, X − centre] `whitener`; without an `intercept`, X `whitener`.

    `to_user` turns coefficients of Z into coefficients of [1, X]. If `stable`, products with Z
    can be taken through X as it stands, with no loss that matters.
    """

    intercept: bool
    centre: np.ndarray
    whitener: np.ndarray
    to_user: np.ndarray
    stable: bool
    whitens: bool = True

    @classmethod
    def identity(cls, columns: int, intercept: bool) -> "Basis":
        """X as given."""
        eye = np.eye(columns + intercept)
        return cls(intercept, np.zeros(columns), eye, eye, stable=True, whitens=False)

    def form(self, X: np.ndarray) -> np.ndarray:
        """These rows of Z, as an array."""
        return self.whitener.T.dot(shifted(X, self.centre, self.intercept).T).T  # by columns

    def view(self, X: np.ndarray) -> Matrix:
        """These rows of Z, without forming them if that is safe."""
        if self.stable and X.shape[1]:
            return Mapped(X.astype(float, copy=False), self.to_user)
        return self.form(X)


def shifted(X: np.ndarray, centre: np.ndarray, intercept: bool) -> np.ndarray:
    """[1, X − centre], or just X − centre, column by column in memory."""
    columns = np.empty((X.shape[1] + intercept, len(X)))
    columns[: int(intercept)] = 1.0
    np.subtract(X.T, centre[:, None], out=columns[int(intercept) :])
    return columns.T


def whiten(data: Data, centre: np.ndarray, intercept: bool, l2: float) -> Basis:
    """The basis in which ZᵀZ/4n plus the penalty, the logit's Hessian at 0, is the identity.

    Raises `DependentColumnsError`, naming the columns, if that matrix is singular.
    """
    X = data.matrix
    centre = centre.astype(float, copy=False) if intercept else np.zeros(X.shape[1])
    blocks = (shifted(X[rows], centre, intercept) for rows in row_blocks(*X.shape))
    hessian = reduce(iadd, (block.T @ block for block in blocks)) / (4 * len(X))
    ridge = np.zeros(len(hessian))
    if l2:
        ridge[int(intercept) :] = l2
        hessian.flat[:: len(hessian) + 1] += ridge

    whitener, amplification = inverse_root(hessian), np.inf
    reach = np.sqrt(hessian.diagonal())  # each column's size, which sets its rounding error
    if whitener is not None and reach.min() >= 1 / MAX_MAGNITUDE:
        reach[int(intercept) :] += np.abs(centre)
        amplification = reach.dot(np.abs(whitener)).max()
    if whitener is None or not amplification < CHOLESKY_LIMIT:
        whitener = _whitener_by_qr(data, centre, intercept, ridge)
    to_user = whitener.copy()
    if intercept:
        to_user[0] -= centre.dot(whitener[1:])
    return Basis(intercept, centre, whitener, to_user, amplification < MAPPING_LIMIT)


def _whitener_by_qr(
    data: Data, centre: np.ndarray, intercept: bool, ridge: np.ndarray
) -> np.ndarray:
    """The same whitener by QR, which does not square the errors, and so can judge the rank."""
    X, factor = data.matrix, np.diag(np.sqrt(ridge))
    for rows in row_blocks(*X.shape):
        block = shifted(X[rows], centre, intercept) / np.sqrt(4 * len(X))
        factor = np.asarray(np.linalg.qr(np.vstack([block, factor]), mode="r"))
    factor *= np.where(factor.diagonal() < 0, -1, 1)[:, None]  # the signs that Cholesky gives
    size = np.abs(factor).max(axis=0)
    size[size == 0] = 1.0
    if size.min() < 1 / MAX_MAGNITUDE:
        name = data.design.names[size.argmin() - intercept]
        raise ValueError(
            f"Column {name!r} varies by less than {1 / MAX_MAGNITUDE:g}: rescale it or drop it."
        )
    factor /= size
    if ridge.any():
        tolerance = np.full(len(size), 4 * np.finfo(float).eps)
    else:
        # X was rounded before it was centred, so a large offset leaves a column fewer digits.
        offsets = np.abs(np.append([0.0] * intercept, centre))
        noise = 4 * np.finfo(X.dtype).eps * (1 + offsets / size)
        is_constant = noise >= 1
        factor[:, is_constant] = noise[is_constant] = 0
        tolerance = np.maximum(noise, RANK_TOLERANCE)
    check_rank(factor, tolerance, data.design.names, len(X), bool(ridge.any()))
    return np.linalg.inv(factor) / size[:, None]
