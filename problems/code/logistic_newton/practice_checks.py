"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect, slopes

TERMS = ["the intercept", "the first weight", "the second weight"]


def case() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """theta, X and y."""
    X = np.array([[1, -1, 2], [1, 0, 1], [1, 1, -1], [1, 2, 0.5], [1, 0.5, 0.2]])
    return np.array([0.3, -0.5, 0.8]), X, np.array([1, 0, 0, 1, 1])


def check_loss(loss: Callable) -> None:
    """`loss(theta, X, y, l2)` is the mean loss plus the penalty. theta[0] is the intercept."""
    theta, X, y = case()
    mistakes = {"Average over the rows; do not sum.": 5 * np.log(2)}
    expect("The loss at theta = 0", loss(0 * theta, X, y, 0), np.log(2), mistakes)
    mistakes = {"The two classes are swapped.": 1.089088}
    expect("The loss of five rows", loss(theta, X, y, 0), 0.647088, mistakes)
    penalty = loss(theta, X, y, 2) - loss(theta, X, y, 0)
    mistakes = {"Do not penalise the intercept.": 0.98, "The factor is λ/2.": 1.78}
    expect("With λ = 2, the penalty at (0.3, -0.5, 0.8)", penalty, 0.89, mistakes)


def check_derivatives(derivatives: Callable, loss: Callable) -> None:
    """`derivatives(theta, X, y, l2)` returns the gradient and the Hessian of `loss`."""
    _compare_derivatives(derivatives, loss, 0, "Your")
    _compare_derivatives(derivatives, loss, 2, "With a penalty, your")


def _compare_derivatives(derivatives: Callable, loss: Callable, l2: float, your: str) -> None:
    theta, X, y = case()
    g, H = derivatives(theta, X, y, l2)
    wanted = slopes(lambda theta: loss(theta, X, y, l2), theta)
    expect(f"{your} gradient", g, wanted, by="finite differences", names=TERMS)
    wanted = slopes(lambda theta: derivatives(theta, X, y, l2)[0], theta)
    expect(f"{your} Hessian", H, wanted, by="finite differences", names=TERMS)


def check_newton(newton: Callable) -> None:
    """`newton(f, derivatives, theta)` returns every point visited. `derivatives` gives g and H."""
    H, lowest = np.array([[3.0, 1.0], [1.0, 2.0]]), np.array([1.0, -2.0])

    def bowl(theta: np.ndarray) -> float:
        return (theta - lowest) @ H @ (theta - lowest) / 2

    path = newton(bowl, lambda theta: (H @ (theta - lowest), H), np.zeros(2))
    assert not np.any(path[0]), "The path has lost its start. Does a step change theta in place?"
    assert bowl(path[1]) < bowl(path[0]) - 1e-9, "The loss does not fall: check the sign."
    assert np.allclose(path[1], lowest), "One step should reach a quadratic's minimum. Use H."

    # From 2, full steps on this curve overshoot further every time.
    path = newton(
        lambda t: np.hypot(1, t[0]),
        lambda t: (t / np.hypot(1, t), np.diag(np.hypot(1, t) ** -3)),
        np.array([2.0]),
    )
    assert abs(path[1][0]) < 2, "The loss rises when a full step overshoots: use the line search."
    expect("The minimum of √(1 + t²)", path[-1], [0])


def check_mistakes(mistakes: Callable) -> None:
    """`mistakes(theta, X, y)` counts the rows that the classifier gets wrong."""
    _, X, y = case()
    wrong = {"That is the number right.": 3, "Give the count, not the share.": 0.4}
    expect("The count for five rows", mistakes(np.array([-4.5, 0, 3]), X, y), 2, wrong)
    got = mistakes(np.array([0.2, 0, 0]), X, np.ones(5, int))
    assert got == 0, "A score of 0.2 predicts a 1: the probability, not the score, must pass 0.5."
