"""A linear fit's data, encoded and then conditioned."""

from contextlib import suppress
from typing import Any

import numpy as np

from hwlib.checks import check_number
from hwlib.models.inputs.design import Data, prepare
from hwlib.models.numerics.blocks import WIDE, Matrix
from hwlib.models.numerics.rank import DependentColumnsError
from hwlib.models.numerics.whitening import Basis, whiten
from hwlib.models.starts.subsample import subsample

MAX_PARAMETERS = 8_000
# Up to this size it is quickest to form the whitened matrix once and keep it.
FORMED_CELLS = 2**19
# A larger array is shared with the caller, so that a fit does not double its memory.
COPIED_CELLS = 2**21


class Problem:
    """Encoded data in some basis, with the penalty written as a matrix in that basis.

    `sample` is the same problem on the rows to fit first, if those are not all the rows.
    """

    def __init__(self, data: Data, basis: Basis, l2: float, sample: Data | None = None) -> None:
        self.data, self.basis, self.l2, self.intercept = data, basis, float(l2), basis.intercept
        self.sample = Problem(sample, basis, l2) if sample else None
        weights = basis.to_user[int(basis.intercept) :]
        self.penalty = self.l2 * (weights.T @ weights) if l2 else np.zeros(basis.to_user.shape)
        is_formed = data.matrix.size <= FORMED_CELLS and not (len(weights) > WIDE and basis.stable)
        self.formed = basis.form(data.matrix) if is_formed else None

    def take(self, rows: np.ndarray | slice) -> Matrix:
        """Some rows of the matrix."""
        if self.formed is not None:
            return self.formed[rows]
        return self.basis.view(self.data.matrix[rows])

    def detach(self) -> bool:
        """Keep a copy of X, safe from the caller's edits. False for a huge array, which is not."""
        X = self.data.matrix
        if self.formed is None:
            if X.size > COPIED_CELLS and not self.data.design.by_name:
                return False
            self.data = self.data._replace(matrix=X.copy(order="K"))
        return True


def encode(X: Any, y: Any, l2: float, intercept: bool) -> Data:
    """`prepare`, with the checks that every linear classifier adds."""
    check_number("l2", l2, zero=True)
    if intercept not in (True, False):
        raise ValueError(f"intercept must be True or False, not {intercept!r}.")
    # Only a penalty can give a coefficient to a category that no row has.
    data = prepare(X, y, intercept=intercept, unused_levels=l2 > 0)
    terms, classes = data.matrix.shape[1] + intercept, len(data.classes)
    if terms == 0:
        raise ValueError("X has no columns and there is no intercept: there is nothing to fit.")
    if terms * (classes - 1) > MAX_PARAMETERS:
        raise ValueError(
            f"{terms:,} terms and {classes} classes make {terms * (classes - 1):,} coefficients, "
            f"and the limit is {MAX_PARAMETERS:,}: use fewer columns or classes."
        )
    return data


def condition(data: Data, l2: float, intercept: bool) -> Problem:
    """The problem in whitened coordinates. Raises `DependentColumnsError` if it has none."""
    sample, centre = subsample(data)
    if sample is not data:
        with suppress(DependentColumnsError):  # all the rows may yet have full rank
            basis = whiten(sample, centre, intercept, l2)
            has_every_class = np.bincount(sample.codes, minlength=len(data.classes)).all()
            return Problem(data, basis, l2, sample if has_every_class else None)
    return Problem(data, whiten(data, centre, intercept, l2), l2)
