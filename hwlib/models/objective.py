"""What the binary and softmax objectives share: the mean over rows, and the penalty."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from copy import copy
from typing import Any, Self

import numpy as np

from hwlib.models.numerics.blocks import Matrix, row_blocks
from hwlib.models.numerics.whitening import Basis
from hwlib.models.problem import Problem, encode
from hwlib.optim.threads import one_thread

# Below this many multiplications, a Hessian costs less than the steps that it saves.
CHEAP_HESSIAN = 1e7
# With fewer rows, the Hessian of a sample is worse than a guess.
ROWS_PER_PARAMETER = 40
# Threads share XᵀWX out by columns. With fewer than this, they only wait for each other.
NARROW = 64


class LinearObjective(ABC):
    """f(θ) = mean loss + ½ θᵀΛθ, for a classifier whose scores are linear in θ.

    Λ is `penalty`. A subclass gives the summed loss and its derivatives on a block of rows.
    `size` is the length of θ, `rows` the number of rows, and `classes` the sorted labels.
    """

    penalty: np.ndarray
    outcomes: np.ndarray

    def __init__(self, X: Any, y: Any, l2: float, intercept: bool) -> None:
        data = encode(X, y, l2, intercept)
        self._bind(Problem(data, Basis.identity(data.matrix.shape[1], bool(intercept)), l2))

    @classmethod
    def of(cls, problem: Problem, **settings: Any) -> Self:
        """The objective of a problem that is already encoded."""
        objective = cls.__new__(cls)
        vars(objective).update(settings)
        objective._bind(problem)
        return objective

    def _bind(self, problem: Problem) -> None:
        self.problem, self.classes = problem, problem.data.classes
        self.rows, self.terms = len(problem.data.codes), len(problem.penalty)
        self.size = self.terms * (len(self.classes) - 1)
        self.hessian_is_costly = self.rows * self.size**2 > CHEAP_HESSIAN
        # A block's scores and pairwise class weights must fit in the cache beside it.
        self.row_blocks = row_blocks(self.rows, self.terms + len(self.classes) ** 2 // 4)
        self.sample: LinearObjective | None = None  # the same objective on the rows to fit first
        if problem.sample:
            sample = self.sample = copy(self)
            sample._bind(problem.sample)

    @abstractmethod
    def loss_and_gradient(
        self, theta: np.ndarray, X: Matrix, y: np.ndarray, /
    ) -> tuple[float, np.ndarray]:
        """The loss summed over these rows, and its gradient."""

    @abstractmethod
    def loss_hessian(self, theta: np.ndarray, X: Matrix, y: np.ndarray, /) -> np.ndarray:
        """The Hessian of the loss summed over these rows."""

    def params(self, theta: np.ndarray) -> np.ndarray:
        """θ in the shape of a fit's `params`."""
        return theta

    def value(self, theta: np.ndarray) -> float:
        """f(θ)."""
        return self.value_and_gradient(theta)[0]

    def value_and_gradient(self, theta: np.ndarray) -> tuple[float, np.ndarray]:
        """The mean loss plus ½ θᵀΛθ, and the mean gradient plus Λθ."""
        theta = self._checked(theta)
        shrinkage = self.penalty.dot(theta)
        value, gradient = float(shrinkage.dot(theta)) / 2, shrinkage
        for X, y in self.blocks():
            loss, loss_gradient = self.loss_and_gradient(theta, X, y)
            value += float(loss) / self.rows
            gradient += loss_gradient / self.rows
        return value, gradient

    def hessian(self, theta: np.ndarray) -> np.ndarray:
        """The mean Hessian of the loss, plus Λ."""
        return self._penalised_mean(self.loss_hessian, theta)

    def expected_hessian(self, theta: np.ndarray) -> np.ndarray:
        """The Hessian averaged over the outcomes that the model predicts."""
        return self.hessian(theta)

    def rough_hessian(self, theta: np.ndarray) -> np.ndarray:
        """A cheap likeness of the Hessian: that of a sample of the rows, or else a guess.

        The guess is the softmax's where every row gives each class its share π. In the whitened
        basis that is 4 (diag π − ππᵀ) ⊗ I.
        """
        if not (self.hessian_is_costly and self.problem.basis.whitens):
            return self.hessian(theta)
        if self.sample and self.sample.rows >= ROWS_PER_PARAMETER * self.size:
            return self.sample.hessian(theta)
        shares = np.bincount(self.problem.data.codes)[1:] / self.rows
        return np.kron(4 * (np.diag(shares) - np.outer(shares, shares)), np.eye(self.terms))

    def canonical(self) -> Self:
        """The logit or softmax objective of the same problem."""
        return self

    def from_logit(self, theta: np.ndarray) -> np.ndarray:
        """Whitened coefficients that predict about what θ does in the `canonical` objective."""
        return theta

    def further_starts(self, even: np.ndarray) -> list[np.ndarray]:
        """Starts for other local minima, given the one at which all classes are equally likely."""
        return []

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

    def _penalised_mean(self, summed: Callable[..., np.ndarray], theta: np.ndarray) -> np.ndarray:
        theta, total = self._checked(theta), np.zeros((self.size, self.size))
        with one_thread() if self.hessian_is_costly and self.terms < NARROW else nullcontext():
            for X, y in self.blocks():
                total += summed(theta, X, y)
        return total / self.rows + self.penalty

    def _checked(self, theta: np.ndarray) -> np.ndarray:
        theta = np.asarray(theta)
        if theta.shape != (self.size,):
            raise ValueError(
                f"This objective takes a flat vector of {self.size} parameters, counting any "
                f"intercepts, not shape {theta.shape}: start from np.zeros(objective.size)."
            )
        return theta
