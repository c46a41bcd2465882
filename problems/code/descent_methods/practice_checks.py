"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect
from hwlib.rrandom import RRandom


def check_curvature_bound(curvature_bound: Callable) -> None:
    """`curvature_bound(X)` is L."""
    X = np.array([[1.0, 2.0], [1.0, 2.0], [2.0, 1.0], [2.0, 1.0]])
    mistakes = {"Halve it.": 4.5, "Divide by n.": 9, "Take the largest eigenvalue.": 0.25}
    expect("L for four rows", curvature_bound(X), 2.25, mistakes)


def check_gradient_descent(gradient_descent: Callable) -> None:
    """`gradient_descent(gradient, theta, alpha, steps)` returns every point, from theta on."""
    path = np.array(gradient_descent(lambda theta: 2 * theta, np.array([8.0]), 0.25, 3))
    assert len(path) == 4, f"Three steps visit four points, not {len(path)}."
    assert path[0] == 8, "The path has lost its start. Does a step change theta in place?"
    assert abs(path[1]) <= 8, "The loss rises: check the sign."
    expect("The path down θ² from 8, with α = 0.25,", path.ravel(), [8, 4, 2, 1])


def check_sgd(sgd: Callable) -> None:
    """`sgd(gradient, theta, n, B, alphas, seed)` makes a pass for each of `alphas`, calling
    `gradient(theta, rows)`. It returns theta at the start and after each pass."""
    batches = []

    def gradient(theta: np.ndarray, rows: np.ndarray) -> np.ndarray:
        batches.append(list(rows))
        return theta.copy()

    path = np.array(sgd(gradient, np.array([64.0]), 5, 2, [0.5, 0.25], 3))
    sizes = [len(rows) for rows in batches[:3]]
    assert sizes == [2, 2, 1], f"Five rows should make batches of 2, 2 and 1, not {sizes}."
    stream = RRandom(3)
    order = [*stream.sample(5, 5), *stream.sample(5, 5)]
    assert np.concatenate(batches).tolist() == order, "Take the rows in each pass's shuffled order."
    assert path[0] == 64, "The path has lost its start. Does a step change theta in place?"
    assert abs(path[1]) <= 64, "The loss rises: check the sign."
    expect("The path down θ²/2 from 64", path.ravel(), [64, 8, 3.375])


def check_backtrack(backtrack: Callable) -> None:
    """`backtrack(f, theta, p, g, rho, c)` returns the step size. g is the gradient at theta."""

    def size(p: float, rho: float, c: float) -> float:
        return backtrack(lambda t: t @ t, np.array([1.0]), np.array([p]), np.array([2.0]), rho, c)

    expect("Where a full step reaches the minimum, the size", size(-1, 0.5, 0.1), 1)
    mistakes = {"A fall is not enough: it must be c times what the slope promises.": 1.0}
    expect("Where a full step barely lowers f, the size", size(-1.9, 0.5, 0.1), 0.5, mistakes)
    mistakes = {"Shrink by rho.": 0.125}
    expect("For a step far too long, and ρ = 0.3, the size", size(-10, 0.3, 0.1), 0.09, mistakes)
