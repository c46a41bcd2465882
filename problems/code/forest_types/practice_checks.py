"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect, slopes

TERMS = [f"class {k}'s {term}" for k in (1, 2) for term in ("intercept", "weight")]


def case() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """theta, X and Y, for three classes."""
    X = np.column_stack([np.ones(5), [-1, 0, 1, 2, 0.5]])
    return np.array([0.3, -0.5, -0.2, 0.8]), X, np.eye(3)[[0, 1, 2, 2, 1]]


def check_softmax(softmax: Callable) -> None:
    """`softmax(eta)` turns each row of scores into probabilities, and must not overflow."""
    eta, wanted = np.log([[1, 2, 5], [6, 3, 1]]), np.array([[1, 2, 5], [4.8, 2.4, 0.8]]) / 8
    got = softmax(eta.copy())
    assert np.allclose(np.sum(got, axis=-1), 1), "Each row should sum to 1. Check the axis."
    expect("Your softmax", got, wanted)
    far_apart = softmax(eta + np.array([[1000], [-1000]]))
    assert np.allclose(far_apart, wanted), "Scores near ±1000 overflow: shift each row by its own."


def check_loss(loss: Callable) -> None:
    """`loss(theta, X, Y)` is the mean loss. Y has a column of 0s and 1s for each class, and theta
    holds the coefficients of classes 1, 2, … end to end."""
    theta, X, Y = case()
    mistakes = {"Average over the rows; do not sum.": 5 * np.log(3)}
    expect("At theta = 0, the loss for three classes", loss(0 * theta, X, Y), np.log(3), mistakes)
    expect("The loss of five rows", loss(theta, X, Y), 0.854867)


def check_gradient(gradient: Callable, loss: Callable) -> None:
    """`gradient(theta, X, Y)` is the gradient of `loss`, in the shape of theta."""
    theta, X, Y = case()
    wanted = slopes(lambda theta: loss(theta, X, Y), theta)
    mistakes = {"The order is class by class, not term by term.": wanted[[0, 2, 1, 3]]}
    got = gradient(theta, X, Y)
    expect("Your gradient", got, wanted, mistakes, by="finite differences", names=TERMS)


def check_hessian(hessian: Callable, gradient: Callable) -> None:
    """`hessian(theta, X)` is the Hessian of `loss`."""
    theta, X, Y = case()
    wanted = slopes(lambda theta: gradient(theta, X, Y), theta)
    own = np.kron(np.eye(2), np.ones((2, 2)))
    mistakes = {
        "The blocks between two classes are not zero.": wanted * own,
        "Check the sign of the blocks between two classes.": wanted * (2 * own - 1),
    }
    expect("Your Hessian", hessian(theta, X), wanted, mistakes, by="finite differences")
