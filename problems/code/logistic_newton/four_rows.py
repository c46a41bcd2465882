"""The case by hand: four rows, three of class 1, and only an intercept to fit."""

import numpy as np

from hwlib.solutions import logistic_newton

X, Y = np.ones((4, 1)), np.array([1, 1, 1, 0])
BEST = np.log(3)


def f(theta: np.ndarray) -> float:
    """The mean loss."""
    return logistic_newton.loss(theta, X, Y)


def derivatives(theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Its gradient and Hessian."""
    return logistic_newton.derivatives(theta, X, Y)


def heights(intercepts: np.ndarray) -> np.ndarray:
    """The mean loss at each of many intercepts."""
    return np.array([f(theta) for theta in np.reshape(intercepts, (-1, 1))])
