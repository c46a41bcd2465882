"""Likely wrong answers to parts 5 to 7."""

import numpy as np

from hwlib.report import mistake
from hwlib.solutions.descent_methods import curvature_bound, gradient_descent
from hwlib.solutions.forest_types import gradient, loss


def in_descent(X: np.ndarray, Y: np.ndarray, steps: int) -> None:
    """Register the mistakes of gradient descent."""
    zero, L = np.zeros((Y.shape[1] - 1) * X.shape[1]), curvature_bound(X)
    for feedback, alpha in {
        "The gradient was added, not subtracted. The loss should fall at every step.": -1 / L,
        "The step is half as long as it should be. L is half the largest eigenvalue.": 0.5 / L,
    }.items():
        end = gradient_descent(lambda theta: gradient(theta, X, Y), zero, alpha, steps)[-1]
        mistake(feedback, descent_loss=loss(end, X, Y))


def in_sgd(X: np.ndarray, Y: np.ndarray, B: int, alphas: list[float], seed: int) -> None:
    """Register the mistakes of stochastic gradient descent with batches of `B`."""
    n, random = len(X), np.random.default_rng(seed)
    theta = np.zeros((Y.shape[1] - 1) * X.shape[1])
    for alpha in alphas:
        for rows in np.split(random.permutation(n), range(B, n, B)):
            theta = theta - alpha * gradient(theta, X[rows], Y[rows])
    if n > B:  # the order cannot matter within one batch
        mistake(
            "The rows were shuffled by NumPy's generator. The problem asks for R's.",
            **{f"sgd_{B}_loss": loss(theta, X, Y)},
        )
