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


def in_sgd(X: np.ndarray, Y: np.ndarray, sizes: list[int], alphas: list[float], seed: int) -> None:
    """Register the wrong shuffle. It spoils every run, so the shortest is enough to tell it by."""
    n, random = len(X), np.random.default_rng(seed)
    B = max((size for size in sizes if size < n), default=None)
    if B is None:  # the order cannot matter within one batch
        return
    theta = np.zeros((Y.shape[1] - 1) * X.shape[1])
    for alpha in alphas:
        for rows in np.split(random.permutation(n), range(B, n, B)):
            theta = theta - alpha * gradient(theta, X[rows], Y[rows])
    mistake(
        "The rows were shuffled by NumPy's generator. The problem asks for R's, in every run.",
        **{f"sgd_{B}_loss": loss(theta, X, Y)},
    )
