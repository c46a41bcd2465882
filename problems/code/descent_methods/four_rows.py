"""The chapter's case by hand: logistic regression on four rows, without and with a feature."""

from collections.abc import Sequence

import numpy as np

from hwlib.solutions.descent_methods import gradient_descent, sgd
from hwlib.solutions.forest_types import fit, gradient, objective

Y = np.eye(2)[[1, 0, 1, 1]]


class Model:
    """The loss `f` for the design matrix `X`, and each method's path on it from zero."""

    def __init__(self, X: np.ndarray) -> None:
        self.X, self.zero = X, np.zeros(X.shape[1])
        self.f, self.derivatives = objective(X, Y)

    def g(self, theta: np.ndarray, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return gradient(theta, self.X[rows], Y[rows])

    def descent(self, alpha: float, steps: int) -> np.ndarray:
        return np.array(gradient_descent(self.g, self.zero, alpha, steps))

    def newton(self) -> np.ndarray:
        return np.array(fit(self.X, Y))

    def sgd(self, alphas: Sequence[float]) -> np.ndarray:
        """Every point visited with batches of one, not only each epoch's last."""
        visited = []

        def noting(theta: np.ndarray, rows: np.ndarray) -> np.ndarray:
            visited.append(theta)
            return self.g(theta, rows)

        end = sgd(noting, self.zero, len(Y), 1, alphas, seed=1)[-1]
        return np.array([*visited, end])


ONE = Model(np.ones((4, 1)))
TWO = Model(np.c_[np.ones(4), [-4, -2, 2, 4]])
