"""A linear fit's data, encoded and then conditioned."""

from contextlib import suppress
from typing import Any

import numpy as np

from hwlib.checks import check_number
from hwlib.models.inputs.design import Data, prepare
from hwlib.models.numerics.blocks import Matrix
from hwlib.models.numerics.rank import DependentColumnsError
from hwlib.models.numerics.scaling import typical_deviation
from hwlib.models.numerics.whitening import Basis, whiten

MAX_PARAMETERS = 8_000
# Up to this size it is quickest to form the whitened matrix once and keep it.
FORMED_CELLS = 2**19
# A larger array is shared with the caller, so that a fit does not double its memory.
COPIED_CELLS = 2**21

# A sample takes one row in 4 to 16. It aims at 50 rows for each parameter, and needs 12.
SHORTEST_STRIDE, LONGEST_STRIDE = 4, 16
WANTED_PER_PARAMETER, FEWEST_PER_PARAMETER, FEWEST_ROWS = 50, 12, 2_000
ROWS_FOR_QUARTILES = 32
# A value this many typical deviations from its column's median is wild.
WILD = 1e4


class Problem:
    """Encoded data in some basis, with the penalty written as a matrix in that basis.

    `sample` is the same problem on the rows to fit first, if those are not all the rows.
    """

    def __init__(self, data: Data, basis: Basis, l2: float, sample: Data | None = None) -> None:
        self.data, self.basis, self.l2, self.intercept = data, basis, float(l2), basis.intercept
        self.sample = Problem(sample, basis, l2) if sample else None
        weights = basis.to_user[int(basis.intercept) :]
        self.penalty = self.l2 * (weights.T @ weights) if l2 else np.zeros(basis.to_user.shape)
        self.formed = basis.form(data.matrix) if data.matrix.size <= FORMED_CELLS else None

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
    sample, centre = _subsample(data)
    if sample is not data:
        with suppress(DependentColumnsError):  # all the rows may yet have full rank
            basis = whiten(sample, centre, intercept, l2)
            has_every_class = np.bincount(sample.codes, minlength=len(data.classes)).all()
            return Problem(data, basis, l2, sample if has_every_class else None)
    return Problem(data, whiten(data, centre, intercept, l2), l2)


def _subsample(data: Data) -> tuple[Data, np.ndarray]:
    """The rows to fit first, which may be `data` itself, and a rough median of each column.

    They are a sample of a long table, without its wild values. Their fit is a cheap start. They
    also set the coordinates, which one value of 10¹² would otherwise dominate.
    """
    rows, columns = data.matrix.shape
    parameters = (columns + 1) * (len(data.classes) - 1)
    wanted = max(FEWEST_ROWS, WANTED_PER_PARAMETER * parameters)
    stride = min(max(rows // wanted, SHORTEST_STRIDE), LONGEST_STRIDE)
    if rows // stride >= max(FEWEST_ROWS, FEWEST_PER_PARAMETER * parameters):
        # One row at random from each stretch, so that no order or period can bias the sample.
        offsets = np.random.default_rng(0).integers(stride, size=rows // stride)
        data = data.take(np.arange(len(offsets)) * stride + offsets)
    X = data.matrix
    few = np.sort(X[:: 1 + len(X) // ROWS_FOR_QUARTILES], axis=0)
    centre, spread = few[len(few) // 2], few[-1 - len(few) // 4] - few[len(few) // 4]
    if X.size and float(X.max()) - float(X.min()) > WILD * float(spread.min()):
        wild = _wild_rows(X, centre, spread)
        if 0 < wild.mean() < 0.5:
            data = data.take(np.flatnonzero(~wild))
    return data, centre


def _wild_rows(X: np.ndarray, centre: np.ndarray, spread: np.ndarray) -> np.ndarray:
    wild = np.zeros(len(X), bool)
    for column, middle, usual in zip(X.T, centre, spread, strict=True):
        deviations = np.abs(column - middle, dtype=float)
        # A column that is mostly one value has no quartile range, so judge by the rest.
        if deviations.max() > WILD * usual:
            wild |= deviations > WILD * typical_deviation(deviations)
    return wild
