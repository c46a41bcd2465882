"""Checks on your own functions, on small cases."""

from collections.abc import Callable

import numpy as np

from hwlib.practice import expect, slopes


def case() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """theta, X and y, for three classes."""
    X = np.array([[1, 0, 2], [1, 1, -1], [1, -2, 0.5], [1, 0.5, 1]])
    return np.array([[0.2, -0.7, 0.1], [-0.4, 0.3, 0.6]]), X, np.array([1, 3, 2, 1])


def check_natural_parameter(natural_parameter: Callable) -> None:
    """`natural_parameter(phi)` gives the k − 1 entries of η, from all k probabilities."""
    got = natural_parameter(np.array([0.6, 0.3, 0.1]))
    mistakes = {"Measure each against the last class.": np.log([0.6, 0.3]), "Take logs.": [6, 3]}
    expect("η at φ = (0.6, 0.3, 0.1)", got, np.log([6, 3]), mistakes)


def check_a(a: Callable) -> None:
    """`a(eta)` takes one vector η, or a matrix with one in each row."""
    mistakes = {"The last class counts too, with its score of 0.": np.log(9)}
    expect("a at η = (log 6, log 3)", a(np.log([6, 3])), np.log(10), mistakes)
    expect("a of three rows", a(np.log([[6, 3], [1, 1], [2, 4]])), np.log([10, 3, 7]))


def check_response(response: Callable) -> None:
    """`response(eta)` gives all k probabilities, for one vector η or for each row."""
    expect("φ at η = (log 6, log 3)", response(np.log([6, 3])), [0.6, 0.3, 0.1])
    got = response(np.log([[6, 3], [1, 2]]))
    expect("φ for two rows", got, [[0.6, 0.3, 0.1], [0.25, 0.5, 0.25]])


def check_log_likelihood(log_likelihood: Callable) -> None:
    """`log_likelihood(theta, X, y)` sums over the rows. theta has k − 1 rows; y counts from 1."""
    theta, X, y = case()
    mistakes = {"Sum over the rows; do not average.": -np.log(3), "Subtract each row's a.": 0}
    got = log_likelihood(0 * theta, X, y)
    expect("At θ = 0, the log-likelihood of four rows", got, -4 * np.log(3), mistakes)
    expect("The log-likelihood of four rows", log_likelihood(theta, X, y), -5.734483)


def check_gradient(gradient: Callable, log_likelihood: Callable) -> None:
    """`gradient(theta, X, y)` is that of the log-likelihood, in the shape of theta."""
    theta, X, y = case()
    wanted, names = slopes(lambda theta: log_likelihood(theta, X, y), theta), ["θ₁", "θ₂"]
    expect("Your gradient", gradient(theta, X, y), wanted, by="finite differences", names=names)
