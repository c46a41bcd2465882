"""Likely wrong answers to parts 1 and 2."""

import numpy as np

from hwlib.report import mistake
from hwlib.solutions.logistic_newton import fit, loss


def register(X: np.ndarray, y: np.ndarray, l2: float) -> None:
    """Register the mistakes for the training rows' design matrix `X`."""
    n, path = len(y), fit(X, y, l2)

    def went_wrong(feedback: str, X: np.ndarray, l2: float, scale: int = 1) -> None:
        path = fit(X, y, l2)
        first, least = (scale * loss(theta, X, y, l2) for theta in (path[1], path[-1]))
        mistake(feedback, first_step_objective=first, penalised_objective=least)

    # A first column of zeros takes the one free coefficient, and can do nothing with it.
    zeros, ones, Z = np.zeros(n), X[:, 0], X[:, 1:]
    went_wrong("The intercept was penalised. Penalise only the weights.", np.c_[zeros, X], l2)
    went_wrong("The model has no intercept. Give X a column of ones.", np.c_[zeros, Z], l2)
    went_wrong("The losses were summed. Add the penalty to their mean.", X, l2 / n, scale=n)
    went_wrong(
        "The standard deviations have the divisor n − 1. The problem asks for n.",
        np.c_[ones, Z * np.sqrt(1 - 1 / n)],
        l2,
    )
    mistake(
        "This is the mean loss alone. The objective includes the penalty.",
        first_step_objective=loss(path[1], X, y),
        penalised_objective=loss(path[-1], X, y),
    )
