"""What the binary and softmax objectives share: the mean over rows, and the penalty."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from hwlib.checks import check_number
from hwlib.models.inputs.design import Data, prepare
from hwlib.models.numerics.blocks import WIDE, Matrix, row_blocks
from hwlib.models.numerics.whitening import Basis

MAX_PARAMETERS = 8_000
# Up to this size it is quickest to form the conditioned matrix once and keep it.
KEPT_CELLS = 2**20


class Problem:
    """Encoded data in some basis, with the penalty written as a matrix in that basis."""

    def __init__(self, data: Data, basis: Basis, l2: float) -> None:
        self.data, self.basis, self.l2 = data, basis, float(l2)
        weights = basis.to_user[int(basis.intercept) :]
        self.penalty = self.l2 * (weights.T @ weights) if l2 else np.zeros(basis.to_user.shape)
        is_kept = data.matrix.size <= KEPT_CELLS and not (len(weights) > WIDE and basis.gentle)
        self.formed = basis.form(data.matrix) if is_kept else None

    def take(self, rows: np.ndarray | slice) -> Matrix:
        """Some rows of the matrix."""
        if self.formed is not None:
            return self.formed[rows]
        return self.basis.view(self.data.matrix[rows])


def checked_data(X: Any, y: Any, l2: float, intercept: bool) -> Data:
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


class LinearObjective(ABC):
    """f(θ) = mean loss + ½ θᵀΛθ, for a classifier whose scores are linear in θ.

    Λ is `penalty`. A subclass gives the summed loss and its derivatives on a block of rows.
    `size` is the length of θ, `rows` the number of rows, and `classes` the sorted labels.
    """

    penalty: np.ndarray
    outcomes: np.ndarray

    def __init__(self, X: Any, y: Any, l2: float, intercept: bool) -> None:
        if not isinstance(X, Problem):
            data = checked_data(X, y, l2, intercept)
            X = Problem(data, Basis.identity(data.matrix.shape[1], bool(intercept)), l2)
        self.problem: Problem = X
        self.classes = X.data.classes
        self.rows, self.terms = len(X.data.codes), len(X.penalty)
        self.size = self.terms * (len(self.classes) - 1)
        # A block's scores and pairwise class weights must fit in the cache beside it.
        self.row_blocks = row_blocks(self.rows, self.terms + len(self.classes) ** 2 // 4)

    @abstractmethod
    def loss_and_gradient(
        self, theta: np.ndarray, X: Matrix, y: np.ndarray, /
    ) -> tuple[float, np.ndarray]:
        """The loss summed over these rows, and its gradient."""

    @abstractmethod
    def loss_hessian(self, theta: np.ndarray, X: Matrix, y: np.ndarray, /) -> np.ndarray:
        """The Hessian of the loss summed over these rows."""

    def value(self, theta: np.ndarray) -> float:
        """f(θ)."""
        return self.value_and_gradient(theta)[0]

    def value_and_gradient(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """The mean loss plus ½ θᵀΛθ, and the mean gradient plus Λθ."""
        shrinkage = self.penalty.dot(self._checked(theta))
        value, gradient = float(shrinkage.dot(theta)) / 2, shrinkage
        for X, y in self.blocks():
            loss, loss_gradient = self.loss_and_gradient(theta, X, y)
            value += float(loss) / self.rows
            gradient += loss_gradient / self.rows
        return value, gradient

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        """The mean Hessian of the loss, plus Λ."""
        return self._mean(self.loss_hessian, theta) + self.penalty

    def expected_hessian(self, theta: np.ndarray) -> np.ndarray:
        """The Hessian averaged over the outcomes that the model predicts."""
        return self.hessian(theta)

    def batch_gradient(self, theta: np.ndarray, batch: np.ndarray) -> np.ndarray:
        """The mean gradient of the rows in `batch`, plus Λθ."""
        X, y = self.problem.take(batch), self.outcomes[batch]
        _, loss_gradient = self.loss_and_gradient(theta, X, y)
        return loss_gradient / len(batch) + self.penalty @ theta

    def blocks(self) -> Iterable[tuple[Matrix, np.ndarray]]:
        """The matrix and the outcomes, a block of rows at a time."""
        if len(self.row_blocks) == 1 and self.problem.formed is not None:
            return ((self.problem.formed, self.outcomes),)
        return ((self.problem.take(rows), self.outcomes[rows]) for rows in self.row_blocks)

    def _mean(self, summed: Callable[..., np.ndarray], theta: np.ndarray) -> np.ndarray:
        theta, blocks = self._checked(theta), iter(self.blocks())
        total = summed(theta, *next(blocks))
        for X, y in blocks:
            total += summed(theta, X, y)
        total /= float(self.rows)
        return total

    def _checked(self, theta: np.ndarray) -> np.ndarray:
        theta = np.asarray(theta)
        if theta.shape != (self.size,):
            raise ValueError(
                f"This objective takes a flat vector of {self.size} parameters, counting any "
                f"intercepts, not shape {theta.shape}: start from np.zeros(objective.size)."
            )
        return theta
